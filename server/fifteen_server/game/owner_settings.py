"""The settings that an owner asks for at the table, checked and applied. Raises ProtocolError."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from fifteen_protocol import SEATS, limits
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.requests import Adjust, NewGame
from fifteen_server.settings import STYLES, Settings, Terms

_RANGES = {
    # An owner who could set any clock could time a rival out of a hand.
    "turn_time": (limits.SHORTEST_TURN, limits.LONGEST_SECONDS),
    "pace": (0, limits.SLOWEST_PACE),
    "minutes": (0, limits.LONGEST_SECONDS // 60),
    "last_hand_in": (1, limits.LONGEST_SECONDS),
    "chips": (1, limits.CHIPS),
    "ante": (0, limits.CHIPS),
    "bots": (0, SEATS - 1),
}
_WORDS: dict[str, Collection[str]] = {"style": STYLES, "values": VALUE_TABLES}


def adjusted(settings: Settings, change: Adjust) -> Settings:
    """The finishing time is left to the game, which saves it."""
    given = _checked_fields(change)
    if not given:
        raise ProtocolError("bad_message", "Give `turn_time`, `pace`, `hints` or `minutes`.")
    given.pop("minutes", None)
    return replace(settings, **given)


def for_new_game(settings: Settings, order: NewGame, now: float) -> Settings:
    given = _checked_fields(order)
    terms = {name: given.pop(name) for name in Terms.__struct_fields__ if name in given}
    if terms.get("style", settings.terms.style) != settings.terms.style:
        style = STYLES[terms["style"]]
        terms = {"ante": style.ante, "limit": style.limit} | terms
    if "last_hand_in" in given:
        given |= {"until": now + given.pop("last_hand_in"), "minutes": None}
    elif "minutes" in given:
        given |= {"until": None, "minutes": given["minutes"] or None}
    return replace(settings, terms=replace(settings.terms, **terms), **given)


def _checked_fields(request: Adjust | NewGame) -> dict[str, Any]:
    values = ((name, getattr(request, name)) for name in request.__struct_fields__)
    given = {name: value for name, value in values if value is not None}
    for name, value in given.items():
        if name == "turn_time" and value == 0:
            given[name] = None  # no clock
        elif name in _RANGES and not _RANGES[name][0] <= value <= _RANGES[name][1]:
            least, most = _RANGES[name]
            raise ProtocolError("bad_message", f"`{name}` must be from {least} to {most}.")
        elif name in _WORDS and value not in _WORDS[name]:
            raise ProtocolError(
                "bad_message", f"`{name}` must be one of {', '.join(_WORDS[name])}."
            )
    return given
