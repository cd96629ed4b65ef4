"""What is on disk and when, and every way that a file or a disk can let us down."""

import shutil
import sqlite3
import stat
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
import trio
from msgspec.structs import replace

from fifteen_protocol.events import gains
from fifteen_protocol.secret_box import unbox
from fifteen_server.settings import StartError
from fifteen_server.storage import savefile
from fifteen_server.storage.folder import open_journal, saved_files
from tests.support.room import Room, frame, settings_of
from tests.support.saving import SavingHost, open_latest

FORMAT_1 = Path(__file__).parent / "saved" / "format-1"


async def test_a_move_is_on_disk_before_anyone_is_told(room, saving, monkeypatch):
    journal = await saving.start()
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


@pytest.fixture
def slow_disk(monkeypatch):
    """Each commit takes 1.2 seconds of virtual time. Lists how many changes each one held."""
    commits = []

    async def run_slowly(work, *arguments, **options):
        if work.__name__ == "_write":
            commits.append(len(arguments[0]))
            await trio.sleep(1.2)
        return work(*arguments)

    def slow_down():
        monkeypatch.setattr("fifteen_server.storage.journal._in_thread", run_slowly)
        return commits

    return slow_down


async def test_tables_that_wait_for_the_disk_share_one_commit(room, saving, slow_disk):
    await saving.start(tables=5)
    pairs = [[await room.join(name, table=f"t{n}") for name in "AB"] for n in range(5)]
    commits = slow_disk()
    for pair in pairs:
        mover = next(peer for peer in pair if peer.is_asked)
        await mover.act("bet", 3)
    assert [pair[0].table["pot"] for pair in pairs] == [0] * 5
    await room.wait(2.5)
    assert (commits, [pair[0].table["pot"] for pair in pairs]) == ([1, 4], [3] * 5)


async def test_a_shared_commit_that_fails_is_reported_at_each_of_its_tables(
    room, saving, slow_disk
):
    await saving.start(tables=3)
    pairs = [[await room.join(name, table=f"t{n}") for name in "AB"] for n in range(3)]
    saving.set_disk_full(True)
    commits = slow_disk()
    for pair in pairs:
        await next(peer for peer in pair if peer.is_asked).act("bet", 3)
    await room.wait(2.5)
    assert commits[:2] == [1, 2]
    assert [(pair[0].errors, pair[0].table["pot"]) for pair in pairs] == [(["cannot_save"], 0)] * 3


async def test_requests_are_answered_in_order_while_the_disk_is_slow(room, saving, slow_disk):
    await saving.start()
    ann, _ = await room.join("Ann"), await room.join("Bob")
    slow_disk()
    requests = {"type": "act", "turn": 1, "action": "check"}, {"type": "ping"}, {"type": "what"}
    await ann.write(b"".join(map(frame, requests)))
    await room.wait(2)
    assert [message["type"] for message in ann.messages[-3:]] == ["state", "pong", "error"]
    assert ann.turn["seconds"] == 60


async def test_a_sync_that_really_blocks_is_not_taken_for_sleep(nursery, tmp_path, monkeypatch):
    saving = SavingHost(room := Room(nursery), tmp_path)
    await saving.start()
    ann, _ = await room.join("Ann"), await room.join("Bob")
    while not ann.turn:
        await trio.sleep(0.01)
    write, released = savefile.write, threading.Event()
    monkeypatch.setattr(savefile, "write", lambda *a: released.wait(30) and write(*a))
    await ann.send("skip", turn=1)
    await trio.sleep(1.2)
    released.set()
    await trio.sleep(0.6)
    assert [state["table"]["turn"]["seconds"] for state in ann.all("state")[-2:]] == [60, 20]
    await saving.kill()


async def test_a_full_disk_pauses_play_and_loses_nothing(room, saving):
    await saving.start()
    ann, bob = await room.join("Ann"), await room.join("Bob")
    saving.set_disk_full(True)
    await ann.act("bet", 7)
    await room.wait(200)
    await bob.send("act", turn=2, action="call")
    assert (ann.errors, bob.errors) == (["cannot_save"], ["cannot_save"] * 2)
    assert bob.table["pot"] == 0 and (await room.join("Chen")).errors == ["busy"]
    saving.set_disk_full(False)
    await room.wait(1)
    assert (bob.table["pot"], bob.turn["id"], bob.turn["seconds"]) == (7, 2, 60)
    await saving.start()
    assert (await room.join("Bob", token=bob.token)).table["pot"] == 7


async def test_a_disk_that_fills_between_hands_changes_nothing(room, saving):
    await saving.start()
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play("bet 5, call, play, pass")
    saving.set_disk_full(True)
    await room.wait(30)
    await ann.send("get_standings")
    saving.set_disk_full(False)
    await room.wait(2)
    assert (ann.table["hand"], ann.stacks) == (2, {"Ann": 105, "Bob": 95})
    assert not ann.all("over") + ann.all("standings")


async def test_those_who_arrive_while_the_disk_is_full_get_in_afterwards(room, saving):
    await saving.start(turn_time=None)
    ann, _ = await room.join("Ann"), await room.join("Bob")
    saving.set_disk_full(True)
    await ann.send("add_bot")
    await room.wait(100)
    saving.set_disk_full(False)
    await room.wait(5)
    saving.set_disk_full(True)
    chen = await room.join("Chen")
    saving.set_disk_full(False)
    await room.wait(1)
    await room.play_until(lambda: ann.table["hand"] == 3)
    assert chen.messages[0]["type"] == "welcome" and len(ann.events("hand")[-1]["stacks"]) == 4
    assert not any(move["forced"] for move in ann.events("move"))


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_refund_between_hands_is_in_the_history(room, saving, restarts):
    journal = await saving.start("Kc Kd Qc Qd")
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play("bet 5, call, play, play, bet 1, call, draw, enough, draw, enough")
    await ann.send("last_hand")
    if restarts:
        await saving.start()
    await room.wait(10)
    [(_, events)] = savefile.read_hands(savefile.read_games(journal.path)[0])
    assert events[-1].reason == "game_over" and dict(gains(events)) == {"Ann": 0, "Bob": 0}


async def test_no_card_or_token_is_in_sight_and_only_public_facts_outlast_a_hand(room, saving):
    def on_disk():
        return b"".join(path.read_bytes() for path in files)

    journal = await saving.start("7h 8s", pace=10)
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play("bet 1, call, play")
    files = [path for path in saving.folder.rglob("*") if path.is_file()]
    assert not any(secret in on_disk() for secret in (b'"7h"', b'"8s"', ann.token.encode()))
    await room.wait(2)
    await room.play("play, bet 1")
    boxes = [inputs for (inputs,) in journal._database.execute("SELECT inputs FROM inputs")]
    boxes = [inputs for inputs in boxes if isinstance(inputs, bytes)]  # moves are text
    assert any(b'"7h"' in unbox(inputs) and inputs in on_disk() for inputs in boxes)
    await room.play("pass")
    await room.wait(1.5)
    assert b'"others_passed"' in on_disk()
    assert not any(secret in on_disk() for secret in (*boxes, b'"7h"', b'"8s"'))
    if sys.platform != "win32":
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_erased_rows_are_zeroed_even_where_that_is_not_sqlites_default(tmp_path, monkeypatch):
    def connect_without_zeroing(*arguments, connect=sqlite3.connect, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA secure_delete = OFF")
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_without_zeroing)
    path, seed = tmp_path / "game.db", b"the seed of a deal"
    nothing = savefile.Update(row=1, began=0, seq=1, ledger=None, ended_hand=None, inputs=None)
    savefile.create(path)
    with closing(savefile.open_for_writing(path)) as database:
        savefile.write(database, [replace(nothing, deal_rows=[(0, "seed", seed)])])
        savefile.checkpoint_wal(database)
        assert seed in path.read_bytes()
        savefile.write(database, [replace(nothing, erases_deal=True)])
        savefile.checkpoint_wal(database)
        assert seed not in path.read_bytes()


@pytest.mark.parametrize("kept", [None, 0, 0.3, 0.7])
async def test_losing_the_log_in_a_crash_loses_only_the_last_moments(room, saving, tmp_path, kept):
    await saving.start()
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play_until(lambda: ann.table["hand"] == 4 and ann.table["phase"] == "draw")
    folder = saving.copy_as_after_a_crash(tmp_path / "crashed")
    [log] = folder.glob("games/*-wal")
    data = log.read_bytes()
    assert data
    log.unlink() if kept is None else log.write_bytes(data[: int(len(data) * kept)])
    with closing(open_latest(folder)[0]) as journal:
        [(game, _)] = journal.resumed
    assert game.ledger.hands_played == 3


async def test_an_empty_file_beside_a_good_log_is_left_with_its_log(room, saving, tmp_path):
    await saving.start()
    await room.join("Ann"), await room.join("Bob")
    folder = saving.copy_as_after_a_crash(tmp_path / "crashed")
    saved_files(folder, "hosted")[0].write_bytes(b"")
    before = {path: path.read_bytes() for path in folder.glob("games/*")}
    with pytest.raises(StartError, match="damaged, and was left as it is"):
        open_latest(folder)
    assert {path: path.read_bytes() for path in folder.glob("games/*")} == before


async def test_damage_that_is_found_in_play_is_not_blamed_on_the_disks_room(room, saving):
    path = (await saving.start()).path
    await saving.kill()
    zero_page_of("inputs")(path)
    saving.journal, settings = open_file(saving.folder, path)
    await room.open(journal=saving.journal, settings=settings)
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await ann.act("check")
    assert "its file is damaged" in ann.all("error")[0]["message"]


def open_file(folder, path):
    return open_journal(folder, "hosted", settings_of(), resume=path, chosen={})


def test_rubbish_in_a_lock_file_does_no_harm_and_a_held_lock_is_explained(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path / "games")
    (tmp_path / "games/hosted-00001.lock").write_bytes(b"rubbish" * 500)
    with closing(open_latest(tmp_path)[0]) as journal:
        assert journal.resumed
        with pytest.raises(StartError, match="Another host"):
            open_file(tmp_path, journal.path)


def test_a_game_in_a_read_only_folder_can_be_read(tmp_path, monkeypatch):
    shutil.copytree(FORMAT_1, tmp_path / "games")
    monkeypatch.setattr("os.access", lambda *_: False)  # root can write anywhere
    [game] = savefile.read_games(saved_files(tmp_path, "hosted")[0])
    assert game.ledger.hand_number == 3 and len(list(tmp_path.glob("games/*"))) == 1


def test_a_folder_with_odd_signs_in_its_name_works(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "50% #1 焼" / "games").parent
    with closing(open_latest(folder)[0]) as journal:
        assert journal.resumed


def run_sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return damage


def zero_page_of(table):
    def damage(path):
        with closing(sqlite3.connect(path)) as database:
            [(page,)] = database.execute(
                "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
            )
            [(size,)] = database.execute("PRAGMA page_size")
        with path.open("r+b") as file:
            file.seek((page - 1) * size)
            file.write(bytes(size))

    return damage


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (run_sql("PRAGMA user_version = 4"), "needs a newer Fifteen"),
        (run_sql("PRAGMA application_id = 7"), "damaged"),
        (run_sql("DROP TABLE inputs"), "damaged"),
        (run_sql("UPDATE games SET ledger = '{'"), "damaged"),
        (
            run_sql("""UPDATE games SET ledger = replace(ledger, '"bought":100', '"bought":99')"""),
            "damaged",
        ),
        (run_sql("""UPDATE inputs SET inputs = '[{"action": "draw"}]'"""), "damaged"),
        (run_sql("""UPDATE inputs SET inputs = '["2c"]'"""), "damaged"),
        *((zero_page_of(table), "damaged") for table in ("terms", "games", "inputs", "hands")),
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
        open_latest(tmp_path)
    for new in (True, False):  # once it has been left behind, it is in nobody's way
        open_latest(tmp_path, new=new)[0].close()
    assert path.read_bytes() == before


@pytest.mark.parametrize("spoilt", ["x''", "substr(inputs, 1, 40)", "substr(inputs, 2)", "'[1'"])
def test_a_damaged_box_is_explained(tmp_path, spoilt):
    shutil.copytree(FORMAT_1.with_name("format-3"), tmp_path / "games")
    run_sql(f"UPDATE inputs SET inputs = {spoilt}")(tmp_path / "games/hosted-00001.db")
    with pytest.raises(StartError, match="damaged, and was left as it is"):
        open_latest(tmp_path)


async def test_a_ping_is_answered_while_the_table_waits_for_the_disk(room, saving, slow_disk):
    await saving.start()
    ann, bob = await room.join("Ann"), await room.join("Bob")
    slow_disk()
    await ann.act("bet", 3)
    await bob.send("ping")
    assert (len(bob.all("pong")), bob.table["pot"]) == (1, 0)
