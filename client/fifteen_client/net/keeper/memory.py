"""What a keeper knows of the latest deal, saved so that it can close and join again.

The file has a line of JSON for each change, and the last whole line counts. So a write that is cut
short cannot spoil the seed. A new deal starts the file afresh.
"""

import os
from contextlib import suppress
from pathlib import Path

import msgspec


class Memory(msgspec.Struct, frozen=True):
    """Each change is written before the send that depends on it."""

    log: str  # the id of the deal's log
    seat: int
    seed: bytes
    values: dict[str, int]
    length: int  # of the log, when the keeper last answered it
    head: bytes  # the log's hash at that length
    passed_turn: int | None = None  # the turn in which the player passed out of the hand
    open_cards_asked: int = 0


def read_memory(path: Path) -> Memory | None:
    with suppress(OSError):
        for line in reversed(path.read_bytes().splitlines()):
            with suppress(ValueError):
                return msgspec.json.decode(line, type=Memory)
    return None


def write_memory(path: Path, memory: Memory, *, afresh: bool, sync: bool) -> None:
    """A full disk stops no game: the keeper plays on, for as long as its program runs."""
    with suppress(OSError):
        path.touch(mode=0o600)
        with path.open("wb" if afresh else "ab", buffering=0) as file:
            file.write(b"\n" + msgspec.json.encode(memory))
            if sync:
                os.fsync(file.fileno())
