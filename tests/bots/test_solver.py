import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from fifteen_bots.solver import cache
from fifteen_bots.solver.betting import PASS, Spot
from fifteen_bots.solver.deck import deck_of, state_of
from fifteen_bots.solver.solve import solve
from fifteen_protocol.cards import LIMIT, VALUE_TABLES

QUINZE = tuple(sorted([*VALUE_TABLES["quinze"].values()] * 4))
SPOT = Spot(QUINZE, 1, ((1.0,) * 10,) * 2, pot=4, max_bet=6, mover=0)


@pytest.mark.parametrize("first_wins_ties", [False, True])
def test_the_worth_of_a_draw_is_what_every_order_of_a_small_deck_gives(first_wins_ties):
    cards = (3, 3, 4, 5, 5, 7, 10, 10)
    deck = deck_of(cards, first_wins_ties)
    orders = list(permutations(cards))
    for run, stop in ((), 11), ((5,), 13), ((3, 7), 10):
        expected = np.zeros((len(deck.points), len(deck.points)))
        for first, last, *rest in (order for order in orders if order[2 : 2 + len(run)] == run):
            ours, theirs, rest = first + sum(run), last, rest[len(run) :]
            while theirs < stop:
                theirs += rest.pop(0)
            if ours > LIMIT:
                share = 0.5 if theirs > LIMIT else 0
            else:
                share = theirs > LIMIT or ours > theirs or (ours == theirs and first_wins_ties)
            expected[deck.points.index(last), deck.points.index(first)] += share / len(orders)
        by_stop = deck.share[deck.states[state_of(run)]].reshape(-1, *expected.shape)
        assert by_stop[deck.stops.index(stop)] == pytest.approx(expected, abs=1e-6)


def test_it_plans_for_the_bets_that_the_limit_and_the_stacks_allow():
    assert replace(SPOT, max_bet=98).choices(0) == [PASS, 1, 2, 4, 8, 98]
    limited = replace(SPOT, max_bet=98, limits=(1, 1))
    assert limited.choices(0) == [PASS, 1, 2, 4]
    assert limited.after(4).choices(1) == [PASS, 4, 5, 10, 16]
    assert SPOT.after(6).choices(1) == [PASS, 6]


def test_neither_player_can_gain_much_by_leaving_the_solution():
    def gain(iterations):
        return solve(SPOT, iterations).values[:, 0].sum() - SPOT.pot

    assert -0.002 < gain(80) < 0.01 < 0.2 < gain(4)


def test_threads_share_one_solution(monkeypatch):
    solved = []
    monkeypatch.setattr(cache, "solve", lambda *args: solved.append(args) or solve(*args))
    shared = cache.Cache(10**8)
    with ThreadPoolExecutor(6) as pool:
        solutions = list(pool.map(lambda _: shared.solution(SPOT, 10), range(6)))
    assert len(solved) == 1 and all(solution is solutions[0] for solution in solutions)


def test_the_cache_drops_the_least_recently_used_to_stay_in_bounds():
    small = cache.Cache(int(2.5 * solve(SPOT, 1).size))
    first, second = small.solution(SPOT, 1), small.solution(SPOT, 2)
    assert small.solution(SPOT, 1) is first
    small.solution(SPOT, 3)
    assert small.bytes <= small.max_bytes and small.solution(SPOT, 1) is first
    again = small.solution(SPOT, 2)
    assert again is not second and np.array_equal(again.last_plan, second.last_plan)


def test_numpy_is_not_loaded_until_an_expert_thinks():
    code = "import sys, fifteen_bots as b; b.strategy_for('expert'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "fifteen_bots" in loaded and "numpy" not in loaded
