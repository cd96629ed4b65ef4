"""The host's copy of one sealed deal. It is saved with the open hand, and erased with it."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from fifteen_protocol.deal.log import ID_BYTES, Kind, Log
from fifteen_protocol.messages import DeckEntry


class Entry(NamedTuple):
    kind: Kind
    data: bytes = b""


def entry_messages(entries: Sequence[Entry], first: int) -> Iterator[DeckEntry]:
    """A log's entries from number `first` on, as keepers are sent them."""
    for number in range(first, len(entries)):
        kind, data = entries[number]
        yield DeckEntry(entries[0].data[:ID_BYTES].hex(), number, kind, b64encode(data).decode())


class SavedDeal(NamedTuple):
    seed: bytes
    entries: list[Entry]


class SealedDeal:
    """A deal's log, and the seed of the host's own lock, which reads only the cards it holds."""

    def __init__(self, number: tuple[int, int], seed: bytes, start: bytes) -> None:
        self.number = number  # the hand's number, and the deal's number within that hand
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
