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


def easy(view: View) -> Mix:
    """The chance of each move."""
    points = view.you.total or 0
    keen = points >= 8
    match view.table.phase:
        case "ante":
            return _blind(view)
        case "declare":
            plays = 1 if keen or not view.me.chips else 0.8
            return blend((PLAY, plays), (PASS, 1 - plays))
        case "bet":
            return _betting(view, keen)
    draws = DRAW_CHANCES.get(points, float(points < 8))
    return blend((DRAW, draws), (ENOUGH, 1 - draws))


def _blind(view: View) -> Mix:
    if view.table.pot:
        return {follow_blind_bet(view, limit=5 * small_bet(view)): 1.0}
    small = small_blind_bet(view)
    return blend((bet(view, small), 0.7), (bet(view, 1.5 * small), 0.3))


def _betting(view: View, keen: bool) -> Mix:
    cheap, small = stay(view), small_bet(view)
    if cost(view, cheap) > max(view.table.pot / 3, (10 if keen else 5) * small):
        return blend((cheap, 0.3 if keen else 0.1), (PASS, 0.7))
    if keen and not view.me.bet and highest_bet(view) <= 2 * small:
        return blend((bet(view, highest_bet(view) + 2 * small), 0.5), (cheap, 0.5))
    return blend((cheap, 0.9), (PASS, 0 if keen else 0.1))
