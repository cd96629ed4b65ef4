"""A guests' process's end of the pipes to the host, and what the two say to each other."""

import importlib
import logging
import signal
import socket
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import trio

from fifteen.guests.pipe import PipeEnd, Sender, receive_all
from fifteen_client.address import Invitation
from fifteen_server.net.connection import Relay, socket_pair

Way = Literal["ssh", "web"]


class Arrival(NamedTuple):
    """What the host sends with a connection. The invitation is how to reach the game now."""

    address: str
    invitation: Invitation


class Dialled(NamedTuple):
    """To the host, with a link from the client of the guest at `address`."""

    address: str
    relay: Relay


class PhoneReport(NamedTuple):
    """To the host: the address at which the phone with this token is heard. None is silence."""

    token: str
    heard_at: str | None


class HostPipes(logging.Handler):
    """The host, as a guests' process sees it. Any thread may use it.

    It also sends the host our errors to log, since stderr may be the host's screen.
    """

    def __init__(self, arrivals: PipeEnd, to_host: PipeEnd) -> None:
        super().__init__(logging.ERROR)
        self._arrivals = arrivals
        self._to_host = Sender(to_host)

    def arrivals(self) -> Iterator[tuple[Arrival, socket.socket]]:
        """Blocks for each connection, and ends when the host does."""
        return ((arrival, peer) for arrival, peer in receive_all(self._arrivals) if peer)

    async def dial(self, address: str, relay: Relay = "ssh") -> trio.SocketStream:
        """A link that the host judges as coming from `address`."""
        near, far = socket_pair()
        stream = trio.SocketStream(trio.socket.from_stdlib_socket(near))
        with far:
            await trio.to_thread.run_sync(self._send, Dialled(address, relay), far)
        return stream

    async def report_phone(self, token: str, heard_at: str | None) -> None:
        await trio.to_thread.run_sync(self._send, PhoneReport(token, heard_at))

    def emit(self, record: logging.LogRecord) -> None:
        self._send(self.format(record))

    def _send(
        self, message: Dialled | PhoneReport | str, link: socket.socket | None = None
    ) -> None:
        with suppress(OSError):  # the host has gone, so `arrivals` is about to end
            self._to_host.send(message, link)


def main(way: Way, arrivals: PipeEnd, to_host: PipeEnd, folder: Path, has_password: bool) -> None:
    """Where a guests' process starts. Only here is the code for its way in imported."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the host, which stops us in turn
    host = HostPipes(arrivals, to_host)
    logging.getLogger().addHandler(host)
    importlib.import_module(f"fifteen.guests.{way}.serve").serve(host, folder, has_password)
