"""Discards keys and clicks that cannot have been meant, going by when they come.

Timing never decides what a key means. It only tells a held key, an Enter out of habit, the second
half of a double click, and a click that merely brings the window to the front.
"""

import math

SETTLE_SECONDS = 0.3  # a gesture this soon after a turn begins was meant for the moment before
_REPEAT_SECONDS = 0.25  # a held key repeats faster than this
_FIRST_REPEAT_SECONDS = 0.7  # but its first repeat comes only after about this long
_HABIT_SECONDS = 1.0  # for an Enter after a key that has acted already
_DOUBLE_CLICK_SECONDS = 0.6
_FOCUS_SECONDS = 0.3

Position = tuple[int, int]


class Guard:
    """Judges the latest gesture. Tell it of each one first, and then ask about it."""

    def __init__(self) -> None:
        self.is_repeat = False  # the key is being held down, or was pressed twice by accident
        self.may_be_repeat = False  # it could be a held key's first repeat, so it makes no move
        self.is_habit = False  # an Enter that follows a key which needed none
        self._key, self._key_at, self._has_acted = "", -math.inf, False
        self._click: Position | None = None
        self._click_at = -math.inf
        self._focused_at = -math.inf  # infinite while the window is not in front

    def note_key(self, key: str, now: float) -> None:
        gap, is_same = now - self._key_at, bool(key) and key == self._key
        self.is_repeat = is_same and gap < _REPEAT_SECONDS
        self.may_be_repeat = self.is_repeat or (
            is_same and self._has_acted and gap < _FIRST_REPEAT_SECONDS
        )
        self.is_habit = key == "enter" and not is_same and self._has_acted and gap < _HABIT_SECONDS
        self._key, self._key_at, self._has_acted = key, now, False
        self._focused_at = -math.inf

    def note_action(self) -> None:
        """Note that the latest key has done something."""
        self._has_acted = True

    def note_focus(self, now: float, *, has_focus: bool) -> None:
        self._focused_at = now if has_focus else math.inf

    def is_meant_click(self, position: Position, now: float) -> bool:
        """Notes a click, and says whether it may choose something."""
        is_same_place = self._click is not None and math.dist(self._click, position) < 2
        least_gap = _DOUBLE_CLICK_SECONDS if is_same_place else _REPEAT_SECONDS
        is_second_half = now - self._click_at < least_gap
        is_focusing = now - self._focused_at < _FOCUS_SECONDS
        self._click, self._click_at = position, now
        self.note_key("", -math.inf)  # a click repeats no key, and leaves the window in front
        return not (is_second_half or is_focusing)
