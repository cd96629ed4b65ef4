"""One peer's socket: frames in, and a bounded outbox.

It uses the socket directly, and Trio only to wait. A TLS socket has the same `send` and `recv` as
a plain one, so both take one path, and a frame that fits is sent with no switch of task.
"""

import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal

import trio

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import Frame, FrameReader, Tracer, encode
from fifteen_protocol.phrases import Phrase

LINGER_SECONDS = 2.0
_READ_BYTES = 16_384  # one TLS record
_FIRST_PEEK_PAUSE = 0.002
_LONGEST_PEEK_PAUSE = 0.5

Relay = Literal["ssh", "phone", "onlooker"]
"""The kinds of guest whose client runs on this computer. An onlooker's browser only watches."""

log = logging.getLogger(__name__)


def socket_pair() -> tuple[socket.socket, socket.socket]:
    """Two connected sockets.

    On Windows a pair is TCP, which would hold small messages back unless told not to.
    """
    pair = socket.socketpair()
    for end in pair:
        if end.family in (socket.AF_INET, socket.AF_INET6):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return pair


class Connection:
    """A connection to one peer. `address` is None for a peer inside this process.

    With `relay`, the peer is a client that this computer runs for a guest at `address`.
    """

    def __init__(
        self, peer: socket.socket, address: str | None, relay: Relay | None = None
    ) -> None:
        self.address = address
        self.relay = relay
        self.trace: Tracer | None = None
        self._socket = peer
        self._socket.setblocking(False)
        self._reader = FrameReader(limits.REQUEST_BYTES)
        self._outbox = bytearray()
        self._writers: trio.Nursery | None = None
        self._is_closing = False
        self._reading = trio.CancelScope()  # cancelled once the connection is closing
        self._life = trio.CancelScope()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Keep the connection for the `with` block. A failure there ends only this connection."""
        try:
            with self._life:
                async with trio.open_nursery() as self._writers:
                    try:
                        with self._reading, suppress(EOFError):
                            yield
                    except ProtocolError as refusal:
                        self.close(refusal)
                    except Exception:
                        log.exception("A connection hit a bug")
                        self.close(
                            ProtocolError("internal", Phrase("The host hit a bug: connect again."))
                        )
                    self.close(None)
                await self._linger()
        finally:
            self._is_closing = True
            self._socket.close()

    async def peek(self, size: int) -> bytes:
        """The first `size` bytes, which are left to be read."""
        pause = _FIRST_PEEK_PAUSE
        while True:
            data = await self._read(size, socket.MSG_PEEK)
            if len(data) >= size:
                return data
            await trio.sleep(pause)  # the socket stays readable, so there is nothing to wait on
            pause = min(2 * pause, _LONGEST_PEEK_PAUSE)

    def start_tls(self, context: ssl.SSLContext) -> None:
        """Switch to TLS. The handshake itself then happens within the first reads."""
        try:
            self._socket = context.wrap_socket(
                self._socket, server_side=True, do_handshake_on_connect=False
            )
        except OSError:
            raise EOFError from None

    def detach_socket(self) -> socket.socket:
        """Hand the socket to the caller. This connection can then only end."""
        return socket.socket(fileno=self._socket.detach())

    def allow_steps(self) -> None:
        """Raise the limit on a request's size, since a keeper's steps are longer than any other."""
        self._reader.max_bytes = limits.KEEPER_REQUEST_BYTES

    async def receive(self) -> Frame:
        """The next frame. Raises EOFError however the stream ends, and `serving` takes that."""
        frame = self._reader.next_frame()
        if frame is not None:
            await trio.lowlevel.checkpoint()  # a peer with many frames queued takes its turn
        while frame is None:
            self._reader.feed(await self._read(_READ_BYTES))
            frame = self._reader.next_frame()
        if self._is_closing:  # closed while this task waited to run
            raise EOFError
        if self.trace:
            self.trace("received", frame)
        return frame

    def send(self, frame: bytes) -> None:
        if self._is_closing:
            return
        if len(self._outbox) > limits.OUTBOX_BYTES:
            self.close(ProtocolError("too_slow", Phrase("You fell too far behind: connect again.")))
        else:
            self._queue(frame)

    def close(self, why: ProtocolError | None, linger: float = LINGER_SECONDS) -> None:
        if not self._is_closing:
            self._is_closing = True
            if why:
                self._queue(encode(why.as_message()))
            self._reading.cancel()
            self._life.deadline = min(self._life.deadline, trio.current_time() + linger)

    async def _read(self, size: int, flags: int = 0) -> bytes:
        while True:
            await trio.lowlevel.wait_readable(self._socket)
            try:
                data = self._socket.recv(size, flags)
            except (BlockingIOError, ssl.SSLWantReadError):
                continue
            except OSError:
                data = b""
            if not data:
                raise EOFError
            return data

    def _queue(self, data: bytes) -> None:
        if self._outbox:  # a writer is at work, and this must not overtake it
            self._outbox += data
            return
        sent = self._write(data)
        if sent < len(data) and self._writers:
            self._outbox += data[sent:]
            self._writers.start_soon(self._empty_outbox)

    async def _empty_outbox(self) -> None:
        while self._outbox:
            await trio.lowlevel.wait_writable(self._socket)
            sent = self._write(self._outbox)
            del self._outbox[:sent]

    def _write(self, data: bytes | bytearray) -> int:
        """Send what the socket takes now. Returns how many bytes need no more sending."""
        try:
            return self._socket.send(data)
        except (BlockingIOError, ssl.SSLWantWriteError):
            return 0
        except OSError:  # the reader will find the end too, after anything that came before it
            return len(data)

    async def _linger(self) -> None:
        """Read to the end. Closing with unread input is a reset, which can lose our last frames."""
        with suppress(OSError, EOFError):
            self._socket.shutdown(socket.SHUT_WR)
            while True:
                await self._read(_READ_BYTES)
