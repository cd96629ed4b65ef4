"""The tokens that one host has given one player, kept on disk to take the seat back later."""

import hashlib
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path

from fifteen_protocol.text import name_key


class Tokens:
    """Each file is locked while a client uses it, so two terminals make two players."""

    def __init__(self, name: str, folder: Path | None, token: str | None = None) -> None:
        self._name, self._folder = name, folder
        self._tokens = {"": token} if token else {}  # by table, the latest last
        self._file: sqlite3.Connection | None = None

    def open(self, fingerprint: str) -> None:
        folder, self._folder = self._folder, None
        if folder is None:
            return
        stem = hashlib.sha256(f"{fingerprint} {name_key(self._name)}".encode()).hexdigest()[:32]
        with suppress(OSError):  # without a file, the seat lasts only as long as this program
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            paths = sorted(folder.glob(f"{stem}-*.db"), key=lambda path: -path.stat().st_mtime)
            if any(self._claim(path) for path in paths):
                return
            for number in count(1):
                with suppress(FileExistsError):
                    (path := folder / f"{stem}-{number}.db").touch(mode=0o600, exist_ok=False)
                    self._claim(path)
                    return

    def token_for(self, table: str | None) -> str | None:
        if table is None:
            return next(reversed(self._tokens.values()), None)
        return self._tokens.get(name_key(table)) or self._tokens.get("")

    def keep(self, table: str, token: str) -> None:
        key = name_key(table)
        self._tokens.pop("", None)  # the token that was given at the start has found its table
        self._tokens.pop(key, None)
        self._tokens[key] = token
        if self._file:
            with suppress(sqlite3.Error), self._file:
                self._file.execute("REPLACE INTO tokens VALUES (?, ?)", [key, token])

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _claim(self, path: Path) -> bool:
        file = None
        try:
            file = sqlite3.connect(path, timeout=0)
            file.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
                "CREATE TABLE IF NOT EXISTS tokens (table_key TEXT UNIQUE, token TEXT); COMMIT;"
            )
            self._tokens |= dict(file.execute("SELECT table_key, token FROM tokens ORDER BY rowid"))
        except sqlite3.Error:
            if file:
                file.close()
            return False
        self._file = file
        return True
