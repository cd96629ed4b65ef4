"""The format of a saved file, and reading one. docs/SAVED-GAMES.md describes it.

Nothing here writes to an existing file, so one that cannot be read is left as it was.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_server.game import Input
from fifteen_server.ledger import Ledger
from fifteen_server.settings import Terms

FORMAT = 1
_APPLICATION_ID = 0x46313521  # "F15!"
_DISK_TROUBLE = {
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM),
}
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE terms (terms BLOB NOT NULL);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, began REAL NOT NULL, seq INTEGER NOT NULL, ledger BLOB NOT NULL);
    CREATE TABLE inputs (
        game INTEGER, seq INTEGER, inputs BLOB NOT NULL, PRIMARY KEY (game, seq)) WITHOUT ROWID;
    CREATE TABLE hands (
        game INTEGER, number INTEGER, events BLOB NOT NULL, PRIMARY KEY (game, number));
"""


class UnreadableError(Exception):
    """The text says which file, and why. It has no full stop, so that advice can follow."""


class SavedGame(NamedTuple):
    path: Path
    id: int
    began: float
    terms: Terms
    ledger: Ledger
    seq: int
    inputs: list[Input]  # of the open hand; they hold closed cards


def create(path: Path, terms: Terms) -> None:
    """Made under another name first, so that a crash leaves a whole file or none."""
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft, isolation_level=None)) as database:
        database.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {_SCHEMA}")
        database.execute("INSERT INTO terms VALUES (?)", [msgspec.json.encode(terms)])
        database.execute("COMMIT")
    os.replace(draft, path)


def read_games(path: Path) -> list[SavedGame]:
    with _reading(path) as database:
        [(saved_terms,)] = database.execute("SELECT terms FROM terms")
        terms = msgspec.json.decode(saved_terms, type=Terms)
        games = []
        for game_id, began, seq, saved in database.execute("SELECT * FROM games").fetchall():
            ledger = msgspec.json.decode(saved, type=Ledger)
            if not ledger.is_balanced():
                raise ValueError("chips do not add up")
            query = "SELECT seq, inputs FROM inputs WHERE game = ? ORDER BY seq"
            inputs: list[Input] = []
            for later_seq, batch in database.execute(query, [game_id]):
                inputs += msgspec.json.decode(batch, type=list[Input])
                seq = max(seq, later_seq)
            games.append(SavedGame(path, game_id, began, terms, ledger, seq, inputs))
        return games


def read_hands(game: SavedGame, only: int | None = None) -> Iterator[tuple[int, list[Event]]]:
    """The number and public story of each ended hand."""
    query = "SELECT number, events FROM hands WHERE game = ? AND number BETWEEN ? AND ? ORDER BY 1"
    with _reading(game.path) as database:
        for number, events in database.execute(query, [game.id, only or 1, only or 2**32]):
            yield number, msgspec.json.decode(events, type=list[Event])


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """If the disk is not at fault, a file that cannot be taken in is damaged."""
    try:
        yield
    except (
        *(sqlite3.Error, msgspec.DecodeError, ProtocolError),
        *(ValueError, TypeError, LookupError),
    ) as problem:
        if getattr(problem, "sqlite_errorcode", 0) & 0xFF in _DISK_TROUBLE:
            raise UnreadableError(
                f"{path} cannot be read ({problem}): check its permissions, and the disk's room"
            ) from problem
        raise UnreadableError(f"{path} is damaged, and was left as it is") from problem


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    with blaming(path), closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as database:
        database.execute("BEGIN")  # one consistent view, while a host writes
        [(application,)] = database.execute("PRAGMA application_id")
        [(version,)] = database.execute("PRAGMA user_version")
        if version > FORMAT:
            raise UnreadableError(
                f"{path} has format {version} and this Fifteen reads {FORMAT}, so it needs a newer "
                "Fifteen, and was left as it is"
            )
        if (application, version) != (_APPLICATION_ID, FORMAT):
            raise ValueError("not a saved game")
        yield database
