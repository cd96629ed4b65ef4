"""Carries sockets and messages one way between two processes.

multiprocessing would pass a socket by way of a file in the temp folder, which may be cleared under
a running host, or have a path too long for a socket.
"""

import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol


class PipeEnd(Protocol):
    """One end of a duplex `multiprocessing.Pipe`, whose class differs between systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def fileno(self) -> int: ...
    def close(self) -> None: ...


class Sender:
    """The sending end of a pipe. Any thread may use it."""

    def __init__(self, end: PipeEnd) -> None:
        self._end = end
        self._sending = threading.Lock()

    def send(self, message: object, attached: socket.socket | None = None) -> None:
        """Returns once the other process has its own copy of the socket. Raises OSError."""
        with self._sending:
            self._end.send((message, attached is not None))
            if attached:
                try:
                    _send_socket(self._end, attached)
                    self._end.recv()  # macOS can lose a socket that is closed while on its way
                except EOFError:
                    raise BrokenPipeError("the other process has ended") from None

    def close(self) -> None:
        self._end.close()


def receive_all(end: PipeEnd) -> Iterator[tuple[Any, socket.socket | None]]:
    """Each message and its socket, if it has one, until the sender closes or its process ends."""
    with suppress(EOFError, OSError):
        while True:
            message, has_socket = end.recv()
            attached = None
            if has_socket:
                attached = _receive_socket(end)
                end.send(None)  # the sender waits for this
            yield message, attached


if sys.platform == "win32":

    def _send_socket(end: PipeEnd, attached: socket.socket) -> None:
        end.send(attached.share(end.recv()))

    def _receive_socket(end: PipeEnd) -> socket.socket | None:
        end.send(os.getpid())
        return socket.fromshare(end.recv())

else:

    def _send_socket(end: PipeEnd, attached: socket.socket) -> None:
        with _as_socket(end) as carrier:
            socket.send_fds(carrier, [b"."], [attached.fileno()])

    def _receive_socket(end: PipeEnd) -> socket.socket | None:
        """None if this process has too many files open to take it."""
        with _as_socket(end) as carrier:
            _, descriptors, _, _ = socket.recv_fds(carrier, 1, 1)
        return socket.socket(fileno=descriptors[0]) if descriptors else None

    @contextmanager
    def _as_socket(end: PipeEnd) -> Iterator[socket.socket]:
        carrier = socket.socket(fileno=end.fileno())
        try:
            yield carrier
        finally:
            carrier.detach()
