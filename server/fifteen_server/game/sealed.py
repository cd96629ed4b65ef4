"""The host's copy of one sealed deal. It is saved with the open hand, and erased with it."""

from typing import NamedTuple, Self

from fifteen_protocol.deal.log import Kind, Log


class Entry(NamedTuple):
    kind: Kind
    data: bytes = b""


class SavedDeal(NamedTuple):
    seed: bytes
    entries: list[Entry]


class SealedDeal:
    """A deal's log, and the seed of the host's own lock, which reads only the cards it holds."""

    def __init__(self, number: tuple[int, int], seed: bytes, start: bytes) -> None:
        self.number = number  # which hand it is for, and which deal of that hand
        self.seed = seed
        self.entries = [Entry("start", start)]
        self.log = Log.start(start)

    @classmethod
    def replay(cls, number: tuple[int, int], saved: SavedDeal) -> Self:
        """Rebuild a deal from its saved entries. Raises Cheat if they were damaged."""
        start, *rest = saved.entries
        deal = cls(number, saved.seed, start.data)
        for entry in rest:
            deal.add(entry, deal.log.after(*entry))
        return deal

    def add(self, entry: Entry, log: Log) -> None:
        """Append an entry. The caller gives `self.log.after(*entry)`, which may need a thread."""
        self.entries.append(entry)
        self.log = log
