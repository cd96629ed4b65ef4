"""The chips that each of our final totals can expect, with ties and side pots counted."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from fifteen_bots import odds
from fifteen_bots.moves import chips_in_slice, turn_order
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
    return [_expected_reply(view, rival, deck, paying) for rival in rivals]


def _expected_reply(view: View, rival: Rival, deck: Cards, paying: int) -> Reply:
    seat = rival.seat
    owed = min(max(view.me.bet + paying - seat.bet, 0), seat.chips)
    closed = rival.closed
    passes = 0.0
    if owed and view.table.phase == "bet":
        pot_before_the_bet = max(view.table.pot + paying - owed, 1)
        passes = rival.pass_chance(owed / pot_before_the_bet)
        closed = narrow(closed, 1 - passes, LOOSE_CALLS)  # they stay with their better cards

    ends = rival.drawn or odds.finish(closed, deck, rival.stops)
    dealer = view.table.dealer
    beaten = odds.chances_to_beat(ends, turn_order(view.me, dealer), turn_order(seat, dealer))
    stays = 1 - passes
    return Reply(
        paid=seat.stake,
        stake=seat.stake + owed,
        passes=passes,
        over=stays * ends[OVER],
        loses=[stays * chance for chance in beaten],
    )


def prize_by_total(view: View, replies: Sequence[Reply], paying: int) -> Curve:
    """The chips that we can expect from the pot with each final total, after paying this much."""
    prize = [0.0] * (OVER + 1)
    for chips, low, high in _slices(view, replies, paying):
        claimants = [reply for reply in replies if reply.stake >= high]
        # What each adds to this slice by calling.
        to_come = [high - low - chips_in_slice([reply.paid], low, high) for reply in claimants]
        for total in range(OVER):
            prize[total] += _slice_won(chips, claimants, to_come, total)
        prize[OVER] += _slice_won_when_over(chips, claimants, to_come)
    return prize


class _Slice(NamedTuple):
    """A part of the pot: the chips already paid between two levels of stake."""

    chips: float
    low: int
    high: int


def _slices(view: View, replies: Sequence[Reply], paying: int) -> list[_Slice]:
    """Cut the part of the pot that we can win at each rival's stake. Carried chips come first."""
    our_stake = view.me.stake + paying
    stakes = [seat.stake for seat in view.table.seats if seat.seat != view.you.seat]
    stakes.append(our_stake)
    levels = {0, our_stake} | {min(reply.stake, our_stake) for reply in replies}
    slices = [_Slice(view.table.carried + TOKEN_POT, low=0, high=0)]
    for low, high in pairwise(sorted(levels)):
        slices.append(_Slice(chips_in_slice(stakes, low, high), low, high))
    return slices


def _slice_won_when_over(chips: float, claimants: Sequence[Reply], to_come: Sequence[int]) -> float:
    """The chips that we can expect from a slice when we are over.

    We win only if all pass. If the rest go over too, the slice is carried, and we can expect an
    equal share of it.
    """
    all_pass = prod(reply.passes for reply in claimants)
    all_over = prod(reply.passes + reply.over for reply in claimants) - all_pass
    return chips * all_pass + all_over * (chips + sum(to_come)) / (len(claimants) + 1)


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
    beaten = 1.0
    won = chips
    for reply, added in zip(claimants, to_come, strict=True):
        loses = reply.loses[total]
        won = won * (reply.passes + loses) + beaten * loses * added
        beaten *= reply.passes + loses
    return won
