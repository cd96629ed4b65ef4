"""The `easy` level: a beginner who likes high cards, calls out of curiosity and draws by mood."""

from fifteen_bots.moves import (
    DRAW,
    ENOUGH,
    PASS,
    PLAY,
    Mix,
    bet,
    blend,
    cost,
    follow_blind_bet,
    highest_bet,
    small_bet,
    small_blind_bet,
    stay,
)
from fifteen_client.strategy import View

DRAW_CHANCES = {8: 0.8, 9: 0.7, 10: 0.7, 11: 0.6, 12: 0.45, 13: 0.2}  # by total
HIGH_CARD = 8  # it takes a card of this many points or more for a good one
PLAYS_A_LOW_CARD = 0.8
BLIND_LIMIT = 5  # in small bets: the most that it calls before the deal


def easy(view: View) -> Mix:
    """The chance of each move."""
    points = view.you.total or 0
    likes_card = points >= HIGH_CARD
    match view.table.phase:
        case "ante":
            return _blind(view)
        case "declare":
            is_all_in = not view.me.chips
            plays = 1 if likes_card or is_all_in else PLAYS_A_LOW_CARD
            return blend((PLAY, plays), (PASS, 1 - plays))
        case "bet" if likes_card:
            return _bet_a_high_card(view)
        case "bet":
            return _bet_a_low_card(view)
    if points < min(DRAW_CHANCES):
        return {DRAW: 1.0}
    draws = DRAW_CHANCES.get(points, 0.0)
    return blend((DRAW, draws), (ENOUGH, 1 - draws))


def _blind(view: View) -> Mix:
    if view.table.pot:
        return {follow_blind_bet(view, limit=BLIND_LIMIT * small_bet(view)): 1.0}
    small = small_blind_bet(view)
    return blend((bet(view, small), 0.7), (bet(view, 1.5 * small), 0.3))


def _bet_a_high_card(view: View) -> Mix:
    cheap = stay(view)
    if _is_dear(view, small_bets=10):
        return blend((cheap, 0.3), (PASS, 0.7))
    step = 2 * small_bet(view)
    if not view.me.bet and highest_bet(view) <= step:
        return blend((bet(view, highest_bet(view) + step), 0.5), (cheap, 0.5))
    return {cheap: 1.0}


def _bet_a_low_card(view: View) -> Mix:
    if _is_dear(view, small_bets=5):
        return blend((stay(view), 0.1), (PASS, 0.7))
    return blend((stay(view), 0.9), (PASS, 0.1))


def _is_dear(view: View, small_bets: int) -> bool:
    """Whether staying in costs more than this many small bets, and than a third of the pot."""
    return cost(view, stay(view)) > max(view.table.pot / 3, small_bets * small_bet(view))
