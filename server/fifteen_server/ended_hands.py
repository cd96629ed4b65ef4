"""A table's latest ended hands, for a keeper who missed a result and asks for it."""

from collections.abc import Iterator

from fifteen_protocol import limits
from fifteen_protocol.messages import DeckEntry, HandRecord
from fifteen_server.game.game import Game
from fifteen_server.game.hand_record import HandRecorder
from fifteen_server.game.sealed import Entry, entry_messages

_MOST_HANDS = 32
_MOST_LOG_BYTES = limits.OUTBOX_BYTES // 4  # so that the open hand's log fits in behind it


class EndedHands:
    """Holds each hand's record and last log, in memory only. Both are public."""

    def __init__(self) -> None:
        self._hands: dict[str, tuple[HandRecorder, list[Entry]]] = {}  # the oldest first

    def follow(self, game: Game) -> None:
        """Keep the game's hand, if its result is on show."""
        record = game.hand_record
        if record is None or game.waits_for or record.start.id in self._hands:
            return
        entries = game.sealed.entries if game.sealed else []
        if sum(len(entry.data) for entry in entries) <= _MOST_LOG_BYTES:
            self._hands[record.start.id] = record, entries
        if len(self._hands) > _MOST_HANDS:
            del self._hands[next(iter(self._hands))]

    def messages(self, hand_id: str) -> Iterator[HandRecord | DeckEntry]:
        """That hand's record and then its log, or nothing if it is not kept."""
        if hand_id in self._hands:
            record, entries = self._hands[hand_id]
            yield from record.messages(None)
            yield from entry_messages(entries, 0)
