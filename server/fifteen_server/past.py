"""Answers requests about earlier hands and games.

They are read from the disk in a thread, outside any table's inbox, so they hold up no play.
"""

from collections.abc import Callable
from typing import Protocol
from weakref import WeakKeyDictionary

import trio

from fifteen_protocol import limits
from fifteen_protocol.messages import Hands, PastHand, Totals
from fifteen_server.game.game import Game, Record
from fifteen_server.game.ledger import Ledger
from fifteen_server.storage.journal import Journal


class Results(Protocol):
    """The results of a host's games, as they were read at one time."""

    def totals_for(self, ledger: Ledger) -> Totals:
        """The totals to show at the table with this game. It must be quick, and read no file."""


ReadResults = Callable[[], Results]


class Past:
    """What a host can tell of the past. With no journal that is a game's latest hand."""

    def __init__(
        self, journal: Journal | None = None, read_results: ReadResults | None = None
    ) -> None:
        self._journal = journal
        self._read_results = read_results
        self._is_over: WeakKeyDictionary[Game, bool] = WeakKeyDictionary()  # of those begun
        self._changes = 0  # how many times a game has begun or ended
        self._results: Results | None = None
        self._changes_read = 0
        self._reading = trio.Lock()

    def follow(self, game: Game) -> None:
        """Note how a game stands, once that is saved."""
        is_over = game.ledger.stage == "over"
        if game.ledger.hand_number and self._is_over.get(game) != is_over:
            self._is_over[game] = is_over
            self._changes += 1

    async def hands(self, game: Game, last: int | None) -> Hands:
        """A few of the game's ended hands, the latest first, from the one nearest to `last`."""
        played = game.ledger.hands_played
        last = played if last is None else min(max(last, 1), played)
        if self._journal:
            first = last - limits.HANDS_AT_A_TIME + 1
            records = await self._journal.read_hands(game, first, last)
        elif game.last_record and last == played:
            records = [game.last_record]
        else:
            records = []
        return Hands(tuple(_shortened(record) for record in reversed(records)))

    async def totals(self, game: Game) -> Totals:
        """The totals for this game's table. One reading lasts until a game begins or ends."""
        if self._read_results is None:
            return Totals((), ())
        async with self._reading:
            changes = self._changes
            if self._results is None or self._changes_read != changes:
                results = await trio.to_thread.run_sync(self._read_results, abandon_on_cancel=True)
                self._results = results
                self._changes_read = changes
            return self._results.totals_for(game.ledger)


def _shortened(record: Record) -> PastHand:
    """A hand that fits in a message. One that is too long keeps its first event and its last."""
    events = record.events
    if len(events) > limits.ITEMS:
        events = (events[0], *events[-(limits.ITEMS - 1) :])
    return PastHand(record.number, events)
