"""The format of `ssh_seats.json`: a list of seats, each with its tokens in a secret box."""

import json
import secrets
from base64 import b64decode
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from fifteen_client.net.seat_file import SavedSeat
from fifteen_protocol.private_files import write_privately
from fifteen_protocol.secret_box import box, unbox

FILE_NAME = "ssh_seats.json"


class SeatFileError(Exception):
    """The file cannot be read. The text says why, and follows the file's name in a sentence."""


class SshSeat(msgspec.Struct, frozen=True):
    """A guest's saved seat. It belongs to the key, if there is one, and otherwise to the address.

    A key is the fingerprint of an SSH key.
    """

    key: str | None
    address: str
    asked_name: str
    name: str = ""  # as the table shows it, which may be "Ann 2". Empty until it is welcomed
    token: str | None = None  # as 0.2.0 saved it, with no table
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(8))
    tables: dict[str, SavedSeat] = {}


def read(path: Path) -> list[SshSeat]:
    """Read the seats. A missing file has none. Raises SeatFileError."""
    try:
        entries = msgspec.convert(json.loads(path.read_bytes()), list[dict[str, Any]])
        return [_decode(entry) for entry in entries]
    except FileNotFoundError:
        return []
    except OSError as problem:
        raise SeatFileError(f"cannot be read ({problem.strerror})") from problem
    except (ValueError, TypeError, RecursionError, msgspec.DecodeError) as problem:
        raise SeatFileError("is damaged") from problem


def write(path: Path, seats: Iterable[SshSeat]) -> None:
    """Replace all that the file holds. Raises OSError."""
    write_privately(path, msgspec.json.encode([_encode(seat) for seat in seats]))


def has_plain_tokens(path: Path) -> bool:
    """Whether an older release wrote any entry of a file that `read` accepts."""
    return any("boxed_tokens" not in entry for entry in json.loads(path.read_bytes()))


def _encode(seat: SshSeat) -> dict[str, Any]:
    entry = msgspec.structs.asdict(seat)
    tokens = {"token": entry.pop("token"), "tables": entry.pop("tables")}
    entry["boxed_tokens"] = box(msgspec.json.encode(tokens))
    return entry


def _decode(entry: dict[str, Any]) -> SshSeat:
    if "boxed_tokens" in entry:  # until 0.3.0 they were plain fields of the entry
        entry |= json.loads(unbox(b64decode(entry["boxed_tokens"])))
    return msgspec.convert(entry, SshSeat)
