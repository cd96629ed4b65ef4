"""What a keeper knows of its player's latest hand in each game, saved so that it can join again.

Each line of the file is JSON, with a game's id and the fields of its memory that have changed. So a
write that is cut short cannot spoil the seed. A new hand starts the file afresh.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from fifteen_protocol.deal.log import Log
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import HandStart
from fifteen_protocol.private_files import sync_to_disk, write_privately
from fifteen_protocol.requests import Act
from fifteen_protocol.rules.inputs import Input
from fifteen_protocol.rules.replay import Replay

_MOST_GAMES = 9


class DealMemory(msgspec.Struct, frozen=True):
    """The keeper's part in one log."""

    log: str  # its id
    seed: bytes
    head: bytes  # the log's hash at the keeper's latest step
    number: int = 0  # which of the hand's deals the log is for
    has_unlocked: bool = False  # any card
    is_over: bool = False  # the keeper takes no more steps in this log


class EarlierDeal(DealMemory, frozen=True):
    """A line of a file from release 0.2.0 or 0.3.0, which saved a deal without its hand."""

    passed_turn: int | None = None  # set while the player's last declaration or bet is a pass
    has_shown: bool = False
    game: str | None = None  # 0.2.0 did not save it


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

    @property
    def is_exposed(self) -> bool:
        """Whether the host can read the player's card, though no checked result has followed."""
        return self.has_shown and not self.is_settled

    def part_in(self, log: Log) -> DealMemory | None:
        return self.deal if self.deal and self.deal.log == log.id else None


class MemoryFile:
    """Holds the memories, and writes each change. With no path, nothing is written."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._is_whole = False  # the file has all that is held here, so a change can be appended
        self.memories: dict[str, Memory] = {}  # by game, the oldest first
        self._earlier_deals: dict[str | None, EarlierDeal] = {}  # by game
        if path:
            with suppress(OSError):
                self._read(path.read_bytes())

    def of_hand(self, start: HandStart, name: str) -> Memory | None:
        """The memory of this very hand, as played under this name."""
        memory = self.memories.get(start.game)
        return memory if memory and (memory.start, memory.name) == (start, name) else None

    def earlier_deal(self, game: str, log: Log) -> EarlierDeal | None:
        """The deal that an earlier release left open in this game, if this is its log."""
        deal = self._earlier_deals.get(game) or self._earlier_deals.get(None)
        return deal if deal and deal.log == log.id and not deal.is_over else None

    def begin(self, memory: Memory) -> None:
        """Remember a hand, in place of the last one of its game."""
        game = memory.start.game
        others = [each for each in self.memories.values() if each.start.game != game]
        self.memories = {each.start.game: each for each in [*others, memory][-_MOST_GAMES:]}
        self._earlier_deals.pop(game, None)
        self._earlier_deals.pop(None, None)
        self._is_whole = False
        self._save({}, sync=True)

    def end_deal(self, game: str) -> None:
        """Save that the keeper takes no more steps in this game's log."""
        if deal := self.memories[game].deal:
            self.update(game, deal=replace(deal, is_over=True))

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
                _append(self._path, _line(change), sync=sync)
            else:
                hands = [{"game": game, **asdict(each)} for game, each in self.memories.items()]
                lines = map(_line, [*self._earlier_deals.values(), *hands])
                write_privately(self._path, b"".join(lines))
        except OSError:
            self._is_whole = False
            return False
        self._is_whole = True
        return True

    def _read(self, data: bytes) -> None:
        games: dict[str, dict[str, Any]] = {}
        for line in data.splitlines():
            with suppress(ValueError, KeyError, TypeError):
                change = msgspec.json.decode(line, type=dict[str, Any])
                if "seed" in change:
                    self._earlier_deals[change.get("game")] = msgspec.convert(change, EarlierDeal)
                    continue
                fields = games.setdefault(change["game"], {})
                fields.update(change)
                fields["inputs"] += fields.pop("more_inputs", [])
        for game, fields in games.items():
            with suppress(ValueError, ProtocolError):  # a damaged line may leave a gap
                memory = msgspec.convert(fields, Memory)
                if Replay.begin(memory.start, memory.inputs).seat_of(memory.name) is not None:
                    self.memories[game] = memory


def _line(fields: object) -> bytes:
    return b"\n" + msgspec.json.encode(fields)


def _append(path: Path, line: bytes, *, sync: bool) -> None:
    with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(line)
        if sync:
            sync_to_disk(file)
