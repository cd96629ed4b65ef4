"""What the table is waiting for, apart from a move, and how long it will wait."""

from fifteen_client.ui.situation import Situation
from fifteen_protocol.messages import Seat, TableState


def countdown(situation: Situation) -> float | None:
    """The seconds until the table stops waiting: for a late computer, or for enough players."""
    table = situation.table
    if table is None or table.paused or situation.trouble:
        return None
    if table.deck and late_keeper(situation):
        return _left_of(table.deck.seconds, situation)
    return _left_of(table.ends_in, situation)


def last_hand_in(situation: Situation) -> float | None:
    table = situation.table
    if table is None or table.stage in ("last_hand", "over"):
        return None
    return _left_of(table.last_hand_in, situation)


def late_keeper(situation: Situation) -> Seat | None:
    """The player whose computer holds up the sealed deal."""
    table = situation.table
    return (
        situation.seat_at(table.deck.seat) if table and _owes_cards(table) and table.deck else None
    )


def is_brief_wait(situation: Situation) -> bool:
    """The sealed deal is at work and nobody is late, as happens for a moment at every draw."""
    return bool(situation.table and _owes_cards(situation.table) and not late_keeper(situation))


def _owes_cards(table: TableState) -> bool:
    in_hand = table.phase not in ("waiting", "result")
    return bool(table.deck and in_hand and table.turn is None and not table.paused)


def _left_of(seconds: float | None, situation: Situation) -> float | None:
    """What remains now of a time that the latest state gave."""
    if seconds is None or not situation.recent:
        return None
    arrived_at, _ = situation.recent[-1]
    return max(seconds - (situation.now() - arrived_at), 0)
