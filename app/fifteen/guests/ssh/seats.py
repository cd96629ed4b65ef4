"""The tokens of SSH guests, and who gets each back."""

import logging
import threading
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock
from msgspec.structs import replace

from fifteen.guests.ssh import seat_file
from fifteen.guests.ssh.seat_file import SshSeat
from fifteen_client.net.seat_file import SavedSeat, StorageError
from fifteen_client.net.tokens import UNPLACED, Tokens, seat_at
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import name_key

MOST_SEATS = 1000

log = logging.getLogger(__name__)


class Seats:
    """The seats in a file that several threads, and several hosts, may share.

    A file that cannot be read is never overwritten. Until it is mended or deleted, the seats are
    kept in memory.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()  # for the three below
        self._latest: dict[str, SshSeat] = {}  # by id, as last read or kept
        self._unsaved: dict[
            str, SshSeat
        ] = {}  # those that the file may lack, after it was unreadable
        self._is_unreadable = False

    def open_to(self, name: str, key: str | None, address: str) -> list[SshSeat]:
        """The seats that this guest may come back to: their key's first, and then the oldest.

        Those that a host has never welcomed come last.
        """
        seats = [
            seat
            for seat in self._read()
            if name_key(name) in (name_key(seat.asked_name), name_key(seat.name))
            and _belongs_to(seat, key, address)
        ]
        return sorted(seats, key=lambda seat: (not seat.name, not seat.key))

    def name_of(self, key: str) -> str | None:
        """The name that this key last took a seat under."""
        seats = (seat for seat in reversed(self._read()) if seat.key == key and seat.name)
        return next((seat.asked_name for seat in seats), None)

    def keep(self, seat: SshSeat) -> None:
        """Save a seat. Raises OSError."""
        with self._lock_file(), self._lock:
            seats = {old.id: old for old in self._read()}
            seats[seat.id] = seat
            if len(seats) > MOST_SEATS:
                others = [old for old in seats.values() if old is not seat]
                del seats[_least_needed(others).id]
            if self._is_unreadable:
                self._unsaved = seats
            else:
                seat_file.write(self._path, seats.values())
                self._unsaved = {}
            self._latest = seats

    def check(self) -> None:
        """Box any tokens that an older release left plain, and report a file that is unreadable."""
        if not self._path.exists():
            return
        try:
            with self._lock_file():
                seats = self._read()
                if not self._is_unreadable and seat_file.has_plain_tokens(self._path):
                    seat_file.write(self._path, seats)
        except OSError as problem:
            log.error("The seats of SSH guests cannot be saved: %s.", problem)

    def _lock_file(self) -> FileLock:
        return FileLock(self._path.with_suffix(".lock"), timeout=2)

    def _read(self) -> list[SshSeat]:
        """Read the file's seats, and add those that are only in memory."""
        with self._lock:
            try:
                saved = {seat.id: seat for seat in seat_file.read(self._path)}
            except seat_file.SeatFileError as problem:
                if not self._is_unreadable:
                    self._report(problem)
                self._is_unreadable = True
                self._unsaved = self._latest
            else:
                self._is_unreadable = False
                self._latest = saved | self._unsaved
            return list(self._latest.values())

    def _report(self, problem: seat_file.SeatFileError) -> None:
        # The first line is short, since a lobby's screen has little room for it.
        log.error(
            "%s %s, so SSH guests may join as new players.\n"
            "It was left as it is, in %s. Their seats are not saved until you mend or delete it.",
            self._path.name,
            problem,
            self._path.parent,
        )


class GuestTokens(Tokens):
    """The tokens of one seat, for the guest's session."""

    def __init__(self, seat: SshSeat, seats: Seats) -> None:
        super().__init__({UNPLACED: SavedSeat(seat.token)} if seat.token else seat.tables)
        self._seat = seat
        self._store = seats

    def _write(self, seats: Mapping[str, SavedSeat]) -> None:
        latest = seat_at(seats, None)
        name = self._seat.name
        if latest and latest.name:
            name = latest.name
        try:
            self._store.keep(replace(self._seat, name=name, token=None, tables=dict(seats)))
        except OSError as problem:
            if latest:
                log.error("%s's seat cannot be saved: %s.", name, problem)
            raise StorageError(Phrase("the host's computer cannot save it")) from problem


def _belongs_to(seat: SshSeat, key: str | None, address: str) -> bool:
    if seat.key:
        return seat.key == key
    return seat.address == address


def _least_needed(seats: list[SshSeat]) -> SshSeat:
    """One that was never welcomed, or else the oldest of the address that has most."""
    [(busiest, _)] = Counter(seat.address for seat in seats).most_common(1)
    return min(seats, key=lambda seat: (bool(seat.name), seat.address != busiest))
