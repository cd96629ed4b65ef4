"""Running the table."""

import pytest

ORDERS = [
    *(("start", {}), ("pause", {}), ("resume", {}), ("add_bot", {}), ("last_hand", {})),
    *(("kick", {"name": "Ann"}), ("skip", {"turn": 1}), ("new_game", {})),
    *(("let_back", {"name": "Ann"}), ("adjust", {"pace": 0})),
    ("hand_over", {"name": "Ann", "to": "Bob"}),
]


async def test_nobody_but_the_owner_can_give_orders(room):
    ann, bob = await room.seat("Ann", "Bob")
    before = len(ann.messages)
    for order, fields in ORDERS:
        await bob.send(order, **fields)
    assert bob.errors == ["not_owner"] * len(ORDERS) and len(ann.messages) == before


async def test_ownership_goes_to_the_first_person_and_passes_on(room):
    await room.open(players=6)
    robot = await room.join("Robot", bot=True)
    await room.join("Watcher", watch=True)
    assert robot.table["owner"] is None
    ann, bob, _ = [await room.join(name) for name in ("Ann", "Bob", "Chen")]
    await ann.drop()
    await room.wait(61)
    await room.join("Ann", token=ann.token)
    assert robot.table["owner"] == "Bob"
    await bob.send("leave")
    assert robot.table["owner"] == "Ann"


async def test_the_hosts_own_player_starts_the_game_and_may_stand_up(room):
    await room.open(own_name="Host", players=None)
    ann = await room.join("Ann")
    assert (ann.table["owner"], ann.table["hand"]) == ("Host", 0)
    host = await room.join("Host", token=room.host.own_token)
    await host.send("add_bot", level="easy")
    await host.send("stand")
    await host.send("start")
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert (ann.names, ann.table["owner"]) == (["Ann", "Ada"], "Host")


async def test_a_pause_stops_the_clock_and_asks_nobody(room):
    ann, bob = await room.seat("Ann", "Bob")
    await room.play("check")
    await room.wait(20)
    await ann.send("pause")
    await room.wait(600)
    assert (bob.table["paused"], bob.turn) == ("owner", None)
    await ann.send("resume")
    assert (bob.turn["id"], bob.turn["seconds"]) == (2, 40)


async def test_a_move_that_crosses_a_pause_counts_but_the_next_cannot_be_guessed(room):
    ann, bob = await room.seat("Ann", "Bob")
    await ann.send("pause")
    await ann.send("act", turn=1, action="bet", amount=3)
    await bob.send("act", turn=2, action="call")
    assert (ann.table["pot"], bob.errors) == (3, ["stale_turn"])


async def test_a_pause_ends_when_no_owner_is_left(room):
    await room.open()
    ann, robot = await room.join("Ann"), await room.join("Robot", bot=True)
    await ann.send("pause")
    await ann.send("leave")
    assert robot.is_asked


@pytest.mark.parametrize("turn_time", [60, None])
async def test_a_skip_is_a_countdown_that_everyone_sees(room, turn_time):
    ann, bob = await room.seat("Ann", "Bob", turn_time=turn_time)
    await room.play("bet 50")
    await ann.send("skip", turn=1)
    await ann.send("skip", turn=2)
    assert ann.errors == ["not_now"] and bob.turn["seconds"] == 20
    await room.wait(19)
    await ann.send("skip", turn=2)
    assert bob.turn["seconds"] == 1
    await bob.act("call")
    assert bob.turn["seconds"] == turn_time


async def test_a_kicked_player_plays_out_the_hand_and_then_loses_the_token(room):
    ann, bob, chen = await room.seat("Ann", "Bob", "Chen", cards="2h Kc 3h")
    await ann.send("kick", name="BOB")
    assert chen.events("order")[0] == chen.events("order")[0] | {"order": "kick", "name": "Bob"}
    await room.play_until(lambda: ann.table["phase"] == "result")
    assert bob.seat()["chips"] == 102
    await room.wait(10)
    assert (bob.errors, ann.names) == (["removed"], ["Ann", "Chen"])
    assert (await room.join("Bob", token=bob.token)).errors == ["removed"]
    again = await room.join("Bob")  # the others share his address
    assert (again.name, again.seat()["chips"]) == ("Bob 2", 100)


async def test_a_bot_can_be_added_and_removed(room):
    await room.open(players=6)
    ann = await room.join("Ann")
    for _ in range(2):
        await ann.send("add_bot")
    await ann.send("kick", name="Ada")
    await room.wait(10)
    assert (ann.names, ann.table["spectators"]) == (["Ann", "Boris"], [])


async def test_a_seat_is_handed_to_its_player_on_a_new_computer(room):
    ann, bob = await room.seat("Ann", "Bob")
    await room.play("check, bet 9")
    new_bob = await room.join("Bob")
    await ann.send("hand_over", name="Bob", to="Bob 2")
    await bob.drop()
    await ann.send("hand_over", name="Bob", to="Ann")
    assert ann.errors == ["not_now", "not_now"]
    await ann.send("hand_over", name="Bob", to="Bob 2")
    await ann.act("pass")
    assert new_bob.name == "Bob 2"
    await room.wait(10)
    assert (new_bob.name, new_bob.you["seat"], ann.names) == ("Bob", 1, ["Ann", "Bob"])
    assert (await room.join("Bob", token=bob.token)).name == "Bob 2"


async def test_a_handover_is_off_if_the_player_comes_back(room):
    ann, bob = await room.seat("Ann", "Bob")
    heir = await room.join("Heir", watch=True)
    await bob.drop()
    await ann.send("hand_over", name="Bob", to="Heir")
    again = await room.join("Bob", token=bob.token)
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert heir.name == "Heir" and not again.closed


async def test_a_new_game_waits_for_the_hand_and_never_reuses_a_turn_id(room):
    ann, bob = await room.seat("Ann", "Bob", cards="2h Kc")
    await room.play("bet 30, call")
    await ann.send("new_game")
    assert ann.table["pot"] == 60
    await room.play_until(lambda: ann.all("over"))
    assert [row["chips"] for row in bob.all("over")[0]["standings"]] == [131, 69]
    await room.wait(1)
    assert (bob.table["hand"], bob.stacks) == (1, {"Ann": 100, "Bob": 100})
    assert bob.table["game"] != bob.all("state")[0]["table"]["game"]
    assert bob.turn["id"] == len(bob.events("move")) + 1


async def test_a_person_who_takes_over_a_bots_seat_is_a_person(room):
    await room.open()
    ann, robot = await room.join("Ann"), await room.join("Robot", bot=True)
    heir = await room.join("Heir", watch=True)
    await robot.drop()
    await ann.send("hand_over", name="Robot", to="Heir")
    await room.play_until(lambda: heir.you)
    assert not heir.seat()["bot"]


async def test_a_paused_game_neither_ends_by_itself_nor_blocks_a_new_one(room):
    ann, _ = await room.seat("Ann", "Bob", hands=9, pace=0, cards="Kc 2h")
    await room.play("bet 100, call, play, play, enough, enough")
    await ann.send("pause")
    await room.wait(600)
    assert not ann.all("over")
    await ann.send("new_game")
    assert (ann.table["hand"], ann.table["paused"], ann.stacks["Bob"]) == (1, None, 100)


async def apart(room, *names, **options):
    """Like `room.seat`, with each at a computer of their own."""
    await room.open(**{"players": len(names), **options})
    return [await room.join(name, f"192.168.1.{n}") for n, name in enumerate(names, 10)]


async def test_an_owner_who_is_back_within_a_turns_time_is_still_the_owner(room):
    ann, bob = await room.seat("Ann", "Bob", players=3)
    await ann.drop()
    await room.wait(59)
    await room.join("Ann", token=ann.token)
    await room.wait(600)
    assert {state["table"]["owner"] for state in bob.all("state")} == {"Ann"}


async def test_an_owner_who_pauses_and_vanishes_does_not_hold_the_table(room):
    ann, bob = await room.seat("Ann", "Bob")
    await ann.send("pause")
    await ann.drop()
    await room.wait(61)
    await bob.send("resume")
    assert (bob.table["owner"], bob.table["paused"]) == ("Bob", None)


async def test_a_phone_that_pauses_and_falls_silent_is_dropped_and_lends_the_table(room):
    await room.open()
    phone = await room.connect("192.168.1.20", relay="phone")
    await phone.send("hello", protocol=1, name="Ann")
    bob = await room.join("Bob")
    await phone.send("pause")
    room.host.note_phone(phone.token, None)
    await room.wait(50)
    assert (bob.table["owner"], bob.seat("Ann")["connected"]) == ("Ann", True)
    await room.wait(11)
    assert (bob.table["owner"], bob.seat("Ann")["connected"]) == ("Bob", False)


async def test_an_owner_who_sits_out_for_missed_turns_is_the_owner_no_longer(room):
    ann, bob, _ = await room.seat("Ann", "Bob", "Chen")
    room.peers.remove(ann)
    await room.play_until(lambda: ann.seat()["sitting_out"])
    assert bob.table["owner"] == "Bob"


async def test_a_kicked_player_never_becomes_the_owner(room):
    ann, bob = await room.seat("Ann", "Bob")
    await ann.send("kick", name="Bob")
    await ann.send("pause")
    await ann.drop()
    await room.wait(61)
    await bob.send("sit")
    assert "Bob" not in {state["table"]["owner"] for state in bob.all("state")}
    assert bob.table["owner"] is None


@pytest.mark.parametrize("turn_time", [60, None])
async def test_a_kicked_player_has_twenty_seconds_a_turn(room, turn_time):
    ann, bob = await room.seat("Ann", "Bob", turn_time=turn_time)
    await room.play("check")
    await ann.send("kick", name="Bob")
    assert bob.turn["seconds"] == 20
    await room.play("check, play")
    assert bob.is_asked and bob.turn["seconds"] == 20


async def test_a_kicked_players_address_stays_out_until_the_owner_lets_them_back(room):
    ann, bob, chen = await apart(room, "Ann", "Bob", "Chen", players=6)
    await ann.send("kick", name="Bob")
    refused = await room.join("Robert", "192.168.1.11", token=bob.token)
    assert (refused.errors, ann.table["barred"]) == (["removed"], ["Bob"])
    assert (await room.join("Chen", "192.168.1.11", token=chen.token)).you
    await ann.send("let_back", name="Chen")
    await ann.send("let_back", name="bob")
    assert ann.errors == ["not_now"] and ann.events("readmitted")[0]["name"] == "Bob"
    assert (await room.join("Bob", "192.168.1.11")).you and ann.table["barred"] == []


async def test_a_kick_holds_for_the_next_game_and_not_for_another_table(room):
    ann, bob, _ = await apart(room, "Ann", "Bob", "Chen", tables=2)
    await ann.send("kick", name="Bob")
    assert (await room.join("Bob", "192.168.1.11")).messages[0]["table"] == "blue"
    await ann.send("new_game")
    await room.play_until(lambda: ann.all("over") and ann.table["stage"] != "over")
    assert (await room.join("Bob", "192.168.1.11", table="main")).errors == ["removed"]
    elsewhere = await room.join("Bob", "192.168.1.99", table="main", token=bob.token)
    assert elsewhere.errors == ["removed"] and ann.table["barred"] == ["Bob"]
    await ann.send("let_back", name="Bob")
    assert (await room.join("Bob", "192.168.1.11", token=bob.token)).name == "Bob"


async def test_letting_back_calls_off_a_removal_that_is_still_waiting(room):
    ann, _, cy = await room.seat("Ann", "Bob", "Cy")  # who share an address, so none is barred
    await ann.send("kick", name="Cy")
    await ann.send("let_back", name="cy")
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert not cy.closed and ann.seat("Cy")["status"] == "playing" and not ann.table["barred"]


async def test_someone_who_is_let_back_later_has_the_same_name_and_chips(room):
    ann, _, cy = await apart(room, "Ann", "Bob", "Cy")
    await room.play("bet 7, call, call")
    await ann.send("kick", name="Cy")
    await room.play_until(lambda: cy.closed)
    chips = cy.stacks["Cy"]
    await ann.send("let_back", name="Cy")
    cy = await room.join("Cy", "192.168.1.12", token=cy.token)
    assert (cy.name, cy.stacks["Cy"]) == ("Cy", chips) and chips != 100


async def test_a_removed_player_who_wins_every_chip_of_a_tournament_is_first_alone(room):
    ann, _, _ = await room.seat("Ann", "Bob", "Cy", cards="2c 3c Kc", style="tournament")
    await room.play("bet 100, call, call")
    await ann.send("kick", name="Cy")
    await room.play_until(lambda: ann.all("over"))
    places = {row["name"]: row["place"] for row in ann.all("over")[0]["standings"]}
    assert places == {"Cy": 1, "Ann": 2, "Bob": 2}


async def test_the_table_does_not_wait_for_a_seat_that_is_being_handed_over(room):
    ann, bob = await room.seat("Ann", "Bob")
    heir = await room.join("Heir", watch=True)
    await bob.drop()
    await ann.send("hand_over", name="Bob", to="Heir")
    await ann.act("bet", 5)
    await room.wait(0.01)
    assert heir.table["phase"] == "result"


async def test_a_handover_is_off_if_the_heir_leaves_and_a_namesake_joins(room):
    ann, bob = await room.seat("Ann", "Bob")
    sam = await room.join("Sam", watch=True)
    await bob.drop()
    await ann.send("hand_over", name="Bob", to="Sam")
    await sam.send("leave")
    stranger = await room.join("Sam", watch=True)
    await room.play_until(lambda: ann.table["phase"] == "waiting")
    assert (stranger.name, stranger.you) == ("Sam", None)
    assert (await room.join("Bob", token=bob.token)).name == "Bob"


async def test_a_turn_has_ten_seconds_at_least_after_a_pause(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.wait(59)
    await ann.send("pause")
    await ann.send("resume")
    assert ann.turn["seconds"] == 10


async def test_the_owner_changes_settings_and_everyone_is_told(room):
    ann, bob = await room.seat("Ann", "Bob")
    await ann.send("adjust", turn_time=15, pace=0.5, hints=True)
    new = {"turn_time": 15, "pace": 0.5, "hints": True}
    assert bob.all("rules")[0]["rules"] == bob.messages[0]["rules"] | new
    assert bob.events("adjusted") == [{"kind": "adjusted", "by": "Ann", "minutes": None, **new}]
    assert bob.turn["seconds"] == 60  # the open turn keeps its time
    await room.play("check")
    assert bob.turn["seconds"] == 15
    await ann.send("adjust", turn_time=0)
    await room.play("check")
    assert bob.turn["seconds"] is None


@pytest.mark.parametrize(
    "fields",
    [{}, {"turn_time": 1}, {"pace": -1}, {"pace": 11}, {"minutes": 1e9}, {"pace": float("nan")}],
)
async def test_a_setting_out_of_range_is_refused(room, fields):
    ann, bob = await room.seat("Ann", "Bob")
    await ann.send("adjust", **fields)
    assert ann.errors == ["bad_message"] and not bob.all("rules")


async def test_a_new_game_can_have_other_terms_and_bots_and_resumes_with_them(room, saving):
    await saving.start(bots=1, players=3, pace=0)
    ann, bob = await room.join("Ann"), await room.join("Bob")
    await ann.send("new_game", style="tournament", chips=30, bots=5, bot_level="easy", minutes=9)
    await room.play_until(lambda: bob.all("rules") and bob.table["hand"] == 1)
    new = {"style": "tournament", "ante": 2, "limit": "pot", "chips": 30, "rebuy": False}
    new |= {"first_ante": 2, "minutes": 9, "bot_level": "easy"}
    assert bob.all("rules")[0]["rules"] == bob.messages[0]["rules"] | new
    assert (len(bob.names), bob.table["spectators"], bob.table["last_hand_in"]) == (6, [], 540)
    await saving.start()
    rules = (await room.join("Bob", token=bob.token)).messages[0]["rules"]
    assert rules == rules | new


@pytest.mark.parametrize("fields", [{"style": "wild"}, {"chips": 0}, {"bots": 6}, {"values": ""}])
async def test_a_new_game_with_terms_that_cannot_be_is_refused(room, fields):
    ann, _ = await room.seat("Ann", "Bob")
    await ann.send("new_game", **fields)
    assert (ann.errors, ann.table["stage"]) == (["bad_message"], "running")


async def test_a_hand_over_does_not_destroy_the_heirs_stack(room):
    ann, bob, cy = await room.seat("Ann", "Bob", "Cy", cards="Kc 2d", style="tournament")
    await room.play("check, bet 100, call, pass, play, play, enough, enough")
    await cy.drop()
    assert ann.stacks == {"Ann": 100, "Bob": 200, "Cy": 0}
    await ann.send("hand_over", name="Cy", to="Bob")
    await room.wait(10)
    assert (ann.errors, ann.all("over"), bob.name) == (["not_now"], [], "Bob")


async def test_a_shorter_clock_starts_with_the_next_turn(room):
    ann, bob = await room.seat("Ann", "Bob")
    await room.play("bet 40, bet 80, call, play, play, bet 1")
    await bob.drop()
    await room.wait(10)
    assert ann.table["phase"] == "bet"
    await ann.send("adjust", turn_time=10)
    await room.wait(0.01)
    assert (ann.table["phase"], ann.stacks["Ann"]) == ("bet", 19)


async def test_a_second_kick_of_a_name_does_not_free_the_first_address(room):
    ann, _ = await room.seat("Ann", "Bob")
    for address in ("192.168.1.50", "192.168.1.51"):
        await room.join("Sam", address)
        await ann.send("kick", name="Sam")
    assert (await room.join("Sam", "192.168.1.50")).errors == ["removed"]


@pytest.mark.parametrize("how", ["leave", "stand"])
async def test_an_accepted_hand_over_happens(room, how):
    ann, bob, _ = await room.seat("Ann", "Bob", "Cy")
    await bob.send(how)
    await bob.drop()
    dee = await room.join("Dee", watch=True)
    await ann.send("hand_over", name="Bob", to="Dee")
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert dee.name == "Bob"
