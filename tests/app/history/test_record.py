"""What each person keeps of a game, and what `fifteen history` makes of it."""

import json
import shutil
import sqlite3
import stat
import sys
import threading
from contextlib import closing
from pathlib import Path

import click
import pytest
import trio
from click.testing import CliRunner
from msgspec.structs import replace

from fifteen.commands import history as history_command
from fifteen.history.by_number import file_to_resume, game_to_review, numbered_games
from fifteen.history.league import leagues
from fifteen.history.league_report import own_line
from fifteen.history.record import file, recorder
from fifteen.history.record.recorder import Recorder
from fifteen.history.record.writer import Writer
from fifteen.history.report import list_games
from fifteen.home import home, record_in
from fifteen_bots.review.replay import replay
from fifteen_client import Session
from fifteen_client.model.inputs import Interrupt
from fifteen_client.model.state import Connecting
from fifteen_client.run import Services, client_for
from fifteen_client.view.words import Voice
from fifteen_protocol import messages
from fifteen_protocol.events import Dealt, HandBegan, Moved, Outcome, Result, Share
from fifteen_protocol.requests import Act
from fifteen_server.net.certificate import load_certificate
from tests.support.marked_language import MARKED, unmarked_words
from tests.support.person import Reader
from tests.support.processes import eventually
from tests.support.saving import SavingHost

SAVED = Path(__file__).parents[1] / "saved/record-format-1"
BOB_PASSES = "check, check, play, play, bet 3, pass"


class Guest(Reader):
    """Keeps a record. `play` makes their moves."""

    keeps_file, has_ids, game_id = True, True, None
    quits_when_broke = False

    @classmethod
    async def join(cls, room, name, **options):
        session = Session(room.host.dial, name, **options)
        services = Services(on_message=lambda message: guest._hear(message))
        guest = cls(client_for(Connecting(role="guest"), cls.voice, services, session))
        guest.room, guest.session, guest.link = room, session, trio.CancelScope()
        guest.recorder = Recorder(session, "guest", record_in(home()) if cls.keeps_file else None)
        return await guest.begin(room.nursery)

    async def _run(self):
        with closing(self.recorder), self.link:
            await super()._run()

    def _hear(self, message):
        if isinstance(message, messages.State) and not self.has_ids:
            if message.table.game != self.game_id:  # a new visit begins with each game
                self.game_id = message.table.game
                self.recorder.hear(self.session.welcome)
            message = replace(message, table=replace(message.table, game=None))
        self.recorder.hear(message)
        is_result = isinstance(message, messages.State) and message.table.phase == "result"
        if self.quits_when_broke and is_result and not self.model.me.chips:
            self.client.dispatch(Interrupt())
        return []

    async def drop(self):
        await self.room.wait(0.01)
        self.link.cancel()
        await self.room.wait(0.01)

    async def come_back(self):
        welcome = self.session.welcome
        return await type(self).join(self.room, welcome.name, token=welcome.token)


class GuestAtOldHost(Guest):
    """Writes what records hold of a host of 0.1.0, whose games have no id."""

    has_ids = False


class GuestWithNoFile(Guest):
    keeps_file = False


either_host = pytest.mark.parametrize("guest", [Guest, GuestAtOldHost])


async def play(room, moves, *guests):
    """Whoever is asked makes each move, once any result has been cleared."""
    for move in moves.split(","):
        action, *amount = move.split()
        while not (room.mover or any(guest.model.legal for guest in guests)):
            await room.wait(0.5)
        if room.mover:
            await room.play(move)
        else:
            mover = next(guest for guest in guests if guest.model.legal)
            assert action in mover.model.legal
            await mover.session.send(Act(mover.model.table.turn.id, action, *map(int, amount)))
            await room.wait(0.001)


def history(*arguments):
    ran = CliRunner().invoke(history_command.command, list(map(str, arguments)))
    assert ran.exception is None or isinstance(ran.exception, SystemExit), ran.exception
    return ran.output


def exported(*arguments):
    return [json.loads(line) for line in history(*arguments, "--json").splitlines()]


@either_host
async def test_a_guest_has_what_the_host_has_and_their_own_cards_besides(room, tmp_path, guest):
    host = SavingHost(room, tmp_path / "host")
    await host.start("9d 4h 5c 6c 7s 8s Kc", players=2)
    ann = await guest.join(room, "Ann")
    await room.join("Bob")
    await play(room, BOB_PASSES, ann)
    await play(room, "check, check, pass, pass, play, play, bet 9, call, draw, enough, enough", ann)
    await ann.drop()

    at_host = "--data-dir", host.folder
    assert "guest at table main, 2 hands, unfinished when you left: Bob +9, Ann -9" in history()
    assert history(1).splitlines()[1:] == history(1, *at_host).splitlines()[1:]
    assert history(1, 2) == history(1, 2, *at_host)
    assert [hand | {"began": 0} for hand in exported()] == [
        hand | {"began": 0} for hand in exported(*at_host)
    ]
    number, _, hands = game_to_review(None, home())
    assert number == 1 and hands == ann.recorder.hands()
    assert [hand.cards for hand in hands] == [["9d"], ["6c", "8s"]]
    assert all(replay(hand, ()) for hand in hands)
    assert "9d" not in history("--json") and "6c" not in history("--json")
    assert sys.platform == "win32" or stat.S_IMODE(record_in(home()).stat().st_mode) == 0o600
    await host.kill()


@either_host
async def test_what_happened_while_offline_is_marked_as_missed(room, guest):
    await room.open(players=2, turn_time=None)
    ann = await guest.join(room, "Ann")
    await room.join("Bob")
    await play(room, "check, check, play", ann)
    await ann.drop()
    ann = await ann.come_back()  # nothing has happened meanwhile
    await play(room, "play, bet 3, pass", ann)
    await play(room, "check, check", ann)
    await ann.drop()
    await play(room, "play")
    ann = await ann.come_back()
    await play(room, "play, bet 2, call, enough, enough", ann)
    await room.wait(9)
    await ann.drop()
    await room.join("Cy")
    await room.play_until(lambda: room.peers[0].table["hand"] == 6)
    ann = await ann.come_back()
    await room.peers[0].send("get_standings")
    await ann.drop()

    assert [hand.get("missed", False) for hand in exported()] == [False, True, True, True, True]
    assert "Hand 1: no chips moved\n" in history(1)
    assert "(you were there for only part of it)\nHand 3: its end was" in history(1)
    assert "Hands 4 to 5: missed while you were offline" in history(1)
    assert history(1, 4) == "Hand 4 was missed while you were offline.\n"
    true = room.peers[0].all("standings")[-1]["standings"]
    (game,) = numbered_games(home()).values()
    assert [(row.name, row.net) for row in game.standings] == [(r["name"], r["net"]) for r in true]
    assert "Standings" not in ann.heard()


@either_host
async def test_two_terminals_and_a_new_game_make_two_games(room, guest):
    await room.open("9d 4h", players=2)
    both = ann, bob = await guest.join(room, "Ann"), await guest.join(room, "Bob")
    await play(room, BOB_PASSES, *both)
    await ann.type("new game", "yes")
    await room.wait(20)
    await play(room, "bet 5, pass", *both)
    await ann.drop()
    await bob.drop()
    assert [(game.hands_played, game.is_over) for game in numbered_games(home()).values()] == [
        (1, True),
        (1, False),
    ]
    cards = [game_to_review(1, home(), name).hands[0].cards for name in ("ann", "Bob")]
    assert cards == [["9d"], ["4h"]]
    with pytest.raises(click.ClickException, match="as a guest, so only its host can resume"):
        file_to_resume(2, "hosted", home())


async def host_and_join(room, guest, folder, cards, moves=BOB_PASSES):
    """Host a new game from `folder`, in which Ann plays Bob and keeps her record."""
    host = SavingHost(room, folder)
    await host.start(cards, players=2, new=True)
    ann = await guest.join(room, "Ann")
    ann.session._reconnector.fingerprint = load_certificate(folder).fingerprint  # as TLS would
    await room.join("Bob")
    await play(room, moves, ann)
    await ann.drop()
    await host.kill()


def kinds_of_games():
    return [game.kind for game in numbered_games(home()).values()]


@either_host
async def test_each_game_hosted_and_joined_here_is_there_once(room, guest):
    await host_and_join(room, guest, home(), "9d 4h")
    await host_and_join(room, guest, home(), "8d 4h")
    await host_and_join(room, guest, home(), "7d 4h", "check, check")  # no hand ends
    assert kinds_of_games() == ["hosted"] * 3
    assert [game_to_review(game, home()).hands[0].cards for game in (1, 2)] == [["9d"], ["8d"]]
    assert [row.games for row in leagues(numbered_games(home()).values())["people"]] == [2, 2]


@either_host
async def test_the_same_play_at_another_host_is_another_game(room, tmp_path, guest):
    await host_and_join(room, guest, home(), "9d 4h")
    await host_and_join(room, guest, tmp_path / "friend", "9d 4h")
    assert kinds_of_games() == ["hosted", "joined"]


@either_host
async def test_a_game_whose_file_was_deleted_is_not_taken_for_an_earlier_one(room, guest):
    await host_and_join(room, guest, home(), "9d 4h")
    await host_and_join(room, guest, home(), "9d 4h", "bet 5, call, play, play, bet 3, pass")
    (home() / "games/hosted-00002.db").unlink()
    assert kinds_of_games() == ["hosted", "joined"]


async def test_a_latecomers_first_hand_is_not_blamed_on_the_network(room):
    ann, _ = await room.seat("Ann", "Bob", ante=5)
    await room.play("bet 5")
    cy = await Guest.join(room, "Cy", watch=True)
    await room.play_until(lambda: ann.table["hand"] == 2)
    await cy.drop()
    assert history(1, 1).startswith("You were there for only part of hand 1.")


async def test_a_latecomer_has_the_true_standings_and_no_earlier_hands(room):
    ann, _ = await room.seat("Ann", "Bob", ante=5)
    await room.play("bet 5, pass")
    cy = await Guest.join(room, "Cy", watch=True)
    await room.play_until(lambda: ann.table["hand"] == 4)
    await ann.send("get_standings")
    await cy.drop()
    assert "Hand 1: before you joined\nHand 2: " in history(1)
    assert "You joined game 1 at hand 2" in history(1, 1)
    for row in ann.all("standings")[-1]["standings"]:
        assert f"{row['name']} {row['net']:+}" in history()
    with pytest.raises(click.ClickException, match="no record of your cards in any game"):
        game_to_review(None, home())


async def test_with_no_file_nothing_is_written_and_the_review_still_has_the_hands(room):
    await room.open("9d 4h", players=2)
    ann = await GuestWithNoFile.join(room, "Ann")
    await room.join("Bob")
    await play(room, BOB_PASSES, ann)
    assert [hand.cards for hand in ann.recorder.hands()] == [["9d"]]
    assert not home().exists()


async def test_the_card_of_an_open_hand_is_out_of_sight_and_is_not_lost(room):
    await room.open("9d 4h", players=2, turn_time=None)
    ann = await Guest.join(room, "Ann")
    await room.join("Bob")
    await play(room, "check, check, play", ann)
    await ann.drop()
    path = record_in(home())
    assert b'"9d"' not in path.read_bytes()
    [visit] = file.read_visits(path)
    assert [piece.cards for piece in file.read_pieces(path, visit, 1, 1)] == [{1: "9d"}]


def newer(path):
    shutil.copy(SAVED / "record.db", path)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda path: path.write_bytes(b"rubbish" * 99), "damaged"), (newer, "a newer Fifteen")],
)
async def test_a_record_that_cannot_be_written_is_told_once_and_left_alone(room, spoil, cause):
    home().mkdir()
    spoil(record_in(home()))
    before = record_in(home()).read_bytes()
    await room.open(players=2)
    ann = await Guest.join(room, "Ann")
    await room.join("Bob")
    await play(room, f"{BOB_PASSES}, {BOB_PASSES}", ann)
    await ann.drop()
    trouble = ann.recorder.take_trouble()
    assert cause in trouble and ann.recorder.take_trouble() is None
    assert not unmarked_words(Voice(language=MARKED).say(trouble), [str(record_in(home()))])
    assert len(ann.recorder.hands()) == 2
    assert cause in history() and record_in(home()).read_bytes() == before


async def test_a_hostile_host_fills_no_disk_and_its_words_stay_text(room, monkeypatch):
    monkeypatch.setattr(recorder, "BYTES_IN_A_RUN", 2**20)
    monkeypatch.setattr(recorder, "BYTES_IN_A_HAND", 2**14)
    await room.open(players=2)
    ann = await Guest.join(room, "Ann")
    evil, most = "../\x1b[2J\n\u202e\x7f\x9b🂡\\", 2**32 - 1
    ann.recorder.hear(replace(ann.session.welcome, table=evil, name=evil))

    def send(hand, *events, phase="result"):
        table = messages.TableState(hand, phase, 0, (), game=evil)
        ann.recorder.hear(messages.State(1, events, table, messages.You(0, "9d")))

    def began(hand):
        return HandBegan(hand, evil, (Share(evil, most),), 0, 0)

    won = Result("others_passed", (Outcome(evil, most),) * 2, (), evil)
    send(1, began(1), Dealt(most), won, won)
    send(most - 999, began(most - 999), won)
    for hand in range(most - 998, most):
        send(hand, began(hand), *[Moved(evil, "ante", "check")] * 256, won)
    await ann.drop()

    assert "has filled its 1 MiB" in ann.recorder.take_trouble()
    assert [path.name for path in home().iterdir()] == ["record.db"]
    assert record_in(home()).stat().st_size < 2**21
    printed = history() + history(1) + history(1, 1) + history("--json")
    assert "../[2J" in printed and not set("\x1b\u202e\x7f\x9b") & set(printed)
    assert exported()[0]["table"] == evil and history("--json").isascii()
    assert exported()[1]["through"] == most - 1000 and len(exported()) < 100
    assert game_to_review(1, home()).hands[0].cards == []


def test_a_record_of_format_1_opens_whole():
    shutil.copytree(SAVED, home())
    assert [hand.get("missed", False) for hand in exported()] == [False, True, True, True, True]
    assert "guest at table main, 5 hands, unfinished when you left: " in history()
    first = game_to_review(1, home()).hands[0]
    assert first.name == "Ann" and len(first.cards) == 1 and replay(first, ())


def test_every_word_of_the_list_of_games_is_translated():
    shutil.copytree(SAVED, home())
    lines = list_games(numbered_games(home()), home(), Voice(language=MARKED))
    assert not unmarked_words(" ".join(lines), ["main", "Ann", "Bob", "Cy"])


def test_what_could_not_be_written_is_saved_once_the_cause_is_mended(tmp_path):
    visits = file.read_visits(shutil.copy(SAVED / "record.db", tmp_path / "old.db"))
    home().write_text("a file, where the folder should be")
    writer = Writer(record_in(home()))
    writer.put(*visits)
    eventually(lambda: writer.problem)
    home().unlink()
    writer.close()
    assert writer.problem is None and file.read_visits(writer.path) == visits


def test_a_row_that_changed_during_a_failed_write_is_saved_as_it_is_now(tmp_path, monkeypatch):
    old = file.read_visits(shutil.copy(SAVED / "record.db", tmp_path / "old.db"))[0]
    new, write = replace(old, hands_played=99), file.write
    writer, has_failed = Writer(record_in(home())), threading.Event()

    def fail_once(path, rows):
        monkeypatch.setattr(file, "write", write)
        writer.put(new)
        has_failed.set()
        raise file.RecordError("the disk is full")

    monkeypatch.setattr(file, "write", fail_once)
    writer.put(old)
    assert has_failed.wait(10)
    writer.close()
    assert file.read_visits(writer.path) == [new]


@pytest.mark.parametrize("leaves_at_once", [False, True])
async def test_one_who_leaves_a_tournament_early_has_the_hosts_places(room, leaves_at_once):
    await room.open("6c 7c  9d 8c", players=4, style="tournament", turn_time=None)
    ann = await Guest.join(room, "Ann")
    bob, *_ = [await room.join(name) for name in ("Bob", "Cy", "Di")]

    ann.quits_when_broke = leaves_at_once
    for victim in "Bob", "Ann":
        await knock_out(room, ann, victim)
    await ann.drop()
    await bob.send("get_standings")

    (game,) = numbered_games(home()).values()
    places = {row["name"]: row["place"] for row in bob.all("standings")[-1]["standings"]}
    assert (places["Ann"], places["Bob"]) == (3, 4)
    assert {row.name: row.place for row in game.standings} == places
    assert {total.name: total.place for total in leagues([game])["people"]} == places
    assert "Standings" not in ann.heard()


async def knock_out(room, ann, victim):
    """The victim and Di go all-in, and the others pass."""
    watcher = room.peers[0]
    while not watcher.turn:
        await room.wait(0.5)
    while turn := watcher.turn:
        name = next(s["name"] for s in watcher.table["seats"] if s["seat"] == turn["seat"])
        legal = {offer["action"]: offer for offer in turn["legal"]}
        wanted = ("play", "call", "bet", "enough") if name in (victim, "Di") else ("pass",)
        action = next(action for action in (*wanted, "check") if action in legal)
        await play(room, f"{action} {legal[action].get('max') or ''}", ann)


async def test_one_who_was_seated_as_mira_2_has_her_own_league_line(room):
    await room.open("9d 4h", players=2)
    await room.join("Mira")
    second = await Guest.join(room, "Mira")
    await play(room, "bet 5, call, play, play, bet 3, pass", second)
    await second.drop()
    line = own_line(numbered_games(home()).values(), "Mira", Voice())
    assert line == "With people you are 2nd of 2: 1 evening, 0 wins, down 5."


async def test_a_game_saved_under_two_numbers_counts_once_as_its_furthest_copy(room, tmp_path):
    host = SavingHost(room, home())
    await host.start("9d 4h", players=2)
    await room.join("Ann"), await room.join("Bob")
    await room.play(BOB_PASSES)
    early = host.copy_as_after_a_crash(tmp_path / "early")
    await play(room, BOB_PASSES)
    await host.kill()
    for path in (early / "games").glob("*.db*"):
        shutil.copy(path, home() / "games" / path.name.replace("00001", "00007"))
    (game,) = numbered_games(home()).values()
    assert (game.hands_played, game.path.name) == (2, "hosted-00001.db")
