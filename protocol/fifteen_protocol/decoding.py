"""Maps to typed messages. Whatever is wrong comes out as a ProtocolError."""

from collections.abc import Container
from typing import Any, get_args

import msgspec

from fifteen_protocol import VERSION, limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Action, Level
from fifteen_protocol.frames import Frame
from fifteen_protocol.messages import Message
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Hello, Request
from fifteen_protocol.rules.inputs import Input
from fifteen_protocol.text import excerpt

_UPDATE_HOST = Phrase(
    "The host speaks protocol {host} and this client speaks protocol {client}: update the host."
)
_UPDATE_CLIENT = Phrase(
    "The host speaks protocol {host} and this client speaks protocol {client}: update this client."
)


def _by_tag(union: Any) -> dict[str, Any]:
    return {struct.__struct_config__.tag: struct for struct in get_args(union)}


REQUESTS: dict[str, type[Request]] = _by_tag(Request)
MESSAGES: dict[str, type[Message]] = _by_tag(Message)
EVENTS: dict[str, type[Event]] = _by_tag(Event)
INPUTS: dict[str, type[Input]] = _by_tag(Input)
_CHOICES = {"action": get_args(Action), "level": get_args(Level), "bot_level": get_args(Level)}


def decode_request(frame: Frame) -> Request:
    kind = _type_of(frame)
    if kind not in REQUESTS:
        raise ProtocolError("unknown_type", f"This host knows no message `{excerpt(kind)}`.")
    # Strict, so that "7" is no number; but nil is absent, and 7.0 is 7.
    fields = {}
    for key, value in frame.items():
        if isinstance(value, float) and value.is_integer():
            fields[key] = int(value)
        elif value is not None:
            fields[key] = value
    try:
        return msgspec.convert(fields, REQUESTS[kind])
    except msgspec.ValidationError as problem:
        raise _bad_field(kind, problem) from None


def decode_hello(frame: Frame) -> Hello:
    """Decode the first frame of a connection, where any fault closes the connection."""
    try:
        kind = _type_of(frame)
        if kind != "hello":
            raise ProtocolError(
                "bad_hello", f"The first message must be `hello`, and this is `{excerpt(kind)}`."
            )
        _check_versions(host=VERSION, client=frame.get("protocol"))
        hello = decode_request(frame)
    except ProtocolError as problem:
        if problem.closing:
            raise
        raise ProtocolError("bad_hello", str(problem)) from None
    assert isinstance(hello, Hello)
    least = limits.SHORTEST_TOKEN
    most = limits.LONGEST_TOKEN
    if hello.adopt and hello.token is not None and not least <= len(hello.token) <= most:
        raise ProtocolError(
            "bad_hello", f"With `adopt`, a `token` takes {least} to {most} random characters."
        )
    return hello


def decode_message(frame: Frame) -> Message | None:
    """Decode a host's frame. A type that is not known gives None, and such an event is left out."""
    kind = _type_of(frame)
    if kind not in MESSAGES:
        return None
    if kind == "welcome":
        _check_versions(host=frame.get("protocol"), client=VERSION)
    if kind == "state" and isinstance(frame.get("events"), list):
        frame = frame | {"events": _known(frame["events"], EVENTS)}
    if kind == "record" and isinstance(frame.get("inputs"), list):  # as a later edition may have
        frame = frame | {"inputs": _known(frame["inputs"], INPUTS)}
    try:
        return msgspec.convert(frame, MESSAGES[kind], strict=False)
    except msgspec.ValidationError as problem:
        raise _bad_field(kind, problem) from None


def _check_versions(host: Any, client: Any) -> None:
    """Refuse another version. This comes first, since its other fields may differ too."""
    are_numbers = type(host) in (int, float) and type(client) in (int, float)
    if are_numbers and host != client:
        advice = _UPDATE_HOST if host < client else _UPDATE_CLIENT
        raise ProtocolError("version", Phrase(advice.template, host=host, client=client))


def _type_of(frame: Frame) -> str:
    kind = frame.get("type")
    if not isinstance(kind, str):
        raise ProtocolError("bad_message", "Every message needs a `type` that is a string.")
    return kind


def _known(items: list[object], kinds: Container[str]) -> list[object]:
    """Those of the items whose `kind` is among these."""
    return [
        item
        for item in items
        if isinstance(item, dict) and isinstance(item.get("kind"), str) and item["kind"] in kinds
    ]


def _bad_field(kind: str, problem: msgspec.ValidationError) -> ProtocolError:
    # The text ends with the field's path, and may quote the peer's value at any length before it.
    what, _, path = str(problem).rpartition(" - at `$.")
    choices = _CHOICES.get(path.rstrip("`"))
    if not what:
        detail = excerpt(path.replace("Object missing required field", "this is missing:"), 80)
    elif choices:
        detail = f"`{path} must be one of {', '.join(choices)}"
    else:
        detail = f"`{excerpt(path)} is wrong: {excerpt(what, 80)}"
    return ProtocolError("bad_message", f"In `{kind}`, {detail}.")
