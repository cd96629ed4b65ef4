"""What the expert learns of a rival from earlier hands."""

import pytest
from msgspec.structs import replace

from fifteen_bots.habits import observe, study
from fifteen_protocol.events import Moved
from tests.support.views import acted, view_after

DEALT = "A check, B check, deal 5c 7d, A play"


def with_forced_moves(events, name):
    return [
        replace(event, forced=True) if isinstance(event, Moved) and event.name == name else event
        for event in events
    ]


def habits_of_b(past):
    habits = study(view_after("A check", 100, 100, past=past))["B"]
    return habits.blind_answers(10), habits.play_share, habits.stickiness


@pytest.mark.parametrize(
    "script", ["A bet 10, B pass", f"{DEALT}, B pass", f"{DEALT}, B play, A bet 4, B pass"]
)
def test_a_move_that_the_clock_forced_is_no_habit(script):
    _, chosen = acted(script, 100, 100)
    forced = with_forced_moves(chosen, "B")
    of_a_stranger = habits_of_b([])
    assert habits_of_b(chosen * 12) != of_a_stranger
    assert habits_of_b(forced * 12) == of_a_stranger


def test_a_forced_pass_still_leaves_one_rival_fewer():
    _, events = acted("A bet 10, B pass, C call", 100, 100, 100)
    seen = observe(with_forced_moves(events, "B"))
    assert [(move.name, move.rivals) for move in seen] == [("A", 2), ("C", 1)]
