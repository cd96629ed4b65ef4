"""The score of a measured match, with the luck of the cards and of the seats taken out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from statistics import fmean, stdev
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from fifteen.authors.arena.match import PlayedHand
from fifteen_protocol.settings import GameSettings

_FEWEST_HANDS = 30  # below this, an interval means little
_MOST_BATCHES = 40
_ROUNDING = 1e-9  # a mean that is only this far from zero is zero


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
    """A match's result. `contestants` is in order of seat, and `leads` runs from the best down."""

    hands: int
    unit: Literal["antes", "chips"]
    contestants: tuple[Score, ...]
    leads: tuple[Lead, ...]
    ended_early: str | None = None

    def ranked(self) -> Self:
        """The same, with the best contestant first."""
        return replace(self, contestants=_best_first(self.contestants))

    def hands_in_words(self) -> str:
        return "1 hand" if self.hands == 1 else f"{self.hands} hands"

    def __str__(self) -> str:
        lines = [
            f"Winnings in {self.unit} a hand over {self.hands_in_words()}, "
            "less the luck of the cards, with 95% intervals:"
        ]
        for score in _best_first(self.contestants):
            margin = "(too few hands for an interval)"
            if score.margin is not None:
                margin = f"± {score.margin:.3f}"
            lines.append(f"  {score.mean:+.3f} {margin}  {score.name}")
        for lead in self.leads:
            if lead.clear:
                lines.append(f"{lead.name} beats {lead.over}.")
            else:
                lines.append(
                    f"Between {lead.name} and {lead.over}, the difference is too small to call."
                )
        return "\n".join(lines)


class _Sum:
    """Each one's chips over some hands."""

    def __init__(self) -> None:
        self.hands = 0
        self.chips: dict[str, float] = defaultdict(float)

    def add(self, chips: Mapping[str, float], hands: int = 1) -> None:
        self.hands += hands
        for name, net in chips.items():
            self.chips[name] += net

    def mean(self, weights: Mapping[str, int]) -> float:
        """The mean a hand of a weighted sum. Weights of 1 and -1 give one's lead over another."""
        total = sum(weight * self.chips[name] for name, weight in weights.items())
        return total / max(self.hands, 1)


class Scoreboard:
    """Adds up a match's hands, and estimates what each player wins by the method of batch means.

    An interval comes from the spread between batches of hands, and not between single hands. A
    batch is made of whole rounds of the deal, so what a seat is worth adds nothing to the spread.
    And a player with a memory makes one hand depend on the last, but a batch much less so.
    """

    def __init__(self, settings: GameSettings) -> None:
        self._in_antes = bool(settings.ante) and not settings.is_tournament
        self._unit = settings.ante if self._in_antes else 1
        self._won = _Sum()  # the other sums have the luck taken out
        self._by_dealer: dict[str, _Sum] = defaultdict(_Sum)
        self._batches: list[_Sum] = []
        self._open_batch = _Sum()
        self._rounds_in_batch = 1

    @property
    def hands(self) -> int:
        return self._won.hands

    def add(self, hand: PlayedHand) -> None:
        *_, dealer = hand.won
        earned = {name: net - hand.luck[name] for name, net in hand.won.items()}
        self._won.add(hand.won)
        self._by_dealer[dealer].add(earned)
        self._open_batch.add(earned)
        if self._open_batch.hands == self._rounds_in_batch * len(earned):
            self._batches.append(self._open_batch)
            self._open_batch = _Sum()
        if len(self._batches) == _MOST_BATCHES:
            self._merge_batches()

    def _merge_batches(self) -> None:
        """Join the batches in pairs, so that there are half as many, each twice as long."""
        merged = self._batches[::2]
        for first, second in zip(merged, self._batches[1::2], strict=True):
            first.add(second.chips, second.hands)
        self._batches = merged
        self._rounds_in_batch *= 2

    def report(self, kinds: Mapping[str, str], ended_early: str | None = None) -> Report:
        """The result so far. `kinds` says what each name is: a level, "guest" or "strategy"."""
        scores = []
        for name, kind in kinds.items():
            mean, margin, clear = self._estimate({name: 1})
            won = self._won.mean({name: 1}) / self._unit
            scores.append(Score(name, kind, mean, margin, clear, won))
        leads = []
        for better, worse in pairwise(_best_first(scores)):
            # Taken hand by hand, since one player's win is another's loss.
            mean, margin, clear = self._estimate({better.name: 1, worse.name: -1})
            leads.append(Lead(better.name, worse.name, mean, margin, clear))
        unit: Literal["antes", "chips"] = "antes" if self._in_antes else "chips"
        return Report(self.hands, unit, tuple(scores), tuple(leads), ended_early)

    def _estimate(self, weights: Mapping[str, int]) -> tuple[float, float | None, bool]:
        """The mean of a weighted sum of winnings, its margin, and whether it is clear of zero."""
        # Each dealer counts alike, even if the match ends in the middle of a round.
        by_dealer = [dealt.mean(weights) for dealt in self._by_dealer.values()]
        mean = fmean(by_dealer or [0]) / self._unit
        if self.hands < _FEWEST_HANDS:
            return mean, None, False
        spread = stdev(batch.mean(weights) for batch in self._batches) / self._unit
        # The spread over the root of the number of batches, where the open one counts in part.
        standard_error = spread * math.sqrt(self._batches[0].hands / self.hands)
        margin = _students_t(len(self._batches) - 1) * standard_error
        return mean, margin, abs(mean) > margin + _ROUNDING


def _best_first(scores: Iterable[Score]) -> tuple[Score, ...]:
    return tuple(sorted(scores, key=lambda score: -score.mean))


def _students_t(degrees: int) -> float:
    """Student's t for 95%, by Fisher's series: within 0.01 from 4 degrees of freedom up."""
    return 1.96 + 2.372 / degrees + 2.823 / degrees**2 + 2.556 / degrees**3
