"""One peer's requests after its hello: rate-limited, and answered in the order that they came."""

from collections.abc import Awaitable, Callable

from fifteen_protocol import limits
from fifteen_protocol.decoding import decode_request
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import encode
from fifteen_protocol.requests import Ping, Request
from fifteen_server.net.connection import Connection


async def serve_requests(
    connection: Connection,
    handle: Callable[[Connection, Request], Awaitable[None]],
    count: Callable[[Request], None],
) -> None:
    """Pass each request to `count` and then `handle`, until the connection ends.

    Either may refuse it. Raises a closing ProtocolError.
    """
    refusals = 0
    while True:
        frame = await connection.receive()
        try:
            request = decode_request(frame)
            count(request)
            await handle(connection, request)
        except ProtocolError as refusal:
            if refusal.closing:
                raise
            refusals += 1
            if refusals > limits.REFUSALS_IN_A_ROW:
                raise ProtocolError(
                    "flood", f"Over {limits.REFUSALS_IN_A_ROW} messages in a row were refused."
                ) from refusal
            connection.send(encode(refusal.as_message()))
        else:
            if not isinstance(request, Ping):  # or pings would hide a flood
                refusals = 0
