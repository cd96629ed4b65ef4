"""The ante round. Nobody has a card, so a bet is priced by the seats and by who will call it."""

from collections.abc import Sequence
from itertools import pairwise

from fifteen_client.bots import seats
from fifteen_client.bots.habits import study
from fifteen_client.bots.moves import (
    PASS,
    Mix,
    bet,
    cost,
    highest_bet,
    place,
    small_bet,
    small_blind_bet,
    stay,
    still_in,
    wins_ties,
)
from fifteen_client.strategy import Move, View
from fifteen_protocol.messages import Seat

PRESSES = (2.5, 5, 10)  # the blind bets that it weighs, in antes
TRUST = 2  # how many answers it takes to weigh as much as the belief that a rival calls soundly
FRIENDLY = 2  # with no ante, a blind bet up to this many small bets is only to get a game going
GOODWILL = 0.75  # and this many small bets is what it will lose, on average, by calling one


def betting(view: View) -> Mix:
    cheap = stay(view)
    staying = worth(view, cheap)
    if "pass" in view.legal and staying < -goodwill(view):
        return {PASS: 1.0}
    if view.me.bet or "bet" not in view.legal:
        return {cheap: 1.0}
    if not view.rules.ante:
        return {_friendly_bet(view) or cheap: 1.0}
    options = {cheap: staying}
    for antes in PRESSES:
        move = bet(view, antes * view.rules.ante)
        # From a worse seat, a bet that can be raised is only more to be pushed off.
        at_limit = view.rules.limit == "pot" and move.amount == view.legal["bet"].max
        if move.action == "bet" and (wins_ties(view) or at_limit):
            options[move] = worth(view, move)
    return {max(options, key=lambda move: round(options[move], 6)): 1.0}


def goodwill(view: View) -> float:
    """With no ante there is no game unless players risk a little blind, so we do if others do."""
    habits, friendly = study(view), FRIENDLY * small_bet(view)
    bettors = [rival for rival in view.rivals if rival.bet == highest_bet(view)]
    if view.rules.ante or habits[
        min(bettors or view.rivals, key=still_in(view).index).name
    ].shuns_blind_bets(friendly):
        return 0.0
    return GOODWILL * small_bet(view)


def _friendly_bet(view: View) -> Move | None:
    if highest_bet(view):
        return None
    if wins_ties(view):
        return bet(view, FRIENDLY * small_blind_bet(view))
    move = bet(view, small_blind_bet(view))
    return move if move.action == "bet" and worth(view, move) > -goodwill(view) else None


def worth(view: View, move: Move) -> float:
    """The chips that a check, call or bet can expect, less its cost."""
    me, paying, habits = view.me, cost(view, move), study(view)
    level = max(me.bet + paying, highest_bet(view))
    owed = {seat.seat: min(level - seat.bet, seat.chips) for seat in still_in(view)}
    waiting = sorted((r for r in view.rivals if owed[r.seat]), key=lambda r: place(r, me.seat))
    answers = {seat.seat: habits[seat.name].answers_blind(owed[seat.seat]) for seat in waiting}
    slack = 0 if view.rules.ante else GOODWILL * small_bet(view)

    def outcome(staying: Sequence[Seat], to_answer: Sequence[Seat]) -> dict[int, float]:
        """What each seat can expect. Each in turn calls if that pays, or if it is their habit."""
        if not to_answer:
            return _takings(view, staying, owed)
        seat, rest = to_answer[0], to_answer[1:]
        called = outcome(staying, rest)
        passed = outcome([other for other in staying if other is not seat], rest)
        met, refused = answers[seat.seat]
        sound = TRUST if called[seat.seat] > -slack else 0
        calls = (met + sound) / (met + refused + TRUST)
        return {n: calls * called[n] + (1 - calls) * passed.get(n, 0) for n in called}

    chips = outcome(still_in(view), waiting)[me.seat]
    if view.rules.limit != "pot" and paying < me.chips:
        # A better seat that has yet to answer may raise us out of the hand.
        for seat in waiting:
            if place(seat, view.table.dealer) < place(me, view.table.dealer):
                raises = habits[seat.name].raises_blind(FRIENDLY * small_bet(view))
                chips += raises * min(-paying - chips, 0)
    return chips


def _takings(view: View, staying: Sequence[Seat], owed: dict[int, int]) -> dict[int, float]:
    """What each can expect of the pot, less what they pay, if just these players see a card."""
    paying = {seat.seat: owed[seat.seat] for seat in staying}
    stakes = {seat.seat: seat.stake + paying.get(seat.seat, 0) for seat in view.table.seats}
    takings = {seat: -float(chips) for seat, chips in paying.items()}
    pot = max(view.table.carried + sum(stakes.values()), 1)
    for low, high in pairwise([-1, *sorted({stakes[seat] for seat in paying})]):
        chips = sum(max(min(stake, high) - max(low, 0), 0) for stake in stakes.values())
        if low < 0:
            chips += view.table.carried
        claimants = [seat for seat in staying if stakes[seat.seat] >= high]
        left = sorted(seat.chips - paying[seat.seat] for seat in claimants)
        shares = seats.shares(view.rules, len(left), left[-2] / pot) if left[1:] else [1.0]
        for seat, share in zip(claimants, shares, strict=True):
            takings[seat.seat] += chips * share
    return takings
