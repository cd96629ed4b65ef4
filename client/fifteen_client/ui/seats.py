"""What everyone may know of a player: whether they are broke or sealed, and what they do."""

from fifteen_client.ui.situation import Situation
from fifteen_client.ui.waits import late_keeper
from fifteen_protocol.cards import LIMIT, total
from fifteen_protocol.events import Result
from fifteen_protocol.messages import Seat, TableState

SEALED_MARK, HELD_MARK = "■", "□"


def is_broke(situation: Situation, seat: Seat) -> bool:
    """No chips, none to win in this hand, and none that may come back from a carried pot."""
    table = situation.table
    if table is None or seat.chips or (seat.status != "waiting" and table.phase != "result"):
        return False
    carried_from = {
        share.name
        for result in situation.last_result
        if isinstance(result, Result)
        for piece in result.slices
        if piece.reason == "all_over"
        for share in piece.paid_by
    }
    # Someone who joined since that result cannot know who paid, so calls nobody broke.
    return not (table.carried and (seat.name in carried_from or not carried_from))


def is_sealed(situation: Situation, seat: Seat) -> bool | None:
    """None where it does not arise: the seat has no closed card, or there is no other computer."""
    table = situation.table
    if table is None or situation.role == "solo" or seat.status != "playing" or seat.forfeit:
        return None
    return seat.sealed if table.phase in ("declare", "bet", "draw") else None


def seat_status(situation: Situation, table: TableState, seat: Seat) -> str:
    """What a player is doing, in a few words. All of it is public."""
    if seat.status == "waiting":
        doing = _why_not_in(situation, table, seat)
    elif seat.status == "passed":
        doing = "passed"
    elif seat.forfeit:
        doing = "counts as over"
    elif seat.connected and seat is late_keeper(situation):
        doing = "not answering"
    elif table.phase == "result":
        doing = ""
    elif _is_seen_to_be_over(situation, seat):
        doing = "over"
    elif seat.bet:
        doing = f"{'bet' if seat.chips else 'all-in'} {seat.bet}"
    else:
        said = {"check": "checked", "play": "playing", "pass": "passed for now", "enough": "enough"}
        all_in = "" if seat.chips else "all-in"
        doing = ", ".join(filter(None, [all_in, said.get(seat.last or "", "")]))
    presence = "leaving" if seat.leaving else "" if seat.connected else "offline"
    return ", ".join(filter(None, [presence, doing]))


def _why_not_in(situation: Situation, table: TableState, seat: Seat) -> str:
    if seat.sitting_out:
        return "sitting out"
    if not seat.chips:
        return "no chips" if is_broke(situation, seat) else "chips carried"
    if table.phase != "waiting":
        return "in next hand"
    return "ready" if seat.connected and table.stage != "over" else ""


def _is_seen_to_be_over(situation: Situation, seat: Seat) -> bool:
    """Their open cards would be too many even with the lowest closed card."""
    if situation.welcome is None or not seat.open:
        return False
    values = situation.welcome.rules.values
    return total(seat.open, values) + min(values.values()) > LIMIT
