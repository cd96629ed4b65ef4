"""A game as its clients see it."""

import time

import msgpack
import pytest


async def test_a_hello_is_answered_by_a_welcome_and_then_a_state(room):
    await room.open(values="ochko", ante=2, chips=50)
    ann = await room.join("Ann", token=None, from_the_future=[1, {2: 3}])
    welcome, state = ann.messages
    assert (welcome["protocol"], welcome["name"], welcome["table"]) == (1, "Ann", "main")
    assert (welcome["rules"]["values"]["A"], welcome["rules"]["chips"]) == (11, 50)
    assert (state["table"]["hand"], state["table"]["phase"], state["table"]["dealer"]) == (
        *(0, "waiting", None),
    )
    assert state["you"] == {"seat": 0, "card": None, "total": None}


async def test_names_are_unique_in_any_letter_case_or_composition(room):
    await room.open(players=6)
    typed = ["Zoë", "ZOE\u0308", " zoë\n", "You", "x" * 24, "X" * 24]
    shown = ["Zoë", "ZOË 2", "zoë 3", "You 2", "x" * 24, "X" * 22 + " 2"]
    assert [(await room.join(name)).name for name in typed] == shown


async def test_the_deal_moves_left_and_a_latecomer_is_dealt_in_at_the_next_hand(room):
    ann, _ = await room.seat("Ann", "Bob")
    chen = await room.join("Chen")
    assert (chen.seat()["status"], chen.turn["id"]) == ("waiting", 1)
    await room.play_until(lambda: ann.table["hand"] == 4)
    assert [hand["dealer"] for hand in ann.events("hand")] == ["Bob", "Chen", "Ann", "Bob"]
    assert [len(hand["stacks"]) for hand in ann.events("hand")] == [2, 3, 3, 3]


async def test_states_are_numbered_without_gaps_and_every_hand_ends_in_a_result(room):
    ann, _ = await room.seat("Ann", "Bob", hands=3)
    await room.join("Watcher", watch=True)
    await room.play_until(lambda: ann.closed)
    states = ann.all("state")
    assert [state["seq"] for state in states] == list(range(1, len(states) + 1))
    assert [s["table"]["hand"] for s in states if s["table"]["phase"] == "result"] == [1, 2, 3]
    assert (ann.table["phase"], ann.messages[-1]["type"]) == ("waiting", "over")
    await room.stopped.wait()


@pytest.mark.parametrize(
    ("fields", "code", "says"),
    [
        ({"turn": 2, "action": "check"}, "stale_turn", "Turn 2"),
        ({"turn": 1, "action": "draw"}, "illegal_move", "`check` or `bet`"),
        ({"turn": 1, "action": "bet"}, "bad_amount", "1 to 100"),
        ({"turn": 1, "action": "bet", "amount": 101}, "bad_amount", "1 to 100"),
        ({"turn": 1, "action": "bet", "amount": -5}, "bad_amount", "1 to 100"),
        ({"turn": 1, "action": "bet", "amount": 1e300}, "bad_amount", "1 to 100"),
        ({"turn": 1, "action": "check", "amount": 5}, "bad_amount", "goes with `bet`"),
        ({"turn": 1, "action": "bet", "amount": 2.5}, "bad_message", "`amount`"),
        ({"turn": 1, "action": "bet", "amount": float("nan")}, "bad_message", "`amount`"),
        ({"turn": 1, "action": "bet", "amount": "5"}, "bad_message", "`amount`"),
        ({"turn": 1, "action": "bet", "amount": True}, "bad_message", "`amount`"),
        ({"turn": 1, "action": "x" * 3000}, "bad_message", "`action`"),
        ({"turn": 1, "action": msgpack.ExtType(1, b"")}, "bad_message", "`action`"),
        ({"action": "check"}, "bad_message", "`turn`"),
    ],
)
async def test_a_refused_move_names_the_cause_and_changes_nothing(room, fields, code, says):
    ann, bob = await room.seat("Ann", "Bob")
    before = len(bob.messages)
    await ann.send("act", **fields)
    [error] = ann.all("error")
    assert (error["code"], error["closing"]) == (code, False)
    assert says in error["message"] and len(error["message"]) < 200
    assert len(bob.messages) == before
    await ann.send("act", turn=1.0, action="bet", amount=7.0)
    assert bob.table["pot"] == 7


async def test_only_the_mover_can_move_and_only_once(room):
    ann, bob = await room.seat("Ann", "Bob")
    watcher = await room.join("Watcher", watch=True)
    for peer in (bob, watcher, ann, ann):
        await peer.send("act", turn=1, action="bet", amount=5)
    assert (bob.errors, watcher.errors, ann.errors) == (
        *(["not_your_turn"], ["not_your_turn"], ["stale_turn"]),
    )
    assert ann.table["pot"] == 5


async def test_a_ping_is_answered_and_an_unknown_type_does_no_harm(room):
    ann, _ = await room.seat("Ann", "Bob")
    await ann.send("teleport")
    await ann.send("ping")
    assert (ann.errors, ann.messages[-1]) == (["unknown_type"], {"type": "pong"})


async def test_a_result_stays_long_enough_to_read(room):
    ann, _ = await room.seat("Ann", "Bob", pace=1)
    await room.play_until(lambda: ann.table["phase"] == "result")
    await room.wait(7.9)
    assert ann.table["phase"] == "result"
    await room.wait(0.2)
    assert ann.table["hand"] == 2


async def test_carried_chips_reach_a_player_who_has_left_when_the_game_ends(room):
    ann, bob, chen = await room.seat("Ann", "Bob", "Chen", cards="Kc Kd Kh Qc Qd Qh")
    await room.play("bet 10, call, call, play, play, play, bet 1, call, call")
    await room.play("draw, enough, draw, enough, draw, enough")
    assert ann.table["pot"] == ann.table["carried"] == 33
    await chen.send("leave")
    await ann.send("last_hand")
    await room.wait(10)
    assert [row["chips"] for row in bob.all("over")[0]["standings"]] == [100, 100, 100]


async def test_with_no_rebuys_the_game_ends_when_one_player_has_every_chip(room):
    ann, _ = await room.seat("Ann", "Bob", rebuy=False, cards="Kc 2h")
    await room.play("bet 100, call, play, play, enough, enough")
    await room.wait(10)
    [over] = ann.all("over")
    first = over["standings"][0]
    assert first == first | {"name": "Ann", "net": 100, "hands_won": 1, "biggest_pot": 200}
    assert first["chart"] == [100, 200]


async def test_a_game_of_set_length_does_not_wait_for_ever_for_a_rebuy(room):
    ann, _ = await room.seat("Ann", "Bob", hands=9, pace=0, cards="Kc 2h")
    await room.play("bet 100, call, play, play, enough, enough")
    await room.wait(59)
    assert (ann.table["phase"], ann.table["stage"]) == ("waiting", "running")
    await room.wait(2)
    assert ann.messages[-1]["type"] == "over" and ann.closed


async def test_a_bet_that_comes_back_unmatched_is_no_win(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.play("bet 50, pass")
    await ann.send("get_standings")
    rows = ann.messages[-1]["standings"]
    assert [(row["hands_won"], row["biggest_pot"]) for row in rows] == [(0, 0), (0, 0)]


async def test_no_rebuy_follows_the_last_hand(room):
    _, bob = await room.seat("Ann", "Bob", hands=1, cards="Kc 2h")
    await room.play("bet 100, call, play, play, enough, enough")
    await bob.send("rebuy")
    await room.wait(10)
    assert bob.all("over")[0]["standings"][1]["chart"] == [100, 0]


async def test_the_hosts_bots_are_ordinary_clients_that_take_their_time(room):
    await room.open(bots=2, players=3, pace=2)
    ann = await room.join("Ann")
    assert [(seat["name"], seat["bot"]) for seat in ann.table["seats"]] == [
        *(("Ada", True), ("Boris", True), ("Ann", False)),
    ]
    await room.wait(ann.table["pace"] - 0.1)
    assert not ann.events("move")
    await room.wait(0.2)
    assert len(ann.events("move")) == 1
    await room.play_until(lambda: ann.table["hand"] == 4)
    assert not any(move["forced"] for move in ann.events("move"))


async def test_chat_reaches_the_whole_table_as_plain_text(room):
    ann, _ = await room.seat("Ann", "Bob")
    watcher = await room.join("Watcher", watch=True)
    await ann.send("say", text="hi\x1b[2J\r\nthere\u202e")
    await ann.send("say", text="x" * 201)
    assert watcher.all("chat") == [{"type": "chat", "name": "Ann", "text": "hi[2J there"}]
    assert ann.errors == ["bad_message"]


async def test_a_bug_that_the_clock_sets_off_stays_at_its_table(room, monkeypatch, caplog):
    ann, _ = await room.seat("Ann", "Bob", tables=2)
    with monkeypatch.context() as broken:
        broken.setattr("fifteen_server.game.game.Game.force_move", lambda _: 1 / 0)
        await room.wait(65)
        assert (await room.join("Chen", table="other")).you and "hit a bug" in caplog.text
    await room.wait(1)
    assert ann.events("move")[0]["forced"]


async def test_a_bug_on_waking_from_sleep_stays_at_its_table(room, monkeypatch):
    ann, _ = await room.seat("Ann", "Bob")
    monkeypatch.setattr("fifteen_server.host_clock.GAP_SECONDS", 100)
    woke = time.time() + 300
    monkeypatch.setattr(time, "time", lambda: woke)
    with monkeypatch.context() as broken:
        broken.setattr("fifteen_server.game.clock.TableClock.follow", lambda *_: 1 / 0)
        await room.wait(5)
    await room.wait(1)
    await ann.act("bet", 3)
    assert ann.table["pot"] == 3


async def test_the_only_person_can_hurry_the_bots_up_to_their_own_turn(room):
    await room.open(bots=2, players=3, pace=2)
    ann = await room.join("Ann")
    await ann.send("hurry")
    assert 0 in [state["table"]["pace"] for state in ann.all("state")]
    await room.wait(0.1)
    assert ann.is_asked and ann.table["pace"] > 0
    await room.play_until(lambda: ann.table["phase"] == "result")
    await ann.send("hurry")
    assert ann.table["hand"] == 2
    await room.join("Watcher", watch=True)
    await ann.send("hurry")
    assert ann.errors == ["not_now"]


async def test_one_who_only_watches_bots_sees_them_at_the_games_own_pace(room):
    await room.open(bots=2, pace=2)
    assert (await room.join("Watcher", watch=True)).table["pace"] is None


async def test_bots_play_quickly_once_the_only_person_has_passed(room):
    await room.open(bots=2, players=3, pace=2)
    ann = await room.join("Ann")
    await room.play_until(lambda: ann.is_asked)
    await ann.act("pass")
    assert 0 < ann.table["pace"] < 1


@pytest.mark.parametrize("declaration", ["play", "pass"])
async def test_alone_with_bots_a_bet_or_a_card_stays_for_half_a_second(room, declaration):
    await room.open("2c 3c 4c 2d", players=3)
    bot = await room.join("Bot", bot=True)
    await room.join("Other", bot=True)
    await room.join("Ann")
    await room.play(f"bet 1, call, call, play, play, {declaration}")
    last_call = ", call" if declaration == "play" else ""
    for moves in ("bet 1", f"call{last_call}", "draw"):
        await room.play(moves)
        assert bot.table["pace"] >= 0.5  # which is how long the next bot pauses


async def test_alone_with_a_bot_a_showdown_stays_for_four_seconds(room):
    await room.open()
    ann, _ = await room.join("Ann"), await room.join("Bot", bot=True)
    await room.play("bet 1, call, play, play, bet 1, call, enough, enough")
    await room.wait(3.9)
    assert ann.table["phase"] == "result"
    await room.wait(1)
    assert ann.table["hand"] == 2


async def test_a_bug_ends_one_connection_and_the_game_goes_on(room, monkeypatch):
    ann, bob = await room.seat("Ann", "Bob")
    monkeypatch.setattr("fifteen_server.table.checked_chat", lambda *_: 1 / 0)
    await bob.send("say", text="boom")
    assert bob.errors == ["internal"] and bob.closed
    await ann.act("bet", 3)
    assert ann.table["pot"] == 3
