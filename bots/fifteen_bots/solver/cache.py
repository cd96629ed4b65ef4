"""Solutions, shared by every bot and thread in the process.

A solution depends only on its arguments, so what is kept changes the speed of play and nothing
else. No argument holds a closed card, so the speed says nothing about one either.
"""

from collections import OrderedDict
from threading import Lock

from fifteen_bots.solver.betting import Spot
from fifteen_bots.solver.solve import Solution, solve

MAX_BYTES = 100_000_000

_Key = tuple[Spot, int]  # and the iterations


class Cache:
    """A least-recently-used cache of solutions, bounded by their size."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self.bytes = 0
        self._solutions: OrderedDict[_Key, Solution] = OrderedDict()  # least recent first
        self._lock = Lock()
        # One at a time: nothing is solved twice at once, and a core is left for the table.
        self._solving = Lock()

    def solution(self, spot: Spot, iterations: int) -> Solution:
        """Return the cached solution, or solve the spot."""
        key = spot, iterations
        solution = self._find(key)
        if solution is None:
            with self._solving:
                solution = self._find(key)  # another thread may have solved it while we waited
                if solution is None:
                    solution = solve(spot, iterations)
                    self._store(key, solution)
        return solution

    def _find(self, key: _Key) -> Solution | None:
        with self._lock:
            if key not in self._solutions:
                return None
            self._solutions.move_to_end(key)
            return self._solutions[key]

    def _store(self, key: _Key, solution: Solution) -> None:
        with self._lock:
            self._solutions[key] = solution
            self.bytes += solution.size
            while self.bytes > self.max_bytes:
                _, oldest = self._solutions.popitem(last=False)
                self.bytes -= oldest.size


shared = Cache(MAX_BYTES)
