"""The score of a measured match, with the luck of the cards and of the seats taken out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise, product
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from fifteen_server.arena.match import PlayedHand
from fifteen_server.settings import Terms

_FEWEST_HANDS = 30  # below this, an interval means little


class Score(Struct, frozen=True):
    """Winnings a hand. `margin` is half the 95% interval, or None with too few hands."""

    name: str
    kind: str
    mean: float
    margin: float | None
    clear: bool  # the interval excludes zero
    won: float  # as the chips fell, luck and all


class Lead(Struct, frozen=True):
    """How much more a hand one contestant wins than the next best."""

    name: str
    over: str
    mean: float
    margin: float | None
    clear: bool


class Report(Struct, frozen=True):
    """`contestants` is in the order of their seats, and `leads` runs from the best down."""

    hands: int
    unit: Literal["antes", "chips"]
    contestants: tuple[Score, ...]
    leads: tuple[Lead, ...]
    ended_early: str | None = None

    def ranked(self) -> Self:
        """The same, with the best contestant first."""
        return replace(self, contestants=_best_first(self.contestants))

    def __str__(self) -> str:
        lines = [
            f"Winnings in {self.unit} a hand over {self.hands} hands, "
            "less the luck of the cards, with 95% intervals:"
        ]
        for score in _best_first(self.contestants):
            margin = "(too few hands for an interval)"
            if score.margin is not None:
                margin = f"± {score.margin:.3f}"
            lines.append(f"  {score.mean:+.3f} {margin}  {score.name}")
        lines += [
            f"{lead.name} beats {lead.over}."
            if lead.clear
            else f"Between {lead.name} and {lead.over}, the difference is too small to call."
            for lead in self.leads
        ]
        return "\n".join(lines)


class _Sample:
    """Sums over the hands that one player dealt."""

    def __init__(self) -> None:
        self.hands = 0
        self._sums: dict[str, float] = defaultdict(float)
        self._products: dict[tuple[str, str], float] = defaultdict(float)

    def add(self, chips: Mapping[str, float]) -> None:
        self.hands += 1
        for name, net in chips.items():
            self._sums[name] += net
            for other, other_net in chips.items():
                self._products[name, other] += net * other_net

    def mean(self, weights: Mapping[str, int]) -> float:
        return sum(weight * self._sums[name] for name, weight in weights.items()) / self.hands

    def variance_of_mean(self, weights: Mapping[str, int]) -> float:
        pairs = product(weights, weights)
        squares = sum(weights[a] * weights[b] * self._products[a, b] for a, b in pairs)
        return max(squares / self.hands - self.mean(weights) ** 2, 0) / (self.hands - 1)


class Scoreboard:
    """The deal goes round in turn, so what a seat is worth is no noise. Each is averaged apart."""

    def __init__(self, terms: Terms) -> None:
        self.hands = 0
        self._in_antes = bool(terms.ante) and not terms.is_tournament
        self._unit = terms.ante if self._in_antes else 1
        self._by_dealer: dict[str, _Sample] = defaultdict(_Sample)
        self._won: dict[str, int] = defaultdict(int)

    def add(self, hand: PlayedHand) -> None:
        self.hands += 1
        *_, dealer = hand.won
        self._by_dealer[dealer].add({name: net - hand.luck[name] for name, net in hand.won.items()})
        for name, net in hand.won.items():
            self._won[name] += net

    def report(self, kinds: Mapping[str, str], ended_early: str | None = None) -> Report:
        """`kinds` says what each name is: a level, say."""
        scores = [
            Score(name, kind, *self._estimate({name: 1}), self._won_a_hand(name))
            for name, kind in kinds.items()
        ]
        # Taken hand by hand, since one player's win is another's loss.
        leads = [
            Lead(a.name, b.name, *self._estimate({a.name: 1, b.name: -1}))
            for a, b in pairwise(_best_first(scores))
        ]
        unit: Literal["antes", "chips"] = "antes" if self._in_antes else "chips"
        return Report(self.hands, unit, tuple(scores), tuple(leads), ended_early)

    def _won_a_hand(self, name: str) -> float:
        return self._won[name] / max(self.hands, 1) / self._unit

    def _estimate(self, weights: Mapping[str, int]) -> tuple[float, float | None, bool]:
        """The mean of a weighted sum of winnings, its margin, and whether it is clear of zero."""
        samples = self._by_dealer.values()
        scale = max(len(samples), 1) * self._unit
        mean = sum(sample.mean(weights) for sample in samples) / scale
        if self.hands < _FEWEST_HANDS:
            return mean, None, False
        error = math.sqrt(sum(sample.variance_of_mean(weights) for sample in samples)) / scale
        margin = _students_t(self.hands - len(samples)) * error
        return mean, margin, abs(mean) > margin


def _best_first(scores: Iterable[Score]) -> tuple[Score, ...]:
    return tuple(sorted(scores, key=lambda score: -score.mean))


def _students_t(degrees: int) -> float:
    """For 95%. From 24 degrees of freedom up, this is within 0.002 of the exact value."""
    return 1.96 + 2.45 / degrees
