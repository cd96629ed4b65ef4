"""Receives in the background, so that a keeper answers while its program is busy elsewhere."""

import contextvars
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

import trio

_MOST_WAITING = 10_000  # beyond this, stop reading, so that the host sees that nobody listens

Item = TypeVar("Item")


class ReadAhead(Generic[Item]):
    """Calls `read` again and again until it raises. Whoever makes one must `stop` it."""

    def __init__(self, read: Callable[[], Awaitable[Item]]) -> None:
        self._read = read
        self._put, self._take = trio.open_memory_channel[Item | BaseException](_MOST_WAITING)
        self._running: tuple[trio.CancelScope, trio.Event] | None = None

    async def next(self) -> Item:
        """Return the next item. What `read` raised comes out here, after its earlier items."""
        if self._running is None and not self._take.statistics().current_buffer_used:
            self._running = trio.CancelScope(), trio.Event()
            # Not in a nursery, which would wrap the program's own exceptions in groups.
            trio.lowlevel.spawn_system_task(
                self._run, *self._running, context=contextvars.copy_context()
            )
        item = await self._take.receive()
        if isinstance(item, BaseException):
            await self.stop()  # so that the next call starts afresh
            raise item
        return item

    async def stop(self) -> None:
        if self._running:
            scope, stopped = self._running
            scope.cancel()
            with trio.CancelScope(shield=True):
                await stopped.wait()

    async def _run(self, scope: trio.CancelScope, stopped: trio.Event) -> None:
        with scope:
            try:
                while True:
                    await self._put.send(await self._read())
            except (Exception, SystemExit) as problem:
                await self._put.send(problem)
            finally:
                self._running = None
                stopped.set()
