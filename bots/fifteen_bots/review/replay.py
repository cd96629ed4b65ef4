"""Rebuilds, from the record of a hand, what the player could see at each point of it."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.strategy import EVENTS_KEPT, View
from fifteen_protocol.cards import total
from fifteen_protocol.events import Dealt, Drew, Event, HandBegan, Missed, Moved, Result, RoundBegan
from fifteen_protocol.fields import Phase
from fifteen_protocol.messages import Legal, Seat, TableState, Turn, You

Step = tuple[View, Event]
"""An event, and the view just before it."""


def replay(hand: RecordedHand, past: Sequence[Event]) -> list[Step]:
    """List a hand's steps, up to its result. `past` has the events of earlier hands.

    The list is empty if the record has a gap, or the player was not dealt in.
    """
    began = next((event for event in hand.events if isinstance(event, HandBegan)), None)
    if began is None or hand.name not in [stack.name for stack in began.stacks]:
        return []
    table, seen, steps = _Table(hand, began), [*past, began], []
    for event in hand.events[hand.events.index(began) + 1 :]:
        if not table.fits(event):
            return []
        steps.append((table.view(seen[-EVENTS_KEPT:], event), event))
        if isinstance(event, Result):
            return steps
        table.apply(event)
        seen.append(event)
    return []


class _Table:
    """The table as a hand's events change it. Seats are numbered from the dealer's left."""

    def __init__(self, hand: RecordedHand, began: HandBegan) -> None:
        self.hand, self.began = hand, began
        self.phase: Phase = "ante"
        self.opener: int | None = None
        self.card: str | None = None
        self.seats: dict[str, Seat] = {}
        for number, stack in enumerate(began.stacks):
            ante = min(began.ante, stack.chips)
            seat = Seat(number, stack.name, stack.chips - ante, 0, "playing", (), stake=ante)
            self.seats[stack.name] = seat

    @property
    def pot(self) -> int:
        return self.began.carried + sum(seat.stake for seat in self.seats.values())

    def fits(self, event: Event) -> bool:
        """Whether this can come next. If not, something before it was missed."""
        live = [seat.name for seat in self.seats.values() if seat.status == "playing"]
        match event:
            case Moved(name) if name in live and len(live) > 1 and event.phase == self.phase:
                if name == self.hand.name and self.phase != "ante" and self.card is None:
                    return False
                offer = next((o for o in self.legal(name) if o.action == event.action), None)
                if offer and offer.min is not None and offer.max is not None:
                    return offer.min <= (event.amount or 0) <= offer.max
                return offer is not None and offer.cost == event.amount
            case Moved() | HandBegan():
                return False
            case Drew(name):
                return name in live and self.phase == "draw"
            case Result(ending="showdown" | "others_passed"):
                return sum(piece.chips for piece in event.slices) == self.pot and all(
                    shown.name in live
                    and shown.open == self.seats[shown.name].open
                    and (shown.name != self.hand.name or shown.card == self.card)
                    for shown in event.outcomes
                    if shown.card
                )
        return True

    def apply(self, event: Event) -> None:
        match event:
            case Moved(name, action=action):
                seat = self.seats[name]
                paid = (event.amount or 0) - (seat.bet if action == "bet" else 0)
                self._change(name, chips=seat.chips - paid, bet=seat.bet + paid, last=action)
                self._change(name, stake=seat.stake + paid)
                if event.out:
                    self._change(name, status="passed")
                if action == "play" and self.opener is None:
                    self.opener = seat.seat
            case Dealt(attempt):
                self._begin("declare")
                self.card = dict(enumerate(self.hand.cards, 1)).get(attempt)
            case RoundBegan(phase):
                self._begin(phase)
            case Drew(name, card):
                self._change(name, open=(*self.seats[name].open, card))
            case Missed(name, "out") if name in self.seats:
                self._change(name, status="passed")
            case Missed(name, "over") if name in self.seats:
                self._change(name, forfeit=True)

    def view(self, seen: Sequence[Event], coming: Event) -> View:
        """What the player could see just before the `coming` event."""
        rules, me = replace(self.hand.rules, ante=self.began.ante), self.seats[self.hand.name]
        turn = None
        if isinstance(coming, Moved):
            turn = Turn(0, self.seats[coming.name].seat, self.legal(coming.name))
        seats, dealer = tuple(self.seats.values()), len(self.seats) - 1
        table = TableState(
            self.began.number,
            self.phase,
            self.pot,
            seats,
            dealer,
            turn,
            self.opener,
            self.began.carried,
        )
        points = total((self.card, *me.open), rules.values) if self.card else None
        return View(rules, table, You(me.seat, self.card, points), seen)

    def legal(self, name: str) -> tuple[Legal, ...]:
        """Work out the moves that a player was offered, which the record does not hold."""
        if self.phase == "declare":
            return Legal("play"), Legal("pass")
        if self.phase == "draw":
            return Legal("draw"), Legal("enough")
        seat, seats = self.seats[name], self.seats.values()
        highest = max(other.bet for other in seats)
        owed, most = highest - seat.bet, seat.bet + seat.chips
        legal = [Legal("check" if self.phase == "ante" and not owed else "pass")]
        if owed:
            legal.append(Legal("call", cost=min(owed, seat.chips)))
        if self.hand.rules.limit == "pot":
            blind = self.phase == "ante"
            most = min(most, max(self.began.ante if blind else highest + self.pot + owed, 1))
        answerable = any(s.chips for s in seats if s.status == "playing" and s is not seat)
        if most > highest and answerable:
            legal.append(Legal("bet", min=highest + 1, max=most))
        return tuple(legal)

    def _begin(self, phase: Phase) -> None:
        self.phase = phase
        for name in self.seats:
            self._change(name, bet=0, last=None)

    def _change(self, name: str, **changes: Any) -> None:
        self.seats[name] = replace(self.seats[name], **changes)
