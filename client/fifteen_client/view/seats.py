"""What everyone may know of a player: whether their card is sealed, and what they are doing."""

from fifteen_client.model.state import AtTable
from fifteen_client.view.waits import late_keeper
from fifteen_protocol.cards import proves_over
from fifteen_protocol.messages import Seat


def is_sealed(model: AtTable, seat: Seat) -> bool | None:
    """Whether a closed card is sealed. None if there is no such card, or no other computer."""
    if model.role == "solo" or seat.status != "playing" or seat.forfeit:
        return None
    return seat.sealed if model.table.phase in ("declare", "bet", "draw") else None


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
    presence = "leaving" if seat.leaving else "" if seat.connected else "offline"
    return ", ".join(filter(None, [presence, doing]))


def _why_not_in(model: AtTable, seat: Seat) -> str:
    if seat.sitting_out:
        return "sitting out"
    if not seat.chips:
        return "no chips" if model.is_broke(seat) else "chips carried"
    if model.table.phase != "waiting":
        return "in next hand"
    return "ready" if seat.connected and not model.is_over else ""
