"""The tokens that one host has given one player, and which saved seat a name means.

A seat's file is `STEM-NUMBER.db`, where the stem stands for the host and the name that was asked
for. If the table showed another name ("Sasha 2"), an empty `STEM2.STEM-NUMBER.alias` points to it.
"""

import hashlib
import sqlite3
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from fifteen_client.net.endings import WhichSeat
from fifteen_client.net.seat_file import SavedSeat, SeatFile
from fifteen_protocol.folders import make_private_folder
from fifteen_protocol.text import name_key

_ANY_TABLE = ""  # the key of a token that was given at the start, until it has found its table


class Tokens:
    """With no folder, they last only as long as this program. `seat` names a saved seat."""

    def __init__(
        self, name: str, folder: Path | None, token: str | None = None, seat: str | None = None
    ) -> None:
        self.file: SeatFile | None = None
        self._name, self._folder, self._chosen = name, folder, seat
        self._fingerprint: str | None = None
        self._seats = {_ANY_TABLE: SavedSeat(token)} if token else {}  # the latest last

    def open(self, fingerprint: str, table: str | None = None) -> None:
        """Take up the saved seat that is meant, or begin a new file. Raises SessionEnded."""
        if self._folder is None or self._fingerprint:
            return
        stem = _stem(fingerprint, self._name)
        free: list[SeatFile] = []
        try:
            for file in map(SeatFile, _paths(self._folder, stem)):
                if file.claim():
                    free.append(file)
            self.file = self._choose(free, stem, table) or _new_file(self._folder, stem)
        finally:
            for file in free:
                if file is not self.file:
                    file.release()
        self._fingerprint = fingerprint
        if self.file:
            self._seats |= self.file.seats

    def token_for(self, table: str | None) -> str | None:
        seat = _seat_at(self._seats, table)
        return seat.token if seat else None

    def keep(self, table: str, token: str, name: str) -> None:
        """Note a welcome."""
        self._seats.pop(_ANY_TABLE, None)
        before = self._seats.pop(name_key(table), None)
        seat = before if before and before.token == token else SavedSeat(token)
        self._save(name_key(table), replace(seat, name=name))
        if self.file and self._fingerprint:
            stem, path = _stem(self._fingerprint, name), self.file.path
            if not path.name.startswith(stem):
                with suppress(OSError):
                    path.with_name(f"{stem}.{path.stem}.alias").touch(mode=0o600)

    def note_game(self, game: str | None) -> None:
        """This and `note_move` are about the seat of the latest welcome."""
        table, seat = next(reversed(self._seats.items()))
        if seat.game != game:
            self._save(table, replace(seat, game=game, played=False))

    def note_move(self) -> None:
        table, seat = next(reversed(self._seats.items()))
        if not seat.played:
            self._save(table, replace(seat, played=True))

    def close(self) -> None:
        if self.file:
            self.file.release()

    def _save(self, table_key: str, seat: SavedSeat) -> None:
        self._seats[table_key] = seat
        if self.file:
            self.file.save_seat(table_key, seat)

    def _choose(self, free: list[SeatFile], stem: str, table: str | None) -> SeatFile | None:
        """The saved seat to take up, of those that no other client has. `free` is latest first.

        Only seats of the latest game count. One that has made a move in it comes before one
        that merely has the name. Raises WhichSeat if several names have made a move.
        """
        own = [file for file in free if file.path.name.startswith(stem)]
        seats = {
            file: seat
            for file in free
            if (seat := _seat_at(file.seats, table))
            and (file in own or _is_called(seat, self._name))
        }
        if self._chosen:
            return next((f for f, seat in seats.items() if _is_called(seat, self._chosen)), None)
        if not seats:
            return own[0] if own else None

        latest_game = next(iter(seats.values())).game
        seats = {file: seat for file, seat in seats.items() if seat.game == latest_game}
        played = [file for file, seat in seats.items() if seat.played]
        names = dict.fromkeys(seats[file].name or self._name for file in played)
        if len(names) > 1:
            raise WhichSeat(names)
        named = [file for file, seat in seats.items() if _is_called(seat, self._name)]
        return (played or named or list(seats))[0]


def _stem(fingerprint: str, name: str) -> str:
    return hashlib.sha256(f"{fingerprint} {name_key(name)}".encode()).hexdigest()[:32]


def _paths(folder: Path, stem: str) -> list[Path]:
    """The files that a name may mean, the latest first."""
    try:
        aliases = folder.glob(f"{stem}.*.alias")
        targets = [folder / f"{alias.name.split('.')[1]}.db" for alias in aliases]
        paths = [*folder.glob(f"{stem}-*.db"), *filter(Path.exists, targets)]
        return sorted(paths, key=lambda path: -path.stat().st_mtime_ns)
    except OSError:
        return []


def _new_file(folder: Path, stem: str) -> SeatFile | None:
    """None if it cannot be written, which should not stop a game."""
    with suppress(OSError, sqlite3.Error):
        make_private_folder(folder)
        for number in count(1):
            file = SeatFile(folder / f"{stem}-{number}.db")
            if not file.path.exists():
                with suppress(TimeoutError):  # another terminal is making this one
                    file.create()
                    return file
    return None


def _seat_at(seats: dict[str, SavedSeat], table: str | None) -> SavedSeat | None:
    if table is None:
        return next(reversed(seats.values()), None)
    return seats.get(name_key(table)) or seats.get(_ANY_TABLE)


def _is_called(seat: SavedSeat, name: str) -> bool:
    return seat.name is not None and name_key(seat.name) == name_key(name)
