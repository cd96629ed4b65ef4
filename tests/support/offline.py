"""Plays a Game with no host or connection, asking strategies through the real views."""

from collections import deque
from random import Random
from statistics import fmean, stdev

from fifteen_client.strategy import EVENTS_KEPT, View
from fifteen_protocol.events import Result
from fifteen_server.game import Game, Unsaved
from fifteen_server.ledger import Ledger, Player
from fifteen_server.rules.moves import Move
from fifteen_server.settings import Settings, Terms
from fifteen_server.view import private_view, public_view


def results(strategies, hands, seed=0, arena=True, **terms):
    """Yield each hand's Result. The players are named "0", "1" and so on."""
    settings = Settings(Terms(**terms), players=len(strategies), hands=hands, arena=arena)
    game = Game(Ledger("main"), settings, Random(seed).choice)
    for number in range(len(strategies)):
        game.seating.admit(Player(str(number), bot=True), watch=False)
    rules, seen = settings.rules(), deque(maxlen=EVENTS_KEPT)
    game.proceed()
    while game.hand:
        seen.extend(game.events)
        yield from (event for event in game.events if isinstance(event, Result))
        game.events.clear()
        game.unsaved = Unsaved()
        if mover := game.mover:
            view = View(rules, public_view(game, None), private_view(game, mover), tuple(seen))
            game.move(Move(*strategies[int(mover.name)](view)))
        else:
            game.clear_result()
            game.proceed()


def winnings(strategies, hands, seed=0, **terms):
    """The first player's chips a hand, and the half-width of the 95% interval."""
    nets = [
        # The arena gives carried chips back, so they are no loss.
        next(outcome.net for outcome in result.outcomes if outcome.name == "0")
        + sum(
            share.chips
            for piece in result.slices
            if piece.reason == "all_over"
            for share in piece.paid_by
            if share.name == "0"
        )
        for result in results(strategies, hands, seed, **terms)
    ]
    return fmean(nets), 1.96 * stdev(nets) / len(nets) ** 0.5
