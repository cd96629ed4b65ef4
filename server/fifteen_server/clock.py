"""When a table next has to act by itself: a turn runs out, or a result has been read."""

import math

import trio

from fifteen_server.game import Game

DROPPED_SECONDS = 60.0  # for a dropped player, where turns have no clock
SKIP_SECONDS = 20.0
AWAY_SECONDS = 10.0  # for the rest of the hand, after two timeouts
STUCK_SECONDS = 60.0  # for a rebuy or a newcomer, before a game of set length ends early
GRACE_SECONDS = 10.0  # the least that a turn has left after a pause


class Clock:
    def __init__(self) -> None:
        self._waiting_for: tuple[int, bool] | None = None
        self._deadlines: dict[str, float] = {}  # by reason; the earliest counts
        self._stopped_at: float | None = None

    def follow(self, game: Game) -> None:
        """Bring the deadlines into line with the game, after any change."""
        now, mover, settings = trio.current_time(), game.mover, game.settings
        waiting_for = (game.turn_id, mover is None) if game.hand else None
        if waiting_for != self._waiting_for:
            self._waiting_for, self._deadlines, self._stopped_at = waiting_for, {}, None
            if game.hand and game.hand.result:
                shown = sum(outcome.card is not None for outcome in game.hand.result.outcomes)
                self._deadlines["result"] = now + settings.pace * (3 + shown)
            elif mover and settings.turn_time:
                limit = AWAY_SECONDS if mover.away and not mover.sitting_out else math.inf
                self._deadlines["turn"] = now + min(settings.turn_time, limit)
        self._keep("stuck", game.is_stuck and settings.hands is not None, now + STUCK_SECONDS)
        if mover is None:
            return

        if game.paused:
            self._stopped_at = now if self._stopped_at is None else self._stopped_at
            return
        if self._stopped_at is not None:
            grace = min(GRACE_SECONDS, settings.turn_time or math.inf)
            for reason, deadline in self._deadlines.items():
                self._deadlines[reason] = now + max(deadline - self._stopped_at, grace)
            self._stopped_at = None
        self._keep("dropped", not mover.connected and not settings.turn_time, now + DROPPED_SECONDS)
        self._keep("quit", mover.quit, now)

    def skip(self) -> None:
        self._deadlines.setdefault("skip", trio.current_time() + SKIP_SECONDS)

    def restart(self) -> None:
        self._waiting_for = None

    @property
    def deadline(self) -> float:
        if self._stopped_at is not None:
            return math.inf
        return min(self._deadlines.values(), default=math.inf)

    def seconds_left(self) -> float | None:
        running = [deadline for reason, deadline in self._deadlines.items() if reason != "quit"]
        return round(max(min(running) - trio.current_time(), 0.0), 1) if running else None

    def _keep(self, reason: str, applies: bool, deadline: float) -> None:
        if applies:
            self._deadlines.setdefault(reason, deadline)
        else:
            self._deadlines.pop(reason, None)
