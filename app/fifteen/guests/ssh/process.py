"""The guests' process: it takes sockets from the host, and ends when the host does."""

import asyncio
import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import trio

from fifteen.guests.ssh.lobby import MOST_CLIENTS, Lobby
from fifteen.guests.ssh.login import load_host_key
from fifteen.guests.ssh.pipe import PipeEnd, Sender, receive_all, socket_pair
from fifteen.guests.ssh.seats import Seats
from fifteen_server.settings import StartError

log = logging.getLogger(__name__)


class _ToHost(logging.Handler):
    """Sends the host our clients' links, and our errors to log. Any thread may use it.

    Errors written to stderr from here would spoil the host's screen.
    """

    def __init__(self, pipe: Sender) -> None:
        super().__init__(logging.ERROR)
        self._pipe = pipe

    def emit(self, record: logging.LogRecord) -> None:
        self._send(self.format(record))

    async def dial(self, address: str) -> trio.abc.Stream:
        """A link that the host judges as coming from `address`."""
        near, far = socket_pair()
        with far:
            self._send(address, far)
        return trio.SocketStream(trio.socket.from_stdlib_socket(near))

    def _send(self, text: str, link: socket.socket | None = None) -> None:
        with suppress(OSError):  # the host has gone, and `_serve` sees to that
            self._pipe.send(text, link)


def run(arrivals: PipeEnd, links: PipeEnd, folder: Path, has_password: bool) -> None:
    host = _ToHost(Sender(links))
    logging.getLogger().addHandler(host)
    try:
        key = load_host_key(folder / "ssh_host_key")
    except StartError as problem:
        log.error("%s", problem)
        return
    lobby = Lobby(key, Seats(folder / "ssh_seats.json"), host.dial, has_password=has_password)
    asyncio.run(_serve(arrivals, lobby))


async def _serve(arrivals: PipeEnd, lobby: Lobby) -> None:
    loop = asyncio.get_running_loop()
    # A thread for each client, and a few for `let_in` and for the libraries' own needs.
    loop.set_default_executor(ThreadPoolExecutor(MOST_CLIENTS + 24))

    def let_in() -> None:
        for address, peer in receive_all(arrivals):
            if peer:
                loop.call_soon_threadsafe(lobby.let_in, peer, address)

    await asyncio.to_thread(let_in)
    await lobby.close()
