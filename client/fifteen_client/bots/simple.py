"""Bots that play by rules of thumb."""

from random import Random

from fifteen_client.view import Move, View


def easy(view: View, random: Random) -> Move:
    return _play(view, random, stand_on=random.choice((9, 11, 12, 13)), keen=random.random() < 0.8)


def normal(view: View, random: Random) -> Move:
    total = view.you.total or 0
    return _play(view, random, stand_on=10, keen=not 6 <= total <= 9 or random.random() < 0.3)


def _play(view: View, random: Random, stand_on: int, keen: bool) -> Move:
    legal = view.legal
    if "draw" in legal:
        return Move("draw" if (view.you.total or 0) < stand_on else "enough")
    if "play" in legal:
        return Move("play" if keen or not view.me.chips else "pass")
    if call := legal.get("call"):
        affordable = view.rules.chips // (10 if view.table.phase == "ante" or not keen else 3)
        return Move("call" if (call.cost or 0) <= max(affordable, 1) else "pass")
    bet = legal["bet"]
    return Move("bet", min(random.randint(1, 4), bet.max or 1))
