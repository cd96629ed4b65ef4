"""The chips that each of our final totals can expect, with ties and side pots counted."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from fifteen_bots import odds
from fifteen_bots.moves import turn_order
from fifteen_bots.odds import OVER, Cards, Curve
from fifteen_bots.reading import LOOSE_CALLS, Rival, narrow
from fifteen_client.strategy import View

TOKEN_POT = 0.001  # added to every pot, so that even an empty one is played to win


class Reply(NamedTuple):
    """What one rival is expected to do about our stake, and how their hand then ends.

    `over` and `loses` are each the chance of two things together: they stay in, and end that way.
    """

    paid: int  # their stake so far
    stake: int  # their stake if they stay in
    passes: float
    over: float
    loses: Curve  # to each total of ours, which includes going over


def expected_replies(view: View, rivals: Sequence[Rival], deck: Cards, paying: int) -> list[Reply]:
    """Each rival's reply if we pay this much more, taking it that they only call or pass."""
    me, replies = view.me, []
    for rival in rivals:
        seat, closed, passes = rival.seat, rival.closed, 0.0
        owed = min(max(me.bet + paying - seat.bet, 0), seat.chips)
        if owed and view.table.phase == "bet":
            passes = rival.pass_chance(owed / max(view.table.pot + paying - owed, 1))
            closed = narrow(closed, 1 - passes, LOOSE_CALLS)
        ends = rival.drawn or odds.finish(closed, deck, rival.stops)
        dealer = view.table.dealer
        loses = odds.chances_to_beat(ends, turn_order(me, dealer), turn_order(seat, dealer))
        loses = [(1 - passes) * chance for chance in loses]
        over = (1 - passes) * ends[OVER]
        replies.append(Reply(seat.stake, seat.stake + owed, passes, over, loses))
    return replies


def prize_by_total(view: View, replies: Sequence[Reply], paying: int) -> Curve:
    """The chips that we can expect from the pot with each final total, after paying this much."""
    mine, curve = view.me.stake + paying, [0.0] * (OVER + 1)
    paid = [mine, *(seat.stake for seat in view.table.seats if seat.seat != view.you.seat)]
    levels = sorted({0, mine, *(min(reply.stake, mine) for reply in replies)})
    # A slice is the chips already paid between two levels of stake, and those two levels.
    slices = [(view.table.carried + TOKEN_POT, 0, 0)]
    slices += [(sum(min(max(p, a), b) - a for p in paid), a, b) for a, b in pairwise(levels)]
    for chips, low, high in slices:
        claimants = [reply for reply in replies if reply.stake >= high]
        to_come = [high - min(max(reply.paid, low), high) for reply in claimants]
        for total in range(OVER):
            curve[total] += _slice_won(chips, claimants, to_come, total)
        # When we are over, we win only if all pass. If the rest go over too, the slice is
        # carried, and we can expect an equal share of it.
        alone = prod(reply.passes for reply in claimants)
        all_over = prod(reply.passes + reply.over for reply in claimants) - alone
        curve[OVER] += chips * alone + all_over * (chips + sum(to_come)) / (len(claimants) + 1)
    return curve


def _slice_won(
    chips: float, claimants: Sequence[Reply], to_come: Sequence[int], total: int
) -> float:
    """The chips that a total can expect from a slice, to which each caller adds their `to_come`.

    We win only if every claimant passes or loses, and the prize depends on which of them called.
    Instead of summing over every set of callers, this takes in one claimant at a time, keeping:

        beaten  the chance that all those so far pass or lose
        won     the size of the slice, summed over those cases, each weighted by its chance

    The next claimant keeps each case alive with the chance `passes + loses`, which scales both.
    With the chance `beaten * loses` they also call and lose, which adds their chips to `won`.
    """
    beaten, won = 1.0, chips
    for reply, added in zip(claimants, to_come, strict=True):
        loses = reply.loses[total]
        won = won * (reply.passes + loses) + beaten * loses * added
        beaten *= reply.passes + loses
    return won
