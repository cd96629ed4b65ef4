"""One connection to a host, with typed messages both ways."""

import errno
import socket
import ssl
import sys

import msgspec
import trio

from fifteen_client.address import Address
from fifteen_protocol import limits
from fifteen_protocol.decoding import decode_message
from fifteen_protocol.frames import FrameReader, Tracer, pack
from fifteen_protocol.messages import Message
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Request
from fifteen_protocol.trust import fingerprint_of

CONNECT_SECONDS = 5.0
_SEND_SECONDS = 5.0


class LinkError(Exception):
    """The host cannot be reached. The text is a sentence for the user."""


class HostGone(LinkError):
    """The host closed or refused the connection, so the network is not to blame."""


class Link:
    """Sends requests and receives messages on one stream.

    `fingerprint` is that of the host's certificate, or None for a stream within this computer.
    """

    def __init__(self, stream: trio.abc.Stream, fingerprint: str | None = None) -> None:
        self.fingerprint = fingerprint
        self.trace: Tracer | None = None
        self._stream = stream
        self._reader = FrameReader(limits.MESSAGE_BYTES)
        self._sending = trio.Lock()

    async def send(self, request: Request) -> None:
        """Send a request. It raises nothing: a failure comes out of the next `receive`."""
        frame = msgspec.to_builtins(request)
        if self.trace:
            self.trace("sent", frame)
        try:
            # Shielded, because a cancelled send would leave half a frame.
            with trio.fail_after(_SEND_SECONDS, shield=True):
                async with self._sending:
                    await self._stream.send_all(pack(frame))
        except trio.TooSlowError:
            await self.close()
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            pass  # what the host said last can still be read

    async def receive(self) -> Message:
        """Return the next message of a known type.

        Raises LinkError at the end of the stream, and ProtocolError for a broken host.
        """
        while True:
            frame = self._reader.next_frame()
            if frame is None:
                await self._read_more()
                continue
            if self.trace:
                self.trace("received", frame)
            message = decode_message(frame)
            if message is not None:
                return message

    async def _read_more(self) -> None:
        try:
            data = await self._stream.receive_some()
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            data = b""
        if not data:
            raise HostGone(
                Phrase("The host closed the connection: check that it is still running.")
            )
        self._reader.feed(data)

    async def close(self) -> None:
        await trio.aclose_forcefully(self._stream)


async def open_link(address: Address) -> Link:
    """Connect over TLS. The certificate is self-signed, so the caller judges its fingerprint."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    tls = trio.SSLStream(await _open_tcp(address), context, https_compatible=True)
    try:
        with trio.fail_after(CONNECT_SECONDS):
            await tls.do_handshake()
    except BaseException as problem:
        await trio.aclose_forcefully(tls)
        if not isinstance(problem, trio.BrokenResourceError | trio.TooSlowError):
            raise
        raise LinkError(
            Phrase(
                "{address} answered, but not as a Fifteen host with encryption: check the port.",
                address=address,
            )
        ) from None
    return Link(tls, fingerprint_of(tls.getpeercert(binary_form=True) or b""))


async def _open_tcp(address: Address) -> trio.SocketStream:
    """Connect over TCP. Raises LinkError, with the likeliest cause and what to do about it."""
    try:
        with trio.move_on_after(CONNECT_SECONDS):
            return await trio.open_tcp_stream(address.host, address.port)
    except (socket.gaierror, UnicodeError):
        raise LinkError(
            Phrase(
                "No computer is called {host}: type the address on the host's screen.",
                host=address.host,
            )
        ) from None
    except OSError as problem:
        # Trio tries each of a name's addresses, and gives one cause or a group of them.
        causes = getattr(problem.__cause__, "exceptions", [problem.__cause__])
        codes = {getattr(cause, "errno", None) for cause in causes}
        if any(isinstance(cause, ConnectionRefusedError) for cause in causes):
            raise HostGone(
                Phrase(
                    "{address} refused the connection, so no game is running there: "
                    "check the address and port on the host's screen.",
                    address=address,
                )
            ) from None
        if codes == {errno.ENETUNREACH}:
            raise LinkError(
                Phrase(
                    "This computer has no route to {host}: join the host's network first.",
                    host=address.host,
                )
            ) from None
        if sys.platform == "darwin" and errno.EHOSTUNREACH in codes:  # how macOS 15 says no
            raise LinkError(
                Phrase(
                    "macOS would not connect to {address}: allow this terminal under "
                    "System Settings, Privacy & Security, Local Network. "
                    "If it is allowed already, check the address.",
                    address=address,
                )
            ) from None
    raise LinkError(
        Phrase(
            "No answer from {address}: check the address, that the host's firewall allows port "
            "{port}, and that neither of you is on a guest Wi-Fi.",
            address=address,
            port=address.port,
        )
    )
