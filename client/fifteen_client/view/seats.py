"""What everyone may know of a player: whether their card is sealed, and what they are doing."""

from itertools import takewhile

from fifteen_client.model.state import AtTable
from fifteen_client.view.waits import late_keeper
from fifteen_client.view.words import listing
from fifteen_protocol.cards import proves_over
from fifteen_protocol.messages import Seat, TableState

_ALWAYS_SHOWN = 4  # letters of a name, on the narrowest plate


def is_sealed(model: AtTable, seat: Seat) -> bool | None:
    """Whether a closed card is sealed. None if there is no such card, or no other computer."""
    if model.role == "solo" or seat.status != "playing" or seat.forfeit:
        return None
    return seat.sealed if model.table.phase in ("declare", "bet", "draw") else None


def name_differs_at(name: str, table: TableState) -> int:
    """Where a name first differs from the one most like it, or 0 if that is near its start.

    It goes back to the start of a word that is close by, such as the surname.
    """
    others = [seat.name for seat in table.seats if seat.name != name]
    shared = max((_shared_letters(name, other) for other in others), default=0)
    if shared < _ALWAYS_SHOWN or shared == len(name):
        return 0
    if name[shared] == " ":
        return shared + 1
    word_start = name.rfind(" ", 0, shared) + 1
    return word_start if word_start and shared - word_start <= 2 else shared


def _shared_letters(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def seat_status(model: AtTable, seat: Seat) -> str:
    """What a player is doing, in a few words."""
    if seat.status == "waiting":
        doing = _why_not_in(model, seat)
    elif seat.status == "passed":
        doing = "passed"
    elif seat.forfeit:
        doing = "counts as over"
    elif seat.connected and seat is late_keeper(model):
        doing = "not answering"
    elif model.is_at_result:
        doing = ""
    elif seat.open and proves_over(seat.open, model.rules.values):
        doing = "over"
    elif seat.bet:
        doing = f"{'bet' if seat.chips else 'all-in'} {seat.bet}"
    else:
        said = {"check": "checked", "play": "playing", "pass": "passed for now", "enough": "enough"}
        all_in = "" if seat.chips else "all-in"
        doing = ", ".join(filter(None, [all_in, said.get(seat.last or "", "")]))
    return ", ".join(filter(None, [absence(seat), doing]))


def absence(seat: Seat) -> str:
    """A word for a player who is not simply here."""
    if seat.leaving:
        return "leaving"
    if seat.away:
        return "away"
    return "" if seat.connected else "offline"


def who_is_away(model: AtTable) -> str:
    """Tells an owner who would be in a game that began now, though their phone is silent."""
    names = [seat.name for seat in model.table.seats if seat.away]
    names += [each.name for each in model.table.spectators if each.away]
    if len(names) > 1:
        return f"{listing(names)} are away, and still in the game."
    return f"{names[0]} is away, and still in the game." if names else ""


def _why_not_in(model: AtTable, seat: Seat) -> str:
    if seat.sitting_out:
        return "sitting out"
    if not seat.chips:
        return "no chips" if model.is_broke(seat) else "chips carried"
    if model.table.phase != "waiting":
        return "in next hand"
    return "" if absence(seat) or model.is_over else "ready"
