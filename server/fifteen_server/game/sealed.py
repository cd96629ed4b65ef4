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
    """`seed` gives the host's own lock, and so reads only the cards that the host holds."""

    def __init__(self, number: tuple[int, int], seed: bytes, start: bytes) -> None:
        self.number = number  # which hand it is for, and which deal of that hand
        self.seed = seed
        self.entries = [Entry("start", start)]
        self.log = Log.start(start)

    @classmethod
    def replay(cls, number: tuple[int, int], saved: SavedDeal) -> Self:
        """Raises Cheat if they were damaged on the disk."""
        start, *rest = saved.entries
        deal = cls(number, saved.seed, start.data)
        for entry in rest:
            deal.add(entry, deal.log.after(*entry))
        return deal

    def add(self, entry: Entry, log: Log) -> None:
        """`log` is `self.log.after(*entry)`, which may take long enough to need a thread."""
        self.entries.append(entry)
        self.log = log
