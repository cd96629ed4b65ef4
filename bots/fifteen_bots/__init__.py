"""The bundled bots. Each is a function from a player's view to a move.

The expert's modules load numpy, so they are imported only when an expert first thinks.
"""

from collections.abc import Callable
from random import Random, SystemRandom

from fifteen_bots.moves import Mix
from fifteen_bots.simple import easy, normal
from fifteen_client.strategy import Move, Strategy, View
from fifteen_protocol.fields import Level

__all__ = ["MIXES", "hint", "strategy_for"]


def _expert(view: View) -> Mix:
    from fifteen_bots.expert import expert

    return expert(view)


# A level gives the chance of each move, so a best response can be computed against it.
MIXES: dict[Level, Callable[[View], Mix]] = {"easy": easy, "normal": normal, "expert": _expert}


def strategy_for(level: Level, random: Random | None = None) -> Strategy:
    choices = (random or SystemRandom()).choices

    def strategy(view: View) -> Move:
        mix = MIXES[level](view)
        return choices(list(mix), list(mix.values()))[0]

    return strategy


def hint(view: View) -> str:
    """The expert's advice. It can take most of a second, so call it in a thread."""
    from fifteen_bots.hints import advise

    return advise(view)
