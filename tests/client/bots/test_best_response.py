"""The measure itself, on players whose weaknesses are known."""

import pytest

from fifteen_client.bots import MIXES
from fifteen_client.strategy import Move
from tests.benchmarks.best_response import Responder, replay


def test_it_takes_the_ante_and_no_more_from_one_who_always_passes():
    def passer(view):
        return {Move("check" if "check" in view.legal else "pass"): 1.0}

    assert Responder(passer, place=1).solve() == pytest.approx(2)


def test_its_large_figure_against_easy_holds_on_the_real_engine():
    responders = [Responder(MIXES["easy"], place, blind=False, menu=(0, 4)) for place in (0, 1)]
    antes = sum(responder.solve() for responder in responders) / 2 / 2
    won, margin = replay(responders, "easy", 6000, blind=False)
    assert antes > 1
    assert won == pytest.approx(antes, abs=margin)
