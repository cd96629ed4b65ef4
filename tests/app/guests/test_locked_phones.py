"""A phone may lock at any time, and loses nothing by it."""

import pytest

from fifteen.guests.web.guest import IDLE_SECONDS, SILENT_SECONDS


def changes(peer, name):
    return [event["change"] for event in peer.events("player") if event["name"] == name]


async def test_a_locked_phone_drops_only_at_its_turn_and_has_all_of_it(room, web):
    await web.open(players=2, turn_time=60)
    ann = await room.join("Ann")
    bob = await web.join("Bob")
    bob.lock()
    await room.wait(55)
    assert changes(ann, "Bob") == ["sat"]
    await ann.act("bet", 5)
    await room.wait(58)
    assert changes(ann, "Bob") == ["sat", "dropped"] and not ann.table["paused"]
    bob.unlock()
    await bob.press("call")
    await room.wait(1)
    assert changes(ann, "Bob") == ["sat", "dropped", "returned"]
    assert [(move["name"], move["forced"]) for move in ann.events("move")][1] == ("Bob", False)


async def test_a_phone_that_locks_in_its_turn_drops_once_it_is_silent(room, web):
    await web.open(players=2, turn_time=60)
    bob = await web.join("Bob")
    ann = await room.join("Ann")
    await room.wait(20)
    assert changes(ann, "Bob") == []
    bob.lock()
    await room.wait(SILENT_SECONDS + 0.1)
    assert changes(ann, "Bob") == ["dropped"]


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
    assert changes(ann, "Cy") == ["sat"]
    phones["Cy"].unlock()
    await room.wait(1)
    assert not ann.table["paused"] and ann.turn["seat"] == ann.seat("Bob")["seat"]
    phones["Bob"].unlock()
    await phones["Bob"].press("call")
    await phones["Cy"].press("call")
    await room.wait(1)
    assert [move["action"] for move in ann.events("move")] == ["bet", "call", "call"]


async def test_a_phone_that_is_locked_through_a_long_wait_in_the_lobby_has_its_first_turn(
    room, web
):
    await web.open(players=2, turn_time=30)
    bob = await web.join("Bob")
    bob.lock()
    await room.wait(3600)
    ann = await room.join("Ann")
    await room.wait(29)
    assert ann.events("move") == [] and ann.turn["seat"] == ann.seat("Bob")["seat"]


async def test_a_silent_spectator_leaves_the_list_and_is_told_to_join_again(room, web):
    await web.open(players=3)
    ann = await room.join("Ann")
    screen = await web.join("TV", watch=True)
    screen.lock()
    await room.wait(IDLE_SECONDS - 5)
    assert len(ann.table["spectators"]) == 1
    await room.wait(10)
    assert ann.table["spectators"] == []
    screen.unlock()
    await room.wait(1)
    assert screen.reply == {"stage": "ask", "needsPassword": False, "problem": ""}


async def test_a_silent_phone_that_is_sitting_out_drops_so_that_its_seat_can_be_yielded(room, web):
    await web.open(players=3)
    ann, bob = await room.join("Ann"), await web.join("Bob")
    await bob.tap(bob.view["tools"]["menu"]["id"])
    await bob.until(lambda: bob.view["question"])
    await bob.tap(next(o["id"] for o in bob.view["question"]["options"] if "seat" in o["label"]))
    await room.wait(1)
    await bob.tap(next(o["id"] for o in bob.view["question"]["options"] if "sit out" in o["label"]))
    bob.lock()
    await room.wait(IDLE_SECONDS + 1)
    assert changes(ann, "Bob") == ["sat", "sitting_out", "dropped"]


async def test_a_silent_owner_does_not_hold_a_finished_game_for_ever(room, web):
    await web.open(players=2, turn_time=60, hands=1, exits_when_over=False)
    bob = await web.join("Bob")
    ann = await room.join("Ann")
    await room.wait(61)  # Bob's time runs out, and he checks
    await ann.act("bet", 5)
    await bob.press("pass")
    await room.wait(10)
    assert (ann.table["stage"], ann.table["owner"]) == ("over", "Bob")
    bob.lock()
    await room.wait(IDLE_SECONDS + 61)
    assert ann.table["owner"] == "Ann"
