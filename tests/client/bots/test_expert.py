from dataclasses import replace
from random import Random

import pytest

from fifteen_client.bots import MIXES, hint, strategy_for
from fifteen_client.strategy import Move, View
from fifteen_protocol.cards import VALUE_TABLES, total
from fifteen_protocol.events import Result
from fifteen_protocol.messages import Legal, Rules, Seat, TableState, Turn, You
from tests.support.offline import results
from tests.support.styles import styles

expert = MIXES["expert"]
QUINZE = VALUE_TABLES["quinze"]
DRAW, ENOUGH = Move("draw"), Move("enough")


def facing(phase, legal, card, me, rival, dealer, opener=None, ante=2):
    """Player "0" against player "1", with no events."""

    def seat(number, stake=2, bet=0, cards=(), last=None):
        return Seat(number, str(number), 100 - stake, bet, "playing", cards, None, stake, last)

    seats = seat(0, **me), seat(1, **rival)
    pot = seats[0].stake + seats[1].stake
    table = TableState(999, phase, pot, seats, dealer, Turn(1, 0, legal), opener)
    you = You(0, card, card and total((card, *seats[0].open), QUINZE))
    return View(Rules(QUINZE, ante, 100), table, you)


def drawing_last(card, mine, theirs, dealer=1):
    legal = Legal("draw"), Legal("enough")
    return facing("draw", legal, card, {"cards": mine}, {"cards": theirs}, dealer, opener=0)


def against_all_in(card, dealer=0):
    legal, rival = (Legal("pass"), Legal("call", 98)), {"stake": 100, "bet": 98, "last": "bet"}
    phase, opener = ("bet", 1) if card else ("ante", None)
    return facing(phase, legal, card, {}, rival, dealer, opener)


def first_to_bet(card):
    return facing("bet", (Legal("pass"), Legal("bet", min=1, max=98)), card, {}, {}, 1, opener=0)


def after_meeting(style, view):
    """The same view, for an expert who has played this style for a while."""
    seen, normal = [], strategy_for("normal", Random(0))

    def watch(view):
        seen[:] = view.events
        return normal(view)

    list(results([watch, styles()[style]], 100, ante=2))
    last = max(n for n, event in enumerate(seen) if isinstance(event, Result))
    return replace(view, events=tuple(seen[: last + 1]))


def test_it_draws_by_the_rivals_open_cards():
    # Stopping after a 4 suggests 10 to 14. Drawing a 10 most likely took them over.
    assert expert(drawing_last("Kc", (), ("4s",), dealer=0)) == {DRAW: 1}
    assert expert(drawing_last("Kc", (), ("Ts",), dealer=0)) == {ENOUGH: 1}
    assert expert(drawing_last("7c", (), ("5s", "Kd"), dealer=0)) == {ENOUGH: 1}


def test_it_draws_by_the_tie_rule():
    # A rival who drew nothing most likely holds 10, as we do.
    assert expert(drawing_last("Kc", (), (), dealer=1)) == {ENOUGH: 1}
    assert expert(drawing_last("Kc", (), (), dealer=0)) == {DRAW: 1}


def test_it_calls_a_strangers_all_in_only_with_a_good_card():
    assert expert(against_all_in("5c"))[Move("call")] > 0.9
    assert expert(against_all_in("3c")) == {Move("pass"): 1}


def test_it_calls_more_once_a_rival_always_goes_all_in():
    view = against_all_in("3c", dealer=1)
    assert expert(after_meeting("all-in", view)) == {Move("call"): 1}
    assert expert(after_meeting("rock", view)) == {Move("pass"): 1}


def test_it_calls_a_blind_all_in_from_the_seat_that_wins_ties():
    assert expert(against_all_in(None, dealer=1)) == {Move("call"): 1}
    assert expert(against_all_in(None, dealer=0)) == {Move("pass"): 1}


def test_neither_a_bet_nor_its_size_gives_the_card_away():
    mixes = {rank: expert(first_to_bet(rank + "c")) for rank in "A23456789T"}
    (big,) = {move for mix in mixes.values() for move in mix} - {Move("bet", 1)}
    assert 0.2 < mixes["5"][big] < 0.8
    assert mixes["T"][big] > 0.2


def test_it_bluffs_those_who_pass_and_not_those_who_call():
    def bluffs(style):
        mix = expert(after_meeting(style, first_to_bet("9c")))
        return sum(chance for move, chance in mix.items() if (move.amount or 0) > 1)

    assert bluffs("caller") == 0
    assert bluffs("tight") > 0.25


@pytest.mark.parametrize(
    ("view", "words"),
    [
        (drawing_last("Kc", ("Ah",), ("Ts",)), "Enough: 69% of the unseen cards take you over."),
        (drawing_last("Kc", ("9h",), ()), "Enough: you are over"),
        (against_all_in("5c"), "staying in costs 49% of it"),
        (replace(against_all_in("5c"), you=You(1, "2c", 2)), "not your turn"),
    ],
)
def test_a_hint_gives_the_odds(view, words):
    assert words in hint(view)
