"""What each person keeps of a game, and what `fifteen history` makes of it."""

import json
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from fifteen.commands import history as history_command
from fifteen.home import home, record_in
from fifteen.past_games.by_number import file_to_resume, hands_to_review, numbered_games
from fifteen_client.record import file, recorder
from fifteen_client.record.recorder import recording
from fifteen_client.record.writer import Writer
from fifteen_client.review.replay import replay
from fifteen_protocol import messages
from fifteen_protocol.events import Dealt, HandBegan, Moved, Outcome, Result, Share
from fifteen_protocol.requests import Act
from fifteen_server.net.certificate import load_certificate
from tests.support.person import Reader
from tests.support.processes import eventually
from tests.support.saving import SavingHost

SAVED = Path(__file__).parents[1] / "saved/record-format-1"
BOB_PASSES = "check, check, play, play, bet 3, pass"


class Guest(Reader):
    """Keeps a record. `play` makes their moves."""

    keeps_file, has_ids = True, True

    async def _run(self):
        self.told_after = []
        path = record_in(home()) if self.keeps_file else None
        session = self.presenter._session
        with recording(self.presenter, session, path, self.told_after.append) as self.recorder:
            if not self.has_ids:
                self.presenter.listeners[:] = [self._hear_as_from_0_1_0]
            await super()._run()

    def _hear_as_from_0_1_0(self, message):
        if isinstance(message, messages.State):
            message = replace(message, table=replace(message.table, game=None))
        self.recorder.hear(message)

    async def drop(self):
        self.presenter.has_dropped = True
        self.presenter.quit()
        await self.room.wait(0.01)

    async def come_back(self):
        welcome = self.situation.welcome
        return await type(self).join(self.room, welcome.name, token=welcome.token)


class GuestAtOldHost(Guest):
    has_ids = False


class GuestWithNoFile(Guest):
    keeps_file = False


either_host = pytest.mark.parametrize("guest", [Guest, GuestAtOldHost])


async def play(room, moves, *guests):
    """Whoever is asked makes each move, once any result has been cleared."""
    for move in moves.split(","):
        action, *amount = move.split()
        while not (room.mover or any(guest.situation.legal for guest in guests)):
            await room.wait(0.5)
        if room.mover:
            await room.play(move)
        else:
            mover = next(guest for guest in guests if guest.situation.legal)
            assert action in mover.situation.legal
            mover.presenter.send(Act(mover.situation.my_turn_id, action, *map(int, amount)))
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
    await ann.drop()  # so she is sent no standings

    at_host = "--data-dir", host.folder
    assert "guest at table main, 2 hands, unfinished when you left: Bob +9, Ann -9" in history()
    assert history(1).splitlines()[1:] == history(1, *at_host).splitlines()[1:]
    assert history(1, 2) == history(1, 2, *at_host)
    assert [hand | {"began": 0} for hand in exported()] == [
        hand | {"began": 0} for hand in exported(*at_host)
    ]
    headline, hands = hands_to_review(None, home())
    assert headline.startswith("Game 1, ") and hands == ann.recorder.hands()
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
    await room.wait(6)
    await ann.drop()
    await room.join("Cy")
    await room.play_until(lambda: room.peers[0].table["hand"] == 6)
    ann = await ann.come_back()
    await room.peers[0].send("get_standings")
    await ann.drop()

    assert [hand.get("missed", False) for hand in exported()] == [False, True, True, True, True]
    assert "Hand 1: no chips moved\n" in history(1)
    assert "(part of it was missed while you were offline)\nHand 3: its end was" in history(1)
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
    cards = [hands_to_review(1, home(), name)[1][0].cards for name in ("ann", "Bob")]
    assert cards == [["9d"], ["4h"]]
    with pytest.raises(click.ClickException, match="as a guest, so only its host can resume"):
        file_to_resume(2, "hosted", home())


@either_host
async def test_a_game_hosted_and_joined_here_is_there_once(room, guest):
    host = SavingHost(room, home())
    await host.start("9d 4h", players=2)
    ann = await guest.join(room, "Ann")
    ann.presenter._session._reconnector.fingerprint = load_certificate(home()).fingerprint
    await room.join("Bob")
    await play(room, BOB_PASSES, ann)
    await ann.drop()
    await host.kill()
    assert [game.kind for game in numbered_games(home()).values()] == ["hosted"]
    assert hands_to_review(1, home())[1][0].cards == ["9d"]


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
        hands_to_review(None, home())


async def test_with_no_file_nothing_is_written_and_the_review_still_has_the_hands(room):
    await room.open("9d 4h", players=2)
    ann = await GuestWithNoFile.join(room, "Ann")
    await room.join("Bob")
    await play(room, BOB_PASSES, ann)
    assert [hand.cards for hand in ann.recorder.hands()] == [["9d"]]
    assert not home().exists()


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
    told = ann.heard() + "".join(ann.told_after)
    assert told.count("cannot be written") == 1 and cause in told
    assert len(ann.recorder.hands()) == 2
    assert cause in history() and record_in(home()).read_bytes() == before


async def test_a_hostile_host_fills_no_disk_and_its_words_stay_text(room, monkeypatch):
    monkeypatch.setattr(recorder, "BYTES_IN_A_RUN", 2**20)
    monkeypatch.setattr(recorder, "BYTES_IN_A_HAND", 2**14)
    await room.open(players=2)
    ann = await Guest.join(room, "Ann")
    evil, most = "../\x1b[2J\n\u202e\x7f\x9b🂡\\", 2**32 - 1
    ann.situation.welcome = replace(ann.situation.welcome, table=evil, name=evil)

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

    assert ann.heard().count("has filled its 1 MiB") == 1
    assert [path.name for path in home().iterdir()] == ["record.db"]
    assert record_in(home()).stat().st_size < 2**21
    printed = history() + history(1) + history(1, 1) + history("--json")
    assert "../[2J" in printed and not set("\x1b\u202e\x7f\x9b") & set(printed)
    assert exported()[0]["table"] == evil and history("--json").isascii()
    assert exported()[1]["through"] == most - 1000 and len(exported()) < 100
    assert hands_to_review(1, home())[1][0].cards == []


def test_a_record_of_format_1_opens_whole():
    shutil.copytree(SAVED, home())
    assert [hand.get("missed", False) for hand in exported()] == [False, True, True, True, True]
    assert "guest at table main, 5 hands, unfinished when you left: " in history()
    first = hands_to_review(1, home())[1][0]
    assert first.name == "Ann" and len(first.cards) == 1 and replay(first, ())


def test_what_could_not_be_written_is_saved_once_the_cause_is_mended(tmp_path):
    visits = file.read_visits(shutil.copy(SAVED / "record.db", tmp_path / "old.db"))
    home().write_text("a file, where the folder should be")
    writer = Writer(record_in(home()))
    writer.put(*visits)
    eventually(lambda: writer.problem)
    home().unlink()
    writer.close()
    assert writer.problem is None and file.read_visits(writer.path) == visits
