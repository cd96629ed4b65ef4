"""How a player is known at a glance, the same on every screen."""

from typing import NamedTuple

from wcwidth import iter_graphemes

from fifteen_protocol.messages import Seat, TableState

# The label on the plate of each of the host's characters. The page has a face for each.
CHARACTERS = {"careful": "careful", "bold": "bold", "curious": "curious"}


class Avatar(NamedTuple):
    colour: int | None  # a seat's number. Someone with no seat has none
    initial: str
    face: str = ""  # a key of CHARACTERS, which is drawn in place of the initial


def avatar_at(seat: Seat) -> Avatar:
    face = seat.character if seat.character in CHARACTERS else ""
    return Avatar(seat.seat, _initial(seat.name), face or "")


def avatar_of(name: str, table: TableState) -> Avatar:
    seat = next((seat for seat in table.seats if seat.name == name), None)
    return avatar_at(seat) if seat else Avatar(None, _initial(name))


def _initial(name: str) -> str:
    """The first letter or digit, or else the first sign of any kind."""
    signs = list(iter_graphemes(name)) or [""]
    return next((sign for sign in signs if sign[:1].isalnum()), signs[0]).upper()
