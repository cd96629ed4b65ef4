"""Who wins a showdown. The host, the keeper, the bots and the arena all ask here.

A *place* counts from the dealer's left, which is 0.
"""

from collections.abc import Sequence

from fifteen_protocol.cards import LIMIT


def strength(total: int, place: int) -> tuple[int, int]:
    """Rank a total that is not over: the higher wins, and then the nearer the dealer's left."""
    return total, -place


def beats(total: int, place: int, rival_total: int, rival_place: int) -> bool:
    """Whether a total wins against one rival's. A total that is over beats nothing."""
    if total > LIMIT:
        return False
    return rival_total > LIMIT or strength(total, place) > strength(rival_total, rival_place)


def winning_place(totals: Sequence[int]) -> int | None:
    """The place whose total wins, or None if all are over."""
    not_over = [place for place, total in enumerate(totals) if total <= LIMIT]
    return max(not_over, key=lambda place: strength(totals[place], place), default=None)
