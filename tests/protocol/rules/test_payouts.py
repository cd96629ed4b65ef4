"""Who gets the pot. The first five are the worked examples of the rules."""

import pytest

from tests.support.hands import begin, carried, play, stacks

UNEQUAL_STAKES = "A bet 20, B bet 50, C call"


def test_a_tie_goes_to_the_player_nearest_the_dealers_left():
    hand = play(
        begin(100, 100, 100),
        """A check, B bet 5, C call, A call, deal Kh 7c 9d, A pass, B play, C play, A play,
        A bet 10, B call, C call, C draw 5s, C enough, A draw 4s, A enough, B draw 9s, B enough""",
    )
    assert stacks(hand) == [130, 85, 85]
    assert [(s.chips, s.reason, s.winner) for s in hand.result.slices] == [(45, "tie", "A")]
    assert [outcome.total for outcome in hand.result.outcomes] == [14, 16, 14]


def showdown_of_unequal_stakes(a, b, c):
    return play(
        begin(20, 100, 100),
        f"""A bet 20, B call, C call, deal Tc Td Th, A play, B play, C play, B bet 30, C call,
        B draw {b}, B enough, C draw {c}, C enough, A draw {a}, A enough""",
    )


def test_an_all_in_player_wins_only_the_slice_that_they_paid():
    assert stacks(showdown_of_unequal_stakes("5s", "3s", "6s")) == [60, 110, 50]


def test_a_slice_whose_claimants_are_all_over_is_carried():
    hand = showdown_of_unequal_stakes("2s", "7s", "9s")
    assert stacks(hand) == [60, 50, 50]
    assert carried(hand) == {"B": 30, "C": 30}


def test_a_slice_that_nobody_can_claim_goes_back():
    hand = play(begin(20, 100, 100), f"{UNEQUAL_STAKES}, deal 2c 3c 4c, A play, B pass, C pass")
    assert stacks(hand) == [60, 80, 80]
    assert [outcome.card for outcome in hand.result.outcomes] == [None] * 3


async def test_nothing_is_carried_if_it_would_leave_one_player(room):
    ann, bob = await room.seat("Ann", "Bob", chips=60, pace=0, cards="2h 3h Kc Kd Qc Qd")
    await room.play("bet 40, call, pass, play, pass")
    assert ann.stacks == {"Ann": 20, "Bob": 100}
    await room.play("bet 20, call, play, play, draw, enough, draw, enough")
    result = next(s for s in bob.all("state")[::-1] if s["table"]["phase"] == "result")
    assert [seat["chips"] for seat in result["table"]["seats"]] == [20, 100]
    assert result["table"]["pot"] == 0
    assert [event["kind"] for event in result["events"]] == ["move", "result", "refund"]


@pytest.mark.parametrize(
    ("before", "cards", "after"),
    [
        ((98, 102), "Kc 9c", [196, 4]),
        ((98, 102), "9c Kc", [0, 200]),
        ((102, 98), "Kc 9c", [200, 0]),
        ((102, 98), "9c Kc", [4, 196]),
    ],
)
def test_uncalled_chips_go_back(before, cards, after):
    script = f"A bet {before[0]}, B call, deal {cards}, A play, B play, B enough, A enough"
    assert stacks(play(begin(*before), script)) == after


def test_the_only_claimant_of_a_slice_takes_it_even_when_over():
    hand = play(
        begin(10, 100, 100),
        """A bet 10, B bet 30, C call, deal 5c Kc 2c, A play, B play, C pass,
        B draw Kd, B enough, A enough""",
    )
    assert stacks(hand) == [30, 110, 70]


def test_every_live_player_can_claim_carried_chips_whatever_their_stake():
    hand = play(
        begin(1, 100, carried={"B": 30, "gone": 30}),
        "A bet 1, B call, deal Kc 2c, A play, B play, B enough, A enough",
    )
    assert (stacks(hand), carried(hand)) == ([62, 99], {})


def test_carried_chips_are_carried_again_with_their_payers():
    hand = play(
        begin(5, 5, carried={"B": 30, "gone": 30}),
        "A bet 5, B call, deal Kc Kd, A play, B play, B draw Qc, B enough, A draw Qd, A enough",
    )
    assert carried(hand) == {"A": 5, "B": 35, "gone": 30}


def test_the_dealer_loses_every_tie():
    script = "A check, B check, deal Kc Qd, A pass, B play, A play, A bet 1, B call"
    assert stacks(play(begin(10, 10), f"{script}, A enough, B enough")) == [11, 9]


@pytest.mark.parametrize(
    ("values", "totals"),
    [("quinze", [11, 20]), ("ochko", [13, 7]), ("seniority", [25, 25])],
)
def test_each_value_table_counts_its_own_way(values, totals):
    hand = play(
        begin(1, 1, ante=1, values=values),
        "deal Jc Qc, A play, B play, B draw Kc, B enough, A draw Ac",
    )
    hand = hand if hand.result else play(hand, "A enough")
    assert [outcome.total for outcome in hand.result.outcomes] == totals
