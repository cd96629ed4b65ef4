"""Results in words."""

from typing import get_args

import pytest

from fifteen_client.view.narration import narrate
from fifteen_client.view.words import Voice
from fifteen_protocol import events
from tests.support.hands import begin, play

DRAWS = "A play, B play, C play, B bet 30, C call, B draw {}, B enough, C draw {}, C enough"


def told(hand, voice):
    return [line.text for line in narrate(hand.result, voice)]


@pytest.mark.parametrize(
    ("b", "c", "last_line"),
    [
        ("3s", "6s", "You win a side pot of 60 with 13. Only you and C had paid that much."),
        ("7s", "9s", "You and C are both over 15. A side pot of 60 is carried into"),
    ],
)
def test_each_slice_is_explained(b, c, last_line):
    script = f"A bet 20, B call, C call, deal Tc Td Th, {DRAWS.format(b, c)}, A draw 5s, A enough"
    _, main, side = told(play(begin(20, 100, 100), script), Voice("B"))
    assert main == "A wins the main pot of 60 with 15." and side.startswith(last_line)


def test_uncalled_chips_are_explained_and_spoken_cards_are_words():
    script = "A bet 102, B call, deal 9c Td, A play, B play, B enough, A enough"
    assert told(play(begin(102, 98), script), Voice("A", spoken=True)) == [
        "Showdown: you have 9 (the nine of clubs); B has 10 (the ten of diamonds).",
        "B wins 196 chips with 10.",
        "Nobody matched 4 chips, so you take that back.",
    ]


def test_a_slice_that_goes_back_is_explained():
    script = "A bet 20, B bet 50, C call, deal 2c 3c 4c, A play, B pass, C pass"
    assert told(play(begin(20, 100, 100), script), Voice()) == [
        "Everyone else passed, so A wins 60 chips without showing a card.",
        "Nobody still in can claim 60 chips: 30 back to B and 30 back to C.",
    ]


def test_every_change_and_order_has_words_for_me_and_for_others():
    happenings = [events.PlayerChanged("ann", change) for change in get_args(events.Change)]
    happenings += [
        events.Ordered("ann", order, "{Bob}", "Chen") for order in get_args(events.Order)
    ]
    for event in happenings:
        [mine], [theirs] = narrate(event, Voice("ann")), narrate(event, Voice("Dee"))
        assert mine.text.startswith("You ") and theirs.text.startswith("ann ")
        assert theirs.text.split()[1].endswith("s")


def showdown(reason, winner, **totals):
    """A total of None is a forfeit. Dee passed, so shows nothing and claims nothing."""
    outcomes = [
        events.Outcome(name, 0, (), total and "9c", total) for name, total in totals.items()
    ]
    paid = tuple(events.Share(name, 5) for name in totals)
    piece = events.Slice(5 * len(totals), paid, tuple(totals), reason, winner)
    result = events.Result("showdown", (*outcomes, events.Outcome("Dee", 0)), (piece,))
    return [line.text for line in narrate(result, Voice("A"))]


def test_a_forfeit_is_at_the_showdown_and_counts_as_over():
    assert showdown("best", "B", A=None, B=9) == [
        "Showdown: you count as over, with no card shown; B 9 (9♣).",
        "B wins 10 chips with 9.",
    ]
    assert showdown("all_over", None, A=19, B=None)[1].startswith("You and B both count as over 15")
    assert showdown("unopposed", "B", B=None)[1] == "Nobody matched 5 chips, so B takes that back."


def test_a_list_that_begins_with_you_takes_a_capital():
    assert showdown("tie", "B", B=9, C=9, A=9)[1].startswith("You, B and C tie on 9: B wins")
