"""What a strategy is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fifteen_protocol.events import Event, HandBegan
from fifteen_protocol.fields import Action
from fifteen_protocol.messages import Legal, Rules, Seat, TableState, You

EVENTS_KEPT = 2000


class Move(NamedTuple):
    """A strategy's answer to a turn."""

    action: Action
    amount: int | None = None  # with "bet" only: the total for the round


@dataclass(frozen=True)
class View:
    """All that a player knows on their turn. `events` holds the latest that this client saw."""

    rules: Rules
    table: TableState
    you: You
    events: Sequence[Event] = ()

    @property
    def legal(self) -> dict[Action, Legal]:
        """The moves that the open turn offers, by action."""
        if self.table.turn is None:
            return {}
        return {offer.action: offer for offer in self.table.turn.legal}

    @property
    def me(self) -> Seat:
        return next(seat for seat in self.table.seats if seat.seat == self.you.seat)

    @property
    def rivals(self) -> list[Seat]:
        """The other live players."""
        return [
            seat
            for seat in self.table.seats
            if seat.status == "playing" and seat.seat != self.you.seat
        ]

    @property
    def this_hand(self) -> Sequence[Event]:
        """The events since this hand began. After a rejoin some are missing, or all."""
        for index in reversed(range(len(self.events))):
            event = self.events[index]
            if isinstance(event, HandBegan):
                return self.events[index:] if event.number == self.table.hand else ()
        return ()


Strategy = Callable[[View], Move]
