"""A phone may lock at any time, and loses nothing by it."""

import pytest
import trio

from tests.support.saving import SavingHost


def changes(peer, name):
    return [event["change"] for event in peer.events("player") if event["name"] == name]


async def test_a_phone_is_away_after_15_seconds_and_has_dropped_after_60_with_no_news(room, web):
    await web.open(players=6)
    ann, bob = await room.join("Ann"), await web.join("Bob")
    bob.lock()
    for seconds, away, connected in (14, False, True), (2, True, True), (45, True, False):
        await room.wait(seconds)
        assert (ann.seat("Bob")["away"], ann.seat("Bob")["connected"]) == (away, connected)
    bob.unlock()
    await room.wait(1)
    assert not ann.seat("Bob")["away"] and ann.seat("Bob")["connected"]
    assert changes(ann, "Bob") == ["sat"] and not any(
        s["table"]["paused"] for s in ann.all("state")
    )


async def test_a_phone_that_has_long_been_locked_has_all_of_its_turn(room, web):
    await web.open(players=2, turn_time=60)
    ann = await room.join("Ann")
    bob = await web.join("Bob")
    bob.lock()
    await room.wait(55)
    await ann.act("bet", 5)
    await room.wait(58)
    assert not ann.table["paused"]
    bob.unlock()
    await bob.press("call")
    await room.wait(1)
    assert [(move["name"], move["forced"]) for move in ann.events("move")][1] == ("Bob", False)


@pytest.mark.parametrize("turn_time", [30, None])
async def test_once_its_turn_has_run_out_nobody_waits_for_a_silent_phone(room, web, turn_time):
    await web.open(players=2, turn_time=turn_time)
    bob = await web.join("Bob")
    bob.lock()
    await room.wait(10)
    ann = await room.join("Ann")
    await room.wait((turn_time or 60) + 1)
    assert [move["forced"] for move in ann.events("move")] == [True]
    assert not ann.seat("Bob")["connected"]
    await ann.act("check")
    await room.wait(0.1)
    assert ann.is_asked and ann.table["phase"] == "declare"


@pytest.mark.parametrize("first_to_go", ["Bob", "Cy"])
async def test_the_table_pauses_while_no_guest_is_heard(room, web, first_to_go):
    await web.open(players=3, turn_time=60, own_name="Ann")
    ann = await room.join("Ann", address=None, token=room.host.own_token)
    phones = {"Bob": await web.join("Bob"), "Cy": await web.join("Cy", "192.168.1.51")}
    await ann.act("bet", 5)
    phones[first_to_go].lock()
    await room.wait(10)
    assert not ann.table["paused"]
    phones["Cy" if first_to_go == "Bob" else "Bob"].lock()
    await room.wait(600)
    assert ann.table["paused"] and len(ann.events("move")) == 1
    phones["Cy"].unlock()
    await room.wait(1)
    assert not ann.table["paused"] and ann.turn["seat"] == ann.seat("Bob")["seat"]
    phones["Bob"].unlock()
    await phones["Bob"].press("call")
    await phones["Cy"].press("call")
    await room.wait(1)
    assert [move["action"] for move in ann.events("move")] == ["bet", "call", "call"]


async def test_a_silent_onlooker_leaves_the_list_and_is_back_on_waking(room, web):
    await web.open(players=3)
    ann = await room.join("Ann")
    screen = await web.join("TV", watch=True)
    screen.lock()
    await room.wait(55)
    assert len(ann.table["spectators"]) == 1
    await room.wait(10)
    assert ann.table["spectators"] == []
    screen.unlock()
    await room.wait(5)
    assert [each["name"] for each in ann.table["spectators"]] == ["TV"] and ann.names == ["Ann"]


async def test_someone_who_stood_up_is_not_seated_by_coming_back(room, web):
    await web.open(players=3)
    ann, bob = await room.join("Ann"), await web.join("Bob")
    await bob.choose("menu", "your seat", "stand up")
    bob.lock()
    await room.wait(70)
    web.stop()
    await web.let_browsers_in()
    bob = await web.join("Bob", secret=bob.secret)
    assert ann.names == ["Ann"] and bob.button("sit")


@pytest.mark.parametrize("stage", ["lobby", "paused", "over"])
async def test_a_silent_owner_lends_the_table_after_a_minute_and_has_it_back(room, web, stage):
    await web.open(players=6)
    bob, ann = await web.join("Bob"), await room.join("Ann")
    await room.wait(1)
    if stage != "lobby":
        await bob.choose("start")
    if stage == "paused":
        await bob.choose("menu", "run the table", "pause")
    if stage == "over":
        await bob.choose("menu", "run the table", "last hand", "yes")
        if not ann.is_asked:
            await bob.press("check")
            await room.wait(1)
        await ann.act("bet", 5)
        await bob.press("pass")
        await room.wait(10)
        assert ann.table["stage"] == "over"
    bob.lock()
    await room.wait(55)
    assert ann.table["owner"] == "Bob" and ann.seat("Bob")["away"]
    await room.wait(10)
    assert ann.table["owner"] == "Ann" and (ann.table["paused"] == "owner") == (stage == "paused")
    bob.unlock()
    await room.wait(1)
    assert ann.table["owner"] == "Bob"


async def test_a_pause_holds_while_every_phone_is_locked(room, web):
    await web.open(players=2)
    ann, bob = await web.seat("Ann", "Bob")
    screen = await room.join("Screen", watch=True)
    await ann.choose("menu", "run the table", "pause")
    ann.lock()
    bob.lock()
    await room.wait(900)
    bob.unlock()
    await room.wait(1)
    assert (screen.table["paused"], screen.table["owner"]) == ("owner", "Bob")
    assert screen.events("move") == []


@pytest.mark.parametrize("seconds", [70, 1000])
async def test_someone_who_is_knocked_out_and_away_is_in_the_next_tournament(room, web, seconds):
    await web.open("Kc 2c", players=2, style="tournament", exits_when_over=False)
    ann, bob = await room.join("Ann"), await web.join("Bob")
    await ann.act("bet", 100)
    await bob.press("call")
    await room.wait(1)
    await bob.choose("yes")
    bob.lock()
    await room.play_until(lambda: ann.all("over"))
    await room.wait(seconds)
    await ann.send("new_game")
    await room.wait(1)
    assert ann.table["stage"] == "running" and ann.seat("Bob")["status"] == "playing"


async def test_a_waiting_person_gets_a_silent_phones_seat_after_five_minutes(room, web):
    await web.open(players=6, turn_time=10, pace=1)
    ann = await web.join("Ann")
    bob, *_ = [await room.join(name) for name in ("Bob", "Cy", "Dee", "Eve", "Fay", "Gus")]
    ann.lock()
    locked_at = trio.current_time()
    while "Ann" in bob.names:
        await room.play_until(lambda: bob.table["phase"] == "result")
        await room.wait(10)
    assert 300 <= trio.current_time() - locked_at < 330 and "Gus" in bob.names
    assert {"name": "Ann", "queued": True, "may_sit": False, "away": True} in bob.table[
        "spectators"
    ]


async def test_a_restart_keeps_a_phones_place_in_the_queue_and_marks_it_away(room, web, tmp_path):
    host = SavingHost(room, tmp_path)
    await host.start(players=6)
    await web.let_browsers_in()
    ann, *_ = [await room.join(name) for name in ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")]
    gus, hal = await web.seat("Gus", "Hal")
    web.stop()
    await host.start(players=6)
    await web.let_browsers_in()
    ann = await room.join("Ann", token=ann.token)
    assert [each["name"] for each in ann.table["spectators"] if each["away"]] == ["Gus", "Hal"]
    await web.join("Hal", "192.168.1.52", hal.secret)
    await web.join("Gus", "192.168.1.51", gus.secret)
    await ann.send("stand")
    await room.play_until(lambda: "Ann" not in ann.names)
    assert next(e["name"] for e in ann.events("player") if e["change"] == "sat") == "Gus"
    await host.kill()
