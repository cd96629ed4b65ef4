"""The SSH guests' process: it takes sockets from the host, and ends when the host does."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fifteen.guests.process import HostPipes
from fifteen.guests.ssh.lobby import MOST_CLIENTS, SshLobby
from fifteen.guests.ssh.login import load_host_key
from fifteen.guests.ssh.seat_file import FILE_NAME
from fifteen.guests.ssh.seats import Seats
from fifteen_server.settings import StartError

log = logging.getLogger(__name__)


def serve(host: HostPipes, folder: Path, has_password: bool) -> None:
    """Serve the SSH connections that the host passes on. Returns at once if it has no host key."""
    try:
        key = load_host_key(folder / "ssh_host_key")
    except StartError as problem:
        log.error("%s", problem)
        return
    lobby = SshLobby(key, Seats(folder / FILE_NAME), host.dial, has_password=has_password)
    asyncio.run(_let_guests_in(host, lobby))


async def _let_guests_in(host: HostPipes, lobby: SshLobby) -> None:
    loop = asyncio.get_running_loop()
    # A thread for each client, and a few for `let_in` and for the libraries' own needs.
    loop.set_default_executor(ThreadPoolExecutor(MOST_CLIENTS + 24))

    def let_in() -> None:
        for arrival, peer in host.arrivals():
            loop.call_soon_threadsafe(lobby.let_in, peer, arrival.address)

    await asyncio.to_thread(let_in)
    await lobby.close()
