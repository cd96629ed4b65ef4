"""Shorthands for playing strategies against each other in the process."""

import fifteen
from fifteen.authors.arena.match import Match
from fifteen.authors.direct_match import play_out, seeded_pick
from fifteen_protocol.events import Result
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from tests.support.room import settings_of


def results(strategies, hands, seed=0, arena=True, **terms):
    """Yield each hand's Result. The players are named "0", "1" and so on."""
    settings, pick = settings_of(players=len(strategies), hands=hands, **terms), seeded_pick(seed)
    game = (Match if arena else Game)(Ledger("main"), settings, pick)
    for hand in play_out(game, {str(n): strategy for n, strategy in enumerate(strategies)}, pick):
        yield from (event for event in hand.events if isinstance(event, Result))


def winnings(strategies, hands, seed=0, ante=0, **terms):
    """The first player's chips a hand, less luck, and the half-width of the 95% interval."""
    score = fifteen.match(*strategies, hands=hands, seed=seed, ante=ante, **terms).contestants[0]
    return score.mean * (ante or 1), score.margin * (ante or 1)
