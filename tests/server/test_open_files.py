"""The journal notices when its files are no longer the ones that it opened, and closes them."""

import os
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest

from fifteen_server.settings import StartError
from fifteen_server.storage import journal as journal_module
from fifteen_server.storage import savefile
from tests.support.saving import open_latest


@pytest.fixture(params=["ordinary", "FAT under macOS"])
def any_disk(request, monkeypatch):
    """On a FAT disk under macOS, a file has another inode number for as long as it is empty."""

    def renumbering(stat):
        def renumbered(*arguments, **options):
            found = stat(*arguments, **options)
            if found.st_size:
                return found
            return os.stat_result((found.st_mode, found.st_ino + 999_999_999, *found[2:]))

        return renumbered

    if request.param != "ordinary":
        monkeypatch.setattr(os, "stat", renumbering(os.stat))
        monkeypatch.setattr(os, "fstat", renumbering(os.fstat))


async def test_a_game_is_saved_whether_its_log_is_empty_or_not(room, saving, any_disk):
    journal = await saving.start()
    log = Path(f"{journal.path}-wal")
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play("bet 1")
    assert log.read_bytes()
    await room.wait(2)
    assert not log.read_bytes()
    await room.play("call, play")
    assert ann.errors == []
    assert savefile.read_games(journal.path)[0].inputs[-1].action == "play"


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved there")
@pytest.mark.parametrize("suffix", ["", "-wal"])
@pytest.mark.parametrize("fate", ["deleted", "moved", "replaced"])
async def test_play_waits_for_a_file_that_has_gone(room, saving, tmp_path, any_disk, suffix, fate):
    journal = await saving.start()
    path, elsewhere = Path(f"{journal.path}{suffix}"), tmp_path / "elsewhere"
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.wait(2)
    if fate == "deleted":
        path.unlink()
    else:
        path.rename(elsewhere)
    if fate == "replaced":
        shutil.copy(elsewhere, path)
    await ann.act("bet", 7)
    await room.wait(5)
    assert (ann.errors, ann.table["pot"]) == (["cannot_save"], 0)
    assert "moved or deleted" in ann.all("error")[0]["message"]
    if fate != "deleted":
        elsewhere.replace(path)
        await room.wait(2)
        assert ann.table["pot"] == 7


def assert_is_closed(database):
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        database.execute("SELECT 1")


def test_closing_closes_the_log_and_the_database(tmp_path):
    journal, _ = open_latest(tmp_path)
    journal.close()
    assert journal._log.closed
    assert_is_closed(journal._database)
    assert not list(tmp_path.glob("games/*-wal"))


def test_a_log_that_cannot_be_opened_leaves_nothing_open_or_locked(tmp_path, monkeypatch):
    databases = []

    def open_and_note(path, open_for_writing=savefile.open_for_writing):
        databases.append(open_for_writing(path))
        return databases[-1]

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(savefile, "open_for_writing", open_and_note)
        patch.setattr(journal_module, "open", refuse, raising=False)
        with pytest.raises(StartError, match="Permission denied"):
            open_latest(tmp_path)
    assert_is_closed(databases[0])
    open_latest(tmp_path, game=tmp_path / "games/hosted-00001.db")[0].close()
