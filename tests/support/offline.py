"""Plays a Game with no host or connection, asking strategies through the real views."""

from collections import deque
from random import Random
from statistics import fmean, stdev

from fifteen_client.strategy import EVENTS_KEPT, View
from fifteen_protocol.events import Result
from fifteen_server.arena.match import Match
from fifteen_server.dealer import deal_plainly
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player
from fifteen_server.game.view import private_view, public_view
from fifteen_server.rules.inputs import Decision
from fifteen_server.settings import Settings, Terms


def results(strategies, hands, seed=0, arena=True, **terms):
    """Yield each hand's Result. The players are named "0", "1" and so on."""
    settings = Settings(Terms(**terms), players=len(strategies), hands=hands)
    pick = Random(seed).choice
    game = (Match if arena else Game)(Ledger("main"), settings, pick)
    for number in range(len(strategies)):
        game.seating.admit(Player(str(number), bot=True), watch=False)
    seen = deque(maxlen=EVENTS_KEPT)
    game.proceed(0)
    while game.hand:
        deal_plainly(game, pick)
        seen.extend(news := game.take_news())
        yield from (event for event in news if isinstance(event, Result))
        if mover := game.mover:
            view = View(game.rules, public_view(game), private_view(game, mover), tuple(seen))
            game.take(Decision(*strategies[int(mover.name)](view)))
        else:
            game.clear_result()
            game.proceed(0)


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
