"""Who is asked, and what they are offered."""

import pytest

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import Decision
from fifteen_protocol.rules.lot import hold_lot
from fifteen_protocol.rules.moves import forced_move
from tests.support.hands import begin, carried, offers, play, stacks
from tests.support.room import scripted

DEALT = "A check, B check, C check, deal 2c 3c 4c"


def test_the_lot_goes_by_seniority_and_those_tied_draw_again():
    rounds = hold_lot(["A", "B", "C"], scripted("Ac Kd Ah 9c Tc"))
    assert [[card.name for card in lot.cards] for lot in rounds] == [["A", "B", "C"], ["A", "C"]]
    assert [lot.dealer for lot in rounds] == [None, "C"]


def test_all_may_check_and_play_for_an_empty_pot():
    hand = begin(100, 100, 100)
    assert offers(hand) == ["check", "bet 1 100"]
    hand = play(hand, f"{DEALT}, A play, B pass, C pass")
    assert (hand.result.last, hand.result.slices) == ("A", ())


def test_a_raise_reopens_the_round_and_counts_the_rounds_total():
    hand = play(begin(100, 100, 100), "A bet 5, B call, C bet 12")
    assert offers(hand) == ["pass", "call 7", "bet 13 100"]
    hand = play(hand, "A call, B pass")
    assert (hand.phase, stacks(hand)) == ("declare", [88, 95, 88])
    assert (hand.waits_for, hand.live()) == ("deal", (0, 2))


@pytest.mark.parametrize(
    ("stack", "expected"),
    [(9, ["pass", "call 9"]), (10, ["pass", "call 10"]), (11, ["pass", "call 10", "bet 11 11"])],
)
def test_a_stack_just_under_at_and_just_over_the_call(stack, expected):
    assert offers(play(begin(100, stack), "A bet 10")) == expected


def test_nobody_may_raise_when_no_rival_has_chips():
    assert offers(play(begin(10, 100), "A bet 10")) == ["pass", "call 10"]


def test_players_who_are_all_in_still_declare_and_draw():
    hand = play(begin(10, 10), "A bet 10, B call, deal 2c 3c, A play, B play")
    assert (hand.phase, hand.mover.name) == ("draw", "B")


def test_the_last_player_with_chips_gets_no_turn_if_they_owe_nothing():
    hand = play(begin(5, 50, 50, ante=5), "B check, C check, deal 2c 3c 4c, A play, B play, C play")
    assert play(hand, "B pass").phase == "draw"


def test_the_house_ante_counts_toward_the_stake_but_not_the_round():
    hand = begin(3, 50, 50, ante=5)
    assert [entrant.stake for entrant in hand.entrants] == [3, 5, 5]
    assert (hand.mover.name, offers(hand)) == ("B", ["check", "bet 1 45"])


def test_those_who_passed_before_the_opener_are_asked_again():
    hand = play(begin(9, 9, 9), f"{DEALT}, A pass, B pass, C play, A play, B pass")
    assert [entrant.live for entrant in hand.entrants] == [True, False, True]
    assert (hand.mover.name, offers(hand)) == ("A", ["pass", "bet 1 9"])


def test_drawing_starts_left_of_the_opener_even_if_the_opener_has_passed():
    hand = play(begin(9, 9, 9), f"{DEALT}, A pass, B play, C play, A play, A bet 1, B pass, C call")
    assert play(hand, "C enough, A enough").result


def test_a_redeal_keeps_the_pot_and_comes_from_a_full_deck():
    hand = play(begin(9, 9), "A bet 2, B call, deal 2c 3c, A pass, B pass")
    assert (hand.deals, len(hand.deck()), stacks(hand)) == (2, 52, [7, 7])


def test_after_ten_deals_the_hand_is_void_and_a_carried_pot_stays():
    hand = play(begin(9, 9, 9, ante=1, carried={"A": 4}), "A bet 2, B call, C pass")
    hand = play(hand, ", ".join(["deal 2c 3c, A pass, B pass"] * 9))
    assert hand.result is None
    hand = play(hand, "deal 2c 3c, A pass, B pass")
    assert (hand.result.ending, stacks(hand), carried(hand)) == ("void", [9, 9, 9], {"A": 4})


@pytest.mark.parametrize(
    ("values", "draws", "stopped"),
    [
        ("quinze", "Tc 4c", False),
        ("quinze", "Tc 5c", True),
        ("ochko", "Tc 3c", False),
        ("ochko", "Tc 4c", True),
        ("seniority", "Kc", False),
        ("seniority", "Ac", True),
    ],
)
def test_drawing_is_stopped_only_when_the_open_cards_prove_it(values, draws, stopped):
    hand = play(begin(1, 1, ante=1, values=values), "deal 9h 9s, A play, B play")
    hand = play(hand, ", ".join(f"B draw {card}" for card in draws.split()))
    assert hand.mover.name == ("A" if stopped else "B")


@pytest.mark.parametrize(
    ("script", "action"),
    [
        ("A check", "check"),
        ("A bet 1", "pass"),
        ("A check, B check, deal 2c 3c", "pass"),
        ("A bet 5, B call, deal 2c 3c", "play"),
        ("A check, B check, deal 2c 3c, A play, B play", "pass"),
        ("A bet 5, B call, deal 2c 3c, A play, B play", "enough"),
    ],
)
def test_the_hosts_move_for_an_absent_player_costs_nothing(script, action):
    assert forced_move(play(begin(5, 5), script)).action == action


def test_a_refusal_says_what_is_allowed():
    hand = play(begin(100, 100), "A bet 10")
    with pytest.raises(ProtocolError, match="from 11 to 100"):
        rules.take(hand, Decision("bet", 10))
    with pytest.raises(ProtocolError, match="`pass` or `call` or `bet`"):
        rules.take(hand, Decision("check"))


@pytest.mark.parametrize(("ante", "most"), [(0, 1), (2, 2), (5, 5)])
def test_with_a_pot_limit_a_blind_bet_is_at_most_one_ante(ante, most):
    hand = begin(100, 100, ante=ante, pot_limit=True)
    assert offers(hand) == ["check", f"bet 1 {most}"]
    assert offers(play(hand, f"A bet {most}")) == ["pass", f"call {most}"]


def test_with_a_pot_limit_a_raise_is_at_most_the_pot_after_a_call():
    hand = begin(100, 100, 100, ante=2, carried={"A": 4}, pot_limit=True)
    hand = play(hand, f"{DEALT}, A play, B play, C play")
    assert offers(hand) == ["pass", "bet 1 10"]
    assert offers(play(hand, "A bet 10")) == ["pass", "call 10", "bet 11 40"]
    assert offers(play(hand, "A bet 10, B bet 40")) == ["pass", "call 40", "bet 41 98"]


def test_with_a_pot_limit_an_empty_pot_can_still_be_played_for():
    hand = play(begin(9, 9, 9, pot_limit=True), f"{DEALT}, A play, B play, C play")
    assert offers(hand) == ["pass", "bet 1 1"]
