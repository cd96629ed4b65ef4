"""The ante round. Nobody has a card, so a bet is priced by the seats and by who will call it."""

from collections.abc import Sequence
from itertools import pairwise

from fifteen_bots import seats
from fifteen_bots.habits import study
from fifteen_bots.moves import (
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

SIZES = (2.5, 5, 10)  # the blind bets that it weighs, in antes
TRUST = 2  # the belief that a rival calls soundly counts as this many of their real answers
FRIENDLY = 2  # with no ante, a blind bet up to this many small bets is only to get a game going
GOODWILL = 0.75  # the small bets that it will lose, on average, to start a pot or call a larger bet
WARY = 0.1  # no friendly bets if the best seat raises more than this share of them


def betting(view: View) -> Mix:
    cheap = stay(view)
    if _sporting(view) and cheap.action == "call" and highest_bet(view) <= _friendly_size(view):
        return {cheap: 1.0}
    staying = worth(view, cheap)
    if "pass" in view.legal and staying < -_goodwill(view):
        return {PASS: 1.0}
    if view.me.bet or "bet" not in view.legal:
        return {cheap: 1.0}
    if not view.rules.ante:
        return {cheap if highest_bet(view) else _start_a_pot(view): 1.0}
    options = {cheap: staying}
    for antes in SIZES:
        move = bet(view, antes * view.rules.ante)
        # From a worse seat, bet only at the limit: a raise would make us give up the chips.
        at_limit = view.rules.limit == "pot" and move.amount == view.legal["bet"].max
        if move.action == "bet" and (wins_ties(view) or at_limit):
            options[move] = worth(view, move)
    return {max(options, key=lambda move: round(options[move], 6)): 1.0}


def _sporting(view: View) -> bool:
    """Whether to risk a little blind. With no ante, there is no game unless players do.

    We refuse if the rival who would gain (the best seat among the highest bets) does not take the
    same risk in turn, or if the best seat has checked and has a habit of raising afterwards.
    """
    if view.rules.ante:
        return False
    gainer = max((s for s in still_in(view) if s != view.me), key=lambda seat: seat.bet)
    habits, friendly = study(view), FRIENDLY * small_bet(view)
    first = still_in(view)[0]
    if first != view.me and not first.bet and habits[first.name].raises_blind(friendly) > WARY:
        return False
    return not habits[gainer.name].shuns_blind_bets(friendly)


def _goodwill(view: View) -> float:
    return GOODWILL * small_bet(view) if _sporting(view) else 0.0


def _friendly_size(view: View) -> float:
    return FRIENDLY * small_blind_bet(view)


def _start_a_pot(view: View) -> Move:
    if wins_ties(view):
        return bet(view, _friendly_size(view))
    move = bet(view, small_blind_bet(view))
    return move if worth(view, move) > -_goodwill(view) else stay(view)


def worth(view: View, move: Move) -> float:
    """The chips that a check, call or bet can expect, less its cost."""
    me, paying = view.me, cost(view, move)
    level = max(me.bet + paying, highest_bet(view))
    owed = {seat.seat: min(level - seat.bet, seat.chips) for seat in still_in(view)}
    waiting = sorted((r for r in view.rivals if owed[r.seat]), key=lambda r: place(r, me.seat))
    habits = study(view) if waiting else {}
    answers = {seat.seat: habits[seat.name].answers_blind(owed[seat.seat]) for seat in waiting}
    friendly = not view.rules.ante and level <= FRIENDLY * small_bet(view)

    def outcome(staying: Sequence[Seat], to_answer: Sequence[Seat]) -> dict[int, float]:
        """What each seat can expect. Each in turn calls if that pays, or if it is their habit."""
        if not to_answer:
            return _takings(view, staying, owed)
        seat, rest = to_answer[0], to_answer[1:]
        called = outcome(staying, rest)
        passed = outcome([other for other in staying if other is not seat], rest)
        met, refused = answers[seat.seat]
        sound = TRUST if friendly or called[seat.seat] > 0 else 0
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
        shares = seats.shares(view.rules, len(left), left[-2] / pot) if len(left) > 1 else [1.0]
        for seat, share in zip(claimants, shares, strict=True):
            takings[seat.seat] += chips * share
    return takings
