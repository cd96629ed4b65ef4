"""The one exception for anything that a peer may not send, and its codes."""

from typing import Literal, get_args

from fifteen_protocol.messages import Error
from fifteen_protocol.phrases import Phrase, plain

ClosingCode = Literal[
    "bad_frame",
    "frame_too_long",
    "bad_hello",
    "version",
    "bad_name",
    "password_needed",
    "wrong_password",
    "outsider",
    "no_table",
    "full",
    "hello_timeout",
    "busy",
    "flood",
    "too_slow",
    "replaced",
    "removed",
    "host_closed",
    "internal",
]
OpenCode = Literal[
    "bad_message",
    "unknown_type",
    "stale_turn",
    "not_your_turn",
    "illegal_move",
    "bad_amount",
    "not_owner",
    "not_now",
    "too_fast",
    "cannot_save",
]

# After these a client should connect again by itself. After the other closing codes it must not.
RETRY_CODES = frozenset({"hello_timeout", "busy", "too_slow", "internal"})

# A session that ends with one of these has not failed. `game_over` is the client's own code.
ORDERLY_CODES = frozenset({"host_closed", "game_over"})


class ProtocolError(Exception):
    """A refusal, with a code for programs and a sentence for people."""

    def __init__(self, code: ClosingCode | OpenCode, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.closing = code in get_args(ClosingCode)

    def as_message(self) -> Error:
        text = str(self)
        if not (isinstance(text, Phrase) and text.fields):
            return Error(self.code, plain(text), self.closing)
        fields = {name: plain(value) for name, value in text.fields.items()}
        return Error(self.code, plain(text), self.closing, text.template, fields)


def require(condition: object, otherwise: str) -> None:
    """Refuse a request that does not fit the table as it stands."""
    if not condition:
        raise ProtocolError("not_now", otherwise)
