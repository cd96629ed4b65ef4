"""The switch that makes free moves."""

from fifteen_client.model.effects import RememberAutoPlay
from fifteen_client.run import Services
from tests.support.person import Person, Reader


def anns_moves(peer):
    return [(m["action"], m["forced"]) for m in peer.events("move") if m["name"] == "Ann"]


async def test_it_is_off_at_first_and_is_remembered(room):
    await room.open()
    stored = []
    ann = await Reader.join(room, "Ann", services=Services(store=stored.append))
    bob = await room.join("Bob")
    await room.wait(5)
    assert anns_moves(bob) == []
    await ann.type("auto")
    assert anns_moves(bob) == [("check", False)] and "Auto is on" in ann.heard()
    await ann.type("auto")
    await bob.act("check")
    assert len(anns_moves(bob)) == 1 and "Auto is off" in ann.heard()
    assert stored == [RememberAutoPlay(True), RememberAutoPlay(False)]


async def test_it_checks_and_plays_any_card_but_pays_nothing(room):
    await room.open(cards="8h 5c")
    ann, bob = await Person.join(room, "Ann", model={"auto_plays": True}), await room.join("Bob")
    await bob.act("check")
    assert anns_moves(bob) == [("check", False), ("play", False)] and ann.rings == 0
    await bob.act("play")
    await room.wait(5)
    assert len(anns_moves(bob)) == 2 and ann.rings == 1


async def test_after_a_missed_turn_it_waits_for_a_key_so_an_empty_chair_sits_out(room):
    await room.open()
    ann, bob = await Person.join(room, "Ann", model={"auto_plays": True}), await room.join("Bob")
    await ann.press("left")  # so that it is the missed turn that stops it, and not an idle hand
    await room.play_until(lambda: bob.table["phase"] == "waiting")
    assert bob.seat("Ann")["sitting_out"] and bob.table["hand"] == 2
    assert anns_moves(bob)[2:4] == [("pass", True), ("check", True)]


async def test_after_a_whole_hand_with_no_key_it_waits_for_one(room):
    await room.open(turn_time=None)
    ann, bob = await Person.join(room, "Ann", model={"auto_plays": True}), await room.join("Bob")
    await room.play("check, pass")  # Bob passes each time, so Ann never has to choose
    await room.wait(5)
    await bob.act("check")
    assert bob.table["hand"] == 2 and ann.view.turn is not None
    await ann.give("k")
    await bob.act("play")
    assert anns_moves(bob)[-1] == ("play", False)


async def test_any_key_at_all_shows_that_someone_is_there(room):
    await room.open(turn_time=None)
    ann, bob = await Person.join(room, "Ann", model={"auto_plays": True}), await room.join("Bob")
    await room.play("check, pass")
    await ann.press("left")
    await room.wait(5)
    await bob.act("check")
    assert bob.table["hand"] == 2 and anns_moves(bob)[2:] == [("check", False)]
