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
    return trio.current_time(), uptime(), time.time()


class HostClock:
    """Reads the time, and tells apart a sleep, a short freeze and a corrected system clock."""

    def __init__(self) -> None:
        self._last = _read_clocks()
        self._awake_offset = self._corrected = 0.0
        self._wall_offset = time.time() - trio.current_time()
        self._sleeps = self._jumps = 0

    def now(self) -> ClockReading:
        readings = _read_clocks()
        # Trio's clock may stand still with the computer, or not.
        steady_gap, gap, wall_gap = (a - b for a, b in zip(readings, self._last, strict=True))
        self._last = readings
        if gap > GAP_SECONDS:
            self._jumps += 1
            self._sleeps += gap > SLEPT_SECONDS
            self._awake_offset -= steady_gap
            self._wall_offset += gap - steady_gap
        if abs(correction := wall_gap - gap) > GAP_SECONDS:
            self._jumps += 1
            self._corrected += correction
            self._wall_offset += correction
        awake, wall = readings[0] + self._awake_offset, readings[0] + self._wall_offset
        return ClockReading(awake, wall, self._sleeps, self._jumps, self._corrected)

    async def watch(self, on_jump: Callable[[], None]) -> None:
        """Read the time often enough for a gap to mean something, and report each jump."""
        jumps = self._jumps
        while True:
            await trio.sleep(HEARTBEAT_SECONDS)
            if self.now().jumps != jumps:
                jumps = self._jumps
                on_jump()
