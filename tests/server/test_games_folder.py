"""The small files beside a saved game, after a person or another program has been at them."""

import errno
import shutil
from pathlib import Path

import pytest

from fifteen_server.settings import StartError
from fifteen_server.storage import savefile
from fifteen_server.storage.folder import latest_unfinished
from tests.support.saving import open_latest

GAME = Path(__file__).parent / "saved/format-3/hosted-00001.db"


@pytest.fixture
def games(tmp_path):
    """Game 2 is unfinished. Game 1 has had a hand, and game 3 was only a lobby."""
    folder = tmp_path / "games"
    folder.mkdir()
    shutil.copy(GAME, folder / "hosted-00001.db")
    shutil.copy(GAME, folder / "hosted-00002.db")
    savefile.create(folder / "hosted-00003.db")
    return folder


def game_to_resume(games):
    return latest_unfinished(games.parent, "hosted")[0].path.name


@pytest.mark.parametrize(
    ("form", "encoding"),
    [
        ("{}", "utf-8"),
        ("{}\r\n", "utf-8"),
        ("{}", "utf-8-sig"),
        (" \t{} \n\n", "utf-8-sig"),
    ],
)
def test_a_mark_means_the_same_however_it_was_saved(games, form, encoding):
    mark = games / "hosted-00002.aside"
    mark.write_bytes(form.format("hosted-00001.db").encode(encoding))
    assert game_to_resume(games) == "hosted-00001.db"
    mark.write_bytes(form.format("hosted-00003.db").encode(encoding))
    assert game_to_resume(games) == "hosted-00002.db"


@pytest.mark.parametrize("text", [b"", b"hosted-000", "hosted-00001.db".encode("utf-16")])
def test_a_mark_that_names_no_game_still_sets_its_own_aside(games, text):
    (games / "hosted-00002.aside").write_bytes(text)
    assert game_to_resume(games) == "hosted-00001.db"


def test_a_mark_that_is_a_folder_sets_its_game_aside_and_is_named_when_in_the_way(games):
    (games / "hosted-00002.aside").mkdir()
    assert game_to_resume(games) == "hosted-00001.db"
    with pytest.raises(StartError, match=r"hosted-00002\.aside .*move it away"):
        open_latest(games.parent, game=games / "hosted-00002.db")


@pytest.mark.parametrize("name", ["hosted-00004.lock", "hosted-00004.draft"])
def test_any_other_folder_in_a_files_place_is_named(games, name):
    (games / name).mkdir()
    with pytest.raises(StartError, match=f"{name} .*move it away"):
        open_latest(games.parent, new=True)


def test_a_game_that_cannot_be_made_leaves_no_draft(games, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.replace", fail)
    with pytest.raises(StartError, match="No space"):
        open_latest(games.parent, new=True)
    assert list(games.glob("*.draft")) == []
