"""What a keeper knows of its player's latest hand in each game, saved so that it can join again.

Each line of the file is JSON, with a game's id and the fields of its memory that have changed. So a
write that is cut short cannot spoil the seed. A new hand starts the file afresh.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import HandStart
from fifteen_protocol.requests import Act
from fifteen_protocol.rules.inputs import Input
from fifteen_protocol.rules.replay import Replay

_MOST_GAMES = 9


class DealMemory(msgspec.Struct, frozen=True):
    """The keeper's part in one log."""

    log: str  # its id
    seat: int
    seed: bytes
    length: int  # of the log, at the keeper's latest step
    head: bytes  # the log's hash at that length
    number: int = 0  # which of the hand's deals the log is for
    has_unlocked: bool = False  # any card
    is_over: bool = False  # the keeper takes no more steps in this log


class EarlierDeal(DealMemory, frozen=True):
    """A line of a file from release 0.2.0 or 0.3.0, which saved a deal without its hand."""

    passed_turn: int | None = None  # set while the player's last declaration or bet is a pass
    has_shown: bool = False
    game: str | None = None


class Memory(msgspec.Struct, frozen=True):
    """What a keeper saves of one hand. Each change is written before the send that depends on it.

    This is a saved format: a new field needs a default that suits a file without it.
    """

    start: HandStart
    name: str  # the player's
    inputs: tuple[Input, ...] = ()
    sent: tuple[Act, ...] = ()  # the player's moves that the record has yet to reach
    deal: DealMemory | None = None
    stays_in: bool = False  # the player has agreed, at this computer, to a showdown
    has_shown: bool = False  # their card
    has_left: bool = False  # on purpose
    is_settled: bool = False  # they have had a checked result, or a warning that none came


class MemoryFile:
    """Holds the memories, and writes each change. With no path, nothing is written."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._is_whole = False  # the file has all that is held here, so a change can be appended
        self.memories: dict[str, Memory] = {}  # by game, the oldest first
        self.earlier_deals: dict[str, EarlierDeal] = {}  # by log
        if path:
            with suppress(OSError):
                self._read(path.read_bytes())

    def begin(self, memory: Memory) -> None:
        """Remember a hand, in place of the last one of its game."""
        game = memory.start.game
        others = [each for each in self.memories.values() if each.start.game != game]
        self.memories = {each.start.game: each for each in [*others, memory][-_MOST_GAMES:]}
        self.earlier_deals = {
            log: deal
            for log, deal in self.earlier_deals.items()
            if deal.game != game and not (memory.deal and memory.deal.log == log)
        }
        self._is_whole = False
        self._save({}, sync=memory.deal is not None)

    def update(self, game: str, *, sync: bool = False, **changes: Any) -> bool:
        """Change a memory, and return whether it was saved. Only `sync` outlasts a power cut."""
        before = self.memories[game]
        changes = {key: value for key, value in changes.items() if value != getattr(before, key)}
        if not changes:
            return True
        self.memories[game] = replace(before, **changes)
        known = len(before.inputs)
        if "inputs" in changes and changes["inputs"][:known] == before.inputs:
            changes["more_inputs"] = changes.pop("inputs")[known:]
        return self._save({"game": game, **changes}, sync=sync)

    def _save(self, change: dict[str, Any], *, sync: bool) -> bool:
        if self._path is None:
            return True
        try:
            if self._is_whole:
                _write(self._path, "ab", [change], sync=sync)
            else:
                self._rewrite(self._path, sync=sync)
        except OSError:
            self._is_whole = False
            return False
        self._is_whole = True
        return True

    def _rewrite(self, path: Path, *, sync: bool) -> None:
        """Replace the file in one step, since it may hold the seed of an open hand."""
        hands = [{"game": game, **asdict(memory)} for game, memory in self.memories.items()]
        has_open_deal = any(m.deal and not m.deal.is_over for m in self.memories.values())
        draft = path.with_suffix(".deal-draft")
        _write(draft, "wb", [*self.earlier_deals.values(), *hands], sync=sync or has_open_deal)
        os.replace(draft, path)

    def _read(self, data: bytes) -> None:
        games: dict[str, dict[str, Any]] = {}
        for line in data.splitlines():
            with suppress(ValueError, KeyError, TypeError):
                change = msgspec.json.decode(line, type=dict[str, Any])
                if "seed" in change:
                    self.earlier_deals[change["log"]] = msgspec.convert(change, EarlierDeal)
                    continue
                fields = games.setdefault(change["game"], {})
                fields.update(change)
                fields["inputs"] += fields.pop("more_inputs", [])
        for game, fields in games.items():
            with suppress(ValueError, ProtocolError):  # a damaged line may leave a gap
                memory = msgspec.convert(fields, Memory)
                if Replay.begin(memory.start, memory.inputs).seat_of(memory.name) is not None:
                    self.memories[game] = memory


def _write(path: Path, mode: str, lines: list[Any], *, sync: bool) -> None:
    with open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(b"".join(b"\n" + msgspec.json.encode(line) for line in lines))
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
