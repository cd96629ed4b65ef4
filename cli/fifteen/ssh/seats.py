"""The tokens of SSH guests, who have no client of their own to keep them."""

import logging
import secrets
from collections import Counter
from pathlib import Path

import msgspec
from filelock import FileLock

from fifteen_protocol.text import name_key
from fifteen_server.net.private_file import write_privately

MOST_SEATS = 1000

log = logging.getLogger(__name__)


class Seat(msgspec.Struct, frozen=True):
    """It belongs to the key, if one was proved, and otherwise to the address."""

    key: str | None
    address: str
    asked_name: str
    name: str = ""  # as the table shows it, which may be "Ann 2"
    token: str | None = None
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(8))


class Seats:
    """A file that several threads, and several hosts, may share."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def open_to(self, name: str, key: str | None, address: str) -> list[Seat]:
        """The seats that this guest may come back to: their key's first, and then the oldest."""
        seats = [
            seat
            for seat in self._read()
            if name_key(name) in (name_key(seat.asked_name), name_key(seat.name))
            and (seat.key == key if seat.key else seat.address == address)
        ]
        return sorted(seats, key=lambda seat: seat.key is None)

    def keep(self, seat: Seat) -> None:
        try:
            with FileLock(self._path.with_suffix(".lock"), timeout=2):
                seats = {old.id: old for old in self._read()} | {seat.id: seat}
                if len(seats) > MOST_SEATS:  # drop the oldest seat of the address that has most
                    [(crowd, _)] = Counter(old.address for old in seats.values()).most_common(1)
                    del seats[next(old.id for old in seats.values() if old.address == crowd)]
                write_privately(self._path, msgspec.json.encode(list(seats.values())))
        except OSError as problem:
            log.error("%s could not come back to their seat after a drop: %s.", seat.name, problem)

    def _read(self) -> list[Seat]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=list[Seat])
        except FileNotFoundError:
            return []
        except (OSError, msgspec.DecodeError):
            log.error("Cannot read %s, so SSH guests join as new players.", self._path)
            return []
