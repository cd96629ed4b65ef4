"""Rebuilds, from the record of a hand, what the player could see at each point of it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.strategy import EVENTS_KEPT, View
from fifteen_protocol.cards import total
from fifteen_protocol.events import Dealt, Drew, Event, HandBegan, Missed, Moved, Result, RoundBegan
from fifteen_protocol.fields import Phase
from fifteen_protocol.messages import Legal, Seat, TableState, Turn, You


class ReplayStep(NamedTuple):
    """An event, and the view just before it."""

    view: View
    event: Event


def replay(hand: RecordedHand, past: Sequence[Event]) -> list[ReplayStep]:
    """List a hand's steps, up to its result. `past` has the events of earlier hands.

    The list is empty if the record has a gap, or the player was not dealt in.
    """
    began = next((event for event in hand.events if isinstance(event, HandBegan)), None)
    if began is None or hand.name not in [stack.name for stack in began.stacks]:
        return []
    table = _Table(hand, began)
    seen = [*past, began]
    steps = []
    for event in hand.events[hand.events.index(began) + 1 :]:
        if not table.fits(event):
            return []
        steps.append(ReplayStep(table.view(seen[-EVENTS_KEPT:], event), event))
        if isinstance(event, Result):
            return steps
        table.apply(event)
        seen.append(event)
    return []


class _Table:
    """The table as a hand's events change it. Seats are numbered from the dealer's left."""

    def __init__(self, hand: RecordedHand, began: HandBegan) -> None:
        self.hand = hand
        self.began = began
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

    @property
    def live(self) -> list[str]:
        return [seat.name for seat in self.seats.values() if seat.status == "playing"]

    def fits(self, event: Event) -> bool:
        """Whether this can come next. If not, something before it was missed."""
        match event:
            case Moved():
                return self._move_fits(event)
            case HandBegan():
                return False
            case Drew(name):
                return name in self.live and self.phase == "draw"
            case Result(ending="showdown" | "others_passed"):
                return self._result_fits(event)
        return True

    def _move_fits(self, move: Moved) -> bool:
        if move.name not in self.live or len(self.live) < 2 or move.phase != self.phase:
            return False
        needs_own_card = move.name == self.hand.name and self.phase != "ante"
        if needs_own_card and self.card is None:
            return False
        offers = {offer.action: offer for offer in self.legal(move.name)}
        offer = offers.get(move.action)
        if offer is None:
            return False
        if offer.min is not None and offer.max is not None:
            return offer.min <= (move.amount or 0) <= offer.max
        return offer.cost == move.amount

    def _result_fits(self, result: Result) -> bool:
        """Whether the pot and the cards that are shown are those that we have followed."""
        if sum(piece.chips for piece in result.slices) != self.pot:
            return False
        for shown in result.outcomes:
            if not shown.card:
                continue
            if shown.name not in self.live or shown.open != self.seats[shown.name].open:
                return False
            if shown.name == self.hand.name and shown.card != self.card:
                return False
        return True

    def apply(self, event: Event) -> None:
        match event:
            case Moved():
                self._apply_move(event)
            case Dealt(attempt):
                self._begin("declare")
                card_by_attempt = dict(enumerate(self.hand.cards, 1))
                self.card = card_by_attempt.get(attempt)
            case RoundBegan(phase):
                self._begin(phase)
            case Drew(name, card):
                self._change(name, open=(*self.seats[name].open, card))
            case Missed(name, "out") if name in self.seats:
                self._change(name, status="passed")
            case Missed(name, "over") if name in self.seats:
                self._change(name, forfeit=True)

    def _apply_move(self, move: Moved) -> None:
        seat = self.seats[move.name]
        paid = move.amount or 0
        if move.action == "bet":  # its amount is the total for the round
            paid -= seat.bet
        self._change(
            move.name,
            chips=seat.chips - paid,
            bet=seat.bet + paid,
            stake=seat.stake + paid,
            last=move.action,
        )
        if move.out:
            self._change(move.name, status="passed")
        if move.action == "play" and self.opener is None:
            self.opener = seat.seat

    def view(self, seen: Sequence[Event], coming: Event) -> View:
        """What the player could see just before the `coming` event."""
        rules = replace(self.hand.rules, ante=self.began.ante)
        turn = None
        if isinstance(coming, Moved):
            turn = Turn(0, self.seats[coming.name].seat, self.legal(coming.name))
        table = TableState(
            hand=self.began.number,
            phase=self.phase,
            pot=self.pot,
            seats=tuple(self.seats.values()),
            dealer=len(self.seats) - 1,
            turn=turn,
            opener=self.opener,
            carried=self.began.carried,
        )
        me = self.seats[self.hand.name]
        points = total((self.card, *me.open), rules.values) if self.card else None
        return View(rules, table, You(me.seat, self.card, points), seen)

    def legal(self, name: str) -> tuple[Legal, ...]:
        """Work out the moves that a player was offered, which the record does not hold."""
        if self.phase == "declare":
            return Legal("play"), Legal("pass")
        if self.phase == "draw":
            return Legal("draw"), Legal("enough")
        seat = self.seats[name]
        highest = max(other.bet for other in self.seats.values())
        owed = highest - seat.bet
        may_check = self.phase == "ante" and not owed
        legal = [Legal("check" if may_check else "pass")]
        if owed:
            legal.append(Legal("call", cost=min(owed, seat.chips)))

        most = seat.bet + seat.chips
        if self.hand.rules.limit == "pot":
            pot_sized_raise = highest + self.pot + owed
            limit = self.began.ante if self.phase == "ante" else pot_sized_raise
            most = min(most, max(limit, 1))
        rival_has_chips = any(self.seats[other].chips for other in self.live if other != name)
        if most > highest and rival_has_chips:
            legal.append(Legal("bet", min=highest + 1, max=most))
        return tuple(legal)

    def _begin(self, phase: Phase) -> None:
        self.phase = phase
        for name in self.seats:
            self._change(name, bet=0, last=None)

    def _change(self, name: str, **changes: Any) -> None:
        self.seats[name] = replace(self.seats[name], **changes)
