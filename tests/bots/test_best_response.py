"""The measure itself, and then the expert by that measure."""

import pytest

from fifteen_bots import heads_up
from tests.benchmarks.best_response import replay, respond


def test_its_large_figure_against_a_hasty_expert_holds_on_the_real_engine(monkeypatch):
    monkeypatch.setattr(heads_up, "ITERATIONS", 1)
    responders, antes = respond("seniority", club=False, menu=(0.75,), chips=8)
    won, margin = replay(responders, "seniority", 2500)
    assert sum(antes) / 2 > 2 * margin
    assert won == pytest.approx(sum(antes) / 2, abs=margin)


def test_it_wins_next_to_nothing_from_the_expert_with_sizes_that_were_not_planned_for():
    _, antes = respond("quinze", club=False, menu=(3,), chips=30)
    assert sum(antes) / 2 < 0.03
