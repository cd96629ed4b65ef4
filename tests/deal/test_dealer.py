"""The host's side of the sealed deal, with real keepers: the waits, the rulings and bad steps."""

import math
import re
import shutil
import sqlite3
from base64 import b64encode
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
import trio

from fifteen_client import SessionEnded
from fifteen_client.net.keeper import memory
from fifteen_protocol import requests
from fifteen_protocol.deal import shuffle
from fifteen_protocol.events import Dealt, Missed, Result
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import Error, Over, State
from fifteen_protocol.private_files import write_privately
from fifteen_server.dealer import sealed
from fifteen_server.game.keeper_clock import Awaited, KeeperClock
from fifteen_server.game.sealed import Entry
from fifteen_server.settings import StartError
from fifteen_server.storage import savefile
from tests.support.keepers import Guest, give_links_a_certificate
from tests.support.saving import SavingHost, open_latest

TO_THE_DEAL = "bet 5, call, call"
TO_THE_DRAW = f"{TO_THE_DEAL}, play, play, play, bet 5, call, call"  # Bob draws first
CY_PASSES = f"{TO_THE_DEAL}, play, play, pass, bet 5, call"


class Evening:
    """Ann, Bob and Cy, in that order from the dealer's left. Ann owns the table."""

    def __init__(self, room, folder):
        self.room, self.saving = room, SavingHost(room, folder / "host")
        self.guests = [Guest(room, name, folder / name) for name in ("Ann", "Bob", "Cy")]
        self.ann, self.bob, self.cy = self.guests

    game = property(lambda self: self.room.host.tables["main"].game)
    missed = property(lambda s: [(e.name, e.effect) for e in s.ann.events if isinstance(e, Missed)])
    result = property(lambda s: next((e for e in s.ann.events if isinstance(e, Result)), None))

    async def begin(self, moves="", idle=11, **options):
        """For ten seconds a new host waits even for those who are gone, so `idle` skips them."""
        await self.saving.start(players=3, **options)
        for guest in self.guests:
            await guest.start()
        await self.room.wait(idle)
        await self.play(moves)

    async def play(self, moves):
        for move in filter(None, moves.split(",")):
            action, *amount = move.split()
            await next(guest for guest in self.guests if guest.is_asked).act(
                action, *map(int, amount)
            )

    async def expect_missed(self, after, *missed):
        if after:
            await self.room.wait(after - 0.1)
            assert self.missed == list(missed[:-1])
        await self.room.wait(0.2)
        assert self.missed == list(missed)


@pytest.fixture
async def evening(room, tmp_path, monkeypatch, quick_arithmetic, caplog):
    give_links_a_certificate(monkeypatch)
    yield (evening := Evening(room, tmp_path))
    assert [str(g.ending) for g in evening.guests if g.ending and g.ending.code == "bad_deal"] == []
    assert not [record for record in caplog.get_records("call") if record.exc_info]
    for guest in evening.guests:
        await guest.kill()
    await evening.saving.kill()


async def test_no_closed_card_is_in_any_frame_file_or_object_of_the_host(evening):
    await evening.begin(f"{CY_PASSES}, draw")
    cards = [guest.card for guest in evening.guests]
    assert len(set(cards) - {None}) == 3 and all(s.sealed for s in evening.ann.table.seats)

    def known_to_the_host():
        frames = [f for guest in evening.guests for f in guest.frames]
        told = [
            str({**f, "events": [e for e in f.get("events", ()) if e["kind"] != "lot"]})
            for f in frames
        ]
        files = [path.read_bytes() for path in evening.saving.folder.rglob("*.db*")]
        saved = [re.sub(rb"\[\{\"kind\":\"lot\".*?\]", b"", data) for data in files]
        game = evening.game
        held = str([game.hand, game.inputs, game.sealed.log.open, game.sealed.log.shown])
        read = [game.sealed.log.read_card(seat, game.sealed.seed) for seat in range(3)]
        text = " ".join([*told, held, str(read)])
        return [c for c in cards if f"'{c}'" in text or any(f'"{c}"'.encode() in d for d in saved)]

    assert known_to_the_host() == []
    while not evening.result:
        await evening.play("enough")
    assert known_to_the_host() == cards[:2]
    assert savefile.read_games(evening.saving.journal.path)[0].deal is None


async def test_the_hosts_seed_leaves_its_files_with_the_hand(evening):
    await evening.begin(TO_THE_DEAL)
    seed = evening.game.sealed.seed

    def is_on_disk():
        return any(seed in path.read_bytes() for path in evening.saving.folder.rglob("*.db*"))

    assert is_on_disk()
    await evening.play("play, pass, pass")
    await evening.room.wait(1.1)
    assert not is_on_disk()


async def test_a_thin_client_plays_beside_keepers_and_hears_nothing_of_the_log(evening):
    evening.cy.options["keeper"] = False
    await evening.begin(f"{TO_THE_DRAW}, enough, draw")
    assert [seat.sealed for seat in evening.ann.table.seats] == [True, True, False]
    assert evening.cy.frames[-1]["you"]["card"] == evening.cy.card is not None
    assert not {"deck", "step"} & {frame["type"] for frame in evening.cy.frames}


async def test_a_client_that_has_not_heard_of_it_sees_a_move_and_its_cards_together(evening):
    await evening.begin()
    old = await evening.room.join("Old", watch=True)
    await evening.play(f"{TO_THE_DRAW}, draw, enough, enough, enough")
    states = old.all("state")
    assert all(state["table"]["turn"] for state in states[:-1]) and old.table["phase"] == "result"
    assert [state["seq"] - states[0]["seq"] for state in states] == list(range(len(states)))
    assert ["move", "card"] in [[event["kind"] for event in state["events"]] for state in states]
    assert len(old.events("move")) == 13


async def test_with_sealing_off_there_is_no_log_and_players_are_told(evening):
    await evening.begin(TO_THE_DEAL, sealed_deal=False)
    ann = evening.ann
    assert ann.card and not ann.seat.sealed and ann.table.deck is None
    assert ann.notices == {"not_offered": 1}


async def test_a_hand_resumed_with_sealing_off_is_played_out_sealed(evening):
    await evening.begin(TO_THE_DRAW)
    await evening.saving.start(players=3, sealed_deal=False)
    await evening.room.wait(3)
    await evening.play("enough, enough, enough")
    assert evening.result.ending == "showdown" and evening.missed == []


async def test_a_redeal_is_a_new_log_and_needs_no_notice(evening):
    await evening.begin(TO_THE_DEAL)
    first = evening.ann.table.deck.log
    await evening.play("pass, pass, pass")
    assert evening.ann.table.deck.log != first and evening.ann.card and not evening.ann.notices


async def test_a_keeper_answers_while_its_program_is_not_receiving(evening, monkeypatch):
    await evening.begin(CY_PASSES)
    await evening.cy.start()
    monkeypatch.setattr(evening.cy.session, "receive", trio.sleep_forever)
    await evening.play("draw")
    assert evening.bob.seat.open and not evening.cy.table.seats[1].open


async def test_closing_the_terminal_and_joining_again_gives_the_same_card(evening):
    await evening.begin(TO_THE_DRAW)
    card = evening.cy.card
    await evening.cy.kill()
    await evening.play("draw")
    await evening.room.wait(20)
    assert (evening.ann.table.turn, evening.ann.table.deck.seat) == (None, 2)
    await evening.cy.start()
    assert evening.cy.card == card and evening.bob.seat.open and evening.missed == []
    assert evening.ann.table.deck.seat is None


# The waits


async def test_silent_at_the_first_shuffle_the_host_holds_the_card(evening):
    evening.cy.go_silent()
    await evening.begin(TO_THE_DEAL, idle=0)
    await evening.expect_missed(10, ("Cy", "unsealed"))
    assert evening.cy.card and [s.sealed for s in evening.ann.table.seats] == [True, True, False]
    assert evening.cy.notices == {"host_holds": 1}


async def test_gone_when_the_ante_ends_there_is_a_new_log_and_no_penalty(evening):
    await evening.begin("bet 5, call")
    await evening.bob.kill()
    await evening.play("call")
    await evening.expect_missed(0, ("Bob", "unsealed"))
    await evening.bob.start()
    assert evening.bob.card and evening.bob.seat.status == "playing" and evening.ann.seat.sealed


async def test_silent_at_the_deal_is_out_and_it_is_not_one_of_the_ten(evening):
    await evening.begin()
    evening.bob.go_silent()
    await evening.play(TO_THE_DEAL)
    await evening.room.wait(1)
    assert (evening.ann.table.deck.seat, evening.ann.table.deck.seconds) == (1, 59)
    await evening.expect_missed(59, ("Bob", "out"))
    assert evening.bob.seat.status == "passed" and evening.ann.card and evening.cy.card
    assert [e.attempt for e in evening.ann.events if isinstance(e, Dealt)] == [1]


@pytest.mark.parametrize(("how", "wait"), [("silent", 3), ("gone", 0)])
async def test_a_passed_keeper_is_hardly_waited_for(evening, how, wait):
    await evening.begin(CY_PASSES)
    evening.cy.go_silent() if how == "silent" else await evening.cy.kill()
    await evening.play("draw")
    await evening.expect_missed(wait, ("Cy", "returned"))
    assert len(evening.bob.seat.open) == 1 and len(evening.game.sealed.log.stock) == 52 - 3


@pytest.mark.parametrize(("turn_time", "wait"), [(None, 60), (20, 60), (200, 200)])
async def test_gone_at_a_draw_counts_as_over_after_the_long_wait(evening, turn_time, wait):
    await evening.begin(TO_THE_DRAW, turn_time=turn_time)
    await evening.cy.kill()
    await evening.room.wait(15)
    await evening.play("draw")
    for order in requests.Adjust(turn_time=15), requests.Kick("Cy"):
        await evening.ann.session.send(order)
    await evening.expect_missed(wait - 15, ("Cy", "over"))
    assert evening.ann.table.seats[2].forfeit and evening.bob.seat.open
    while not evening.result:
        await evening.play("enough")
    assert [bool(outcome.card) for outcome in evening.result.outcomes] == [True, True, False]


async def test_one_who_has_left_is_not_waited_for_at_the_showdown(evening):
    await evening.begin(f"{TO_THE_DRAW}, enough, enough")
    await evening.cy.session.send(requests.Leave())
    await evening.cy.kill()
    await evening.play("enough")
    await evening.expect_missed(0, ("Cy", "over"))
    assert evening.result.outcomes[2].net == -10


async def test_a_mover_who_goes_missing_in_a_reshuffle_takes_the_turns_id_along(evening):
    await evening.begin(TO_THE_DRAW, turn_time=None)
    evening.bob.go_silent()
    await evening.play("draw")
    evening.cy.go_silent()
    await evening.expect_missed(60, ("Bob", "over"))
    turn = evening.ann.table.turn
    await evening.expect_missed(59.9, ("Bob", "over"), ("Cy", "over"))
    assert (turn.seat, evening.ann.table.turn.seat) == (
        2,
        0,
    ) and evening.ann.table.turn.id > turn.id


async def test_a_dawdler_gets_one_allowance_for_the_whole_deal(evening):
    await evening.begin(TO_THE_DRAW, turn_time=None)
    steps = []
    evening.ann.tamper = lambda step: steps.append(step) or []
    await evening.play("draw")
    await evening.room.wait(40)
    evening.ann.tamper = lambda step: [step]
    await evening.ann.session.send(requests.Step(*(steps[0][key] for key in ("log", "n", "data"))))
    await evening.room.wait(0)
    evening.ann.go_silent()
    await evening.play("enough, draw")
    await evening.expect_missed(20, ("Ann", "over"))


async def test_dropping_again_and_again_does_not_stall_the_table(evening):
    await evening.begin(TO_THE_DRAW)
    evening.cy.go_silent()
    await evening.play("draw")
    for _ in range(4):
        await evening.cy.kill()
        await evening.room.wait(50)
        await evening.cy.start()
    assert evening.missed == [("Cy", "over")]


@pytest.mark.parametrize("interruption", ["pause", "restart"])
async def test_after_a_pause_or_a_restart_the_wait_is_a_full_one(evening, interruption):
    await evening.begin(TO_THE_DRAW)
    await evening.cy.kill()
    await evening.play("draw")
    await evening.room.wait(55)
    if interruption == "pause":
        await evening.ann.session.send(requests.Pause())
        await evening.room.wait(100)
        await evening.ann.session.send(requests.Resume())
    else:
        await evening.saving.start(players=3)
        await evening.ann.start()
    await evening.expect_missed(60, ("Cy", "over"))


async def test_the_host_can_be_killed_at_every_step_of_every_job(evening):
    """Each step is lost once, with the host."""
    lost, kills = set(), 0

    def lose_it_once(step):
        is_new = (step["log"], step["n"]) not in lost
        lost.add((step["log"], step["n"]))
        return [] if is_new else [step]

    for guest in evening.guests:
        guest.tamper = lose_it_once
    await evening.begin(idle=0)
    for move in ["", *f"{TO_THE_DRAW}, enough, enough, draw, enough".split(",")]:
        await evening.play(move)
        while evening.game.sealed.log.queue:
            await evening.saving.start(players=3)
            await evening.room.wait(0.5)
            kills += 1
    assert kills == 12 and [bool(seat.card) for seat in evening.ann.table.seats] == [True] * 3


async def test_a_step_that_meets_a_full_disk_is_relayed_once_it_is_saved(evening):
    await evening.begin(TO_THE_DRAW)
    evening.cy.tamper = lambda step: evening.saving.set_disk_full(True) or [step]
    await evening.play("draw")
    await evening.room.wait(100)
    assert not evening.bob.seat.open
    evening.saving.set_disk_full(False)
    await evening.room.wait(1.1)
    assert evening.bob.seat.open and evening.missed == []


async def test_a_host_that_loses_its_last_second_costs_the_hand_but_not_the_seat(evening, tmp_path):
    await evening.begin(TO_THE_DRAW)
    await evening.room.wait(2)
    await evening.play("draw")
    saving = evening.saving
    crashed = saving.copy_as_after_a_crash(tmp_path / "crashed")
    [wal] = crashed.rglob("*-wal")
    wal.unlink()
    saving.folder = crashed
    await saving.start(players=3)
    await evening.room.wait(3)
    await evening.bob.cut()
    await evening.room.wait(3)
    assert not evening.bob.seat.open
    assert [guest.notices for guest in evening.guests] == [{"taken_back": 1}] * 3
    await evening.play("enough, enough, enough")
    await evening.room.wait(1)
    assert evening.result and not any(outcome.card for outcome in evening.result.outcomes)
    await evening.room.wait(15)
    await evening.play(TO_THE_DEAL)
    assert all(guest.card and guest.seat.sealed for guest in evening.guests)


async def test_a_hand_is_played_out_after_another_game_has_come_between(evening, tmp_path):
    await evening.begin(TO_THE_DRAW)
    saving, cards = evening.saving, [guest.card for guest in evening.guests]
    first, saving.folder = saving.folder, tmp_path / "another game"
    await saving.start(players=3)
    await evening.room.wait(3)
    assert evening.game.sealed.log.sealed == (0, 1, 2) and not evening.game.sealed.log.queue
    saving.folder = first
    await saving.start(players=3)
    await evening.room.wait(3)
    await evening.play("enough, enough, enough")
    assert [outcome.card for outcome in evening.result.outcomes] == cards


async def test_with_a_seed_that_cannot_be_saved_the_host_holds_the_card(evening, monkeypatch):
    def write_unless_it_is_cys(path, data):
        if evening.cy.folder in path.parents:
            raise OSError("No space left on device")
        write_privately(path, data)

    monkeypatch.setattr(memory, "write_privately", write_unless_it_is_cys)
    await evening.begin(TO_THE_DEAL)
    assert evening.cy.card and [s.sealed for s in evening.ann.table.seats] == [True, True, False]
    assert evening.cy.notices == {"unsaved": 1, "host_holds": 1}


async def test_a_pass_that_is_refused_during_the_drawing_changes_nothing(evening):
    await evening.begin(f"{TO_THE_DRAW}, pass, draw")
    assert evening.bob.seat.open
    while not evening.result:
        await evening.play("enough")
    assert all(outcome.card for outcome in evening.result.outcomes) and not evening.bob.notices


async def test_all_in_and_timed_out_after_a_pass_the_card_is_still_shown(evening):
    await evening.begin("bet 100, call, call, pass, play, play", turn_time=20)
    await evening.room.wait(21)
    await evening.play("enough, enough, enough")
    assert all(outcome.card for outcome in evening.result.outcomes) and not evening.ann.notices


async def test_a_pass_that_finds_the_link_down_still_keeps_the_card_closed(evening):
    await evening.begin("bet 100, call, call", turn_time=10)
    ann = evening.ann
    ann.is_online = False
    await ann.cut()
    await evening.room.wait(0.1)
    await ann.act("pass")
    ann.is_online = True
    await evening.room.wait(120)
    assert ann.notices["refused"] and evening.result.outcomes[0].card is None


async def test_ten_deals_with_no_opener_need_no_notice(evening):
    await evening.begin(TO_THE_DEAL)
    await evening.play(",".join(["pass"] * 30))
    await evening.room.wait(15)
    assert evening.result.ending == "void" and not any(g.notices for g in evening.guests)


# Bad steps


@pytest.mark.parametrize(
    "data", [None, "", "not base64", "я", b64encode(bytes(96)).decode(), "A" * 16_000]
)
async def test_a_bad_step_costs_only_its_sender(evening, data):
    await evening.begin(TO_THE_DRAW)
    evening.cy.tamper = lambda step: [step | {"data": data}]
    await evening.play("draw")
    await evening.expect_missed(0, ("Cy", "over"))
    assert evening.bob.seat.open


async def test_stale_and_repeated_steps_are_not_even_verified(evening, monkeypatch):
    await evening.begin(TO_THE_DRAW)
    await evening.ann.session.send(requests.Pause())
    evening.ann.tamper = lambda step: [step | {"n": 0}, step | {"log": "x"}, step, step, step]
    evening.cy.tamper = lambda step: [step | {"data": "AAAA"}] * 40 + [step]
    verify = AsyncMock(wraps=sealed._add_step)
    monkeypatch.setattr(sealed, "_add_step", verify)
    await evening.bob.session.send(requests.Act(evening.game.turn_id, "draw"))
    await evening.room.wait(5)
    assert (verify.await_count, evening.missed) == (2, [])
    await evening.ann.session.send(requests.Resume())
    await evening.expect_missed(0, ("Cy", "over"))


@pytest.mark.parametrize(("deck", "limit"), [(1, 16_384), (None, 4096)])
async def test_only_a_keeper_may_send_long_frames(room, deck, limit):
    await room.open()
    ann = await room.join("Ann", deck=deck)
    await ann.send("step", log="x", n=1, data="A" * (limit - 100))
    assert ann.errors == []
    await ann.send("step", log="x", n=1, data="A" * limit)
    assert ann.errors == ["frame_too_long"]


async def test_a_broken_entry_ends_the_session_with_a_sentence_for_good(evening):
    await evening.begin(TO_THE_DRAW)
    deal = evening.game.sealed
    deal.entries[1] = deal.entries[1]._replace(data=deal.entries[2].data)
    await evening.cy.start()
    ending, evening.cy.ending = evening.cy.ending, None
    assert ending.code == "bad_deal"
    assert "does not check out: the host sent a shuffle by Ann, but its proof is false" in str(
        ending
    )
    with pytest.raises(type(ending), match="does not check out"):
        await evening.cy.session.receive()


async def test_a_session_that_ends_after_showing_its_card_says_so(evening):
    await evening.begin(f"{TO_THE_DRAW}, enough, enough")
    evening.cy.go_silent()
    await evening.play("enough")
    evening.game.sealed.entries[-1] = Entry("step", b"spoiled")
    await evening.ann.cut()
    await evening.room.wait(1)
    ending, evening.ann.ending = evening.ann.ending, None
    assert ending.code == "bad_deal" and "Your card has been shown" in str(ending)
    assert [notice.kind for notice in evening.ann.session.take_notices()] == ["shown"]


@pytest.mark.parametrize("is_over_first", [False, True])
async def test_a_host_that_sends_her_away_once_her_card_is_shown(evening, is_over_first):
    await evening.begin(f"{TO_THE_DRAW}, enough, enough")
    evening.cy.go_silent()
    await evening.play("enough")
    audience = evening.room.host.tables["main"]._audience
    if is_over_first:
        audience.send_to_all(Over(()))
    audience.send_to_all(Error("kicked", "Goodbye.", closing=True))
    await evening.room.wait(1)
    assert evening.ann.ending.code == "kicked"
    assert str(evening.ann.ending).startswith("Goodbye. Your card has been shown to the host")


async def test_a_shown_card_is_not_mentioned_again_once_a_resumed_game_has_its_result(evening):
    await evening.begin(f"{TO_THE_DRAW}, enough, enough")
    evening.cy.go_silent()
    await evening.play("enough")
    session = evening.ann.session
    stop = Error("host_closed", "Stopped.", closing=True)
    audience = evening.room.host.tables["main"]._audience
    next(m for m in audience._members.values() if m.name == "Ann").peer.send(encode(stop))
    await evening.room.wait(1)
    ending, evening.ann.ending = evening.ann.ending, None
    assert "has been shown" in str(ending)
    async with session:
        session.wait_for_host()
        while not (isinstance(m := await session.receive(), State) and m.table.phase == "result"):
            pass
        audience.send_to_all(stop)
        with pytest.raises(SessionEnded, match=r"^Stopped\.$"):
            while True:
                await session.receive()


def test_the_wait_for_a_step_ends_with_its_deal():
    clock = KeeperClock()
    clock.follow("log", Awaited(0, ("log", 1), short_wait=10), {0}, None, now=0)
    assert (clock.next_alarm(0), clock.deadline) == (1, 10)
    clock.follow(None, None, {0}, None, now=0.5)
    assert (clock.next_alarm(0.5), clock.late_seat(2)) == (math.inf, None)


async def test_new_card_values_come_in_a_new_welcome(evening):
    await evening.begin()
    await evening.ann.session.send(requests.NewGame(values="ochko"))
    await evening.play("bet 5, pass, pass")
    await evening.room.wait(10)
    welcomes = [frame for frame in evening.bob.frames if frame["type"] == "welcome"]
    assert [welcome["rules"]["values"]["A"] for welcome in welcomes] == [1, 11]


# Saved games


@pytest.fixture
def killed_in_a_draw(tmp_path):
    """Every seed in it is 32 ones. Ann has unlocked Bob's card, and Cy is due."""
    saved = Path(__file__).parents[1] / "server" / "saved" / "format-2-sealed"
    return shutil.copytree(saved, tmp_path / "games") / "hosted-00001.db"


def test_a_game_that_was_killed_in_the_middle_of_a_job_goes_on(tmp_path, killed_in_a_draw):
    with closing(open_latest(tmp_path)[0]) as journal:
        [(game, _)] = journal.resumed
    log = game.sealed.log
    assert (game.waits_for, log.queue) == ("draw", (2, 1, 255))
    while log.queue:
        log = log.after("step", log.make_step(b"\1" * 32))
    assert [log.read_card(seat, b"\1" * 32) for seat in range(3)] == ["Jc", "3s", "3d"]
    assert log.open == ((1, "Td"),)


def test_a_resumed_deals_proofs_are_checked_once(tmp_path, killed_in_a_draw, monkeypatch):
    checked, verify = Counter(), shuffle.verify
    monkeypatch.setattr(shuffle, "verify", lambda *args: checked.update(args[:1]) or verify(*args))
    open_latest(tmp_path)[0].close()
    assert list(checked.values()) == [1] * 4


def test_a_damaged_entry_is_called_damage(tmp_path, killed_in_a_draw):
    with closing(sqlite3.connect(killed_in_a_draw)) as database, database:
        database.execute("UPDATE deals SET data = zeroblob(8512) WHERE place = 2")
    with pytest.raises(StartError, match="is damaged"):
        open_latest(tmp_path)


# Accidents that need no warning


async def test_a_short_drop_over_the_result_is_checked_at_the_next_join(evening):
    await evening.begin(f"{TO_THE_DRAW}, enough, enough")
    ann, steps = evening.ann, []
    evening.cy.tamper = lambda step: steps.append(step) or []
    await evening.play("enough")  # Ann shows her card, and the table waits for Cy
    await ann.kill()
    evening.cy.tamper = lambda step: [step]
    await evening.cy.session.send(requests.Step(*(steps[0][key] for key in ("log", "n", "data"))))
    await evening.room.wait(15)
    assert evening.result is None and evening.game.ledger.hand_number == 2
    await ann.start()
    begun = [frame["start"]["number"] for frame in ann.frames if frame.get("start")]
    assert begun == [1, 1, 2] and ann.table.hand == 2 and not ann.notices


@pytest.mark.parametrize("has_host_restarted", [False, True])
async def test_folding_and_leaving_warns_nobody(evening, has_host_restarted):
    await evening.begin(CY_PASSES)
    await evening.cy.kill()
    await evening.play("draw")
    await evening.room.wait(1)
    while not evening.result:
        await evening.play("enough")
    await evening.room.wait(15)
    if has_host_restarted:
        await evening.saving.start(players=3)
    await evening.cy.start()
    assert evening.cy.table.hand == 2 and not any(guest.notices for guest in evening.guests)


@pytest.mark.parametrize("heir", ["Dee", "Bob"])
async def test_taking_over_a_seat_warns_nobody(evening, tmp_path, heir):
    await evening.begin(CY_PASSES, pace=1)
    dee = await Guest(evening.room, "Dee", tmp_path / "Dee", watch=True).start()
    evening.guests.append(dee)
    await evening.cy.kill()
    if heir == "Bob":
        await evening.bob.session.send(requests.Stand())
    await evening.ann.session.send(requests.HandOver("Cy", heir))
    await evening.room.wait(1)
    while not evening.result:
        await evening.play("enough")
    await evening.room.wait(15)
    assert (dee if heir == "Dee" else evening.bob).session.welcome.name == "Cy"
    assert [guest.notices for guest in evening.guests] == [{}] * 4


async def test_one_whose_seat_was_handed_over_is_shown_the_hand_that_they_missed(evening, tmp_path):
    await evening.begin(TO_THE_DEAL, pace=1)
    evening.guests.append(await Guest(evening.room, "Dee", tmp_path / "Dee", watch=True).start())
    await evening.cy.kill()
    await evening.ann.session.send(requests.HandOver("Cy", "Dee"))
    await evening.play("play, pass")
    await evening.room.wait(15)
    await evening.cy.start()
    assert evening.cy.session.welcome.name == "Cy 2" and evening.cy.table.hand == 2
    assert evening.cy.notices == {"forced": 1}


async def test_changing_table_in_a_hand_warns_nobody(evening):
    await evening.begin(TO_THE_DEAL, tables=2)
    await evening.cy.session.move_to("blue")
    await evening.room.wait(3)
    assert evening.cy.session.welcome.table == "blue"
    await evening.play("play, pass")
    await evening.room.wait(15)
    await evening.cy.session.move_to("main")
    await evening.room.wait(3)
    assert evening.cy.table.hand == 2 and not any(guest.notices for guest in evening.guests)


async def test_a_call_just_before_changing_table_is_not_a_wrong_stack(evening):
    await evening.begin(f"{TO_THE_DEAL}, play, play, play, bet 5, call", tables=2)
    cy = evening.cy
    await cy.session.send(requests.Act(cy.table.turn.id, "call"))
    await cy.session.move_to("blue")
    await evening.room.wait(3)
    await evening.play("enough, enough")
    await evening.room.wait(15)
    await cy.session.move_to("main")
    await evening.room.wait(3)
    await evening.play("bet 5, pass")
    await evening.room.wait(15)
    assert (cy.seat.status, cy.seat.chips) == ("playing", 90) and not cy.notices


async def test_a_keeper_that_asks_for_no_record_gets_the_state_and_then_the_log(evening):
    await evening.begin(TO_THE_DEAL)
    old = await evening.room.join("Old", watch=True, deck=1)
    types = [message["type"] for message in old.messages]
    assert types[:3] == ["welcome", "state", "deck"] and "record" not in types
    assert old.messages[0]["deck"] == 1
