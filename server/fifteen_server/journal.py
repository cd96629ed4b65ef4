"""Writing games to their file as they are played."""

import sqlite3
import time
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.json import decode, encode

from fifteen_protocol.events import Event
from fifteen_server.game import Game


class SaveError(Exception):
    """Nothing was written, and the same save can be tried again."""


class Resumed(NamedTuple):
    game: Game
    id: int
    seq: int


class Journal:
    def __init__(self, path: Path, lock: sqlite3.Connection, resumed: list[Resumed]) -> None:
        self.path = path
        self.unfinished = [(entry.game, entry.seq) for entry in resumed]
        self._lock = lock
        # A host with a screen opens its journal, then plays in another thread.
        self._database = sqlite3.connect(path, timeout=0.1, check_same_thread=False)
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            "PRAGMA fullfsync = ON;"  # on macOS, a plain fsync stops at the drive's cache
        )
        # Each game's row, and its ledger as last written.
        self._rows = WeakKeyDictionary({entry.game: (entry.id, b"") for entry in resumed})

    def save(self, game: Game, seq: int) -> None:
        """One transaction, on disk when this returns. A plain move is one small insert."""
        game_id, written = self._rows.get(game, (None, b""))
        ledger, unsaved, execute = encode(game.ledger), game.unsaved, self._database.execute
        try:
            with self._database:
                if game_id is None:
                    row = [time.time(), seq, ledger]
                    game_id = execute("INSERT INTO games VALUES (NULL, ?, ?, ?)", row).lastrowid
                elif ledger != written or not unsaved.inputs:
                    execute(
                        "UPDATE games SET seq = ?, ledger = ? WHERE id = ?", [seq, ledger, game_id]
                    )
                for number, story in unsaved.stories.items():
                    self._add_to_record([game_id, number], story)
                if not game.ledger.in_hand:
                    execute("DELETE FROM inputs WHERE game = ?", [game_id])
                elif unsaved.inputs:
                    execute(
                        "INSERT INTO inputs VALUES (?, ?, ?)",
                        [game_id, seq, encode(unsaved.inputs)],
                    )
        except sqlite3.Error as problem:
            raise SaveError(str(problem)) from problem
        assert game_id is not None
        self._rows[game] = game_id, ledger

    def _add_to_record(self, hand: list[int | None], story: list[Event]) -> None:
        """A refund of carried chips may come after the hand's own record."""
        rows = self._database.execute(
            "SELECT events FROM hands WHERE game = ? AND number = ?", hand
        )
        earlier = [event for (saved,) in rows for event in decode(saved)]
        self._database.execute(
            "REPLACE INTO hands VALUES (?, ?, ?)", [*hand, encode(earlier + story)]
        )

    def close(self) -> None:
        self._database.close()
        self._lock.close()
