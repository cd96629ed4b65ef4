"""One HTTP connection: each request is read within limits, checked, and answered."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from typing import NamedTuple

import h11
import trio

from fifteen_client.languages import Language, best_language
from fifteen_client.view.words import Voice
from fifteen_server.net import browsers

HEADER_BYTES = 16_384  # other programs at the same address may have left cookies
BODY_BYTES = 16_384
REQUEST_SECONDS = 10.0  # to send a whole request, or to take a response
# Each new connection brings the host's current addresses, which a room's QR code must follow.
_REUSE_SECONDS = 30.0
_LINGER_SECONDS = 1.0
_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9.-]+))(?::[0-9]{1,5})?")


class HTTPError(Exception):
    """Ends the connection, with a page that shows the text.

    The text is in English where only a program would meet it.
    """

    def __init__(self, status: HTTPStatus, why: str) -> None:
        super().__init__(why)
        self.status = status


class Request(NamedTuple):
    method: str
    path: str
    body: bytes
    takes_gzip: bool
    language: Language  # the best of those that the browser asks for


class Response(NamedTuple):
    body: bytes
    content_type: str = "application/octet-stream"
    is_gzipped: bool = False


async def serve_connection(
    stream: trio.SocketStream, answer: Callable[[Request], Awaitable[Response]]
) -> None:
    """Answer requests until the connection ends. `answer` may raise HTTPError."""
    http = h11.Connection(h11.SERVER, max_incomplete_event_size=HEADER_BYTES)
    retires_at = trio.current_time() + _REUSE_SECONDS
    with suppress(trio.BrokenResourceError, trio.TooSlowError):
        try:
            while request := await _receive(http, stream):
                response = await answer(request)
                data = _encode(http, request, response, is_last=trio.current_time() > retires_at)
                with trio.fail_after(REQUEST_SECONDS):
                    await stream.send_all(data)
                if http.our_state is not h11.DONE:
                    return
                http.start_next_cycle()
        except HTTPError as error:
            await _send_error(stream, error)


async def _send_error(stream: trio.SocketStream, error: HTTPError) -> None:
    with trio.fail_after(_LINGER_SECONDS):
        await stream.send_all(browsers.refusal(error.status, str(error)))
        await stream.send_eof()
        # Closing with unread input resets a connection, and the page could be lost.
        while await stream.receive_some():
            await trio.sleep(0.01)


async def _receive(http: h11.Connection, stream: trio.SocketStream) -> Request | None:
    """The next request, or None if the browser has no more."""
    head = None
    body = b""
    with trio.move_on_after(REQUEST_SECONDS):
        while True:
            event = _next_event(http)
            match event:
                case h11.Request():
                    head = event
                    _check(head)
                case h11.Data():
                    body += event.data
                case h11.EndOfMessage() if head:
                    return _request(head, body)
                case h11.NEED_DATA:
                    http.receive_data(await stream.receive_some(4096))
                case _:
                    return None
    if head or http.trailing_data[0]:
        raise HTTPError(HTTPStatus.REQUEST_TIMEOUT, "The request came too slowly: try again.")
    return None


def _request(head: h11.Request, body: bytes) -> Request:
    return Request(
        method=head.method.decode(),
        path=head.target.decode().partition("?")[0],
        body=body,
        takes_gzip="gzip" in _header(head, b"accept-encoding"),
        language=_language(head),
    )


def _language(head: h11.Request) -> Language:
    """Choose by a header such as "uk,ru;q=0.9,en;q=0.8". Browsers list the most wanted first."""
    items = _header(head, b"accept-language").split(",")
    return best_language(item.partition(";")[0] for item in items)


def _next_event(http: h11.Connection) -> object:
    try:
        return http.next_event()
    except h11.RemoteProtocolError as problem:
        if problem.error_status_hint == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
            why = f"A request's headers may have {HEADER_BYTES} bytes: clear this site's cookies."
            raise HTTPError(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, why) from None
        raise HTTPError(HTTPStatus.BAD_REQUEST, "That is not a valid HTTP request.") from None


def _check(head: h11.Request) -> None:
    """Raise HTTPError for a request that may not be served."""
    host = _header(head, b"host")
    origin = _header(head, b"origin")
    if not _is_local_name(host):
        voice = Voice(language=_language(head))
        why = voice.say("Open the game by the address on the host's screen, not by a name.")
        raise HTTPError(HTTPStatus.FORBIDDEN, why)
    if origin and origin != f"http://{host}":
        raise HTTPError(HTTPStatus.FORBIDDEN, "Another site may not use this game.")
    if _header(head, b"transfer-encoding"):
        raise HTTPError(HTTPStatus.LENGTH_REQUIRED, "A request must state its length.")
    if int(_header(head, b"content-length") or 0) > BODY_BYTES:
        why = f"A request may have {BODY_BYTES} bytes."
        raise HTTPError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, why)


def _is_local_name(host: str) -> bool:
    """Whether no site on the internet could have pointed this name here (DNS rebinding)."""
    parts = _HOST.fullmatch(host)
    if parts is None:
        return False
    name = (parts["ipv6"] or parts["name"]).removesuffix(".")
    with suppress(ValueError):
        return bool(ip_address(name))
    return name == "localhost" or name.endswith(".local")


def _header(head: h11.Request, name: bytes) -> str:
    return b",".join(value for key, value in head.headers if key == name).decode("latin-1").lower()


def _encode(http: h11.Connection, request: Request, response: Response, *, is_last: bool) -> bytes:
    headers = [
        ("Content-Type", response.content_type),
        ("Content-Length", str(len(response.body))),
        *browsers.SAFETY_HEADERS,
    ]
    if response.is_gzipped:
        headers.append(("Content-Encoding", "gzip"))
    if is_last:
        headers.append(("Connection", "close"))
    head = http.send(h11.Response(status_code=200, reason=b"OK", headers=headers))
    body = b"" if request.method == "HEAD" else http.send(h11.Data(response.body))
    return head + body + http.send(h11.EndOfMessage())
