"""Decides when to ask for the standings, so that a program always has the host's latest."""

import math

import trio

from fifteen_client.net.reconnector import LinkLost
from fifteen_protocol.events import Event, PlayerChanged, Refund, Result
from fifteen_protocol.messages import Error, Message, State, Welcome

# Well within the host's rate limit, so that a person's own requests are never refused.
_BURST, _PER_SECOND = 10, 2.0


class StandingsFollower:
    """Notices when the standings may have changed, and limits the requests by a token bucket."""

    def __init__(self) -> None:
        self._game: str | None = None
        self._is_stale = True
        self._allowance, self._counted_at = float(_BURST), -math.inf

    def should_ask(self, message: Message | LinkLost) -> bool:
        """Whether to send `get_standings` after this message. If so, it counts as sent."""
        match message:
            case Welcome() | Error(code="too_fast" | "cannot_save"):  # no answer may have come
                self._is_stale = True
            case State(events=events, table=table):
                self._is_stale |= table.game != self._game or any(map(_changes_standings, events))
                self._game = table.game
                if self._is_stale and self._take_allowance():
                    self._is_stale = False
                    return True
        return False

    def _take_allowance(self) -> bool:
        now = trio.current_time()
        self._allowance = min(_BURST, self._allowance + (now - self._counted_at) * _PER_SECOND)
        self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True


def _changes_standings(event: Event) -> bool:
    if isinstance(event, PlayerChanged):
        return event.change in ("sat", "rebought", "stood", "left", "yielded", "removed")
    return isinstance(event, Result | Refund)
