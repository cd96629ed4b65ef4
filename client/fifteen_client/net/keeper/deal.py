"""Verifies the entries of a deal's log as they arrive."""

from base64 import b64decode
from collections.abc import Mapping

from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST, Log, head_after
from fifteen_protocol.messages import DeckEntry


class LogReader:
    """Follows the latest log. A log's *head* is the hash of all its entries so far."""

    def __init__(self) -> None:
        self.log: Log | None = None
        self.heads: set[bytes] = set()  # the head after each of its entries
        self.seats_that_stepped: set[int] = set()
        self._verified: dict[bytes, Log] = {}  # by head, so that a rejoin checks no proof twice
        self._own_steps: dict[tuple[bytes, bytes], bytes] = {}  # by head and seed

    def forget_log(self) -> None:
        self.log = None

    def own_step(self, log: Log, seed: bytes) -> bytes:
        """The step that this seed gives, worked out only once."""
        if (log.head, seed) not in self._own_steps:
            self._own_steps[log.head, seed] = log.make_step(seed)
        return self._own_steps[log.head, seed]

    def take(self, entry: DeckEntry, names: Mapping[int, str]) -> bytes:
        """Add an entry, and return its data. `names` are by seat. Raises Cheat."""
        try:
            data = b64decode(entry.data, validate=True)
        except ValueError:
            raise Cheat("the host sent a part of the deal that cannot be read") from None
        if (entry.kind, entry.n) == ("start", 0):
            log = self._start(data)
        elif self.log and entry.n == self.log.length:
            log = self._extend(self.log, entry, data, names)
        else:
            raise Cheat("the host sent the log of the deal out of order")
        if log.id != entry.log:
            raise Cheat("the host sent a part of one deal under the name of another")
        self.log = self._verified[log.head] = log
        self.heads.add(log.head)
        return data

    def _start(self, data: bytes) -> Log:
        try:
            log = Log.start(data)
        except Cheat as cheat:
            raise Cheat(f"the host sent a `start` in the log of the deal, but {cheat}") from None
        if log.head not in self._verified:
            self._verified, self._own_steps = {}, {}
        self.heads, self.seats_that_stepped = set(), set()
        return log

    def _extend(self, before: Log, entry: DeckEntry, data: bytes, names: Mapping[int, str]) -> Log:
        log = self._verified.get(head_after(before.head, entry.kind, data))
        own = [step for (head, _), step in self._own_steps.items() if head == before.head]
        try:
            log = log or before.after(entry.kind, data, is_own=data in own)
        except Cheat as cheat:
            raise Cheat(f"the host sent {_describe(before, entry, names)}, but {cheat}") from None
        if entry.kind == "step":
            self.seats_that_stepped.add(before.queue[0])
        return log


def _describe(before: Log, entry: DeckEntry, names: Mapping[int, str]) -> str:
    if before.due is None or entry.kind != "step":
        return f"a `{entry.kind}` in the log of the deal"
    author = "itself" if before.due == HOST else names.get(before.due, "a player")
    if before.shuffling:
        return f"a shuffle by {author}"
    return f"the unlocking of a card by {author}"
