"""A rate limit, which the host enforces and a client keeps within."""

import math


class TokenBucket:
    """Allows a burst, and then a steady rate. It begins full."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._left = float(burst)
        self._counted_at = -math.inf

    def take(self, now: float) -> bool:
        """Whether one more is allowed at this time, in seconds. If so, it is counted."""
        refill = (now - self._counted_at) * self._per_second
        self._left = min(self._burst, self._left + refill)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
