"""When a table next has to act by itself, and why."""

import math
from typing import Literal

import trio

from fifteen_protocol.limits import SKIP_SECONDS
from fifteen_server.game import Game

DROPPED_SECONDS = 60.0  # from a drop, where turns have no clock
AWAY_SECONDS = 10.0  # for the rest of the hand, after two timeouts
STUCK_SECONDS = 60.0  # for a rebuy or a newcomer, before a game of set length ends early
GRACE_SECONDS = 10.0  # the least that a turn has left after a pause

Reason = Literal["turn", "skip", "dropped", "quit", "result", "stuck", "renew"]


class Clock:
    def __init__(self) -> None:
        self._waiting_for: tuple[int, bool] | None = None
        self._deadlines: dict[Reason, float] = {}  # the earliest counts
        self._stopped_at: float | None = None
        self._dropped_at: dict[str, float] = {}

    def follow(self, game: Game) -> None:
        """Bring the deadlines into line with the game, after any change."""
        now, mover, settings, paused = trio.current_time(), game.mover, game.settings, game.paused
        waiting_for = (game.turn_id, mover is None) if game.hand else None
        if waiting_for != self._waiting_for:
            self._waiting_for, self._deadlines, self._stopped_at = waiting_for, {}, None
            if game.hand and game.hand.result:
                shown = sum(outcome.card is not None for outcome in game.hand.result.outcomes)
                self._deadlines["result"] = now + settings.pace * (3 + shown)
            elif mover and settings.turn_time:
                limit = AWAY_SECONDS if mover.away and not mover.sitting_out else math.inf
                self._deadlines["turn"] = now + min(settings.turn_time, limit)
        self._keep("renew", game.ledger.stage == "over" and game.ledger.renew, now)
        self._keep("stuck", settings.hands and game.is_stuck and not paused, now + STUCK_SECONDS)
        if not settings.turn_time:
            dropped = [] if paused else [p.name for p in game.ledger.seated() if not p.connected]
            self._dropped_at = {name: self._dropped_at.get(name, now) for name in dropped}
        if mover is None:
            return

        if paused:
            self._stopped_at = now if self._stopped_at is None else self._stopped_at
            return
        if self._stopped_at is not None:
            grace = min(GRACE_SECONDS, settings.turn_time or math.inf)
            for reason, deadline in self._deadlines.items():
                self._deadlines[reason] = now + max(deadline - self._stopped_at, grace)
            self._stopped_at = None
        since = self._dropped_at.get(mover.name, now)
        self._keep("dropped", mover.name in self._dropped_at, since + DROPPED_SECONDS)
        self._keep("quit", mover.quit, now)

    def skip(self) -> None:
        self._deadlines.setdefault("skip", trio.current_time() + SKIP_SECONDS)

    @property
    def deadline(self) -> float:
        if self._stopped_at is not None:
            return math.inf
        return min(self._deadlines.values(), default=math.inf)

    @property
    def reason(self) -> Reason | None:
        return min(self._deadlines, key=self._deadlines.__getitem__, default=None)

    def seconds_left(self) -> float | None:
        running = [deadline for reason, deadline in self._deadlines.items() if reason != "quit"]
        return round(max(min(running) - trio.current_time(), 0.0), 1) if running else None

    def _keep(self, reason: Reason, applies: object, deadline: float) -> None:
        if applies:
            self._deadlines.setdefault(reason, deadline)
        else:
            self._deadlines.pop(reason, None)
