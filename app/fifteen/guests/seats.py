"""The tokens of guests whose client runs on the host's computer, and who gets each back."""

import logging
import secrets
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec.structs import replace

from fifteen_client.net.seat_file import SavedSeat, StorageError
from fifteen_client.net.tokens import UNPLACED, Tokens, seat_at
from fifteen_protocol.private_files import write_privately
from fifteen_protocol.text import name_key

MOST_SEATS = 1000

log = logging.getLogger(__name__)


class Seat(msgspec.Struct, frozen=True):
    """A guest's saved seat. It belongs to the key, if there is one, and otherwise to the address.

    A key is the fingerprint of an SSH key, or the hash of a secret that a browser keeps.
    """

    key: str | None
    address: str
    asked_name: str
    name: str = ""  # as the table shows it, which may be "Ann 2". Empty until it is welcomed
    token: str | None = None  # as 0.2.0 saved it, with no table
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(8))
    tables: dict[str, SavedSeat] = {}


class Seats:
    """A file that several threads, and several hosts, may share."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def open_to(
        self, name: str, key: str | None, address: str, *, keys_get_lost: bool = False
    ) -> list[Seat]:
        """The seats that this guest may come back to: their key's first, and then the oldest.

        Those that a host has never welcomed come last. With `keys_get_lost`, the address is enough
        for a seat that has a key too.
        """
        seats = [
            seat
            for seat in self._read()
            if name_key(name) in (name_key(seat.asked_name), name_key(seat.name))
            and (
                (seat.key and seat.key == key)
                or (seat.address == address and (keys_get_lost or not seat.key))
            )
        ]
        return sorted(seats, key=lambda seat: (not seat.name, not seat.key or seat.key != key))

    def name_of(self, key: str) -> str | None:
        """The name that this key last took a seat under."""
        seats = (seat for seat in reversed(self._read()) if seat.key == key and seat.name)
        return next((seat.asked_name for seat in seats), None)

    def keep(self, seat: Seat) -> None:
        """Save a seat. Raises OSError."""
        with FileLock(self._path.with_suffix(".lock"), timeout=2):
            seats = {old.id: old for old in self._read()} | {seat.id: seat}
            if len(seats) > MOST_SEATS:
                del seats[_least_needed([old for old in seats.values() if old is not seat]).id]
            write_privately(self._path, msgspec.json.encode(list(seats.values())))

    def _read(self) -> list[Seat]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=list[Seat])
        except FileNotFoundError:
            return []
        except (OSError, msgspec.DecodeError):
            log.error("Cannot read %s, so its guests join as new players.", self._path)
            return []


class GuestTokens(Tokens):
    """The tokens of one seat, for the guest's session."""

    def __init__(self, seat: Seat, seats: Seats) -> None:
        super().__init__({UNPLACED: SavedSeat(seat.token)} if seat.token else seat.tables)
        self._seat, self._store = seat, seats

    def reassign(self, key: str, address: str) -> None:
        """Have the seat belong to this key and address from now on."""
        if (self._seat.key, self._seat.address) != (key, address):
            self._seat = replace(self._seat, key=key, address=address)
            self._save()

    def _write(self, seats: Mapping[str, SavedSeat]) -> None:
        latest = seat_at(seats, None)
        name = (latest and latest.name) or self._seat.name
        try:
            self._store.keep(replace(self._seat, name=name, token=None, tables=dict(seats)))
        except OSError as problem:
            if latest:
                log.error("%s's seat cannot be saved: %s.", name, problem)
            raise StorageError("the host's computer cannot save it") from problem


def _least_needed(seats: list[Seat]) -> Seat:
    """One that was never welcomed, or else the oldest of the address that has most."""
    [(crowd, _)] = Counter(seat.address for seat in seats).most_common(1)
    return min(seats, key=lambda seat: (bool(seat.name), seat.address != crowd))
