"""Solutions, shared by every bot and thread in the process.

A solution depends only on its arguments, so what is kept changes the speed of play and nothing
else. No argument holds a closed card, so the speed says nothing about one either.
"""

from collections import OrderedDict
from threading import Lock

from fifteen_bots.solver.betting import Spot
from fifteen_bots.solver.solve import Solution, solve

MAX_BYTES = 100_000_000


class Cache:
    """A least-recently-used cache of solutions, bounded by their size."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes, self.bytes = max_bytes, 0
        self._solutions: OrderedDict[tuple[Spot, int], Solution] = (
            OrderedDict()
        )  # least recent first
        self._lock = Lock()
        # One at a time: nothing is solved twice at once, and a core is left for the table.
        self._solving = Lock()

    def solution(self, spot: Spot, iterations: int) -> Solution:
        """Return the cached solution, or solve the spot."""
        key = spot, iterations
        if found := self._find(key):
            return found
        with self._solving:
            return self._find(key) or self._store(key, solve(spot, iterations))

    def _find(self, key: tuple[Spot, int]) -> Solution | None:
        with self._lock:
            if found := self._solutions.get(key):
                self._solutions.move_to_end(key)
            return found

    def _store(self, key: tuple[Spot, int], solution: Solution) -> Solution:
        with self._lock:
            self._solutions[key] = solution
            self.bytes += solution.size
            while self.bytes > self.max_bytes:
                self.bytes -= self._solutions.popitem(last=False)[1].size
        return solution


shared = Cache(MAX_BYTES)
