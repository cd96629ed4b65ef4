"""One player's private file of tokens at one host."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from fifteen_client.net.endings import SessionEnded

# The files of 0.1.0 have only the first table.
_TABLES = """
    CREATE TABLE IF NOT EXISTS tokens (table_key TEXT UNIQUE, token TEXT);
    CREATE TABLE IF NOT EXISTS seats (token TEXT UNIQUE, name TEXT, game TEXT, played INTEGER);
"""


@dataclass(frozen=True)
class SavedSeat:
    """`name` is as the table shows it. `played`: a move was made from here in that game."""

    token: str
    name: str | None = None
    game: str | None = None
    played: bool = False


class SeatFile:
    """A client locks the file while it uses it, so two terminals make two players."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import, and only `fifteen join` needs it

        self.path = path
        self.seats: dict[str, SavedSeat] = {}  # by table, the latest last
        self._lock = FileLock(
            path.with_suffix(".lock"), mode=0o600, thread_local=False, blocking=False
        )

    def claim(self) -> bool:
        """Lock and read the file, unless another client has it. Raises SessionEnded."""
        try:
            self._lock.acquire()
            self._read()
        except TimeoutError:
            return False
        except (OSError, sqlite3.Error) as problem:
            self.release()
            if getattr(problem, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                return False  # 0.1.0 holds the database itself as its lock
            raise self._explain(problem) from None
        return True

    def create(self) -> None:
        """Raises OSError or sqlite3.Error, and then leaves no file."""
        self._lock.acquire()
        try:
            self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path)) as file:
                # Not synced, so that joining is quick: saving the first token will sync it all.
                file.executescript(f"PRAGMA synchronous = OFF; BEGIN; {_TABLES} COMMIT;")
        except (OSError, sqlite3.Error):
            self.path.unlink(missing_ok=True)
            self.release()
            raise

    def release(self) -> None:
        self._lock.release()

    def save_seat(self, table_key: str, seat: SavedSeat) -> None:
        """A full disk stops no game: the client plays on from memory."""
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.path)) as file, file:
            file.executescript(f"BEGIN IMMEDIATE; {_TABLES}")
            file.execute("REPLACE INTO tokens VALUES (?, ?)", (table_key, seat.token))
            file.execute("REPLACE INTO seats VALUES (?, ?, ?, ?)", astuple(seat))
            file.execute("DELETE FROM seats WHERE token NOT IN (SELECT token FROM tokens)")

    def _read(self) -> None:
        self.path.open("rb").close()  # if this fails it says why, which SQLite would not
        with closing(sqlite3.connect(self.path, timeout=0)) as file:
            if file.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            if "tokens" not in tables:
                raise sqlite3.DatabaseError
            known = {}
            if "seats" in tables:
                known = {row[0]: SavedSeat(*row) for row in file.execute("SELECT * FROM seats")}
            for table, token in file.execute("SELECT table_key, token FROM tokens ORDER BY rowid"):
                self.seats[table] = known.get(token, SavedSeat(token))

    def _explain(self, problem: OSError | sqlite3.Error) -> SessionEnded:
        if not isinstance(problem, OSError | sqlite3.OperationalError):
            return SessionEnded(
                "seat_file",
                f"The file that remembers your seat, {self.path}, is damaged: delete it to join "
                "as a new player, and ask the table's owner to hand your old seat over to you.",
            )
        cause = problem.strerror if isinstance(problem, OSError) else str(problem)
        return SessionEnded(
            "seat_file", f"The file that remembers your seat, {self.path}, cannot be used: {cause}."
        )
