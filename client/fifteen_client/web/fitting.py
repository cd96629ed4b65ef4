"""Keeps a view's JSON under a fixed size, because every reply is padded to one length."""

from collections.abc import Iterator
from typing import Any

import msgspec

from fifteen_client.web.controls import Json
from fifteen_protocol.phrases import plain

VIEW_BYTES = 16_000
"""As compact JSON in UTF-8, a view is always shorter than this.

It leaves room for six players and a full chat in an alphabet with two bytes to a letter.
"""

# The keys of everything that is only read by a person, and may hold other people's words.
_PROSE = {"text", "label", "note", "name", "says", "lines", "farewell", "banner", "nameEnd"}
_PROSE |= {"headline", "notice", "title", "facts", "value", "problem", "suggestion"}
_PROSE |= {"folded", "caption", "bluff", "names", "verdict"}
_LONG_LISTS = {"lines", "folded", "farewell"}
_LINES_AND_LEADERS = ((12, 12), (6, 6), (2, 6))  # of the log and chat, and of the standings
_TEXT_LENGTHS = (200, 100, 50, 24, 12, 6)


def fit(view: Json) -> Json:
    """The view, cut down only as far as it must be. An ordinary one is not cut at all."""
    for shorter in _ever_shorter(view):
        if len(msgspec.json.encode(shorter, enc_hook=plain)) < VIEW_BYTES:
            break
    return shorter


def _ever_shorter(view: Json) -> Iterator[Json]:
    """The view whole, then with shorter lists, and at last with its texts cut too."""
    yield view
    is_room = "spotlight" in view  # the room's screen has no long lists
    if not is_room:
        for lines, leaders in _LINES_AND_LEADERS:
            view = _with_shorter_lists(view, lines, leaders)
            yield view
    for characters in _TEXT_LENGTHS:
        yield _clipped(view, "", characters)


def _with_shorter_lists(view: Json, lines: int, leaders: int) -> Json:
    rows = [row for at, row in enumerate(view["standings"]) if at < leaders or row["isMine"]]
    return view | {"standings": rows, "log": view["log"][-lines:], "chat": view["chat"][-lines:]}


def _clipped(value: Any, key: str, characters: int) -> Any:
    """A copy with each text cut to this many characters, and each page to as many lines."""
    if isinstance(value, dict):
        return {name: _clipped(item, name, characters) for name, item in value.items()}
    if isinstance(value, list | tuple):
        if key in _LONG_LISTS and len(value) > characters:
            value = [*value[:characters], "…"]
        return [_clipped(item, key, characters) for item in value]
    if isinstance(value, str) and key in _PROSE and len(value) > characters:
        return value[:characters] + "…"
    return value
