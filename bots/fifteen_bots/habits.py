"""What the public events say about how each player bets and draws, from each part of the table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from math import sqrt
from typing import Literal, NamedTuple

from fifteen_bots.odds import OVER, Curve
from fifteen_client.strategy import View
from fifteen_protocol.cards import Values
from fifteen_protocol.events import Dealt, Event, HandBegan, Moved, Result
from fifteen_protocol.fields import Action, Phase

EVENTS_STUDIED = 1800  # fewer than a view holds, so that one study lasts the hand
PRIOR_MOVES = 5  # what is assumed of a stranger counts as this many observed moves
MOVES_ELSEWHERE = 4  # a player's moves from other positions together count as at most this many
TYPICAL_STICKINESS = 5.0  # a stranger passes half the time to a bet of this many pots

Position = Literal["first", "middle", "dealer"]


class Observation(NamedTuple):
    """A move before the draw. `owed` and `raised` are chips; `faced` and `added` are in pots."""

    name: str
    position: Position
    rivals: int
    phase: Phase
    action: Action
    owed: int = 0
    raised: int = 0
    faced: float = 0.0
    added: float = 0.0


def position(name: str, order: Sequence[str]) -> Position:
    """A player's part of the table. `order` runs from the dealer's left to the dealer."""
    if name not in order[:1] and name in order[-1:]:
        return "dealer"
    return "first" if name in order[:1] else "middle"


def observe(events: Iterable[Event]) -> Iterator[Observation]:
    """Yield each freely chosen move before the draw. Gaps only blur sizes and positions."""
    pot = highest = rivals = 0
    bets: dict[str, int] = {}
    order: list[str] = []
    for event in events:
        if type(event) is Moved and event.phase != "draw":
            name, phase = event.name, event.phase
            who = name, position(name, order), max(rivals, 1), phase, event.action
            before = bets.get(name, 0)
            # With a card in hand the first chip is the price of staying, and says nothing.
            owed = max(highest - before, 1 if phase == "bet" else 0)
            paid = max((event.amount or 0) - (before if event.action == "bet" else 0), 0)
            raised = max(paid - owed, 0)
            if not event.forced:
                faced, added = owed / max(pot - owed, 1), raised / max(pot + owed, 1)
                yield Observation(*who, owed, raised, faced, added)
            bets[name] = before + paid
            pot, highest = pot + paid, max(highest, before + paid)
            if event.out:
                rivals -= 1
        elif type(event) is HandBegan:
            order = [stack.name for stack in event.stacks]
            pot, rivals = event.carried + event.ante * len(order), len(order) - 1
            highest, bets = 0, {}
        elif type(event) is Dealt:
            highest, bets = 0, {}


def last_step(closed: int, open_cards: Sequence[str], values: Values) -> tuple[int, int]:
    """The last total that a player drew on (0 if none), and the total that they stopped at."""
    totals = [0, *accumulate((values[card[0]] for card in open_cards), initial=closed)]
    return min(totals[-2], OVER), min(totals[-1], OVER)


class Habits:
    """How one player tends to play from one position.

    Each estimate starts as that of a sound stranger, and moves towards what they are seen to do.
    """

    def __init__(
        self, seen: Sequence[Observation], now: Position, steps: Sequence[tuple[int, int]]
    ) -> None:
        self._steps = steps
        self._stops: dict[tuple[float, ...], Curve] = {}
        self._blind = _weighted(seen, "ante", now)
        turns = _weighted(seen, "bet", now)
        self._turns = sum(weight for _, weight in turns)
        self._raises = [(turn.added, weight) for turn, weight in turns if turn.added]

        said = _weighted(seen, "declare", now)
        played = sum(weight for turn, weight in said if turn.action == "play")
        self.plays = (played + PRIOR_MOVES) / (sum(weight for _, weight in said) + PRIOR_MOVES)
        """The share of cards that they declare `play` with."""

        # Compare their passes with those due from a stranger who faced the same bets.
        due = sum(weight * turn.faced / (turn.faced + TYPICAL_STICKINESS) for turn, weight in turns)
        passed, doubt = (
            sum(weight for turn, weight in turns if turn.action == "pass"),
            PRIOR_MOVES / 2,
        )
        stayed_more = (self._turns - passed + doubt) / (self._turns - due + doubt)
        self.stickiness = TYPICAL_STICKINESS * stayed_more * (due + doubt) / (passed + doubt)
        """The bet, in pots, that makes them pass half the time."""

    def raises(self, pots: float, shyness: float) -> float:
        """The share of their turns on which they raise by about this much, or more."""
        # A player who always goes all-in shows a different multiple of each pot.
        least, typical = min(pots / 2, 2), 1 / (1 + shyness * sqrt(pots))
        seen = sum(weight for added, weight in self._raises if added >= least)
        return (seen + PRIOR_MOVES * typical) / (self._turns + PRIOR_MOVES)

    def blind_answers(self, chips: int) -> tuple[float, float]:
        """How often they have met a blind bet of about this size, and how often refused one."""
        met = refused = 0.0
        for turn, weight in self._blind:
            if turn.action == "pass" and turn.owed <= 2 * chips:
                refused += weight
            elif turn.action != "pass" and turn.owed + turn.raised >= chips / 2:
                met += weight
        return met, refused

    def blind_raise_chance(self, chips: float) -> float:
        """The chance that they answer a blind bet by raising it by more than this."""
        answers = [(turn, weight) for turn, weight in self._blind if turn.owed]
        raised = sum(weight for turn, weight in answers if turn.raised > chips)
        return raised / (sum(weight for _, weight in answers) + 1)

    def stops(self, typical: Curve) -> Curve:
        """The chance that they are content with each total, from their showdowns."""
        if known := self._stops.get(tuple(typical)):
            return known
        # A player is taken to have a lowest total that they stop on, and `weights` says how likely
        # each is. A showdown adds one observation, shared among the totals that it leaves possible.
        weights = [
            PRIOR_MOVES * (high - low) + 0.02 for low, high in pairwise((0.0, *typical[:OVER]))
        ]
        for drew_on, stopped_at in self._steps:
            span = weights[drew_on + 1 : stopped_at + 1]
            whole = sum(span)
            weights[drew_on + 1 : stopped_at + 1] = [weight + weight / whole for weight in span]
        whole = sum(weights)
        stops = [*(weight / whole for weight in accumulate(weights)), 1.0]
        return self._stops.setdefault(tuple(typical), stops)


def _weighted(
    seen: Sequence[Observation], phase: Phase, now: Position
) -> list[tuple[Observation, float]]:
    """The moves of one phase, each with a weight that is lower if made from another position."""
    turns = [turn for turn in seen if turn.phase == phase]
    elsewhere = MOVES_ELSEWHERE / max(sum(turn.position != now for turn in turns), MOVES_ELSEWHERE)
    return [(turn, 1.0 if turn.position == now else elsewhere) for turn in turns]


def study(view: View) -> dict[str, Habits]:
    """The habits of everyone in this hand, from the hands before it."""
    past = view.events[: len(view.events) - len(view.this_hand)]
    seats = view.table.seats_from_dealers_left()
    order = tuple(seat.name for seat in seats if seat.status != "waiting")
    return _study(_Past(tuple(past[-EVENTS_STUDIED:])), order, tuple(view.rules.values.items()))


@dataclass(frozen=True)
class _Past:
    """Events as a cache key. Only the last is hashed, since hashing all would be slow."""

    events: tuple[Event, ...]

    def __hash__(self) -> int:
        return id(self.events[-1]) if self.events else 0


@lru_cache(maxsize=32)
def _study(
    past: _Past, order: tuple[str, ...], points: tuple[tuple[str, int], ...]
) -> dict[str, Habits]:
    seen, steps = defaultdict(list), defaultdict(list)
    starts = [index for index, event in enumerate(past.events) if type(event) is HandBegan]
    for start, end in pairwise([0, *starts, len(past.events)]):
        turns, showdown = _study_hand(past.events[start:end], points)
        for turn in turns:
            seen[turn.name].append(turn)
        for name, step in showdown.items():
            steps[name].append(step)
    return {name: Habits(seen[name], position(name, order), steps[name]) for name in order}


@lru_cache(maxsize=1024)
def _study_hand(
    events: tuple[Event, ...], points: tuple[tuple[str, int], ...]
) -> tuple[list[Observation], dict[str, tuple[int, int]]]:
    """One hand's moves, and the last step of each player who showed a card."""
    shown = [o for event in events if type(event) is Result for o in event.outcomes]
    values = dict(points)
    steps = {o.name: last_step(values[o.card[0]], o.open, values) for o in shown if o.card}
    return list(observe(events)), steps
