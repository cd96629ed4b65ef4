"""The host's time. Nobody loses a turn because this computer slept, or its process was stopped."""

import time
from collections.abc import Callable

import trio

from fifteen_server.game.clock import Moment

HEARTBEAT_SECONDS = 0.25
SLEPT_SECONDS = 1.0  # a longer gap between two looks at the time counts as sleep


class Timekeeper:
    def __init__(self) -> None:
        self._last_steady, self._last_wall = trio.current_time(), time.time()
        self._awake_offset = 0.0
        self._wall_offset = self._last_wall - self._last_steady
        self._sleeps = 0

    def now(self) -> Moment:
        steady, wall = trio.current_time(), time.time()
        # Only the wall clock shows every sleep. Trio's may stand still with the computer, or not.
        wall_gap, steady_gap = wall - self._last_wall, steady - self._last_steady
        if wall_gap > SLEPT_SECONDS:
            self._sleeps += 1
            self._awake_offset -= steady_gap
            self._wall_offset += wall_gap - steady_gap
        self._last_steady, self._last_wall = steady, wall
        return Moment(steady + self._awake_offset, steady + self._wall_offset, self._sleeps)

    async def watch(self, woke: Callable[[], None]) -> None:
        """Look at the time often enough for a gap to mean sleep, and report each waking."""
        sleeps = self._sleeps
        while True:
            await trio.sleep(HEARTBEAT_SECONDS)
            if self.now().sleeps != sleeps:
                sleeps = self._sleeps
                woke()
