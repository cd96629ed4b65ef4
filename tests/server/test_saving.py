"""Saved games: resuming, and every way that a file or a disk can let us down."""

import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from fifteen_protocol.events import gains
from fifteen_server import savefile
from fifteen_server.archive import open_journal, saved_files
from fifteen_server.settings import StartError
from tests.support.room import settings_of

FORMAT_1 = Path(__file__).parent / "saved" / "format-1"
HAND = "bet 2, call, pass, pass, play, play, bet 1, call, draw, enough, enough"


@pytest.fixture
async def start(room, tmp_path):
    """Opens the host on a data folder. A host that was running is cut off as if killed."""
    journals = []

    async def start(cards="", new=False, own_name=None, **options):
        if journals:
            room.running.cancel()
            journals[-1].close()
            await room.stopped.wait()
        chosen = {name: options[name] for name in ("chips", "bots") if name in options}
        settings = settings_of(**options)
        journal, settings = open_journal(tmp_path, "hosted", settings, chosen=chosen, new=new)
        journals.append(journal)
        await room.open(cards, journal=journal, settings=settings, own_name=own_name)
        return journal

    yield start
    room.running.cancel()
    for journal in journals:
        journal.close()


def reopen(folder, kind="hosted", new=False, **chosen):
    return closing(open_journal(folder, kind, settings_of(**chosen), chosen=chosen, new=new)[0])


@pytest.mark.parametrize("moves", range(11))
async def test_a_killed_host_resumes_the_same_hand_cards_and_turn(room, start, moves):
    await start("7h 8h 5c Kd 3s")
    before = [await room.join("Ann"), await room.join("Bob")]
    for move in HAND.split(",")[:moves]:
        await room.play(move)
    last = [peer.state for peer in before]
    await start()
    after = [await room.join("?", token=peer.token) for peer in before]
    assert [peer.you for peer in after] == [state["you"] for state in last]
    assert after[0].table == last[0]["table"] | {"resumed": True}
    assert after[0].all("state")[0]["seq"] > last[0]["seq"]
    await room.play(",".join(HAND.split(",")[moves:]))
    assert after[0].table["phase"] == "result"


async def test_bots_stacks_and_a_carried_pot_come_back(room, start):
    await start(bots=2, players=3, chips=500)
    ann = await room.join("Ann")
    await room.play_until(lambda: ann.table["hand"] >= 3 and ann.is_asked)
    before = ann.table
    await start(players=3)
    again = await room.join("Ann", token=ann.token)
    assert again.table["seats"] == before["seats"] and again.turn["id"] == before["turn"]["id"]
    assert again.messages[0]["rules"]["chips"] == 500
    await room.play_until(lambda: again.table["hand"] == before["hand"] + 2)
    assert not any(move["forced"] for move in again.events("move"))


async def test_a_move_is_on_disk_before_anyone_is_told(room, start, monkeypatch):
    journal = await start()
    await room.join("Ann"), await room.join("Bob")
    on_disk = []
    monkeypatch.setattr(
        "fifteen_server.net.connection.Connection.send",
        lambda *_: on_disk.append(savefile.read_games(journal.path)[0].inputs[0].amount),
    )
    await room.play("bet 7")
    assert on_disk == [7, 7]
    pragma = journal._database.execute
    assert [*pragma("PRAGMA journal_mode"), *pragma("PRAGMA synchronous")] == [("wal",), (2,)]


async def test_a_full_disk_pauses_play_and_loses_nothing(room, start):
    journal = await start()
    ann, bob = await room.join("Ann"), await room.join("Bob")
    journal._database.execute("PRAGMA query_only = ON")
    await ann.act("bet", 7)
    await room.wait(200)
    await bob.send("act", turn=2, action="call")
    assert (ann.errors, bob.errors) == (["cannot_save"], ["cannot_save"] * 2)
    assert bob.table["pot"] == 0 and (await room.join("Chen")).errors == ["busy"]
    journal._database.execute("PRAGMA query_only = OFF")
    await room.wait(1)
    assert (bob.table["pot"], bob.turn["id"], bob.turn["seconds"]) == (7, 2, 60)
    await start()
    assert (await room.join("Bob", token=bob.token)).table["pot"] == 7


async def test_a_disk_that_fills_between_hands_changes_nothing(room, start):
    journal = await start()
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play("bet 5, call, play, pass")
    journal._database.execute("PRAGMA query_only = ON")
    await room.wait(30)
    await ann.send("get_standings")
    journal._database.execute("PRAGMA query_only = OFF")
    await room.wait(2)
    assert (ann.table["hand"], ann.stacks) == (2, {"Ann": 105, "Bob": 95})
    assert not ann.all("over") + ann.all("standings")


async def test_those_who_arrive_while_the_disk_is_full_get_in_afterwards(room, start):
    journal = await start(players=3, turn_time=None)
    ann = await room.join("Ann")
    journal._database.execute("PRAGMA query_only = ON")
    await ann.send("add_bot")
    await room.wait(100)
    journal._database.execute("PRAGMA query_only = OFF")
    await room.wait(5)
    journal._database.execute("PRAGMA query_only = ON")
    bob = await room.join("Bob")
    journal._database.execute("PRAGMA query_only = OFF")
    await room.play_until(lambda: ann.table["hand"] == 2)
    assert bob.messages[0]["type"] == "welcome"
    assert not any(move["forced"] for move in ann.events("move"))


async def test_a_pause_and_the_hosts_own_table_survive_a_restart(room, start):
    await start(own_name="Host", tables=2, bots=1)
    host = await room.join("Host", token=room.host.own_token)
    ann, _ = await room.join("Ann", table="other"), await room.join("Bob", table="other")
    await ann.send("pause")
    await host.send("new_game")
    await room.play_until(lambda: host.all("over"))
    await start(own_name="Host", tables=2)
    host = await room.join("Host", token=room.host.own_token)
    assert host.messages[0]["table"] == "main"
    assert (await room.join("Ann", token=ann.token)).table["paused"] == "owner"


async def test_a_refund_between_hands_is_in_the_history(room, start):
    journal = await start("Kc Kd Qc Qd")
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play("bet 5, call, play, play, bet 1, call, draw, enough, draw, enough")
    await ann.send("last_hand")
    await room.wait(10)
    [(_, events)] = savefile.read_hands(savefile.read_games(journal.path)[0])
    assert events[-1].reason == "game_over" and dict(gains(events)) == {"Ann": 0, "Bob": 0}


async def test_only_public_facts_outlast_a_hand_and_tokens_are_hashed(room, start, tmp_path):
    journal = await start("7h 8s")
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play("bet 1, call, play, pass")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    if sys.platform != "win32":
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    room.running.cancel()
    journal.close()
    saved = journal.path.read_bytes()
    assert b'"others_passed"' in saved
    assert not any(secret in saved for secret in (b'"7h"', b'"8s"', ann.token.encode()))


async def test_a_new_game_keeps_the_old_one(room, start, tmp_path):
    await start()
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await start(new=True)
    assert (await room.join("Ann", token=ann.token)).table["hand"] == 0
    [old, _] = saved_files(tmp_path, "hosted")
    assert savefile.read_games(old)[0].ledger.hand_number == 1


async def test_the_hosts_player_can_drop_a_resumed_game_at_once(room, start, tmp_path):
    await start(own_name="Host", bots=1)
    host = await room.join("Host", token=room.host.own_token)
    await room.play_until(lambda: host.table["pot"])
    await start(own_name="Host")
    host = await room.join("Host", token=room.host.own_token)
    await host.send("new_game")
    assert [row["chips"] for row in host.all("over")[0]["standings"]] == [100, 100]
    assert (host.table["hand"], host.table["resumed"]) == (1, False)
    assert len(savefile.read_games(saved_files(tmp_path, "hosted")[0])) == 2


async def test_a_game_with_a_password_does_not_resume_without_one(room, start):
    await start(has_password=True)
    await room.join("Ann")
    with pytest.raises(StartError, match="--password"):
        await start()
    assert (await start(has_password=True)).unfinished


async def test_a_lobby_that_was_closed_is_not_resumed(room, start):
    await start()
    await room.join("Ann")
    room.host.close()
    assert not (await start(chips=7)).unfinished


def test_a_game_of_format_1_still_opens_whole(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path / "games")
    with reopen(tmp_path) as journal:
        [(game, _)] = journal.unfinished
        [saved] = savefile.read_games(journal.path)
    assert (game.ledger.hand_number, game.turn_id, game.mover.name) == (3, 38, "Ann")
    assert [(e.name, e.chips, e.closed, e.open) for e in game.hand.entrants] == [
        ("焼き鳥", 85, "4h", ()),
        ("Ann", 75, "6s", ("3d",)),
        ("Zoë", 104, "Tc", ()),
    ]
    assert game.ledger.carried_chips() == 9
    assert game.ledger.standings()[0].chart == (100, 116, 113)
    results = [events[-1] for _, events in savefile.read_hands(saved)]
    assert [(r.slices[0].chips, r.slices[0].winner) for r in results] == [(29, "Zoë"), (9, None)]


def test_options_that_contradict_the_saved_game_are_refused(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path / "games")
    with pytest.raises(StartError, match=r"--chips 100, not 50.*--new"):
        reopen(tmp_path, chips=50)
    with reopen(tmp_path, chips=100) as journal:
        assert journal.unfinished


def test_two_hosts_cannot_write_one_game_and_solo_games_keep_apart(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path / "games")
    with reopen(tmp_path) as hosted, reopen(tmp_path, "solo") as solo:
        with pytest.raises(StartError, match="Another host"):
            reopen(tmp_path)
        with reopen(tmp_path, "solo") as second, reopen(tmp_path, new=True) as third:
            assert len({journal.path for journal in (hosted, solo, second, third)}) == 4


def run_sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return damage


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (run_sql("PRAGMA user_version = 2"), "needs a newer Fifteen"),
        (run_sql("PRAGMA application_id = 7"), "damaged"),
        (run_sql("DROP TABLE inputs"), "damaged"),
        (run_sql("UPDATE games SET ledger = '{'"), "damaged"),
        (
            run_sql("""UPDATE games SET ledger = replace(ledger, '"bought":100', '"bought":99')"""),
            "damaged",
        ),
        (run_sql("""UPDATE inputs SET inputs = '[{"action": "draw"}]'"""), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 500), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_explained_and_left_untouched(tmp_path, damage, says):
    shutil.copytree(FORMAT_1, tmp_path / "games")
    [path] = saved_files(tmp_path, "hosted")
    damage(path)
    before = path.read_bytes()
    with pytest.raises(StartError, match=f"{says}.*--new"):
        reopen(tmp_path)
    with reopen(tmp_path, new=True):
        assert path.read_bytes() == before
