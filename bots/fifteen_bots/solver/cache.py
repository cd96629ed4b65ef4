"""Solutions, shared by every bot and thread in the process.

A solution depends only on its arguments, so what is kept changes the speed of play and nothing
else. No argument holds a closed card, so the speed says nothing about one either.
"""

from collections import OrderedDict
from threading import Lock

from fifteen_bots.solver.betting import Spot
from fifteen_bots.solver.solve import Solution, solve

MOST_BYTES = 100_000_000


class Cache:
    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.bytes = most_bytes, 0
        self._kept: OrderedDict[tuple[Spot, int], Solution] = OrderedDict()  # least recent first
        self._keeping = Lock()
        # One at a time: nothing is solved twice at once, and a core is left for the table.
        self._solving = Lock()

    def solution(self, spot: Spot, rounds: int) -> Solution:
        key = spot, rounds
        if found := self._find(key):
            return found
        with self._solving:
            return self._find(key) or self._keep(key, solve(spot, rounds))

    def _find(self, key: tuple[Spot, int]) -> Solution | None:
        with self._keeping:
            if found := self._kept.get(key):
                self._kept.move_to_end(key)
            return found

    def _keep(self, key: tuple[Spot, int], solution: Solution) -> Solution:
        with self._keeping:
            self._kept[key] = solution
            self.bytes += solution.size
            while self.bytes > self.most_bytes:
                self.bytes -= self._kept.popitem(last=False)[1].size
        return solution


shared = Cache(MOST_BYTES)
