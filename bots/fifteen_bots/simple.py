"""The two levels that play by rules of thumb."""

from fifteen_bots import odds
from fifteen_bots.moves import (
    DRAW,
    ENOUGH,
    PASS,
    PLAY,
    Mix,
    bet,
    blend,
    cost,
    highest_bet,
    raise_by,
    small_bet,
    small_blind_bet,
    stay,
    wins_ties,
)
from fifteen_client.strategy import View
from fifteen_protocol.cards import LIMIT, total


def easy(view: View) -> Mix:
    """A beginner: likes high cards, calls to see what happens, and draws by mood."""
    points, small = view.you.total or 0, small_bet(view)
    keen = points >= 8
    match view.table.phase:
        case "ante":
            return _blind(view, limit=5 * small)
        case "declare":
            plays = 1 if keen or not view.me.chips else 0.8
            return blend((PLAY, plays), (PASS, 1 - plays))
        case "bet":
            cheap = stay(view)
            if cost(view, cheap) > max(view.table.pot / 3, (10 if keen else 5) * small):
                return blend((cheap, 0.3 if keen else 0.1), (PASS, 0.7))
            if keen and not view.me.bet and highest_bet(view) <= 2 * small:
                return blend((bet(view, highest_bet(view) + 2 * small), 0.5), (cheap, 0.5))
            return blend((cheap, 0.9), (PASS, 0 if keen else 0.1))
    draws = {8: 0.8, 9: 0.7, 10: 0.7, 11: 0.6, 12: 0.45, 13: 0.2}.get(points, float(points < 8))
    return blend((DRAW, draws), (ENOUGH, 1 - draws))


def normal(view: View) -> Mix:
    """Sound and plain: bets good cards, minds the price, and stops when the risk is high."""
    if view.table.phase == "ante":
        # A blind bet favours the seat that wins ties, so the others follow only a small one.
        return _blind(view, limit=(10 if wins_ties(view) else 2.5) * small_bet(view))
    if view.table.phase == "draw":
        return {DRAW if _should_draw(view) else ENOUGH: 1.0}
    better = odds.outranked(view)
    if view.table.phase == "declare":
        # A poor card hopes for a new deal, but staying in is free.
        waits = better > 0.6 and view.table.opener is None
        return {PASS if waits else PLAY: 1.0}
    cheap = stay(view)
    paying = cost(view, cheap)
    price = paying / max(view.table.pot - paying, small_bet(view))
    if better < 0.2 and view.me.bet <= 1 and price <= 0.5:
        return blend((raise_by(view, 0.6), 0.8), (cheap, 0.2))
    playable = 1.0 if price <= 0.35 else 0.5 / price / len(view.rivals) ** 0.5
    return {cheap if better < playable else PASS: 1.0}


def _blind(view: View, limit: float) -> Mix:
    """Start an empty pot, and follow a bet up to the limit, or a small raise beyond it."""
    if not view.table.pot:
        small = small_blind_bet(view)
        return blend((bet(view, small), 0.7), (bet(view, 1.5 * small), 0.3))
    cheap = stay(view)
    paying = cost(view, cheap)
    return {cheap if view.me.bet + paying <= limit or paying <= view.me.bet / 2 else PASS: 1.0}


def _should_draw(view: View) -> bool:
    values, points = view.rules.values, view.you.total or 0
    lowest = min(values.values())
    # A rival's open cards give the least that they can have, unless they are over.
    floors = [total(rival.open, values) + lowest for rival in view.rivals if not rival.forfeit]
    standing = [floor for floor in floors if floor <= LIMIT]
    risk = odds.risk(points, odds.unseen(view))
    return bool(standing) and risk < odds.bearable_risk(len(standing))
