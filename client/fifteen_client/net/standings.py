"""Decides when to ask for the standings, so that a program always has the host's latest."""

import trio

from fifteen_client.net.reconnector import LinkLost
from fifteen_protocol.events import Event, PlayerChanged, Refund, Result
from fifteen_protocol.messages import Error, Message, State, Welcome
from fifteen_protocol.token_bucket import TokenBucket

# Well within the host's rate limit, so that a person's own requests are never refused.
_BURST = 10
_PER_SECOND = 2.0


class StandingsFollower:
    """Notices when the standings may have changed, and limits the requests by a token bucket."""

    def __init__(self) -> None:
        self._game: str | None = None
        self._is_stale = True
        self._allowance = TokenBucket(_BURST, _PER_SECOND)

    def should_ask(self, message: Message | LinkLost) -> bool:
        """Whether to send `get_standings` after this message. If so, it counts as sent."""
        match message:
            case Welcome() | Error(code="too_fast" | "cannot_save"):  # no answer may have come
                self._is_stale = True
            case State(events=events, table=table):
                if table.game != self._game or any(map(_changes_standings, events)):
                    self._is_stale = True
                self._game = table.game
                if self._is_stale and self._allowance.take(trio.current_time()):
                    self._is_stale = False
                    return True
        return False


def _changes_standings(event: Event) -> bool:
    if isinstance(event, PlayerChanged):
        return event.change in ("sat", "rebought", "stood", "left", "yielded", "removed")
    return isinstance(event, Result | Refund)
