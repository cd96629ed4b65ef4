"""What Windows does differently, as far as another system can stand in for it."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from fifteen.main import main
from fifteen_protocol.private_files import make_private_folder
from fifteen_server.storage.savefile import _read_only_uri

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it stands in for Windows")


def test_arguments_are_taken_as_typed(monkeypatch, capsys):
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("word", "expanded")
    monkeypatch.setattr(sys, "argv", ["fifteen", "pa$word"])
    with pytest.raises(SystemExit):
        main()
    assert "pa$word" in capsys.readouterr().err


def test_a_folder_is_not_closed_to_its_own_user_by_an_administrator(monkeypatch, tmp_path):
    modes = []
    monkeypatch.setattr(Path, "mkdir", lambda path, mode, **options: modes.append(mode))
    for platform in ("win32", "linux"):
        monkeypatch.setattr(
            "fifteen_protocol.private_files.sys", SimpleNamespace(platform=platform)
        )
        make_private_folder(tmp_path)
    assert modes == [0o777, 0o700]


def test_a_path_that_begins_like_a_network_path_opens(tmp_path):
    path = Path(f"/{tmp_path}/a game #1.db")  # two slashes, as in //server/share
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 7")
    with closing(sqlite3.connect(_read_only_uri(path), uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)
