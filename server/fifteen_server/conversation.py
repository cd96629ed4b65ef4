"""One peer's requests after its hello, each passed to the table or refused."""

from collections.abc import Callable

import trio

from fifteen_protocol import limits, requests
from fifteen_protocol.decoding import decode_request
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import Pong, Tables
from fifteen_protocol.text import tidy
from fifteen_server.net.connection import Connection
from fifteen_server.table import Table


class _Allowance:
    """A token bucket."""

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


async def converse(connection: Connection, table: Table, list_tables: Callable[[], Tables]) -> None:
    """Returns when the peer leaves. Raises a closing ProtocolError."""
    chat = _Allowance(limits.CHAT_BURST, limits.CHAT_PER_SECOND)
    others = _Allowance(limits.REQUEST_BURST, limits.REQUESTS_PER_SECOND)
    refusals = 0
    while True:
        frame = await connection.receive()
        try:
            match request := decode_request(frame):
                case requests.Act():
                    table.handle(connection, request)
                case requests.Ping():
                    connection.send(encode(Pong()))
                    continue
                case requests.Leave():
                    table.part(connection, on_purpose=True)
                    return
                case requests.Hello() | requests.Step() | requests.Hurry():
                    raise ProtocolError("not_now", "Say `hello` once, as the first frame.")
                case requests.Say(text):
                    chat.spend()
                    table.say(connection, _checked_chat(text))
                case requests.GetStandings():
                    others.spend()
                    connection.send(encode(table.standings()))
                case requests.GetTables():
                    others.spend()
                    connection.send(encode(list_tables()))
                case _:
                    others.spend()
                    table.handle(connection, request)
            refusals = 0
        except ProtocolError as refusal:
            refusals += 1
            if refusals > limits.REFUSALS_IN_A_ROW:
                raise ProtocolError(
                    "flood", f"Over {limits.REFUSALS_IN_A_ROW} messages in a row were refused."
                ) from refusal
            connection.send(encode(refusal.as_message()))


def _checked_chat(text: str) -> str:
    text = tidy(text)
    if not 0 < len(text) <= limits.CHAT_LENGTH:
        raise ProtocolError(
            "bad_message", f"Chat takes 1 to {limits.CHAT_LENGTH} characters, not {len(text)}."
        )
    return text
