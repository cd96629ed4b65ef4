"""The score of a measured match, kept from the table's public events."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from fifteen_protocol.events import Event, Moved, PlayerChanged, gains

_Z_95 = 1.96
_FEWEST_HANDS = 30  # below this, a normal interval means little


class Estimate(NamedTuple):
    """Winnings a hand. `margin` is half the 95% interval, or None with too few hands."""

    mean: float
    margin: float | None

    @property
    def excludes_zero(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin


class Scoreboard:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.hands = 0
        self.mishap: str | None = None  # why the match cannot go on
        self._sums: Counter[str] = Counter()
        self._products: Counter[tuple[str, str]] = Counter()

    def take(self, events: Sequence[Event]) -> None:
        """One state's events. A result and its refund always come together."""
        for event in events:
            match event:
                case PlayerChanged(name, "sat"):
                    self.names.append(name)
                case PlayerChanged(name, "dropped" | "left") if name in self.names:
                    self.mishap = self.mishap or f"{name} closed its connection"
                case Moved(name, forced=True):
                    self.mishap = self.mishap or f"{name} made no legal move in time"
        if (nets := gains(events)) and not self.mishap:
            self.hands += 1
            self._sums.update(nets)
            self._products.update({(a, b): nets[a] * nets[b] for a, b in product(nets, nets)})

    def winnings(self, name: str, unit: int) -> Estimate:
        return self._estimate(self._sums[name], self._products[name, name], unit)

    def lead(self, name: str, rival: str, unit: int) -> Estimate:
        """Taken hand by hand, since one player's win is another's loss."""
        squares = self._products
        total = self._sums[name] - self._sums[rival]
        return self._estimate(
            total, squares[name, name] - 2 * squares[name, rival] + squares[rival, rival], unit
        )

    def _estimate(self, total: int, squares: int, unit: int) -> Estimate:
        hands = self.hands
        mean = total / max(hands, 1) / unit
        if hands < _FEWEST_HANDS:
            return Estimate(mean, None)
        variance = (hands * squares - total**2) / (hands * (hands - 1))
        return Estimate(mean, _Z_95 * math.sqrt(variance / hands) / unit)
