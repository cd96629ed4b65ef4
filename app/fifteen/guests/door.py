"""The host's end: it passes sockets to a guests' process, and takes in their clients."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from queue import Full, Queue
from typing import TYPE_CHECKING, NamedTuple

import trio

from fifteen.guests.pipe import PipeEnd, Sender, receive_all
from fifteen.guests.process import Arrival, Dialled, PhoneReport, Way, main
from fifteen_client.address import Invitation
from fifteen_server.host import Host

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

_BACKLOG = 256
_GOODBYE_SECONDS = 3.0

log = logging.getLogger(__name__)


class _GuestsProcess(NamedTuple):
    process: "BaseProcess"
    pipe: Sender


class Door:
    """One way in for guests. `folder` keeps their seats.

    One pipe takes each connection to the guests' process. Another brings back the links of the
    guests' clients, and lines for the log. A pipe can block, so each has a thread.
    """

    def __init__(
        self, way: Way, host: Host, folder: Path, invite: Callable[[], Invitation]
    ) -> None:
        self._way = way
        self._host = host
        self._folder = folder
        self._invite = invite
        self._arrivals: Queue[tuple[socket.socket, str] | None] = Queue(_BACKLOG)
        self._sender = threading.Thread(target=self._send_arrivals, name=way, daemon=True)
        self._loop: trio.lowlevel.TrioToken | None = None
        self._guests: _GuestsProcess | None = None  # only the `_sender` thread uses it

    def take(self, peer: socket.socket, address: str) -> None:
        """Queue a guest's connection. It is called on the host's loop, so it does not wait."""
        if self._loop is None:
            self._loop = trio.lowlevel.current_trio_token()
            self._sender.start()
        try:
            self._arrivals.put_nowait((peer, address))
        except Full:
            peer.close()

    def close(self) -> None:
        """End the guests' process, after the host has closed. Their screens get a moment to say
        why.
        """
        if self._loop:
            with suppress(Full):
                self._arrivals.put(None, timeout=_GOODBYE_SECONDS)
            self._sender.join(_GOODBYE_SECONDS)

    def _send_arrivals(self) -> None:
        """Pass each queued connection on, until `close`. It is the `_sender` thread."""
        while arrival := self._arrivals.get():
            peer, address = arrival
            with peer:
                try:
                    self._pass_on(peer, Arrival(address, self._invite()))
                except OSError as problem:
                    log.warning("Cannot let a guest in: %s.", problem)
        if self._guests:
            self._guests.pipe.close()
            self._guests.process.join()

    def _pass_on(self, peer: socket.socket, arrival: Arrival) -> None:
        """Give a connection to the guests' process, or to a new one if that does not take it.

        Only trying can tell, since a process that is exiting still counts as alive.
        """
        if self._guests:
            with suppress(OSError):
                return self._guests.pipe.send(arrival, peer)
            self._guests.pipe.close()
        self._guests = None  # in case the next one cannot start
        self._guests = self._start_process()
        self._guests.pipe.send(arrival, peer)

    def _start_process(self) -> _GuestsProcess:
        import multiprocessing  # not needed for the first screen

        os.environ["PYTHONSAFEPATH"] = "1"  # or it would import modules from the current folder
        context = multiprocessing.get_context("spawn")  # a fork would copy the table's secrets
        outward, arrivals = context.Pipe()
        inward, links = context.Pipe()
        with arrivals, links:
            arguments = self._way, arrivals, links, self._folder, self._host.admission.has_password
            process = context.Process(target=main, args=arguments, daemon=True)
            process.start()
        threading.Thread(target=self._take_in_clients, args=[inward], daemon=True).start()
        return _GuestsProcess(process, Sender(outward))

    def _take_in_clients(self, pipe: PipeEnd) -> None:
        """Bring what the guests' process sends to the host's loop. It has a thread of its own."""
        assert self._loop
        with suppress(trio.RunFinishedError), closing(pipe):
            for message, link in receive_all(pipe):
                self._loop.run_sync_soon(self._on_message, message, link)

    def _on_message(self, message: Dialled | PhoneReport | str, link: socket.socket | None) -> None:
        match message:
            case Dialled(address, relay) if link:
                self._host.accept(link, address, relay)
            case PhoneReport(token, heard_at):
                self._host.note_phone(token, heard_at)
            case str():
                log.error("%s", message)
