"""A host together with its port and its announcement, in this thread or in one of its own."""

import socket
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass

import trio

from fifteen_protocol import VERSION
from fifteen_protocol.text import excerpt
from fifteen_server.host import Host
from fifteen_server.net.listener import Listener
from fifteen_server.net.mdns import TxtRecord, announce


@dataclass
class Server:
    host: Host
    listener: Listener | None = None
    announce: bool = False

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Run the host and accept connections for it, until it closes."""
        async with trio.open_nursery() as network:
            async with trio.open_nursery() as hosting:
                await hosting.start(self.host.run)
                listener = self.listener
                if listener:
                    make_room = self.host.admission.turn_one_away
                    network.start_soon(listener.accept_forever, self.host.accept, make_room)
                    network.start_soon(listener.follow_addresses)
                    if self.announce and not listener.is_loopback:
                        network.start_soon(announce, listener, self._describe)
                task_status.started()
            network.cancel_scope.cancel()

    @contextmanager
    def in_background(self) -> Iterator[Callable[[], Awaitable[trio.abc.Stream]]]:
        """Run in a thread of its own, so that a terminal that freezes holds up no table.

        Yields a way to dial the host, which raises whatever has crashed it.
        """
        ready: Future[None] = Future()
        crash: Future[None] = Future()

        async def serve() -> None:
            async with trio.open_nursery() as nursery:
                await nursery.start(self.run)
                ready.set_result(None)

        def run_thread() -> None:
            try:
                trio.run(serve)
            except BaseException as problem:
                if ready.done():
                    crash.set_exception(problem)
                else:
                    ready.set_exception(problem)

        async def dial() -> trio.abc.Stream:
            if crash.done():
                crash.result()
            return await self.host.dial()

        thread = threading.Thread(target=run_thread, name="host", daemon=True)
        thread.start()
        ready.result()
        try:
            yield dial
        finally:
            self.host.close_from_thread()
            thread.join()
        if crash.done():
            crash.result()

    def _describe(self) -> TxtRecord:
        host = self.host
        players = sum(len(table.game.ledger.seated()) for table in host.tables.values())
        return {
            "protocol": str(VERSION),
            "name": f"{host.own_name}'s game" if host.own_name else excerpt(socket.gethostname()),
            "players": str(players),
            "password": "1" if host.admission.has_password else "0",
            "fingerprint": host.admission.fingerprint,
        }
