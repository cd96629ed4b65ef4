"""Every way that a game ends, and that it then stays as it ended."""

import time
from types import SimpleNamespace

import pytest
import trio

from fifteen_protocol.settings import GameSettings

BOB_GOES_BROKE = "bet 100, call, play, play, enough, enough"  # with the cards "Kc 2h"
TOURNAMENT = {"style": "tournament", "ante": 2, "limit": "pot"}


def places(peer):
    return [(row["place"], row["name"]) for row in peer.all("over")[-1]["standings"]]


async def test_with_no_rebuys_it_ends_at_once_though_the_loser_has_quit(room):
    ann, bob = await room.seat("Ann", "Bob", rebuy=False, cards="Kc 2h")
    await room.play(BOB_GOES_BROKE)
    await bob.send("leave")
    await room.wait(8.1)
    assert places(ann) == [(1, "Ann"), (2, "Bob")]


async def test_a_game_of_set_length_ends_a_minute_after_the_loser_has_quit(room):
    ann, bob = await room.seat("Ann", "Bob", hands=9, pace=0, cards="Kc 2h")
    await room.play(BOB_GOES_BROKE)
    await bob.send("leave")
    assert ann.table["ends_in"] == 60
    await room.wait(61)
    assert ann.all("over")


@pytest.mark.parametrize("leader_returns", [False, True])
async def test_too_few_to_deal_in_counts_down_but_not_while_paused(room, leader_returns):
    ann, bob, chen = await room.seat("Ann", "Bob", "Chen", rebuy=False, cards="Kc 2h")
    await room.play("bet 100, call, pass, play, play, enough, enough")
    await ann.send("leave")
    await room.wait(30)
    await bob.send("pause")
    await room.wait(600)
    assert (chen.table["ends_in"], chen.all("over")) == (None, [])
    await bob.send("resume")
    await room.wait(59)
    if leader_returns:
        await room.join("Ann", token=ann.token)
    await room.wait(2)
    assert chen.table["stage"] == ("running" if leader_returns else "over")


async def test_an_open_ended_game_waits_for_players_without_limit(room):
    ann, bob = await room.seat("Ann", "Bob")
    await bob.send("leave")
    await room.play_until(lambda: ann.table["phase"] == "waiting")
    await room.wait(600)
    assert (ann.table["stage"], ann.table["ends_in"]) == ("running", None)


async def test_nobody_is_broke_while_carried_chips_may_come_back(room):
    await room.open(players=4, rebuy=False, chips=6, cards="Kc Kd Qc Qd")
    ann = await room.join("Ann")
    for name in ("Ada", "Boris", "Cleo"):
        await room.join(name, bot=True)
    await room.play("bet 6, call, pass, pass, play, play, draw, enough, draw, enough")
    assert (ann.table["phase"], ann.stacks["Ann"]) == ("result", 6)
    await room.wait(10)
    assert (ann.table["hand"], ann.all("over")) == (2, [])


async def test_an_ended_game_never_changes(room):
    ann, bob = await room.seat("Ann", "Bob")
    unplayed = await room.join("Unplayed")
    await ann.send("last_hand")
    await room.play_until(lambda: ann.all("over"))
    [over] = ann.all("over")
    await unplayed.send("leave")
    late = await room.join("Late")
    await bob.drop()
    await ann.send("add_bot")
    await ann.send("hand_over", name="Bob", to="Late")
    await late.send("get_standings")
    assert (late.you, ann.errors, late.all("over")) == (None, ["not_now"] * 2, [over])
    assert late.all("standings")[0]["standings"] == over["standings"]


async def test_one_who_joins_an_ended_game_can_call_the_next_and_plays_in_it(room):
    await room.open(bots=1, pace=0)
    ann = await room.join("Ann")
    await ann.send("last_hand")
    await room.play_until(lambda: ann.all("over"))
    await ann.send("leave")
    late = await room.join("Late")
    await late.send("new_game")
    await room.wait(0.1)
    assert (late.names, late.table["stage"]) == (["Late", "Ada"], "running")


@pytest.mark.parametrize("how", ["minutes", "until", "adjust"])
async def test_the_last_hand_is_called_on_time_after_a_warning(room, how):
    options = {"minutes": {"minutes": 20}, "until": {"until": time.time() + 1200}}.get(how, {})
    ann, bob = await room.seat("Ann", "Bob", turn_time=None, **options)
    if how == "adjust":
        await ann.send("adjust", minutes=20)
    assert bob.table["last_hand_in"] == pytest.approx(1200, abs=20)
    await room.wait(880)
    assert not bob.events("time")
    await room.wait(30)
    assert [event["minutes"] for event in bob.events("time")] == [5]
    await room.wait(300)
    assert (len(bob.events("time")), bob.table["stage"]) == (1, "running")
    await room.play_until(lambda: bob.table["stage"] == "last_hand")
    assert [event["kind"] for event in bob.state["events"]] == ["hand", "time"]
    assert bob.events("time")[1]["minutes"] == 0
    await room.play_until(lambda: bob.all("over"))
    assert bob.table["hand"] == 2


async def test_the_owner_can_call_off_the_finishing_time(room):
    ann, _ = await room.seat("Ann", "Bob", turn_time=None, minutes=2)
    await ann.send("adjust", minutes=0)
    await room.wait(200)
    assert (ann.table["stage"], ann.events("time")) == ("running", [])


async def test_a_host_that_saves_and_stops_sends_the_standings_and_no_over(room):
    ann, _ = await room.seat("Ann", "Bob")
    room.host.close()
    await room.wait(0.1)
    assert [message["type"] for message in ann.messages[-2:]] == ["standings", "error"]
    assert ann.errors == ["host_closed"] and not ann.all("over")


def test_a_tournaments_ante_rises_by_half_rounded_up_every_ten_hands():
    terms = GameSettings(**TOURNAMENT)
    hands = 1, 10, 11, 20, 21, 31, 41, 10**4
    assert [terms.ante_for(hand) for hand in hands] == [2, 2, 3, 3, 5, 8, 12, 2_000_000_000]
    assert GameSettings(ante=2, style="club").ante_for(99) == 2


async def test_everyone_is_told_when_the_ante_rises(room):
    ann, _ = await room.seat("Ann", "Bob", pace=0, **TOURNAMENT)
    assert ann.table["rise"] == {"hand": 11, "ante": 3}
    await room.play_until(lambda: ann.table["hand"] == 11)
    assert [news["rules"]["ante"] for news in ann.all("rules")] == [3]
    assert (ann.table["pot"], ann.table["rise"]) == (6, {"hand": 21, "ante": 5})


async def test_a_tournament_deals_in_everyone_with_chips_present_or_not(room):
    ann, bob, chen, dee = await room.seat("Ann", "Bob", "Chen", "Dee", chips=12, **TOURNAMENT)
    for request in ("sit_out", "stand", "rebuy"):
        await dee.send(request)
    assert dee.errors == ["not_now"] * 3
    room.peers.remove(dee)  # she stays, and never answers
    await bob.send("leave")
    await chen.drop()
    await room.play_until(lambda: ann.table["hand"] == 3)
    assert [seat["status"] for seat in ann.table["seats"]] == ["playing"] * 4
    assert not any(seat["sitting_out"] or seat["leaving"] for seat in ann.table["seats"])
    await room.play_until(lambda: ann.all("over"))
    assert [row["chips"] for row in ann.all("over")[0]["standings"]] == [48, 0, 0, 0]
    assert not any(state["table"]["ends_in"] for state in ann.all("state"))


async def test_a_tournament_places_players_in_the_order_that_they_went_out(room):
    cards = "2c Kc Kd 3c 3d Kh"
    ann, *_ = await room.seat("Ann", "Bob", "Chen", cards=cards, style="tournament", chips=10)
    await room.play("bet 10, call, pass, play, play, enough, enough")
    await room.wait(10)
    await room.play("bet 10, call, play, play, enough, enough")
    assert ann.stacks == {"Ann": 0, "Bob": 10, "Chen": 20}
    await room.wait(10)
    await room.play("bet 10, call, play, play, enough, enough")
    await room.wait(10)
    assert places(ann) == [(1, "Chen"), (2, "Bob"), (3, "Ann")]


@pytest.mark.parametrize("bots", [2, 6])
async def test_a_tournament_among_bots_ends(room, bots):
    await room.open(bots=bots, players=bots, pace=0, chips=20, **TOURNAMENT)
    watcher = await room.join("Watcher", watch=True)
    await room.play_until(lambda: watcher.all("over"))
    assert watcher.all("over")[0]["standings"][0]["chips"] == 20 * bots


async def test_sitting_out_in_the_lobby_does_not_dodge_a_tournament(room):
    await room.open(players=3, style="tournament", ante=2)
    ann = await room.join("Ann")
    await ann.send("sit_out")
    await room.join("Bob"), await room.join("Cy")
    assert ann.table["hand"] == 1
    assert ann.seat()["status"] == "playing"


async def test_standing_in_the_lobby_keeps_no_stack_in_reserve(room):
    await room.open("Kc 2d", players=2, style="tournament")
    cy = await room.join("Cy")
    await cy.send("stand")
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play(BOB_GOES_BROKE)
    await room.wait(10)
    assert ann.stacks == {"Ann": 200, "Bob": 0}
    await cy.send("sit")
    assert (ann.table["stage"], ann.names) == ("over", ["Ann", "Bob"])


async def test_an_empty_table_does_not_keep_a_host_from_exiting(room):
    ann, _ = await room.seat("Ann", "Bob", hands=1, tables=2)
    await (await room.join("Cy", table="typo")).send("leave")
    await room.play("bet 1, pass")
    await room.wait(3600)
    assert ann.all("over")
    assert room.stopped.is_set()


async def test_over_is_the_last_word_of_a_host_that_exits(room):
    async def save(game, seq):
        if game.ledger.stage == "over":
            await bob.drop()  # which the table hears of only after it has sent `over`

    journal = SimpleNamespace(resumed=(), save=save, checkpoint_wal=trio.sleep_forever)
    ann, bob = await room.seat("Ann", "Bob", hands=1, journal=journal)
    await room.play("bet 1, pass")
    await room.wait(3600)
    assert (ann.messages[-1]["type"], ann.closed) == ("over", True)


async def test_a_deserted_no_rebuy_game_does_not_hold_the_host_for_ever(room):
    peers = await room.seat("Ann", "Bob", "Cy", cards="Kc 2d", rebuy=False, minutes=10)
    await room.play("check, bet 100, call, pass, play, play, enough, enough")
    await room.wait(10)
    for peer in peers:
        await peer.drop()
    dee, _ = await room.join("Dee"), await room.join("Eve")
    await room.wait(3600)
    await dee.send("new_game")
    assert (dee.errors, dee.names, dee.table["stage"]) == ([], ["Dee", "Eve"], "lobby")


async def test_of_two_who_go_out_in_one_hand_the_larger_stack_places_higher(room):
    cards = "2c 2d 3c 3d Kc"
    ann, *_ = await room.seat("Ann", "Bob", "Chen", cards=cards, style="tournament", chips=10)
    await room.play("bet 2, call, pass, play, pass")
    await room.wait(10)
    assert ann.stacks == {"Ann": 12, "Bob": 8, "Chen": 10}
    await room.play("check, check, bet 12, call, call, play, play, play, enough, enough, enough")
    await room.wait(10)
    assert places(ann) == [(1, "Ann"), (2, "Chen"), (3, "Bob")]


async def test_a_kicked_players_chips_do_not_keep_a_decided_game_going(room):
    ann, *_ = await room.seat("Ann", "Bob", "Chen", rebuy=False, cards="Kc 2h")
    await ann.send("kick", name="Chen")
    await room.play("bet 100, call, pass, play, play, enough, enough")
    await room.wait(8.1)
    assert ann.all("over")


async def test_in_a_tournament_a_bot_with_chips_keeps_its_seat(room):
    await room.open(players=6, **TOURNAMENT)
    bots = [await room.join(f"Bot {number}", bot=True) for number in range(6)]
    ann = await room.join("Ann")
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert ann.you is None and all(bot.you for bot in bots)
