"""What the table is waiting for, and how long it will wait.

In the sealed deal (docs/DEAL.md) the players' own computers, its "keepers", deal the cards together
with the host, so the table may have to wait for one of them.
"""

from fifteen_client.model.state import AtTable
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Seat, TableState

_MARGIN = 0.01  # seconds, so that the next view is made just after a number changes


def turn_seconds(model: AtTable) -> float | None:
    """The seconds that the player to move has left, if there is a clock."""
    turn = model.table.turn
    if turn is None or model.link != "up":
        return None
    return model.seconds_left(turn.seconds)


def countdown(model: AtTable) -> float | None:
    """The seconds until the table stops waiting: for a late computer, or for enough players."""
    table = model.table
    if table.paused or model.link != "up":
        return None
    if table.deck and late_keeper(model):
        return model.seconds_left(table.deck.seconds)
    return model.seconds_left(table.ends_in)


def last_hand_in(model: AtTable) -> float | None:
    """The seconds until the last hand is called, if the game has a finishing time."""
    if model.table.stage in ("last_hand", "over"):
        return None
    return model.seconds_left(model.table.last_hand_in)


def late_keeper(model: AtTable) -> Seat | None:
    """The player whose computer holds up the sealed deal."""
    table = model.table
    if table.deck is None or not _owes_cards(table):
        return None
    return model.seat_at(table.deck.seat)


def is_brief_wait(model: AtTable) -> bool:
    """Whether the sealed deal is at work and nobody is late, as for a moment at every draw."""
    return _owes_cards(model.table) and not late_keeper(model)


def next_ticks(model: AtTable, voice: Voice) -> list[float]:
    """The seconds until each countdown shows its next number."""
    ticks = []
    turn = turn_seconds(model)
    if turn and not voice.in_browser:  # a page runs the turn clock itself
        ticks.append(turn % 1)
    wait = countdown(model)
    if wait:
        ticks.append(wait % 1)
    until_last_hand = last_hand_in(model)
    if until_last_hand:
        ticks.append(until_last_hand % 60)  # it is shown in minutes
    return [tick + _MARGIN for tick in ticks]


def _owes_cards(table: TableState) -> bool:
    """Whether the hand waits for the sealed deal, and not for a move."""
    return bool(table.deck and table.is_in_play and table.turn is None and not table.paused)
