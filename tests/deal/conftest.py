import sqlite3

import pytest

from tests.support.mock_host import MockHost
from tests.support.toy_group import toy_group


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """No test here cuts the power, and syncing each step of a deal is slow."""

    def keep_unsynced(action, name, *_):
        return sqlite3.SQLITE_IGNORE if name == "synchronous" else sqlite3.SQLITE_OK

    def connect(*args, connect=sqlite3.connect, **options):
        database = connect(*args, **options)
        database.execute("PRAGMA synchronous = OFF")
        database.set_authorizer(keep_unsynced)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect)
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


@pytest.fixture
def quick_arithmetic():
    with toy_group():
        yield


@pytest.fixture
def host(tmp_path):
    return MockHost(tmp_path / "seat.deal")
