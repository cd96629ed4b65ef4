"""What holds in every game, tried on seeded random ones."""

from collections import Counter
from random import Random
from typing import get_args

import pytest

from fifteen_protocol.cards import LIMIT, VALUE_TABLES, total
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.fields import Action
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import Decision
from fifteen_protocol.rules.moves import legal_moves
from fifteen_server.dealer.plain import deal_plainly
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player
from fifteen_server.game.view import public_view
from tests.support.room import settings_of


def random_move(random, hand):
    offers = legal_moves(hand)
    offer = random.choices(offers, [1 if o.action == "pass" else 3 for o in offers])[0]
    if offer.action != "bet":
        return Decision(offer.action)
    return Decision(
        "bet", random.choice([offer.min, offer.max, random.randint(offer.min, offer.max)])
    )


def random_game(seed):
    """Yields the game at every turn and every result."""
    random = Random(seed)
    players = random.randint(2, 6)
    values, ante = random.choice(list(VALUE_TABLES)), random.choice([0, 0, 3])
    limit = random.choice(["none", "none", "pot"])
    settings = settings_of(values=values, ante=ante, limit=limit, players=players, hands=8)
    game = Game(Ledger("main"), settings, random.choice)
    for number in range(players):
        chips = random.randint(1, 40)
        game.seating.admit(Player(f"P{number}", chips=chips, bought=chips), watch=False)
    game.proceed(0)
    for _ in range(5000):
        if game.hand is None:
            return
        deal_plainly(game, random.choice)
        yield game
        if game.mover:
            game.take(random_move(random, game.hand))
        else:
            game.clear_result()
            game.proceed(0)
    pytest.fail("a hand did not end")


def test_chips_are_conserved_and_every_hand_ends():
    endings = Counter()
    for seed in range(300):
        for game in random_game(seed):
            table = public_view(game)
            assert sum(seat.chips for seat in table.seats) + table.pot == game.ledger.bought()
            assert all(seat.chips >= 0 for seat in table.seats)
            cards = [c for e in game.hand.entrants for c in (e.closed, *e.open) if c]
            assert len(cards) == len(set(cards))
            if game.hand.result:
                endings.update(piece.reason for piece in game.hand.result.slices)
        assert game.ledger.is_balanced() and not game.ledger.carried
    assert set(endings) == {"best", "tie", "unopposed", "all_over", "unclaimed"}


def test_the_moves_offered_are_exactly_those_accepted():
    for seed in range(25):
        for game in random_game(seed):
            hand = game.hand
            offered = set()
            for offer in legal_moves(hand):
                amounts = range(offer.min, offer.max + 1) if offer.action == "bet" else [None]
                offered |= {Decision(offer.action, amount) for amount in amounts}
            amounts = [None, *range(-1, game.ledger.bought() + 2)]
            tries = [Decision("bet", amount) for amount in amounts]
            tries += [
                Decision(action, amount) for action in get_args(Action) for amount in (None, 1)
            ]
            assert {move for move in tries if is_accepted(hand, move)} == offered


def is_accepted(hand, move):
    try:
        rules.take(hand, move)
    except ProtocolError:
        return False
    return True


def test_payouts_agree_with_paying_out_one_chip_at_a_time():
    checked = 0
    for seed in range(300):
        for game in random_game(seed):
            hand = game.hand
            if hand.result is None:
                before = hand
            elif hand.result.ending == "showdown" and before.phase == "draw":
                expected = chip_by_chip(before, hand)
                assert [outcome.net for outcome in hand.result.outcomes] == expected
                checked += 1
    assert checked > 300


def chip_by_chip(before, after):
    players = before.entrants
    points = [total((e.closed or "2c", *e.open), after.values) for e in after.entrants]
    nets = [-player.stake for player in players]
    layers = [(0, sum(share.chips for share in before.carried))]
    layers += [(n, sum(p.stake >= n for p in players)) for n in range(1, 1 - min(nets))]
    for level, chips in layers:
        payers = [i for i, player in enumerate(players) if player.stake >= level]
        claimants = [i for i in payers if players[i].live]
        in_bounds = [i for i in claimants if points[i] <= LIMIT or len(claimants) == 1]
        if in_bounds:
            nets[max(in_bounds, key=lambda i: (points[i], -i))] += chips
        elif not claimants:
            for payer in payers:
                nets[payer] += 1
    return nets
