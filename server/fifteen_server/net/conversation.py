"""One peer's requests after its hello: rationed, and answered in the order that they came."""

from collections.abc import Awaitable, Callable
from functools import lru_cache

import trio

from fifteen_protocol import limits
from fifteen_protocol.decoding import decode_request
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import encode
from fifteen_protocol.requests import Act, Leave, Ping, Request, Say, Step
from fifteen_server.net.connection import Connection

_UNRATIONED = (Act, Step, Ping, Leave)  # a game between bots needs these as fast as they come
_ADDRESSES_REMEMBERED = 1024


class _Ration:
    """Allows a burst, and then a steady rate."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted_at = float(burst), trio.current_time()

    def spend(self) -> None:
        now = trio.current_time()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            raise ProtocolError("too_fast", "That is too many at once: wait a moment.")
        self._left -= 1


class ChatRations:
    """One for each address at each table, so that connecting again does not refill it."""

    def __init__(self) -> None:
        self.of = lru_cache(_ADDRESSES_REMEMBERED)(self._new)

    def _new(self, table: str, address: str | None) -> _Ration:
        return _Ration(limits.CHAT_BURST, limits.CHAT_PER_SECOND)


async def converse(
    connection: Connection,
    table: str,
    handle: Callable[[Connection, Request], Awaitable[None]],
    chat_rations: ChatRations,
) -> None:
    """Goes on until the connection ends. Raises a closing ProtocolError."""
    others = _Ration(limits.REQUEST_BURST, limits.REQUESTS_PER_SECOND)
    refusals = 0
    while True:
        frame = await connection.receive()
        try:
            request = decode_request(frame)
            if isinstance(request, Say):
                chat_rations.of(table, connection.address).spend()
            elif not isinstance(request, _UNRATIONED):
                others.spend()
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
