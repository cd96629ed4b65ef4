"""When a game's last hand is due. The time is always passed in, in seconds since 1970.

A length in minutes counts from the first deal, while a time of day is fixed already in the lobby.
Once the time is up, the next hand that is dealt is the last. Setting a later time undoes that.
"""

from fifteen_protocol.setting_kinds import Until
from fifteen_server.game.ledger import Ledger

WARNING_MINUTES = 5
_SAME_EVENING_SECONDS = 3600  # a saved finishing time that passed longer ago than this is dropped


class FinishingTime:
    """The only writer of `Ledger.finish_at`."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.is_up = False
        self.has_warned = False  # everyone has been told that it is near
        self._is_settled = False  # `finish_at` has been worked out, even if to None

    def set(self, length: float | Until, now: float) -> None:
        """Finish at a time of day, or so many minutes from now, or with 0 never."""
        if isinstance(length, Until):
            moment: float | None = length.time
        elif length:
            moment = now + 60 * length
        else:
            moment = None
        self._ledger.finish_at = moment
        self._is_settled = True
        self.is_up = False
        self.has_warned = moment is not None and moment - now < 60 * WARNING_MINUTES

    def cancel(self) -> None:
        """Drop the time, because the last hand has been called by other means."""
        self._ledger.finish_at = None

    def reset(self) -> None:
        """Have `update` work the time out afresh, because a lobby has new settings."""
        self._ledger.finish_at = None
        self._is_settled = False
        self.is_up = False

    def update(self, now: float) -> None:
        """Set the time from the game's settings as soon as they give it, and see if it is up."""
        ledger = self._ledger
        length = ledger.settings.minutes
        if not self._is_settled:
            is_fixed_in_lobby = ledger.stage == "lobby" and isinstance(length, Until)
            if ledger.stage == "running" or is_fixed_in_lobby:
                self.set(length, now)
        if ledger.finish_at is not None and ledger.finish_at <= now:
            self.is_up = True

    def follow_clock_correction(self, seconds: float) -> None:
        """Keep the game's length, though the computer's clock was moved on by this much."""
        finish_at = self._ledger.finish_at
        if finish_at is not None and self._ledger.settings.minutes != Until(finish_at):
            self._ledger.finish_at = finish_at + seconds

    def restore(self, chosen: float | Until | None, now: float) -> bool:
        """Settle when a saved game ends. `chosen` is a length that was given on resuming it.

        Returns whether the game's settings name a time of day that has gone by, and is of no use.
        """
        saved = self._ledger.finish_at
        planned = self._ledger.settings.minutes
        is_stale = False
        if isinstance(chosen, Until) or chosen == 0:
            length = chosen
        elif saved and saved > now - _SAME_EVENING_SECONDS:
            length = Until(saved)
        elif saved and not isinstance(planned, Until):
            length = planned  # another evening, so it counts afresh
        else:
            length = chosen or 0
            is_stale = isinstance(planned, Until) and planned.time <= now
        if self._ledger.stage != "running" and not saved:
            length = 0  # the last hand was called by other means
        self.set(length, now)
        return is_stale
