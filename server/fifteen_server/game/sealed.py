"""The host's copy of one sealed deal. It is saved with the open hand, and erased with it."""

from functools import cache
from typing import NamedTuple, Self

from fifteen_protocol.deal.log import Kind, Log


class Entry(NamedTuple):
    kind: Kind
    data: bytes = b""


class SavedDeal(NamedTuple):
    seed: bytes
    entries: list[Entry]


class SealedDeal:
    """`seed` gives the host's own lock, and so reads only the cards that the host holds."""

    def __init__(self, number: tuple[int, int], seed: bytes, start: bytes) -> None:
        self.number = number  # which hand it is for, and which deal of that hand
        self.seed = seed
        self.entries = [Entry("start", start)]
        self.log = Log.start(start)

    @classmethod
    def replay(cls, number: tuple[int, int], saved: SavedDeal) -> Self:
        """Raises Cheat if they were damaged on the disk."""
        deal = cls(number, saved.seed, saved.entries[0].data)
        deal.entries, deal.log = list(saved.entries), _verified_log(tuple(saved.entries))
        return deal

    def add(self, entry: Entry, log: Log) -> None:
        """`log` is `self.log.after(*entry)`, which may take long enough to need a thread."""
        self.entries.append(entry)
        self.log = log


@cache  # a saved game is restored once to see whether it can resume, and again to resume it
def _verified_log(entries: tuple[Entry, ...]) -> Log:
    start, *rest = entries
    log = Log.start(start.data)
    for entry in rest:
        log = log.after(*entry)
    return log
