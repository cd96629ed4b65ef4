"""What the public events say about how each player bets and draws, from each part of the table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from math import sqrt
from typing import Literal, NamedTuple

from fifteen_bots.odds import OVER, Curve, ValuesKey
from fifteen_client.strategy import View
from fifteen_protocol.cards import Values
from fifteen_protocol.events import Dealt, Event, HandBegan, Moved, Result
from fifteen_protocol.fields import Action, Phase

EVENTS_STUDIED = 1800  # fewer than a view holds, so that one study lasts the hand
PRIOR_MOVES = 5  # what is assumed of a stranger counts as this many observed moves
MOVES_ELSEWHERE = 4  # a player's moves from other positions together count as at most this many
TYPICAL_STICKINESS = 5.0  # a stranger passes half the time to a bet of this many pots
SIMILAR_SIZE = 2  # bets within this factor of each other count as about the same
LARGE_RAISE = 2  # in pots. All raises from this size up count as the same
LEAST_STOP_WEIGHT = 0.02  # so that no total is ruled out as the one that a player stops on

Position = Literal["first", "middle", "dealer"]

LastDraw = tuple[int, int]
"""The last total that a player drew on (0 if none), and the total that they stopped at."""


class Observation(NamedTuple):
    """A move before the draw, and what the player faced when they made it."""

    name: str
    position: Position
    rivals: int
    phase: Phase
    action: Action
    owed: int  # the chips that a call would cost
    raised: int  # the chips that they paid beyond that
    pots_owed: float  # the same two, as multiples of the pot
    pots_raised: float


Weighted = list[tuple[Observation, float]]
"""Moves, each with how much it counts for."""


def position(name: str, order: Sequence[str]) -> Position:
    """A player's part of the table. `order` runs from the dealer's left to the dealer."""
    if order and name == order[0]:
        return "first"
    if order and name == order[-1]:
        return "dealer"
    return "middle"


def observe(events: Iterable[Event]) -> Iterator[Observation]:
    """Yield each freely chosen move before the draw. Gaps only blur sizes and positions."""
    betting = _Betting()
    for event in events:
        if type(event) is Moved and event.phase != "draw":
            observation = betting.apply(event)
            if not event.forced:  # what the host does for a player is no habit of theirs
                yield observation
        elif type(event) is HandBegan:
            betting.begin_hand(event)
        elif type(event) is Dealt:
            betting.bets.clear()


class _Betting:
    """The pot and the bets, as far as the events tell them."""

    def __init__(self) -> None:
        self.order: list[str] = []  # from the dealer's left
        self.rivals = 0  # of each live player
        self.pot = 0
        self.bets: dict[str, int] = {}  # in this round

    def begin_hand(self, began: HandBegan) -> None:
        self.order = [stack.name for stack in began.stacks]
        self.rivals = len(self.order) - 1
        self.pot = began.carried + began.ante * len(self.order)
        self.bets.clear()

    def apply(self, move: Moved) -> Observation:
        """Add a move's chips to the pot, and describe the move."""
        already_bet = self.bets.get(move.name, 0)
        owed = max(self.bets.values(), default=0) - already_bet
        if move.phase == "bet":
            owed = max(owed, 1)  # the first chip is the price of staying, and says nothing
        paid = move.amount or 0
        if move.action == "bet":  # its amount is the total for the round
            paid = max(paid - already_bet, 0)
        raised = max(paid - owed, 0)
        observation = Observation(
            move.name,
            position(move.name, self.order),
            rivals=max(self.rivals, 1),
            phase=move.phase,
            action=move.action,
            owed=owed,
            raised=raised,
            pots_owed=owed / max(self.pot - owed, 1),  # the pot before the bet that they face
            pots_raised=raised / max(self.pot + owed, 1),  # the pot after their call
        )
        self.bets[move.name] = already_bet + paid
        self.pot += paid
        if move.out:
            self.rivals -= 1
        return observation


def last_draw(closed: int, open_cards: Sequence[str], values: Values) -> LastDraw:
    """How a player's drawing ended, if their closed card has these points."""
    drew_on = 0
    total = closed
    for card in open_cards:
        drew_on = total
        total += values[card[0]]
    return min(drew_on, OVER), min(total, OVER)


class Habits:
    """How one player tends to play from one position.

    Each estimate starts from a prior, which is how a sound stranger plays, and moves towards what
    they are seen to do. The prior counts as `PRIOR_MOVES` observed moves.
    """

    def __init__(
        self, seen: Sequence[Observation], now: Position, last_draws: Sequence[LastDraw]
    ) -> None:
        self._last_draws = last_draws
        self._stops_by_prior: dict[tuple[float, ...], Curve] = {}
        self._blind_moves = _weighted(seen, "ante", now)
        betting_moves = _weighted(seen, "bet", now)
        self._betting_turns = _count(betting_moves)
        self._raises = [(move, weight) for move, weight in betting_moves if move.raised]

        self.play_share = _estimate_play_share(_weighted(seen, "declare", now))
        """The share of cards that they declare `play` with."""

        self.stickiness = _estimate_stickiness(betting_moves)
        """The bet, in pots, that makes them pass half the time."""

    def raise_share(self, pots: float, shyness: float) -> float:
        """The share of their turns on which they raise by about this much, or more.

        `shyness` is the odds against a stranger's raising by one pot. Larger raises are rarer.
        """
        prior = 1 / (1 + shyness * sqrt(pots))
        # A player who always goes all-in shows a different multiple of each pot.
        least = min(pots / SIMILAR_SIZE, LARGE_RAISE)
        seen = sum(weight for move, weight in self._raises if move.pots_raised >= least)
        return (seen + PRIOR_MOVES * prior) / (self._betting_turns + PRIOR_MOVES)

    def blind_answers(self, chips: int) -> tuple[float, float]:
        """How often they have met a blind bet of about this size, and how often refused one.

        Meeting a larger bet counts too, and so does refusing a smaller one.
        """
        met = refused = 0.0
        for move, weight in self._blind_moves:
            if move.action == "pass":
                if move.owed <= SIMILAR_SIZE * chips:
                    refused += weight
            elif move.owed + move.raised >= chips / SIMILAR_SIZE:
                met += weight
        return met, refused

    def blind_raise_chance(self, chips: float) -> float:
        """The chance that they answer a blind bet by raising it by more than this."""
        answers = [(move, weight) for move, weight in self._blind_moves if move.owed]
        raised = sum(weight for move, weight in answers if move.raised > chips)
        return raised / (_count(answers) + 1)  # the prior is one answer with no raise

    def stops(self, typical: Curve) -> Curve:
        """The chance that they are content with each total. `typical` is a stranger's."""
        prior = tuple(typical)
        if prior not in self._stops_by_prior:
            self._stops_by_prior[prior] = _estimate_stops(prior, self._last_draws)
        return self._stops_by_prior[prior]


def _estimate_play_share(declarations: Weighted) -> float:
    """The share of declarations that are `play`. The prior is that all are."""
    played = sum(weight for move, weight in declarations if move.action == "play")
    return (played + PRIOR_MOVES) / (_count(declarations) + PRIOR_MOVES)


def _estimate_stickiness(moves: Weighted) -> float:
    """The bet, in pots, that makes a player pass half the time.

    The model is that their odds of staying for a bet are `stickiness` to its size in pots. So this
    scales a stranger's stickiness by the odds ratio: this player's odds of staying, over the odds
    for a stranger who faced the same bets.
    """
    turns = _count(moves)
    passes = sum(weight for move, weight in moves if move.action == "pass")
    typical_passes = sum(
        weight * move.pots_owed / (move.pots_owed + TYPICAL_STICKINESS) for move, weight in moves
    )
    # Half of the prior is added to each count, so that a few moves leave the ratio near 1.
    prior = PRIOR_MOVES / 2
    stay_ratio = (turns - passes + prior) / (turns - typical_passes + prior)
    return TYPICAL_STICKINESS * stay_ratio * (typical_passes + prior) / (passes + prior)


def _estimate_stops(typical: Curve, last_draws: Sequence[LastDraw]) -> Curve:
    """The chance that a player is content with each total, from their showdowns.

    They are taken to have a threshold: the lowest total that they stop on. `weights` says how
    likely each threshold is, and they are content with a total if the threshold is no higher.
    """
    weights = [
        PRIOR_MOVES * (at_total - below) + LEAST_STOP_WEIGHT
        for below, at_total in pairwise((0.0, *typical[:OVER]))
    ]
    for drew_on, stopped_at in last_draws:
        # A showdown adds one observation, shared among the thresholds that it leaves possible.
        possible = slice(drew_on + 1, stopped_at + 1)
        possible_weight = sum(weights[possible])
        weights[possible] = [weight + weight / possible_weight for weight in weights[possible]]
    whole = sum(weights)
    stops = [weight / whole for weight in accumulate(weights)]
    return [*stops, 1.0]  # everyone stops once they are over


def _weighted(seen: Sequence[Observation], phase: Phase, now: Position) -> Weighted:
    """The moves of one phase, each with a weight that is lower if made from another position."""
    moves = [move for move in seen if move.phase == phase]
    moves_elsewhere = sum(move.position != now for move in moves)
    weight_elsewhere = MOVES_ELSEWHERE / max(moves_elsewhere, MOVES_ELSEWHERE)
    return [(move, 1.0 if move.position == now else weight_elsewhere) for move in moves]


def _count(moves: Weighted) -> float:
    return sum(weight for _, weight in moves)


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
def _study(past: _Past, order: tuple[str, ...], values: ValuesKey) -> dict[str, Habits]:
    moves_by_name = defaultdict(list)
    last_draws_by_name = defaultdict(list)
    starts = [index for index, event in enumerate(past.events) if type(event) is HandBegan]
    for start, end in pairwise([0, *starts, len(past.events)]):
        moves, last_draws = _study_hand(past.events[start:end], values)
        for move in moves:
            moves_by_name[move.name].append(move)
        for name, draw in last_draws.items():
            last_draws_by_name[name].append(draw)
    return {
        name: Habits(moves_by_name[name], position(name, order), last_draws_by_name[name])
        for name in order
    }


@lru_cache(maxsize=1024)
def _study_hand(
    events: tuple[Event, ...], values: ValuesKey
) -> tuple[list[Observation], dict[str, LastDraw]]:
    """One hand's moves, and the last draw of each player who showed a card."""
    points = dict(values)
    last_draws = {}
    for event in events:
        if type(event) is Result:
            for shown in event.outcomes:
                if shown.card:
                    last_draws[shown.name] = last_draw(points[shown.card[0]], shown.open, points)
    return list(observe(events)), last_draws
