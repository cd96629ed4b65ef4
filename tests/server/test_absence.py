"""Players who drop, dawdle or quit."""

import time

import pytest
import trio

from fifteen_server import host_clock

WHOLE_HAND = [
    *("bet 2", "call", "pass", "pass", "play", "play"),
    *("bet 1", "call", "draw", "enough", "enough"),
]


@pytest.mark.parametrize("moves", range(len(WHOLE_HAND) + 1))
@pytest.mark.parametrize("who", [0, 1])
async def test_a_token_takes_back_the_seat_card_turn_and_time(room, moves, who):
    player = (await room.seat("Ann", "Bob"))[who]
    for move in WHOLE_HAND[:moves]:
        await room.play(move)
    await player.drop()
    await room.wait(3)
    again = await room.join("Another name", token=player.token)
    assert (again.name, again.token, again.you) == (player.name, player.token, player.you)
    assert again.turn == (player.turn and player.turn | {"seconds": 57.0})
    assert again.stacks == player.stacks


async def test_the_old_connection_is_told_why_it_lost_the_seat(room):
    ann, bob = await room.seat("Ann", "Bob")
    again = await room.join("Ann", token=ann.token)
    assert ann.errors == ["replaced"] and ann.closed
    await ann.drop()
    await again.act("bet", 4)
    assert bob.table["pot"] == 4 and bob.seat("Ann")["connected"]


async def test_a_token_from_another_game_seats_a_new_player(room):
    await room.open()
    ann = await room.join("Ann", token="from last week")
    assert (ann.errors, ann.you["seat"]) == ([], 0) and ann.token != "from last week"


@pytest.mark.parametrize("drops", [False, True])
async def test_the_clock_moves_for_a_silent_player_at_no_cost(room, drops):
    ann, bob = await room.seat("Ann", "Bob")
    await room.wait(30)
    if drops:
        await ann.drop()
    await room.wait(29.9)
    assert not bob.events("move")
    await room.wait(0.2)
    [move] = bob.events("move")
    assert (move["action"], move["forced"], bob.stacks["Ann"]) == ("check", True, 100)


async def test_refused_moves_and_rejoining_do_not_wind_the_clock(room):
    ann, bob = await room.seat("Ann", "Bob")
    for _ in range(6):
        await ann.act("draw")
        ann = await room.join("Ann", token=ann.token)
        await room.wait(10.1)
    assert len(bob.events("move")) == 1


async def test_two_timeouts_sit_a_player_out_until_they_ask_to_return(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Chen")
    room.peers.remove(ann)
    await room.play_until(lambda: bob.table["hand"] == 2)
    assert ann.seat() == ann.seat() | {"status": "waiting", "sitting_out": True, "chips": 100}
    await ann.send("sit")
    await room.play_until(lambda: bob.table["hand"] == 3)
    assert ann.seat()["status"] == "playing"


async def test_timeouts_count_only_in_a_row(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.wait(61)
    await room.play("bet 1, call")
    await room.wait(61)
    assert [move["forced"] for move in ann.events("move")] == [True, False, False, True]
    assert not ann.seat()["sitting_out"]


@pytest.mark.parametrize("moves", [0, 2, 6, 10])
async def test_with_no_clock_a_dropped_player_gets_a_minute(room, moves):
    ann, bob = await room.seat("Ann", "Bob", turn_time=None)
    for move in WHOLE_HAND[:moves]:
        await room.play(move)
    await room.wait(500)
    assert (room.mover, bob.turn["seconds"]) == (ann, None)
    await ann.drop()
    await room.wait(59)
    assert len(bob.events("move")) == moves
    await room.wait(2)
    assert bob.events("move")[moves]["forced"]


async def test_that_minute_is_given_once_and_not_for_every_turn(room):
    ann, bob = await room.seat("Ann", "Bob", turn_time=None)
    await ann.drop()
    await room.wait(61)
    await bob.act("check")
    assert [move["action"] for move in bob.events("move")] == ["check", "check", "pass"]


async def test_coming_back_stops_that_minute(room):
    ann, bob = await room.seat("Ann", "Bob", turn_time=None)
    await ann.drop()
    await room.wait(50)
    await room.join("Ann", token=ann.token)
    await room.wait(500)
    assert bob.turn == bob.turn | {"id": 1, "seconds": None}


@pytest.mark.parametrize("moves", [0, 2, 6, 10])
async def test_a_player_who_quits_holds_up_nobody(room, moves):
    ann, bob = await room.seat("Ann", "Bob", turn_time=None)
    for move in WHOLE_HAND[:moves]:
        await room.play(move)
    await ann.send("leave")
    assert ann.closed and bob.events("move")[moves]["forced"]
    await room.play_until(lambda: bob.table["phase"] == "waiting")
    assert bob.names == ["Bob"]


async def test_an_all_in_leaver_can_win_and_come_back_to_the_chips(room):
    ann, bob = await room.seat("Ann", "Bob", cards="Kc 2h")
    await room.play("bet 100, call")
    await ann.send("leave")
    await room.play_until(lambda: bob.table["phase"] == "waiting")
    again = await room.join("Ann", token=ann.token)
    assert again.stacks == {"Ann": 200, "Bob": 0}


async def test_the_table_waits_when_every_person_has_dropped(room):
    await room.open(bots=2, players=3)
    ann = await room.join("Ann")
    watcher = await room.join("Watcher", watch=True)
    await ann.drop()
    await room.wait(600)
    assert (watcher.table["paused"], watcher.table["hand"]) == ("deserted", 1)
    assert len(watcher.events("move")) <= 1  # the bot that had been asked already
    again = await room.join("Ann", token=ann.token)
    await room.play_until(lambda: again.table["hand"] == 2)
    assert not any(move["forced"] for move in watcher.events("move"))


async def test_nobody_is_timed_out_because_the_host_slept(room, monkeypatch):
    ann, _ = await room.seat("Ann", "Bob")
    monkeypatch.setattr("fifteen_server.host_clock.GAP_SECONDS", 100)
    woke, up = time.time() + 300, host_clock.uptime() + 300
    monkeypatch.setattr(host_clock, "uptime", lambda: up)
    monkeypatch.setattr(time, "time", lambda: woke)
    trio.lowlevel.current_clock().jump(300)
    await room.wait(0.1)
    assert not ann.events("move")
    assert ann.turn["seconds"] == 60


async def test_absent_players_hold_a_hand_for_one_turns_time_and_no_longer(room):
    absent = await room.seat("Ann", "Bob", "Chen", "Dee")
    for player in absent:
        await player.drop()
    await room.wait(3600)  # the table is paused, so this does not count
    eve, _ = await room.join("Eve"), await room.join("Finn")
    await room.wait(59)
    assert not eve.events("move")
    await room.wait(2)
    assert eve.table["phase"] == "result"


async def test_a_pause_does_not_count_against_a_player_who_has_dropped(room):
    ann, bob = await room.seat("Ann", "Bob")
    await bob.drop()
    await room.wait(20)
    await ann.send("pause")
    await room.wait(600)
    await ann.send("resume")
    await ann.act("check")
    assert ann.turn["seconds"] == 40


async def miss_two_turns(room):
    ann, bob = await room.seat("Ann", "Bob")
    await room.wait(61)
    await bob.act("check")
    await room.wait(61)
    await bob.act("play")
    return ann


async def test_a_player_who_keeps_timing_out_has_a_shorter_clock(room):
    ann = await miss_two_turns(room)
    assert ann.is_asked and ann.turn["seconds"] == 10 and ann.seat()["sitting_out"]


async def test_rejoining_clears_timeouts(room):
    ann = await miss_two_turns(room)
    again = await room.join("Ann", token=ann.token)
    assert not again.seat()["sitting_out"]
    await room.wait(11)  # one more missed turn is the first again, and not the third
    await room.wait(3)
    assert again.table["hand"] == 2 and again.seat()["status"] == "playing"


async def test_the_table_says_whom_it_waits_for_and_the_owner_may_go_on(room):
    await room.open(own_name="Host", players=3)
    host = await room.join("Host", token=room.host.own_token)
    ann, bob = await room.join("Ann"), await room.join("Bob")
    await host.send("stand")
    await room.play_until(lambda: host.table["hand"] == 2)
    await ann.drop(), await bob.drop()
    assert (host.table["paused"], host.table["awaited"]) == ("deserted", ["Ann", "Bob"])
    await host.send("resume")
    await room.wait(61)
    assert host.table["phase"] == "result"


async def test_a_skip_outlasts_the_hosts_sleep(room, monkeypatch):
    ann, _ = await room.seat("Ann", "Bob")
    await room.play("check")
    await ann.send("skip", turn=2)
    monkeypatch.setattr("fifteen_server.host_clock.GAP_SECONDS", 100)
    woke, up = time.time() + 300, host_clock.uptime() + 300
    monkeypatch.setattr(host_clock, "uptime", lambda: up)
    monkeypatch.setattr(time, "time", lambda: woke)
    states = len(ann.all("state"))
    await room.wait(0.3)
    assert (len(ann.all("state")), ann.turn["seconds"]) == (states + 1, 20)
