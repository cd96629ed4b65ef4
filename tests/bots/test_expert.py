"""Players are A, B, C…, from the dealer's left. So A wins ties, and usually draws last."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from fifteen_bots import hint, policy_for
from fifteen_bots.expert import expert, worth
from fifteen_bots.heads_up import HeadsUp
from fifteen_bots.moves import DRAW, ENOUGH, PASS
from fifteen_client.strategy import Move
from fifteen_protocol.cards import RANKS
from fifteen_protocol.messages import You
from tests.support.views import acted, view_after

CALL = Move("call")


def two(first, second, script=""):
    return view_after(f"A check, B check, deal {first} {second}, A play, B play,{script}", 100, 100)


def three(cards, script, **more):
    dealt = f"A check, B check, C check, deal {cards}, A play, B play, C play"
    return view_after(f"{dealt},{script}", 100, 100, 100, **more)


def often(script, order="ABC", ante=2):
    """The events of twelve hands that began so, with `order` sitting where the script has A, B…"""
    names = dict(zip("ABCD", order, strict=False))
    began, *events = acted(script, *[100] * len(order), ante=ante)[1]
    stacks = tuple(changed(stack, name=names[stack.name]) for stack in began.stacks)
    events = [changed(e, name=names[e.name]) if hasattr(e, "name") else e for e in events]
    return [changed(began, number=1, stacks=stacks), *events] * 12


def test_it_draws_by_the_rivals_open_cards():
    assert expert(two("7c", "2c", "A bet 1, B call, B draw 4s, B enough")) == {DRAW: 1}
    assert expert(two("7c", "2c", "A bet 1, B call, B draw 5s, B draw Kd")) == {ENOUGH: 1}


def test_it_calls_an_all_in_only_with_a_good_card():
    assert expert(two("2d", "5c", "A bet 98"))[CALL] > 0.9
    assert expert(two("2d", "7c", "A bet 98")) == {PASS: 1}


def test_no_size_of_bet_is_made_with_the_best_card_alone():
    mixes = {rank: expert(two(rank + "c", "2d")) for rank in "A23456789T"}
    for move, chance in mixes.pop("5").items():
        assert chance < 0.05 or any(move in mix for mix in mixes.values())


def test_a_size_that_it_did_not_plan_for_is_solved_for_its_own_price():
    planned, odd = (HeadsUp.of(two("2d", "5c", f"A bet {chips}")) for chips in (8, 9))
    assert planned.node and planned.spot.surprise is None
    assert not odd.node and odd.spot.bets == (9, 0) and odd.spot.surprise.player == 0


def test_it_solves_for_the_chips_that_the_two_can_win():
    script = "A bet 10, B call, C call, deal 5c 2d 3h, A play, B play, C pass, A bet 60"
    spot = HeadsUp.of(view_after(script, 100, 30, 100, carried=7)).spot
    assert (spot.pot, spot.bets, spot.max_bet) == (7 + 3 * 12, (18, 0), 18)

    # B is all-in for 5, so the rest of C's stake is A's whatever happens.
    script = "A bet 10, B call, C call, deal 2d 5c 3h, A play, B play, C pass, B draw Ks"
    assert worth(view_after(script, 100, 5, 100), ENOUGH).chips < 15
    assert worth(view_after(script, 100, 5, 100), ENOUGH).chips > 11


def test_it_solves_from_the_moment_that_two_are_left():
    heads_up = HeadsUp.of(three("5c 2d 3h", "A bet 4, B pass, C bet 30"))
    assert not heads_up.exact and heads_up.spot.bets == (4, 30) and heads_up.spot.pot == 6
    assert HeadsUp.of(three("5c 2d 3h", "A pass, B bet 4")).exact


def test_with_missing_events_it_solves_the_table_as_it_stands():
    view = two("5c", "2d", "A bet 2, B bet 10")
    for events in (), view.events[:-1], (*view.events[:-2], view.events[-1]):
        heads_up = HeadsUp.of(replace(view, events=events))
        assert (heads_up.node, heads_up.spot.bets, heads_up.exact) == (0, (2, 10), False)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_rival_who_has_forfeited_counts_as_over(level):
    view = two("7c", "2c", "A bet 1, B call, B draw 4s, B enough")
    assert policy_for(level)(view) == {DRAW: 1}
    seats = view.me, changed(view.rivals[0], forfeit=True)
    assert policy_for(level)(replace(view, table=changed(view.table, seats=seats))) == {ENOUGH: 1}


def test_it_reads_a_bet_by_what_the_player_does_from_that_seat():
    deal = "A check, B check, C check, deal 2c 3c 4c, A play, B play, C play"
    wild, meek = f"{deal}, A bet 98, B pass, C pass", f"{deal}, A bet 1, B call, C call"
    wild_from_here = often(wild) + often(meek, "BCA")
    wild_from_elsewhere = often(meek) + often(f"{deal}, A bet 1, B call, C bet 98", "BCA")
    calls = [
        worth(three("2d 4c 3h", "A bet 98", past=past), CALL).chips
        for past in (wild_from_here, wild_from_elsewhere)
    ]
    assert calls[0] > calls[1] + 5


def test_it_prices_a_blind_all_in_by_its_seat_and_those_still_to_call():
    assert expert(view_after("A check, B bet 98", 100, 100)) == {CALL: 1}
    assert expert(view_after("A bet 98", 100, 100)) == {PASS: 1}
    # B's seat is worth a little over a quarter of four stakes, but only if C and D call too.
    assert expert(view_after("A bet 98", *[100] * 4)) == {PASS: 1}
    callers = often("A bet 98, B pass, C call, D call", "ABCD")
    assert expert(view_after("A bet 98", *[100] * 4, past=callers * 4)) == {CALL: 1}


def test_with_no_ante_it_keeps_to_two_pots_but_plans_for_a_rival_who_does_not():
    dealt = "A bet 2, B call, deal 5c 2d, A play, B play"
    ours = HeadsUp.of(view_after(dealt, 100, 100, ante=0))
    assert max(ours.solution.nodes[0].children) == 8
    after_our_bet = ours.solution.nodes[ours.solution.nodes[0].children[2]]
    assert max(after_our_bet.children) == 98


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("B draw 2s, B draw Ts, B enough, A draw 4h", "Enough. 92% of the unseen cards take you"),
        ("B enough, A draw 9h", "Enough. You are over"),
    ],
)
def test_a_hint_gives_the_odds_of_drawing(script, words):
    assert words in hint(two("Kc", "2c", f"A bet 1, B call, {script}"))


def test_a_hint_gives_the_price_of_a_call():
    view = two("2d", "5c", "A bet 98")
    assert hint(view).startswith("Call. ") and "staying in costs 49% of it" in hint(view)
    assert "not your turn" in hint(replace(view, you=You(0, "2c", 2)))


def test_a_hint_serves_a_player_who_has_left_the_plan():
    assert hint(two("7c", "2d", "A bet 13, B bet 98")).startswith("Pass. ")
    assert hint(two("5c", "2d", "A bet 13, B bet 98")).startswith("Call. ")


@pytest.mark.parametrize("points", [(1,), (15,), (8,), (1, 15), (2, 7, 9)])
def test_it_plays_at_a_host_with_card_values_of_its_own(points, hasty):
    values = {rank: points[n % len(points)] for n, rank in enumerate(RANKS)}
    for view in (
        view_after("A bet 3", 100, 100, 100),
        two("2c", "3c", "A bet 3"),
        two("2c", "3c", "A bet 1, B call"),
        two("2c", "3c", "A bet 1, B call, B enough"),
        three("2c 3c 4c", "A bet 1"),
    ):
        you = changed(view.you, total=view.you.card and values[view.you.card[0]])
        view = replace(view, rules=changed(view.rules, values=values), you=you)
        assert all(move.action in view.legal for move in expert(view)) and hint(view)
