"""What is moving on the table just now.

All of it follows from the latest states and the time since each came, so drawing keeps no state
and holds nothing up. Only public events set the timing, so it tells nothing of a closed card.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from fifteen_client.model.state import AtTable
from fifteen_protocol import SEATS
from fifteen_protocol.events import Dealt, Drew, Moved, Refund, Result, payouts
from fifteen_protocol.messages import State, TableState

# Seconds, at a pace of 1.
_FLIGHT = 0.3
_BETWEEN_DEALT_CARDS = 0.07
_BETWEEN_TURNED_CARDS = 1.0
_BETWEEN_TURNED_CARDS_ALONE = 0.5  # with only bots, nobody shares the suspense
_TURNING_OVER = 0.12
_PAYOUT = 0.6
_LONGEST_MOTION = (SEATS + 1) * _BETWEEN_TURNED_CARDS + _PAYOUT

_SLOWEST_PACE = 1.5  # slower bots are no reason for slower cards
_EASY_TO_FOLLOW = 0.6  # the quickest pace at which the eye can follow a card
_MARGIN = 0.005  # so that the next view is made just after a step, and not just before
_MOST_STRETCH = 4  # how many times slower than the table's pace a card may move


class TableSpot(NamedTuple):
    """A place on the table. `card` counts along a seat's hand, from its closed card."""

    kind: Literal["deck", "pot", "stack", "bet", "hand"]
    seat: int = 0
    card: int = 0


THE_DECK = TableSpot("deck")
THE_POT = TableSpot("pot")


class Flight(NamedTuple):
    """Chips on their way, or with none, a card face down."""

    start: TableSpot
    end: TableSpot
    chips: int = 0


class Reveal(NamedTuple):
    """A closed card is turned over at the showdown."""

    seat: int


class Suspense(NamedTuple):
    """The result of the showdown is held back."""


MotionStep = Flight | Reveal | Suspense


class Motion(NamedTuple):
    """What is moving on the table now.

    `unfinished` has each step's progress up to 1, which is below 0 until it begins.
    """

    unfinished: dict[MotionStep, float]
    next_step_in: float | None  # the seconds until a step begins or ends

    @property
    def is_revealing(self) -> bool:
        """While this holds, nothing in the view may give the result away."""
        return Suspense() in self.unfinished

    @property
    def flights(self) -> dict[Flight, float]:
        return {step: done for step, done in self.unfinished.items() if isinstance(step, Flight)}


STILL = Motion({}, None)


class _Cue(NamedTuple):
    """A step, with when it begins after its state came and how long it lasts, at a pace of 1."""

    step: MotionStep
    begins: float
    lasts: float


class _MovingState(NamedTuple):
    """A state that may still be in motion, with the table before it and its age in seconds."""

    before: TableState
    state: State
    age: float
    pace: float


def motion_now(model: AtTable, *, has_flights: bool = True) -> Motion:
    """Find the steps that have not ended, and how long it is until one begins or ends.

    Without flights, there is only the showdown, and a card turns over in one step.
    """
    if not (has_flights or model.is_at_result):
        return STILL
    unfinished: dict[MotionStep, float] = {}
    waits = []
    for arrival in _moving_states(model):
        for cue in _cues(arrival.before, arrival.state, model.name):
            if isinstance(cue.step, Flight) and not has_flights:
                continue
            elapsed = arrival.age - cue.begins * arrival.pace
            duration = cue.lasts * arrival.pace
            if elapsed >= duration:
                continue
            unfinished.setdefault(cue.step, elapsed / duration)
            if elapsed < 0 and has_flights:
                waits.append(-elapsed)
            else:
                waits.append(duration - elapsed)
    next_step_in = min(waits) + _MARGIN if waits else None
    return Motion(unfinished, next_step_in)


def _moving_states(model: AtTable) -> Iterator[_MovingState]:
    """This hand's states that are new enough to be in motion, the latest first."""
    if model.table.phase == "waiting":
        return
    pace = _SLOWEST_PACE
    for (arrived_at, state), (_, earlier) in pairwise(reversed(model.recent)):
        # The quickest pace since then, so that what was skipped does not start again.
        pace = min(pace, _pace(model, state.table))
        age = model.now - arrived_at
        if state.table.hand != model.table.hand or age >= _LONGEST_MOTION * pace:
            return
        yield _MovingState(earlier.table, state, age, pace)


def _paid_out(state: State) -> Counter[str]:
    """The chips that leave the pot in this state, by whom they go to."""
    chips: Counter[str] = Counter()
    for event in state.events:
        if isinstance(event, Refund):
            chips.update({share.name: share.chips for share in event.shares})
        elif isinstance(event, Result):
            chips.update({name: paid.won + paid.returned for name, paid in payouts(event).items()})
    return chips


def _pace(model: AtTable, table: TableState) -> float:
    """The factor for the times of a state's steps. `table.pace` is set only alone with bots."""
    pace = model.rules.pace if table.pace is None else table.pace
    if table.phase == "result":  # this must be over before the host deals again
        return pace
    # Nothing waits for a card or a bet to land, so one may outlast a quick bot's pause.
    return max(pace, min(pace * _MOST_STRETCH, _EASY_TO_FOLLOW))


def _cues(before: TableState, state: State, me: str | None) -> Iterator[_Cue]:
    """The steps that show what a state has changed."""
    table = state.table
    seats = {seat.name: seat for seat in table.seats}
    for event in state.events:
        match event:
            case Dealt():
                for number, seat in enumerate(table.live_seats()):
                    dealt = Flight(THE_DECK, TableSpot("hand", seat.seat))
                    yield _Cue(dealt, number * _BETWEEN_DEALT_CARDS, _FLIGHT)
            case Drew(name, card) if name in seats and card in seats[name].open:
                place = TableSpot("hand", seats[name].seat, 1 + seats[name].open.index(card))
                yield _Cue(Flight(THE_DECK, place), 0, _FLIGHT)
            case Moved(name, phase, out=True) if name in seats and phase != "ante":
                yield _Cue(Flight(TableSpot("hand", seats[name].seat), THE_DECK), 0, _FLIGHT)
            case Result():
                yield from _ending(state, me)
    if state.events and table.phase != "result":
        yield from _stakes(before, table)


def _stakes(before: TableState, table: TableState) -> Iterator[_Cue]:
    """A bet slides out in front of its player, and into the pot when the round ends."""
    earlier = {seat.name: seat for seat in before.seats} if before.hand == table.hand else {}
    for seat in table.seats:
        was = earlier.get(seat.name)
        had_bet = was.bet if was else 0
        paid = seat.stake - was.stake if was else seat.stake
        stack = TableSpot("stack", seat.seat)
        bet = TableSpot("bet", seat.seat)
        if seat.bet > had_bet:
            yield _Cue(Flight(stack, bet, seat.bet - had_bet), 0, _FLIGHT)
        elif not seat.bet and had_bet + paid > 0:
            start = stack if paid else bet
            yield _Cue(Flight(start, THE_POT, had_bet + paid), 0, _FLIGHT)


def _ending(state: State, me: str | None) -> Iterator[_Cue]:
    """Cards turn one at a time. Mine takes its turn too, so that every screen keeps in step."""
    gap = _BETWEEN_TURNED_CARDS if state.table.pace is None else _BETWEEN_TURNED_CARDS_ALONE
    to_turn = [seat for seat in state.table.live_seats() if seat.card]
    for number, seat in enumerate(to_turn, 1):
        if seat.name != me:
            yield _Cue(Reveal(seat.seat), number * gap - _TURNING_OVER, _TURNING_OVER)
    suspense = (len(to_turn) + 1) * gap if to_turn else 0
    if suspense:
        yield _Cue(Suspense(), 0, suspense)
    won = _paid_out(state)
    for seat in state.table.seats:
        if won[seat.name]:
            payout = Flight(THE_POT, TableSpot("stack", seat.seat), won[seat.name])
            yield _Cue(payout, suspense, _PAYOUT)
