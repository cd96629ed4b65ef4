from dataclasses import replace
from random import Random
from statistics import mean, median
from typing import get_args

import pytest
from msgspec.structs import replace as changed

from fifteen_bots import hint, policy_for, strategy_for
from fifteen_bots.solver import cache
from fifteen_client.languages import best_language
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.fields import Level
from tests.support.games import results, winnings
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.styles import at_random, bot, styles

RUSSIAN = Voice(language=best_language(["ru"]))
LEVELS = get_args(Level)


def is_legal(move, view):
    offer = view.legal.get(move.action)
    if move.action != "bet":
        return offer and move.amount is None
    return offer and type(move.amount) is int and offer.min <= move.amount <= offer.max


@pytest.mark.parametrize("seed", range(20))
def test_every_level_and_the_hint_cope_with_any_table(seed, hasty):
    random = Random(seed)
    wild, normal = at_random(random), strategy_for("normal", random)

    def examine(view):
        share = random.choice((0, 0.5, 1))
        patchy = replace(view, events=[e for e in view.events if random.random() < share])
        if view.table.phase == "draw" and random.random() < 0.2:
            seats = [changed(s, forfeit=s is view.rivals[0]) for s in view.table.seats]
            patchy = replace(patchy, table=changed(view.table, seats=tuple(seats)))
        for level in LEVELS:
            mix = policy_for(level)(patchy)
            assert all(is_legal(move, view) and mix[move] > 0 for move in mix), level
            assert sum(mix.values()) == pytest.approx(1)
        advice = hint(patchy)
        assert advice.lower().startswith(max(mix, key=mix.get).action)
        assert len(advice) <= 150 and advice.isascii(), advice
        assert len(RUSSIAN.say(advice)) <= 160, RUSSIAN.say(advice)
        assert not unmarked_words(Voice(language=MARKED).say(advice))
        return random.choice((wild, normal, normal))(view)

    terms = {
        "values": list(VALUE_TABLES)[seed % 3],
        "chips": random.choice((1, 3, 20, 100, 10_000_000)),
        "ante": random.choice((0, 0, 1, 2, 50)),
        "limit": random.choice(("none", "pot")),
    }
    # Not an arena, so that stacks come to differ and pots are carried.
    assert list(results([examine] * (2 + seed % 5), 4, seed, arena=False, **terms))


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_a_game_whatever_is_cached(level, hasty, monkeypatch):
    def game(seed):
        players = [strategy_for(level, Random(seed))] * 2 + [styles()["odd sizes"]]
        return list(results(players, 9))

    first = game(1)
    assert first == game(1) != game(2)
    monkeypatch.setattr(cache, "shared", cache.Cache(max_bytes=0))
    assert game(1) == first


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [2, 4])
def test_the_default_table_has_small_pots_and_short_hands(level, seats):
    strategy, moves = strategy_for(level, Random(0)), []

    def counted(view):
        moves.append(strategy(view))
        return moves[-1]

    ended = list(results([counted] * seats, 40))
    pots = [sum(piece.chips for piece in result.slices) for result in ended]
    assert min(pots) >= 2 and median(pots) < 60
    assert len(moves) < 25 * len(ended)
    assert mean(result.ending == "showdown" for result in ended) > (0.5 if seats == 2 else 0.7)
    assert sum((move.amount or 0) > 90 for move in moves) <= len(ended) / 10


@pytest.mark.parametrize("name", ["Ada", "Boris", "Cleo"])
def test_each_normal_character_beats_easy_and_loses_to_the_expert(name):
    won, margin = winnings([bot("normal", name), bot("easy", "Easy")], 600, ante=2)
    assert won > margin
    won, margin = winnings([bot("normal", name), bot("expert", "Expert")], 200, ante=2)
    assert won < -margin


@pytest.mark.parametrize("level", LEVELS)
def test_a_tournament_has_showdowns_as_the_ante_rises_and_comes_to_an_end(level, hasty):
    terms = {"style": "tournament", "ante": 2, "limit": "pot", "chips": 60}
    ended = list(results([strategy_for(level, Random(0))] * 3, 200, arena=False, **terms))
    assert len(ended) < 200
    assert mean(result.ending == "showdown" for result in ended) > 0.5
