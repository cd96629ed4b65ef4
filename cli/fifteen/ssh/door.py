"""The host's end: it passes sockets to the guests' process, and takes in their clients."""

import logging
import os
import signal
import socket
import threading
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from typing import TYPE_CHECKING, Any, Protocol

import trio

from fifteen_server.host import Host

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

_BACKLOG = 64
_GOODBYE_SECONDS = 3.0

log = logging.getLogger(__name__)


class Pipe(Protocol):
    """Between the two processes.

    The host sends `(SSH connection, guest's address)`, or None to say that it has stopped.
    It receives `(link of a guest's client, guest's address)`, or a line for the log.
    """

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...


class Door:
    """`folder` keeps the host key and the guests' seats.

    The pipe can block, so one thread writes to it and another reads it.
    """

    def __init__(self, host: Host, folder: Path) -> None:
        self._host, self._folder = host, folder
        self._arrivals: Queue[tuple[socket.socket, str] | None] = Queue(_BACKLOG)
        self._sender = threading.Thread(target=self._send_arrivals, name="ssh", daemon=True)
        self._loop: trio.lowlevel.TrioToken | None = None

    def take(self, peer: socket.socket, address: str) -> None:
        """Called on the host's loop, so it does not wait."""
        if self._loop is None:
            self._loop = trio.lowlevel.current_trio_token()
            self._sender.start()
        try:
            self._arrivals.put_nowait((peer, address))
        except Full:
            peer.close()

    def close(self) -> None:
        """After the host has closed. The guests' screens get a moment to say why."""
        if self._loop:
            with suppress(Full):
                self._arrivals.put(None, timeout=_GOODBYE_SECONDS)
            self._sender.join(_GOODBYE_SECONDS)

    def _send_arrivals(self) -> None:
        process, pipe = None, None
        while arrival := self._arrivals.get():
            with arrival[0]:
                try:
                    if not (pipe and process and process.is_alive()):
                        process, pipe = self._start_process()
                    pipe.send(arrival)
                except OSError as problem:
                    log.warning("Cannot let an SSH guest in: %s.", problem)
        if pipe and process:
            with suppress(OSError):
                pipe.send(None)
            process.join()

    def _start_process(self) -> tuple["BaseProcess", Pipe]:
        import multiprocessing  # not needed for the first screen

        os.environ["PYTHONSAFEPATH"] = "1"  # or it would import modules from the current folder
        context = multiprocessing.get_context("spawn")  # a fork would copy the table's secrets
        pipe, far_end = context.Pipe()
        with far_end:
            arguments = far_end, self._folder, self._host.admission.has_password
            process = context.Process(target=_run_process, args=arguments, daemon=True)
            process.start()
        threading.Thread(target=self._take_in_clients, args=[pipe], daemon=True).start()
        return process, pipe

    def _take_in_clients(self, pipe: Pipe) -> None:
        from multiprocessing import resource_sharer

        assert self._loop
        with suppress(EOFError, OSError, trio.RunFinishedError):
            while True:
                match pipe.recv():
                    case str(text):
                        log.error("%s", text)
                    case link, address:
                        self._loop.run_sync_soon(self._accept, link, address)
        resource_sharer.stop()  # closes any socket that the process ended without collecting

    def _accept(self, link: socket.socket, address: str) -> None:
        self._host.accept(link, address, over_ssh=True)


def _run_process(pipe: Pipe, folder: Path, has_password: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the host, which stops us in turn
    from fifteen.ssh import process

    process.run(pipe, folder, has_password)
