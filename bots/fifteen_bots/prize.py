"""The chips that each final total can expect, slice by slice of the pot."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import prod
from typing import NamedTuple

from fifteen_bots import odds
from fifteen_bots.moves import wins_tie_with
from fifteen_bots.odds import OVER, Cards, Curve
from fifteen_bots.reading import LOOSE, Rival, narrow
from fifteen_client.strategy import View


class Answer(NamedTuple):
    """How a rival meets our stake. Each chance but `passes` includes their staying in."""

    paid: int  # so far
    stake: int  # if they stay in
    passes: float
    over: float
    loses: Curve  # the chance that they lose to each total of ours


def answers(view: View, rivals: Sequence[Rival], deck: Cards, paying: int) -> list[Answer]:
    """What to expect if we pay this much more, and the others only call or pass."""
    me, replies = view.me, []
    for rival in rivals:
        seat, closed, passes = rival.seat, rival.closed, 0.0
        owed = min(max(me.bet + paying - seat.bet, 0), seat.chips)
        if owed and view.table.phase == "bet":
            passes = rival.passes(owed / max(view.table.pot + paying - owed, 1))
            closed = narrow(closed, 1 - passes, LOOSE)
        ends = rival.drawn or odds.finish(closed, deck, rival.stops)
        below = list(accumulate(ends[:OVER], initial=ends[OVER]))
        loses = below[1:] if wins_tie_with(view, seat) else below[:-1]
        loses = [(1 - passes) * chance for chance in loses]
        over = (1 - passes) * ends[OVER]
        replies.append(Answer(seat.stake, seat.stake + owed, passes, over, loses))
    return replies


def prize(view: View, replies: Sequence[Answer], paying: int) -> Curve:
    mine, curve = view.me.stake + paying, [0.0] * (OVER + 1)
    paid = [mine, *(seat.stake for seat in view.table.seats if seat.seat != view.you.seat)]
    levels = sorted({0, mine, *(min(reply.stake, mine) for reply in replies)})
    # A thousandth of a chip is added, so that even an empty pot is played to win.
    slices = [(view.table.carried + 0.001, 0, 0)]
    slices += [(sum(min(max(p, a), b) - a for p in paid), a, b) for a, b in pairwise(levels)]
    for chips, low, high in slices:
        claimants = [reply for reply in replies if reply.stake >= high]
        to_come = [high - min(max(reply.paid, low), high) for reply in claimants]
        for total in range(OVER):
            beaten, won = 1.0, chips
            for reply, more in zip(claimants, to_come, strict=True):
                loses = reply.loses[total]
                won = won * (reply.passes + loses) + beaten * loses * more
                beaten *= reply.passes + loses
            curve[total] += won
        # If all go over, the slice is carried, and we can expect an equal share of it.
        alone = prod(reply.passes for reply in claimants)
        all_over = prod(reply.passes + reply.over for reply in claimants) - alone
        curve[OVER] += chips * alone + all_over * (chips + sum(to_come)) / (len(claimants) + 1)
    return curve
