"""The owner's settings and orders, limits on bets, and the speed of solo play."""

from datetime import datetime, timedelta

import pytest
import trio

from fifteen_client.model.effects import RememberPace
from fifteen_client.run import Services
from tests.support.person import Person, Reader
from tests.support.places import ann_at, moves


def adjustments(peer):
    settings = ("turn_time", "pace", "hints", "minutes")
    return [(s, e[s]) for e in peer.events("adjusted") for s in settings if e[s] is not None]


async def test_the_owner_changes_each_setting_on_the_screen(room):
    ann, bob = await ann_at(room, "the ante")
    await ann.press("escape", ",", "t", *"30", "enter", "d", *"fast", "enter", "i")
    await ann.press("l", *"45", "enter", "enter")
    assert adjustments(bob) == [("turn_time", 30), ("pace", 0.5), ("hints", True), ("minutes", 45)]
    await ann.give(",")
    assert "30 seconds for a turn" in ann.screen()
    await ann.press("t", "3", "enter", "enter")
    assert "at least 10 seconds" in ann.screen() and len(adjustments(bob)) == 4
    await ann.press("escape")  # out of the field
    await ann.press("escape")
    assert "I hint" in ann.screen()


async def test_the_owner_changes_each_setting_in_plain_mode(room):
    await room.open()
    ann, bob = await Reader.join(room, "Ann"), await room.join("Bob")
    await ann.type(
        "clock 2 min", "speed Very Fast", "hints off", "finish in 1 hour", "finish", "off"
    )
    assert adjustments(bob) == [
        *(("turn_time", 120), ("pace", 0.25), ("hints", False), ("minutes", 60), ("minutes", 0))
    ]
    await ann.type(f"finish at {datetime.now() + timedelta(minutes=91):%H:%M}", "speed warp")
    assert 89 < adjustments(bob)[-1][1] <= 91 and 'or instant, not "warp"' in ann.heard()


async def test_the_owner_picks_a_bots_level(room, monkeypatch):
    levels = []
    monkeypatch.setattr("fifteen_bots.strategy_for", levels.append)
    ann, _ = await ann_at(room, "the ante")
    await ann.press("+", "enter", "3", "+", "enter", "down", "enter", "+", "enter", "+")
    assert levels == ["expert", "easy", "normal"]


async def test_the_owner_lets_someone_back(room):
    ann, _ = await ann_at(room, "the ante")
    await room.join("Chen", "192.168.1.77", watch=True)
    await ann.press("!", "enter", "2", "y")
    assert not (await room.join("Chen", "192.168.1.77")).all("welcome")
    await ann.press("escape", "*", "1")
    assert (await room.join("Chen", "192.168.1.77")).all("welcome")


async def test_under_a_pot_limit_the_most_is_not_all_in(room):
    ann, bob = await ann_at(room, "betting", ante=2, limit="pot")
    assert "[B] bet 1–4" in ann.screen() and "all-in" not in ann.screen()
    await ann.give("a")
    assert "The pot limit is 4, so you cannot go all-in." in ann.screen()
    await ann.give("b")
    assert "[A] most" in ann.screen()
    await ann.press("a", "enter")
    assert moves(bob)[-1] == ("bet", 4)


async def test_a_pot_limit_that_reaches_the_stack_is_all_in(room):
    ann, _ = await ann_at(room, "betting", chips=6, ante=2, limit="pot")
    await ann.give("a")
    assert "Go all-in with your last 4 chips?" in ann.screen()


@pytest.mark.parametrize(
    ("hints", "label"), [(True, "[D] draw (0% chance of going over)"), (False, "[D] draw ")]
)
async def test_the_chance_of_going_over_is_shown_where_hints_are(room, hints, label):
    ann, _ = await ann_at(room, "drawing", hints=hints)
    assert label in ann.screen() and ("%" in ann.screen()) == hints


async def test_space_skips_every_wait_and_the_speed_is_remembered(room):
    await room.open(own_name="Ann", bots=3, players=4, turn_time=None, pace=10)
    remembered = []
    options = {"token": room.host.own_token, "services": Services(store=remembered.append)}
    ann = await Person.join(room, "Ann", role="solo", **options)
    presses = 0
    while ann.model.table.hand < 3:
        presses += 1
        if legal := ann.model.legal:
            await ann.press("k" if "check" in legal else "e" if "enough" in legal else "f")
            continue
        assert "[Space] hurry" in ann.screen()
        await ann.press(" ")
    assert trio.current_time() < 1.2 * presses  # only her own looks; a result would stay for 20
    await ann.press(",", "d", *"very fast", "enter", "enter")
    assert remembered == [RememberPace(0.25)]


async def test_nobody_can_hurry_another_person(room):
    ann, bob = await ann_at(room, "the result")
    await ann.press(" ")
    assert "hurry" not in ann.screen() and bob.table["phase"] == "result"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("finish 1h30", "for 90 minutes from now"),
        ("finish in 1 hour 15 minutes", "for 75 minutes from now"),
        ("clock 1:30", "to 90 seconds a turn"),
    ],
)
async def test_the_table_reads_times_as_the_set_up_does(room, typed, said):
    await room.open()
    ann = await Reader.join(room, "Ann")
    await ann.type(typed)
    assert said in ann.heard()
