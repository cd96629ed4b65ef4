"""The expert's ante round. Nobody has a card, so a bet is priced by seats and by likely callers."""

from collections.abc import Sequence

from fifteen_bots import seat_shares
from fifteen_bots.habits import study
from fifteen_bots.moves import (
    PASS,
    Mix,
    bet,
    cost,
    highest_bet,
    small_bet,
    small_blind_bet,
    stay,
    still_in,
    turn_order,
    wins_tie_with,
    wins_ties,
)
from fifteen_bots.seat_shares import Contender
from fifteen_client.strategy import Move, View
from fifteen_protocol.messages import Seat

SIZES = (2.5, 5, 10)  # the blind bets that it considers, in antes
PRIOR_ANSWERS = 2  # the belief that a rival calls soundly counts as this many real answers
FRIENDLY = 2  # with no ante, a blind bet up to this many small bets is only to get a game going
DIGITS_COMPARED = 6  # so that rounding errors do not choose between moves of equal worth
GOODWILL = 0.75  # the small bets that it will lose, on average, to start a pot or call a larger bet


def betting(view: View, *, overdrawn: bool) -> Mix:
    """Choose a move. `overdrawn` says that blind bets have cost too much: see `account.py`."""
    if view.rules.ante:
        return {_with_an_ante(view): 1.0}
    if overdrawn:
        return {_guarded(view): 1.0}
    return {_friendly(view): 1.0}


def _with_an_ante(view: View) -> Move:
    """The move that can expect the most chips."""
    cheap = stay(view)
    options = {cheap: worth(view, cheap)}
    if "pass" in view.legal and options[cheap] < 0:
        return PASS
    if view.me.bet or "bet" not in view.legal:
        return cheap
    for antes in SIZES:
        move = bet(view, antes * view.rules.ante)
        # From a worse seat, bet only at the limit: a raise would make us give up the chips.
        at_limit = view.rules.limit == "pot" and move.amount == view.legal["bet"].max
        if move.action == "bet" and (wins_ties(view) or at_limit):
            options[move] = worth(view, move)
    return max(options, key=lambda move: round(options[move], DIGITS_COMPARED))


def _friendly(view: View) -> Move:
    """Start a pot or call a bet even at a small loss, so that there is something to play for."""
    cheap = stay(view)
    goodwill = GOODWILL * small_bet(view)
    if highest_bet(view):
        is_friendly = highest_bet(view) <= FRIENDLY * small_blind_bet(view)
        if is_friendly or worth(view, cheap) >= -goodwill:
            return cheap
        return PASS
    if "bet" not in view.legal:
        return cheap
    if wins_ties(view):
        return bet(view, FRIENDLY * small_blind_bet(view))
    opening = bet(view, small_blind_bet(view))
    return opening if worth(view, opening) > -goodwill else cheap


def _guarded(view: View) -> Move:
    """Put in chips only where that gains, whatever the others do next.

    That is from the best seat, or with a call that ends the round. Carried chips are worth
    a risk, as an ante is.
    """
    cheap = stay(view)
    if not highest_bet(view):
        if wins_ties(view) and "bet" in view.legal:
            return bet(view, FRIENDLY * small_blind_bet(view))
        return cheap
    ends_round = all(rival.bet == highest_bet(view) or not rival.chips for rival in view.rivals)
    may_call = wins_ties(view) or ends_round or view.table.carried > 0
    if may_call and worth(view, cheap) >= 0:
        return cheap
    return PASS


def worth(view: View, move: Move) -> float:
    """The chips that a check, call or bet can expect, less its cost."""
    me = view.me
    paying = cost(view, move)
    level = max(me.bet + paying, highest_bet(view))
    owed = {seat.name: min(level - seat.bet, seat.chips) for seat in still_in(view)}
    waiting = [rival for rival in view.rivals if owed[rival.name]]
    waiting.sort(key=lambda rival: turn_order(rival, me.seat))
    habits = study(view) if waiting else {}
    answers = {seat.name: habits[seat.name].blind_answers(owed[seat.name]) for seat in waiting}
    is_friendly = not view.rules.ante and level <= FRIENDLY * small_bet(view)

    def expected_chips(staying: Sequence[Seat], to_answer: Sequence[Seat]) -> dict[str, float]:
        """What each player can expect. Each in turn calls if that pays, or if it is their habit."""
        if not to_answer:
            return _net_takings(view, staying, owed)
        seat, *later = to_answer
        if_called = expected_chips(staying, later)
        if_passed = expected_chips([other for other in staying if other is not seat], later)
        should_call = is_friendly or if_called[seat.name] > 0
        calls = _call_chance(*answers[seat.name], should_call=should_call)
        return {
            name: calls * if_called[name] + (1 - calls) * if_passed.get(name, 0)
            for name in if_called
        }

    chips = expected_chips(still_in(view), waiting)[me.name]
    if view.rules.limit != "pot" and paying < me.chips:
        # A better seat that has yet to answer may raise us out of the hand.
        for seat in waiting:
            if not wins_tie_with(view, seat):
                raises = habits[seat.name].blind_raise_chance(FRIENDLY * small_bet(view))
                lost_by_passing = max(chips + paying, 0)
                chips -= raises * lost_by_passing
    return chips


def _call_chance(met: float, refused: float, *, should_call: bool) -> float:
    """The chance that a rival calls, from their past answers. The prior is a sound answer."""
    prior_calls = PRIOR_ANSWERS if should_call else 0
    return (met + prior_calls) / (met + refused + PRIOR_ANSWERS)


def _net_takings(view: View, staying: Sequence[Seat], owed: dict[str, int]) -> dict[str, float]:
    """What each can expect of the pot, less what they pay, if just these players see a card."""
    paying = {seat.name: owed[seat.name] for seat in staying}
    contenders = [
        Contender(seat.name, seat.stake + paying[seat.name], seat.chips - paying[seat.name])
        for seat in staying
    ]
    stakes = [seat.stake + paying.get(seat.name, 0) for seat in view.table.seats]
    takings = seat_shares.takings(view.rules, contenders, stakes, view.table.carried)
    return {name: takings[name] - chips for name, chips in paying.items()}
