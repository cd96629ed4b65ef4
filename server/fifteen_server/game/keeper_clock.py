"""How long a table waits for a keeper's step in the sealed deal. The time is always passed in.

A keeper with nothing to lose gets a short wait. One whose hand is at stake gets the long wait,
which nobody at the table can cut short.
"""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from fifteen_protocol import SEATS

KEEPER_SECONDS = 60.0  # the long wait is this, or one turn's time if that is more
SHUFFLE_SECONDS = 10.0
UNLOCK_SECONDS = 3.0
LATE_SECONDS = 1.0  # then everyone is told whom the table waits for
_DROPS_WAITED_OUT = 3  # in one deal; or a keeper could stall it by dropping again and again


class Awaited(NamedTuple):
    """The step that a deal waits for. `short_wait` is None if its keeper's hand is at stake."""

    seat: int
    entry: tuple[str, int]  # the log, and the number that its step would have
    short_wait: float | None
    will_not_answer: bool = False

    @property
    def step(self) -> tuple[int, tuple[str, int]]:
        return self.seat, self.entry


class KeeperClock:
    """The deadline of the step that one table's deal waits for."""

    def __init__(self) -> None:
        self.deadline = math.inf
        self._late_at = math.inf
        self._awaited: Awaited | None = None
        self._due_since = 0.0
        self._followed_at = 0.0
        self._running_since: float | None = None  # the last pause, sleep or restart ended then
        self._gone_since: dict[int, float] = {}
        self._log: str | None = None
        self._long_wait = KEEPER_SECONDS
        # How long each seat has held up this log, counted apart for when it was gone.
        self._used: dict[tuple[int, bool], float] = defaultdict(float)

    def stop(self) -> None:
        """Stop the clock for a pause. After it, every keeper gets a full wait."""
        self.deadline = math.inf
        self._late_at = math.inf
        self._awaited = None
        self._running_since = None
        self._gone_since.clear()
        self._used.clear()

    def follow(
        self,
        log: str | None,
        awaited: Awaited | None,
        present: Collection[int],
        turn_time: float | None,
        now: float,
    ) -> None:
        """Bring the deadline into line, after any change. `present` are the seats that can step."""
        if self._running_since is None:
            self._running_since = now
        if log is None:
            self._awaited = None
            self.deadline = self._late_at = math.inf
            return
        before = self._awaited
        if before and before.short_wait is None:
            was_gone = before.seat in self._gone_since
            self._used[before.seat, was_gone] += now - self._followed_at
        if log != self._log:
            self._log = log
            self._long_wait = KEEPER_SECONDS
            self._used.clear()
        self._long_wait = max(self._long_wait, turn_time or 0)
        self._gone_since = {
            seat: self._gone_since.get(seat, now) for seat in range(SEATS) if seat not in present
        }
        is_same_step = before and awaited and before.step == awaited.step
        if not is_same_step:
            self._due_since = now
        self._awaited = awaited
        self._followed_at = now
        self.deadline = self._deadline_for(awaited, self._running_since, now)
        self._late_at = self._due_since + LATE_SECONDS if awaited else math.inf

    def late_seat(self, now: float) -> int | None:
        """The keeper whose step is late enough to tell everyone, if there is one."""
        if self._awaited and self._late_at <= now:
            return self._awaited.seat
        return None

    def next_alarm(self, now: float) -> float:
        """When the table must look again: to say who is late, or to end the wait."""
        return self.deadline if self._late_at <= now else min(self._late_at, self.deadline)

    def _deadline_for(self, awaited: Awaited | None, running_since: float, now: float) -> float:
        """When the wait for this step ends, by the kind of wait and whether its keeper is there."""
        if awaited is None:
            return math.inf
        if awaited.will_not_answer:
            return now
        seat = awaited.seat
        gone_since = self._gone_since.get(awaited.seat)
        if awaited.short_wait is not None:
            # One who is gone gets no wait, but for the moments after a pause or a restart.
            began = self._due_since if gone_since is None else running_since
            return began + awaited.short_wait
        if gone_since is None:
            return now + self._long_wait - self._used[seat, False]
        left = _DROPS_WAITED_OUT * self._long_wait - self._used[seat, True]
        return min(gone_since + self._long_wait, now + left)
