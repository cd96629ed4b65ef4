"""What a keeper knows of the latest deal, saved so that it can close and join again.

The file has a line of JSON for each change, and a deal's last whole line counts. So a write that is
cut short cannot spoil the seed. A new deal starts the file afresh, keeping only the deals of games
that were set aside in the middle of a hand, since their host may resume them.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

_MOST_SET_ASIDE = 8


class Memory(msgspec.Struct, frozen=True):
    """What a keeper saves of one deal. Each change is written before the send that depends on it.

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
    game: str | None = None
    is_set_aside: bool = False  # the host has gone to another game, and may come back to this one
    is_over: bool = False  # the keeper takes no more steps in this log


class MemoryFile:
    """Holds the memories, and writes each change. With no path, nothing is written."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._memories = _read(path) if path else {}  # by the log's id, the oldest first

    @property
    def current(self) -> Memory | None:
        """The memory of the deal that the keeper was last following."""
        return next((m for m in reversed(self._memories.values()) if not m.is_set_aside), None)

    def of(self, log_id: str) -> Memory | None:
        return self._memories.get(log_id)

    def begin(self, memory: Memory) -> None:
        """Start the file afresh for a deal. Raises OSError, and then its seed must not be used."""
        waiting = [m for m in self._memories.values() if m.is_set_aside and m.game != memory.game]
        memories = [*waiting[-_MOST_SET_ASIDE:], memory]
        if self._path:
            _write(self._path, "wb", memories, sync=True)
        self._memories = {each.log: each for each in memories}

    def update(self, log_id: str, *, sync: bool, **changes: Any) -> None:
        """Change one memory. Without `sync`, a power cut may lose the change."""
        memory = replace(self._memories[log_id], **changes)
        if memory == self._memories[log_id]:
            return
        del self._memories[log_id]  # so that it becomes the latest
        self._memories[log_id] = memory
        if self._path:
            try:
                _write(self._path, "ab", [memory], sync=sync)
            except OSError:
                # Play goes on for as long as this program runs. But after a restart, a file that
                # lacks a pass would show the passed card, so it is better to have no file.
                with suppress(OSError):
                    self._path.unlink()

    def forget(self, log_id: str) -> None:
        del self._memories[log_id]


def _read(path: Path) -> dict[str, Memory]:
    memories: dict[str, Memory] = {}
    with suppress(OSError):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError):
                memory = msgspec.json.decode(line, type=Memory)
                memories.pop(memory.log, None)
                memories[memory.log] = memory
    return memories


def _write(path: Path, mode: str, memories: list[Memory], *, sync: bool) -> None:
    path.touch(mode=0o600)
    with path.open(mode) as file:
        file.write(b"".join(b"\n" + msgspec.json.encode(memory) for memory in memories))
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
