"""The last page: places, the biggest pot, and who would pay whom."""

from collections import Counter
from random import Random

import pytest
from wcwidth import wcswidth

from fifteen_client.view.payments import settle
from fifteen_client.view.standings import places, standings_page
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Standing


def fewest_payments(nets):
    """By trying everything: the first who is not level clears their net with each other in turn."""
    if not (nets := [net for net in nets if net]):
        return 0
    first, *rest = nets
    return 1 + min(
        fewest_payments([*rest[:at], other + first, *rest[at + 1 :]])
        for at, other in enumerate(rest)
    )


def random_nets(random, people):
    nets = [random.randint(-9, 9) for _ in range(people - 1)]
    return {f"P{number}": net for number, net in enumerate([*nets, -sum(nets)])}


def check_settles(nets, payments):
    moved = Counter()
    for payer, payee, chips in payments:
        assert chips > 0 and nets[payer] < 0 < nets[payee]
        moved.update({payer: -chips, payee: chips})
    assert all(moved[name] == net for name, net in nets.items())


def test_payments_settle_everyone_and_are_the_fewest():
    random = Random(1)
    for _ in range(200):
        nets = random_nets(random, random.randint(1, 7))
        check_settles(nets, settle(nets))
        assert len(settle(nets)) == fewest_payments(nets.values())


def test_a_crowd_is_settled_in_fewer_payments_than_people():
    nets = random_nets(Random(2), 200)
    check_settles(nets, settle(nets))
    assert len(settle(nets)) < 200


def test_the_last_page_in_words():
    standings = [
        Standing("Ada", 130, 30, 2, 45),
        Standing("Ann", 130, 30, 1, 30),
        Standing("Bob", 130, 30, 1, 30),
        Standing("Chen", 10, -90),
    ]
    page = standings_page(standings, Voice("Ann", spoken=True), final=True)
    lines = page.lines
    assert page.banner == "You, Ada and Bob tie the game, and share first place."
    assert [line[:6] for line in lines[:4]] == ["1. Ada", "1. You", "1. Bob", "4. Che"]
    assert lines[5] == "The biggest pot: Ada, with 45 chips."
    assert lines[-2] == "To settle the chips:"
    assert all(f"30 to {name}" in lines[-1] for name in ("you", "Ada", "Bob"))


@pytest.mark.parametrize(
    ("chart", "net", "award"),
    [
        ((100, 12, 140), 40, "The comeback: you, from 12 chips to 140."),
        ((100, 0, 140), -60, None),  # by a rebuy
        ((100, 95, 140), 40, None),
        ((100, 12, 30), -70, None),
    ],
)
def test_a_comeback_is_awarded_only_if_it_was_one(chart, net, award):
    rows = [Standing("Ann", chart[-1], net, chart=chart), Standing("Bob", 60, -40, chart=(100, 60))]
    lines = standings_page(rows, Voice("Ann"), final=True).lines
    assert next((line for line in lines if "comeback" in line), None) == award


@pytest.mark.parametrize(("bots_net", "is_settled"), [(0, True), (5, False)])
def test_nobody_settles_up_where_a_bot_won_or_lost(bots_net, is_settled):
    rows = [Standing("Ann", 0, 9), Standing("Ada", 0, bots_net, bot=True)]
    lines = standings_page([*rows, Standing("Bob", 0, -9 - bots_net)], Voice(), final=True).lines
    assert ("To settle the chips:" in lines) == is_settled


def test_the_hosts_places_outrank_equal_nets():
    nets = {"Ann": 200, "Bob": -100, "Chen": -100}
    standings = [Standing(name, 0, net, place=at) for at, (name, net) in enumerate(nets.items(), 1)]
    assert places(standings) == [1, 2, 3]


def test_chips_that_do_not_add_up_are_not_settled():
    page = standings_page([Standing("Ann", 5, 5), Standing("Bob", 9, 9)], Voice(), final=True)
    assert not any("pay" in line for line in page.lines)


def test_the_table_has_a_form_for_a_phone():
    names = ["Wolfeschlegelsteinhausen", "焼き鳥焼き鳥焼き鳥"]
    standings = [Standing(name, 100, chart=tuple(range(33))) for name in names]
    page = standings_page(standings, Voice(), final=False)
    assert page.lines_within(76) == page.lines
    assert max(map(wcswidth, page.lines_within(35))) == 35


def test_a_long_name_is_cut_between_flags():
    page = standings_page([Standing("🇺🇦" * 12, 100)], Voice(), final=False)
    assert f" {'🇺🇦' * 6}… " in page.lines_within(35)[1]
