"""The bundled bots. Each is a function from a player's view to a move."""

from collections.abc import Callable
from random import Random, SystemRandom

from fifteen_client.bots.expert import expert
from fifteen_client.bots.hints import hint
from fifteen_client.bots.simple import easy, normal
from fifteen_client.bots.table import Mix
from fifteen_client.strategy import Move, Strategy, View
from fifteen_protocol.fields import Level

__all__ = ["MIXES", "hint", "strategy_for"]

# A level gives the chance of each move, so a best response can be computed against it.
MIXES: dict[Level, Callable[[View], Mix]] = {"easy": easy, "normal": normal, "expert": expert}


def strategy_for(level: Level, random: Random | None = None) -> Strategy:
    choices = (random or SystemRandom()).choices

    def strategy(view: View) -> Move:
        mix = MIXES[level](view)
        return choices(list(mix), list(mix.values()))[0]

    return strategy
