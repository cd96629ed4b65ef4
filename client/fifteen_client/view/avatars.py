"""How a player is known at a glance, the same on every screen."""

from typing import NamedTuple

from wcwidth import iter_graphemes

from fifteen_protocol.messages import Seat, TableState
from fifteen_protocol.phrases import Phrase

# The label on the plate of each of the host's characters. The page has a face for each.
CHARACTERS = {
    "careful": Phrase.in_context("a bot's plate", "careful"),
    "bold": Phrase.in_context("a bot's plate", "bold"),
    "curious": Phrase.in_context("a bot's plate", "curious"),
}


class Avatar(NamedTuple):
    """The coloured badge that stands for a player."""

    colour: int | None  # a seat's number. Someone with no seat has none
    initial: str
    face: str = ""  # a key of CHARACTERS, which is drawn in place of the initial


def avatar_at(seat: Seat) -> Avatar:
    if seat.character and seat.character in CHARACTERS:
        return Avatar(seat.seat, _initial(seat.name), face=seat.character)
    return Avatar(seat.seat, _initial(seat.name))


def avatar_of(name: str, table: TableState) -> Avatar:
    for seat in table.seats:
        if seat.name == name:
            return avatar_at(seat)
    return Avatar(None, _initial(name))


def _initial(name: str) -> str:
    """The first letter or digit, or else the first sign of any kind."""
    signs = list(iter_graphemes(name)) or [""]
    letters = [sign for sign in signs if sign[:1].isalnum()]
    return (letters or signs)[0].upper()
