"""Coming and going, and several tables."""

import pytest

from tests.support.room import frame

SIX = ("Ann", "Bob", "Chen", "Dee", "Eve", "Finn")


async def test_a_seventh_watches_and_gets_the_next_free_seat(room):
    ann, bob, *_ = await room.seat(*SIX)
    robot = await room.join("Robot", bot=True)
    gus = await room.join("Gus")
    assert gus.you is None
    assert {"name": "Gus", "queued": True, "may_sit": False, "away": False} in ann.table[
        "spectators"
    ]
    await bob.send("leave")
    assert gus.you is None  # seats change hands only between hands
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert (gus.you["seat"], gus.seat()["status"], robot.you) == (1, "playing", None)


async def test_a_bot_gives_up_its_seat_to_a_person(room):
    await room.open(bots=5, players=6)
    ann = await room.join("Ann")
    bob = await room.join("Bob")
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert bob.you and sum(seat["bot"] for seat in ann.table["seats"]) == 4
    assert ann.table["spectators"] == [] and room.host.tables["main"].game.ledger.is_balanced()


async def test_ghosts_yield_to_a_newcomer_and_their_chips_wait(room):
    ghosts = await room.seat(*SIX, turn_time=5)
    await room.play("bet 7")
    for ghost in ghosts:
        await ghost.drop()
    gus = await room.join("Gus")
    await room.play_until(lambda: gus.you)
    gone = next(ghost for ghost in ghosts if ghost.name not in gus.names)
    await gus.send("get_standings")
    chips = {row["name"]: row["chips"] for row in gus.all("standings")[0]["standings"]}
    again = await room.join(gone.name, token=gone.token)
    await room.play_until(lambda: again.you)
    assert again.seat()["chips"] == chips[gone.name]


async def test_sitting_out_begins_at_the_next_hand_and_survives_a_rejoin(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Chen")
    await bob.send("sit_out")
    assert bob.seat()["status"] == "playing"
    await room.join("Bob", token=bob.token)
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert ann.seat("Bob")["status"] == "waiting"


async def test_a_player_stands_up_after_the_hand_and_sits_again_with_the_same_stack(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Chen")
    await ann.send("stand")
    await room.play_until(lambda: ann.table["phase"] == "result")
    chips = ann.seat()["chips"]
    await room.play_until(lambda: bob.table["hand"] == 2)
    assert ann.you is None and chips != 100
    await ann.send("sit")
    assert ann.seat()["chips"] == chips


async def test_a_spectator_can_take_a_seat(room):
    await room.open()
    watcher = await room.join("Watcher", watch=True)
    await watcher.send("sit")
    assert (watcher.stacks, watcher.table["spectators"]) == ({"Watcher": 100}, [])


async def test_only_a_broke_player_may_rebuy_and_only_between_hands(room):
    ann, bob = await room.seat("Ann", "Bob", cards="Kc 2h")
    await ann.send("rebuy")
    await room.play("bet 100, call, play, play, enough, enough")
    await bob.send("rebuy")
    assert (ann.errors, bob.stacks["Bob"]) == (["not_now"], 0)
    await room.wait(10)
    await bob.send("get_standings")
    nets = [(row["chips"], row["net"]) for row in bob.all("standings")[0]["standings"]]
    assert (bob.table["hand"], nets) == (2, [(200, 100), (100, -100)])


async def test_a_player_who_is_all_in_may_not_ask_for_chips(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.play("bet 100, call")
    await ann.send("rebuy")
    assert ann.errors == ["not_now"]


async def test_a_player_who_asks_for_chips_and_has_some_by_then_buys_none(room):
    ann, _ = await room.seat("Ann", "Bob", cards="Kc 2h")
    await room.play("bet 100, call, play, play, enough, enough")
    await room.peers[1].send("rebuy")
    ledger = room.host.tables["main"].game.ledger
    ledger.buy_in(ledger.players["Bob"], 7)  # as a refund would, while the result is on show
    await room.wait(10)
    assert ann.stacks == {"Ann": 200, "Bob": 7} and ledger.is_balanced()


async def test_the_host_can_turn_rebuys_off(room):
    _, bob, _ = await room.seat("Ann", "Bob", "Chen", rebuy=False, cards="Kc 2h")
    await room.play("bet 100, call, pass, play, play, enough, enough")
    await bob.send("rebuy")
    assert "no rebuys" in bob.all("error")[0]["message"]


async def test_someone_who_leaves_before_playing_frees_their_name(room):
    await room.open()
    await (await room.join("Ann")).send("leave")
    assert (await room.join("Ann")).name == "Ann"


async def test_tables_open_on_request_and_play_their_own_games(room):
    await room.open(tables=2)
    assert not room.host.tables
    ann, bob = await room.join("Ann", table="Blue"), await room.join("Bob", table="blue")
    chen = await room.join("Ann", table="red")
    refused = await room.join("Dee", table="green")
    assert (ann.table["hand"], bob.names, chen.names) == (1, ["Ann", "Bob"], ["Ann"])
    assert refused.errors == ["no_table"] and "Blue, red" in refused.messages[0]["message"]
    browser = await room.join("Eve", browse=True)
    assert browser.closed and [t["players"] for t in browser.messages[0]["tables"]] == [
        *(["Ann", "Bob"], ["Ann"]),
    ]
    again = await room.join("Ann", token=chen.token, browse=True)
    assert again.messages[0]["table"] == "red"


async def test_the_host_opens_a_second_table_for_a_seventh(room):
    await room.seat(*SIX, tables=2)
    gus = await room.join("Gus")
    assert (gus.messages[0]["table"], gus.you["seat"]) == ("blue", 0)


async def test_an_empty_table_makes_way_for_a_new_one(room):
    await room.open()
    await (await room.join("Ann", table="typo")).send("leave")
    assert (await room.join("Ann", table="meant")).messages[0]["table"] == "meant"


async def test_a_table_with_no_owner_begins_a_new_game_when_its_ledger_is_full(room, monkeypatch):
    monkeypatch.setattr("fifteen_protocol.limits.PLAYERS_IN_GAME", 3)
    await room.open(bots=1, pace=0)
    for name in ("Ann", "Bob"):
        await (await room.join(name)).send("leave")
    assert (await room.join("Chen")).errors == ["busy"]
    chen = await room.join("Chen")
    assert (chen.names, chen.table["hand"]) == (["Ada", "Chen"], 1)


async def test_a_connected_player_who_sits_out_for_missed_turns_yields_to_a_person(room):
    ann, *_ = await room.seat(*SIX)
    room.peers.remove(ann)
    robot = await room.join("Robot", bot=True)
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert ann.seat()["sitting_out"] and robot.you is None
    gus = await room.join("Gus")
    await room.play_until(lambda: ann.table["hand"] == 3)
    assert gus.you["seat"] == 0
    assert {"name": "Ann", "queued": False, "may_sit": True, "away": False} in ann.table[
        "spectators"
    ]


async def test_with_no_rebuys_newcomers_watch_once_anyone_has_gone_broke(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Chen", rebuy=False, cards="Kc 2h")
    assert (await room.join("Early")).you
    await room.play("bet 100, call, pass, play, play, enough, enough")
    await bob.send("leave")
    again = await room.join("Bob")
    await again.send("sit")
    await ann.send("add_bot")
    assert (again.you, again.errors, ann.errors) == (None, ["not_now"], ["not_now"])
    await ann.send("new_game")
    await room.wait(10)
    assert again.seat()["chips"] == 100


async def test_one_address_may_hold_only_so_many_of_a_games_names(room, monkeypatch):
    monkeypatch.setattr("fifteen_protocol.limits.PLAYERS_FROM_ONE_ADDRESS", 3)
    ann, *_ = await room.seat("Ann", "Bob", "Chen", tables=2)
    refused = await room.join("Dee", table="main")
    assert refused.errors == ["full"] and "your computer" in refused.messages[0]["message"]
    assert (await room.join("Dee", "192.168.1.77")).you
    assert (await room.join("Eve", table="other")).you
    assert (await room.join("Ann", token=ann.token)).you


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ann", "Ann\U000e0100"),
        ("Ann", "Аnn"),
        ("Аnn", "ann"),
        ("Ian", "Іan"),
        ("Bob", "Βοb"),
        ("Даша", "даша"),
        ("Zoë", "Zоë"),
        ("Al B", "Al \u180b B"),
    ],
)
async def test_names_that_read_alike_are_numbered(room, first, second):
    await room.open()
    await room.join(first)
    assert (await room.join(second)).name == f"{second} 2"


async def test_names_that_only_resemble_each_other_are_left_alone(room):
    await room.open(players=6)
    names = ["Zoë", "Zoe", "Анна", "Anna", "焼き鳥", "焼き肉"]
    assert [(await room.join(name)).name for name in names] == names


async def test_people_who_arrive_together_are_spread_over_the_tables(room):
    await room.open(tables=2, players=6)
    peers = [await room.connect() for _ in range(8)]
    for number, peer in enumerate(peers):
        peer.stream.socket._sock.send(frame({"type": "hello", "protocol": 1, "name": f"P{number}"}))
    await room.wait(1)
    assert all(peer.you for peer in peers)


async def test_abandoned_lobbies_do_not_hold_every_table(room):
    await room.open(tables=3)
    for name in "abc":
        await (await room.join("Eve", table=name)).drop()
    await room.wait(3600)
    assert (await room.join("Ann", table="ours")).errors == []
