"""The host's clock. Nobody loses a turn because this computer slept, or its process was stopped."""

import sys
import time
from collections.abc import Callable

import trio

from fifteen_server.game.clock import ClockReading

HEARTBEAT_SECONDS = 0.25
GAP_SECONDS = 1.0  # a longer gap between two readings means that the host was not running
SLEPT_SECONDS = 5.0  # after a gap this long, guests may have given up their connections


def uptime() -> float:
    """Seconds on a clock that counts sleep, and that setting the computer's time does not move."""
    if sys.platform == "linux":
        seconds = time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":  # where `time.monotonic` reads a clock that stops in sleep
        seconds = time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        seconds = time.monotonic()
    return seconds


def _read_clocks() -> tuple[float, float, float]:
    """Read Trio's clock, the uptime and the time of day."""
    return trio.current_time(), uptime(), time.time()


class HostClock:
    """Reads the time, and tells apart a sleep, a short freeze and a corrected system clock."""

    def __init__(self) -> None:
        self._last = _read_clocks()
        # Each offset is added to Trio's clock, which may stand still with the computer, or not.
        self._awake_offset = 0.0
        self._corrected = 0.0
        self._wall_offset = time.time() - trio.current_time()
        self._sleeps = 0
        self._jumps = 0

    def now(self) -> ClockReading:
        last_steady, last_uptime, last_wall = self._last
        self._last = _read_clocks()
        steady_now, uptime_now, wall_now = self._last
        gap = uptime_now - last_uptime
        if gap > GAP_SECONDS:  # the gap counts for the time of day, and not as time awake
            self._jumps += 1
            if gap > SLEPT_SECONDS:
                self._sleeps += 1
            steady_gap = steady_now - last_steady
            self._awake_offset -= steady_gap
            self._wall_offset += gap - steady_gap
        correction = wall_now - last_wall - gap  # how far someone has moved the time of day
        if abs(correction) > GAP_SECONDS:
            self._jumps += 1
            self._corrected += correction
            self._wall_offset += correction
        awake = steady_now + self._awake_offset
        wall = steady_now + self._wall_offset
        return ClockReading(awake, wall, self._sleeps, self._jumps, self._corrected)

    async def watch(self, on_jump: Callable[[], None]) -> None:
        """Read the time often enough for a gap to mean something, and report each jump."""
        jumps = self._jumps
        while True:
            await trio.sleep(HEARTBEAT_SECONDS)
            if self.now().jumps != jumps:
                jumps = self._jumps
                on_jump()
