"""A host in a thread of its own, so that a stuck terminal cannot hold up the table."""

import socket
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

import trio

from fifteen_server.host import Dial, Host


@contextmanager
def in_background(
    host: Host, serve: Callable[[Callable[[], None]], Awaitable[None]]
) -> Iterator[Dial]:
    """Run `serve(on_ready)`, and give a way to reach the host from another thread's Trio."""
    ready: Future[trio.lowlevel.TrioToken] = Future()

    def run() -> None:
        try:
            trio.run(serve, lambda: ready.set_result(trio.lowlevel.current_trio_token()))
        except BaseException as problem:
            if ready.done():
                raise
            ready.set_exception(problem)

    thread = threading.Thread(target=run, name="host", daemon=True)
    thread.start()
    token = ready.result()

    async def dial() -> trio.abc.Stream:
        near, far = socket.socketpair()
        try:
            token.run_sync_soon(host.accept, far, None)
        except trio.RunFinishedError:
            far.close()
        return trio.SocketStream(trio.socket.from_stdlib_socket(near))

    try:
        yield dial
    finally:
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(host.close)
        thread.join()
