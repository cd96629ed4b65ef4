"""One player's private file of tokens at one host."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.sqlite_errors import outside_cause

# The files of 0.1.0 have only the first table.
_TABLES = """
    CREATE TABLE IF NOT EXISTS tokens (table_key TEXT UNIQUE, token TEXT);
    CREATE TABLE IF NOT EXISTS seats (token TEXT UNIQUE, name TEXT, game TEXT, played INTEGER);
"""


class StorageError(Exception):
    """Tokens cannot be read or saved. The text is the cause, to follow "because"."""


@dataclass(frozen=True)
class SavedSeat:
    """A token, and what is known of its seat.

    `name` is as the table shows it, and `game` is the id of the game that it was last used in.
    `played` says whether this client has made a move in that game.
    """

    token: str
    name: str | None = None
    game: str | None = None
    played: bool = False


class SeatFile:
    """Reads, writes and locks one file. Two terminals cannot share one, so they are two players."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import, and only `fifteen join` needs it

        self.path = path
        self._lock = FileLock(
            path.with_suffix(".lock"), mode=0o600, thread_local=False, blocking=False
        )

    def claim(self) -> bool:
        """Lock the file. Returns False if another client has it."""
        try:
            self._lock.acquire()
        except TimeoutError:
            return False
        except OSError:
            pass  # in a folder that cannot be written, a saved token is still good
        return True

    def release(self) -> None:
        self._lock.release()

    def read(self) -> dict[str, SavedSeat]:
        """The seats by table, the latest last. An empty file has none. Raises StorageError."""
        with self._explaining_failure():
            self.path.open("rb").close()  # if this fails it says why, which SQLite would not
            with closing(sqlite3.connect(self.path, timeout=1)) as file:
                if file.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                    raise sqlite3.DatabaseError
                tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
                if not tables:
                    return {}
                known = {}
                if "seats" in tables:
                    known = {row[0]: SavedSeat(*row) for row in file.execute("SELECT * FROM seats")}
                rows = file.execute("SELECT table_key, token FROM tokens ORDER BY rowid")
                return {table: known.get(token, SavedSeat(token)) for table, token in rows}

    def write(self, seats: Mapping[str, SavedSeat]) -> None:
        """Replace all that the file holds, in one transaction. Raises StorageError."""
        with self._explaining_failure():
            if not self.path.exists():
                self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path, timeout=1)) as file, file:
                file.executescript(
                    f"BEGIN IMMEDIATE; {_TABLES} DELETE FROM tokens; DELETE FROM seats;"
                )
                for table, seat in seats.items():
                    file.execute("INSERT INTO tokens VALUES (?, ?)", (table, seat.token))
                    file.execute("REPLACE INTO seats VALUES (?, ?, ?, ?)", astuple(seat))

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as problem:
            raise self._unusable(problem.strerror) from problem
        except sqlite3.Error as problem:
            if cause := outside_cause(problem):
                raise self._unusable(cause) from problem
            raise StorageError(Phrase("{file} is damaged", file=self.path)) from problem

    def _unusable(self, cause: str | None) -> StorageError:
        return StorageError(Phrase("{file} cannot be used ({cause})", file=self.path, cause=cause))
