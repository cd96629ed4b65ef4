"""One peer's stream: frames in, and a bounded outbox."""

import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import Frame, FrameReader, Tracer, encode

LINGER_SECONDS = 2.0
_TLS_HANDSHAKE = b"\x16"
_BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError, OSError)

log = logging.getLogger(__name__)


class Connection:
    """`address` is None for a peer inside this process."""

    def __init__(self, peer: socket.socket, address: str | None) -> None:
        self.address = address
        self.trace: Tracer | None = None
        # Writing straight to a socket that has room saves a task switch for every frame.
        self._socket: socket.socket | None = peer  # None under TLS
        self._transport = trio.SocketStream(trio.socket.from_stdlib_socket(peer))
        self._stream: trio.abc.Stream = self._transport
        self._reader = FrameReader(limits.REQUEST_BYTES)
        self._outbox = bytearray()
        self._has_mail = trio.Event()
        self._reading = trio.CancelScope()
        self._life = trio.CancelScope()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """The body reads until it ends or fails, which ends this connection and nothing else."""
        try:
            with self._life:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._write)
                    try:
                        with self._reading, suppress(EOFError):
                            yield
                    except ProtocolError as refusal:
                        self.close(refusal)
                    except Exception:
                        log.exception("A connection hit a bug")
                        self.close(ProtocolError("internal", "The host hit a bug: connect again."))
                    self.close(None)
                await self._linger()
        finally:
            await trio.aclose_forcefully(self._stream)

    async def start_tls_if_asked(self, context: ssl.SSLContext) -> None:
        try:
            first_byte = await self._transport.socket.recv(1, socket.MSG_PEEK)
        except _BROKEN:
            raise EOFError from None
        if first_byte == _TLS_HANDSHAKE:
            self._stream = trio.SSLStream(
                self._transport, context, server_side=True, https_compatible=True
            )
            self._socket = None

    async def receive(self) -> Frame:
        """The next frame. Raises EOFError however the stream ends, and `serving` takes that."""
        if (frame := self._reader.next_frame()) is not None:
            await trio.lowlevel.checkpoint()  # a peer with many frames queued takes its turn
        while frame is None:
            try:
                data = await self._stream.receive_some(limits.REQUEST_BYTES)
            except _BROKEN:
                data = b""
            if not data:
                raise EOFError
            self._reader.feed(data)
            frame = self._reader.next_frame()
        if self._reading.cancel_called:  # closed while this task waited to run
            raise EOFError
        if self.trace:
            self.trace("received", frame)
        return frame

    def send(self, frame: bytes) -> None:
        if self._reading.cancel_called:
            return
        if len(self._outbox) > limits.OUTBOX_BYTES:
            self.close(ProtocolError("too_slow", "You fell too far behind: connect again."))
        else:
            self._queue(frame)

    def close(self, why: ProtocolError | None, linger: float = LINGER_SECONDS) -> None:
        if not self._reading.cancel_called:
            if why:
                self._queue(encode(why.as_message()))
            self._reading.cancel()
            self._life.deadline = trio.current_time() + linger
            self._has_mail.set()

    def _queue(self, data: bytes) -> None:
        if self._socket and not self._outbox:
            try:  # noqa: SIM105 (suppress is slow, and this runs for every frame)
                data = data[self._socket.send(data) :]
            except OSError:
                pass  # full or broken: the writer finds out which
        if data:
            self._outbox += data
            self._has_mail.set()

    async def _write(self) -> None:
        try:
            while self._outbox or not self._reading.cancel_called:
                if data := bytes(self._outbox):
                    await self._stream.send_all(data)
                    del self._outbox[: len(data)]  # only now, so that `_queue` cannot overtake
                else:
                    await self._has_mail.wait()
                    self._has_mail = trio.Event()
        except _BROKEN:
            self.close(None, linger=0)

    async def _linger(self) -> None:
        """Closing with unread input resets a connection, and the peer could lose our last words."""
        with suppress(*_BROKEN):
            await self._transport.send_eof()
            while await self._transport.receive_some():
                pass
