"""The bundled bots. Each is a function from a player's view to a move.

The expert's modules load numpy, so they are imported only when an expert first thinks.
"""

from collections.abc import Callable
from functools import cache
from random import Random, SystemRandom

from fifteen_bots.easy import easy
from fifteen_bots.moves import Mix
from fifteen_bots.normal import normal
from fifteen_client.strategy import Move, Strategy, View
from fifteen_protocol.fields import Level

__all__ = ["hint", "policy_for", "strategy_for"]

Policy = Callable[[View], Mix]
"""Gives the chance of each move, so that a best response can be computed against it."""


def strategy_for(level: Level, random: Random | None = None) -> Strategy:
    """A new bot of this level. With a seeded `random`, it plays a game the same way each time."""
    policy = policy_for(level)
    chooser = random or SystemRandom()

    def strategy(view: View) -> Move:
        mix = policy(view)
        [move] = chooser.choices(list(mix), weights=list(mix.values()))
        return move

    return strategy


def policy_for(level: Level) -> Policy:
    """A new bot of this level, as the chances that `strategy_for` picks its moves by."""
    if level != "expert":
        return {"easy": easy, "normal": normal}[level]

    @cache
    def expert_named(name: str) -> Policy:
        """One for each seat that the policy plays, since an expert keeps an account."""
        from fifteen_bots.expert import Expert

        return Expert()

    def policy(view: View) -> Mix:
        expert = expert_named(view.me.name)
        return expert(view)

    return policy


def hint(view: View) -> str:
    """The expert's advice, in English. It is a Phrase, so a client can translate it.

    It can take most of a second, so call it in a thread.
    """
    from fifteen_bots.hint_words import in_words
    from fifteen_bots.hints import advise

    return in_words(advise(view))
