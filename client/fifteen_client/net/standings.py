"""Keeps up with the host's standings, by asking for them whenever chips have changed hands."""

import math
from collections.abc import Callable

import trio

from fifteen_client.net.reconnector import LinkLost
from fifteen_protocol.events import Refund, Result
from fifteen_protocol.messages import Error, Message, Standing, Standings, State, Welcome

# Well within the host's ration of requests, so that a person's own are never refused.
_BURST, _PER_SECOND = 10, 2.0

StandingsListener = Callable[[str | None, tuple[Standing, ...]], None]
"""Hears a game's id, and its standings."""


class StandingsFollower:
    """Decides when to ask, and tells the answers apart from those that the program asked for."""

    def __init__(self, listener: StandingsListener) -> None:
        self._listener = listener
        self._game: str | None = None
        self._is_stale = True
        self._unanswered = 0
        self._allowance, self._counted_at = float(_BURST), -math.inf

    def hear(self, message: Message | LinkLost) -> bool:
        """Returns whether the message is the answer to a request of ours."""
        match message:
            case Welcome() | Error(code="too_fast" | "cannot_save"):  # no answer may come
                self._is_stale, self._unanswered = True, 0
            case State(events=events, table=table):
                has_paid = any(isinstance(event, Result | Refund) for event in events)
                self._is_stale |= has_paid or table.game != self._game
                self._game = table.game
            case Standings(standings):
                self._listener(self._game, standings)
                if self._unanswered:
                    self._unanswered -= 1
                    return True
        return False

    def should_ask(self, state: State) -> bool:
        """Whether to send `get_standings` after this state. If so, it counts as sent."""
        if not (self._is_stale and state.table.hand):
            return False
        now = trio.current_time()
        self._allowance = min(_BURST, self._allowance + (now - self._counted_at) * _PER_SECOND)
        self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        self._is_stale = False
        self._unanswered += 1
        return True
