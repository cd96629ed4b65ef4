"""Sealed cards, and the two rulings for a player who is missing when the deal needs them."""

import pytest

from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import OpenCard, Showing
from tests.support.hands import begin, carried, offers, play, stacks

DRAWING = "A bet 2, B call, C call, deal ?? ?? 9c, A play, B play, C play, A bet 1, B call, C call"


def test_nobody_is_asked_while_a_card_is_owed():
    hand = play(begin(9, 9, 9), f"{DRAWING}, B draw")
    assert (hand.waits_for, offers(hand)) == ("draw", [])


def test_sealed_cards_are_unknown_until_the_showing():
    hand = play(begin(9, 9, 9), f"{DRAWING}, B enough, C enough, A enough")
    assert (hand.waits_for, [e.closed for e in hand.entrants]) == ("showing", [None, None, "9c"])
    assert stacks(play(hand, "show A 2c B Kc")) == [6, 15, 6]
    with pytest.raises(ValueError, match="neither shown"):
        rules.take(hand, Showing({"A": "2c"}))


def test_a_card_out_of_place_is_refused():
    with pytest.raises(ValueError, match="waits for turn"):
        rules.take(begin(9, 9), OpenCard("2c"))


def test_one_who_is_missing_at_the_deal_is_out_and_it_is_still_the_first_deal():
    hand = play(begin(9, 9, 9), "A bet 2, B call, C call, missing A, deal 2c 3c")
    assert (hand.live(), hand.mover.name, hand.deals) == ((1, 2), "B", 1)
    assert stacks(play(begin(9, 9), "A bet 2, B call, missing A")) == [7, 11]


def test_one_who_is_missing_at_their_own_draw_gets_no_card_and_counts_as_over():
    hand = play(begin(9, 9, 9), f"{DRAWING}, B draw, missing B")
    assert (hand.waits_for, hand.mover.name, hand.entrants[1].open) == ("turn", "C", ())
    result = play(hand, "C enough, A enough, show A 2c").result
    assert [(o.card, o.total) for o in result.outcomes] == [("2c", 2), (None, None), ("9c", 9)]
    assert (result.slices[0].claimants, result.slices[0].winner) == (("A", "B", "C"), "C")


def test_anothers_draw_goes_on_and_the_missing_player_draws_no_more():
    hand = play(begin(9, 9, 9), f"{DRAWING}, B draw, missing A")
    assert (hand.waits_for, hand.mover.name, hand.to_move) == ("draw", "B", (1, 2))


def test_if_the_rest_are_over_too_the_pot_is_carried():
    script = "A bet 2, B call, deal ?? ??, A play, B play, A bet 1, B call, B enough, A enough"
    hand = play(begin(9, 9), f"{script}, missing A, missing B, show")
    assert (hand.result.ending, carried(hand)) == ("showdown", {"A": 3, "B": 3})
