"""`last_hand` with `one_more`."""

A_HAND = "bet 1, pass"


async def last_hand_played(room, peer):
    await room.play_until(lambda: peer.all("over"))
    assert peer.events("time") == []
    return peer.table["hand"]


async def test_the_next_hand_is_the_last_even_after_a_restart(room, saving):
    await saving.start()
    ann, bob = await room.join("Ann"), await room.join("Bob")
    await ann.send("last_hand", one_more=True)
    [order] = bob.events("order")
    assert (order["order"], order["one_more"]) == ("last_hand", True)
    await saving.start()
    ann, bob = await room.join("Ann", token=ann.token), await room.join("Bob", token=bob.token)
    assert (bob.table["stage"], bob.table["one_more"]) == ("running", True)
    await room.play_until(lambda: bob.table["hand"] == 2)
    assert (bob.table["stage"], bob.table["one_more"]) == ("last_hand", False)
    assert await last_hand_played(room, bob) == 2

    await ann.send("new_game")
    await room.play_until(lambda: bob.table["hand"] == 3)
    assert bob.table["stage"] == "running"


async def test_during_a_result_it_is_the_hand_about_to_be_dealt(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.play(A_HAND)
    await ann.send("last_hand", one_more=True)
    assert await last_hand_played(room, ann) == 2


async def test_a_bare_last_hand_may_follow_it_but_nothing_puts_it_off(room):
    ann, _ = await room.seat("Ann", "Bob")
    await ann.send("last_hand", one_more=True)
    await ann.send("last_hand", one_more=True)
    await ann.send("adjust", minutes=30)
    await ann.send("last_hand")
    assert ann.errors == ["not_now", "not_now"]
    assert await last_hand_played(room, ann) == 1


async def test_it_takes_the_place_of_a_finishing_time_that_is_up(room):
    ann, _ = await room.seat("Ann", "Bob", minutes=0.1)
    await room.wait(10)
    await ann.send("last_hand", one_more=True)
    assert await last_hand_played(room, ann) == 2


async def test_the_game_ends_if_no_hand_can_be_dealt(room):
    ann, bob = await room.seat("Ann", "Bob")
    await ann.send("last_hand", one_more=True)
    await bob.send("stand")
    assert await last_hand_played(room, ann) == 1
