import statistics
from random import Random

import pytest

from fifteen_protocol.events import Outcome, Refund, Result, Share
from fifteen_server.arena.scoreboard import Scoreboard


def test_the_intervals_are_those_of_the_hands_with_carried_chips_given_back():
    random, score = Random(1), Scoreboard()
    hands = [(random.randint(-9, 12), random.randint(-9, 9)) for _ in range(400)]
    for a, b in hands:
        outcomes = Outcome("A", a - 3), Outcome("B", b), Outcome("C", -a - b)
        score.take([Result("showdown", outcomes, ()), Refund("arena", (Share("A", 3),))])
    for estimate, sample in [
        (score.winnings("A", 2), [a / 2 for a, _ in hands]),
        (score.lead("A", "B", 2), [(a - b) / 2 for a, b in hands]),
    ]:
        expected = statistics.mean(sample), 1.96 * statistics.stdev(sample) / 20
        assert estimate == pytest.approx(expected)
    assert score.winnings("A", 2).excludes_zero and not score.winnings("B", 2).excludes_zero
