"""The bundled bots. Each is a function from a player's view to a move."""

from functools import partial
from random import Random, SystemRandom

from fifteen_client.bots import simple
from fifteen_client.view import Strategy
from fifteen_protocol.fields import Level


def strategy_for(level: Level, random: Random | None = None) -> Strategy:
    decide = simple.easy if level == "easy" else simple.normal
    return partial(decide, random=random or SystemRandom())
