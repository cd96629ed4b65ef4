"""What a keeper knows of the latest deal, saved so that it can close and join again.

The file has a line of JSON for each change, and the last whole line counts. So a write that is cut
short cannot spoil the seed. A new deal starts the file afresh.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace


class Memory(msgspec.Struct, frozen=True):
    """Each change is written before the send that depends on it.

    This is a saved format: a new field needs a default that suits a file without it.
    """

    log: str  # the id of the deal's log
    seat: int
    seed: bytes
    values: dict[str, int]
    length: int  # how far the log is known to have come
    head: bytes  # the log's hash at that length
    passed_turn: int | None = None  # set while the player's last declaration or bet is a pass
    open_cards_asked: int = 0
    has_unlocked: bool = False  # any card of this deal
    has_shown: bool = False  # the player's own card
    is_over: bool = False  # the keeper takes no more steps in this log


class MemoryFile:
    """Holds the latest memory, and writes each change. With no path, nothing is written."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._memory = _read(path) if path else None

    @property
    def latest(self) -> Memory | None:
        return self._memory

    def of(self, log_id: str) -> Memory | None:
        return self._memory if self._memory and self._memory.log == log_id else None

    def begin(self, memory: Memory) -> None:
        """Replace the last deal's memory. Raises OSError, and then the seed must not be used."""
        if self._path:
            self._path.touch(mode=0o600)
            _write(self._path, "wb", memory, sync=True)
        self._memory = memory

    def update(self, *, sync: bool, **changes: Any) -> None:
        """Change the latest memory. Without `sync`, a power cut may lose the change."""
        assert self._memory is not None
        before, self._memory = self._memory, replace(self._memory, **changes)
        if self._path and self._memory != before:
            try:
                self._path.touch(mode=0o600)
                _write(self._path, "ab", self._memory, sync=sync)
            except OSError:
                # Play goes on for as long as this program runs. But after a restart, a file that
                # lacks a pass would show the passed card, so it is better to have no file.
                with suppress(OSError):
                    self._path.unlink()

    def forget(self) -> None:
        self._memory = None


def _read(path: Path) -> Memory | None:
    with suppress(OSError):
        for line in reversed(path.read_bytes().splitlines()):
            with suppress(ValueError):
                return msgspec.json.decode(line, type=Memory)
    return None


def _write(path: Path, mode: str, memory: Memory, *, sync: bool) -> None:
    with path.open(mode) as file:
        file.write(b"\n" + msgspec.json.encode(memory))
        file.flush()
        if sync:
            _sync(file.fileno())


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
