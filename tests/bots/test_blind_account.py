"""The expert's ante round with no ante. Players are A, B, C…, from the dealer's left."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from fifteen_bots.account import BlindAccount, blind_gain
from fifteen_bots.expert import expert
from fifteen_bots.moves import PASS
from fifteen_client.strategy import Move
from tests.benchmarks.blind_bets import CHECK_RAISE, FAIR, Plan, by_shares
from tests.support.views import acted, view_after

CALL, CHECK = Move("call"), Move("check")


def hand(number, script, seats=2):
    began, *events = acted(script, *[100] * seats, ante=0)[1]
    return [changed(began, number=number), *events]


def dealers_turn(number, past):
    view = view_after("A bet 4", 100, 100, ante=0)
    events = [*past, *hand(number, "A bet 4")]
    return replace(view, table=changed(view.table, hand=number), events=events)


def test_a_blind_pot_is_valued_by_seat_and_what_one_gains_the_others_lose():
    rules = view_after("", 100, 100, ante=0).rules
    events = hand(1, "A check, B bet 2, C call, A bet 6, B pass, C call", seats=3)
    first, passer, dealer = (blind_gain(name, events[0], events, rules) for name in "ABC")
    assert passer == -2 and first > 2 and dealer < 0
    assert first + passer + dealer == pytest.approx(0)
    assert blind_gain("Watcher", events[0], events, rules) == 0


def test_each_hand_counts_once_for_the_whole_game_and_a_new_game_starts_afresh():
    account, lost = BlindAccount(), "A check, B bet 2, A bet 50, B pass"
    for number in range(2, 7):
        for _ in range(2):  # each view has only the latest hands
            past = [event for n in range(1, number)[-2:] for event in hand(n, lost)]
            account.update(view := dealers_turn(number, past))
        assert account.balance == -2 * (number - 1)
        assert account.is_overdrawn(view) == (account.balance < -6)
    account.update(dealers_turn(2, [*hand(6, lost), *hand(1, lost)]))
    assert account.balance == -2


@pytest.mark.parametrize(
    ("script", "friendly", "overdrawn"),
    [
        ("", Move("bet", 4), Move("bet", 4)),
        ("A check", Move("bet", 2), CHECK),
        ("A bet 4", CALL, PASS),
        ("A bet 4, B call", CALL, PASS),
        ("A bet 30", PASS, PASS),
        ("A check, B check, C bet 30", CALL, CALL),
        ("A check, B check, C bet 30, A pass", CALL, CALL),
    ],
)
def test_once_overdrawn_it_bets_blind_only_from_the_best_seat(script, friendly, overdrawn):
    view = view_after(script, 100, 100, 100, ante=0)
    assert expert(view) == {friendly: 1}
    assert expert(view, overdrawn=True) == {overdrawn: 1}


def test_once_overdrawn_it_still_plays_for_carried_chips():
    view = view_after("A bet 1", 100, 100, 100, ante=0, carried=40)
    assert expert(view, overdrawn=True) == {CALL: 1}


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("plan", [CHECK_RAISE, Plan(opens=4, calls=0.8, opens_elsewhere=2)])
def test_taking_more_than_one_gives_soon_stops_paying(plan, seats):
    won, _ = by_shares(plan, seats)
    assert won < 0.06


@pytest.mark.parametrize("seats", [2, 4])
def test_a_fair_player_gets_a_pot_in_every_hand(seats):
    won, pots = by_shares(FAIR, seats, hands=120)
    assert abs(won) < 0.02 and pots == 1
