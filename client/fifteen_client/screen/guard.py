"""Discards keys and clicks that cannot have been meant, going by when they come.

Timing never decides what a key means. It only tells a held key, an Enter out of habit, the second
half of a double click, and a click that merely brings the window to the front.
"""

import math
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

_REPEAT_SECONDS = 0.25  # a held key repeats faster than this
_FIRST_REPEAT_SECONDS = 0.7  # but its first repeat comes only after about this long
_HABIT_SECONDS = 1.0  # for an Enter after a key that has acted already
_DOUBLE_CLICK_SECONDS = 0.6
_FOCUS_SECONDS = 0.3
_NEVER = -math.inf

Position = tuple[int, int]  # the column and line of a click


class Guard(Struct, frozen=True):
    """A verdict on the latest gesture, and what is needed to judge the next."""

    is_repeat: bool = False  # the key is being held down, or was pressed twice by accident
    may_be_repeat: bool = False  # it could be a held key's first repeat, so it makes no move
    is_habit: bool = False  # an Enter that follows a key which needed none
    is_meant_click: bool = False  # the click may choose something

    key: str = ""
    key_at: float = _NEVER
    key_has_acted: bool = False
    click: Position | None = None
    click_at: float = _NEVER
    focused_at: float = _NEVER  # infinite while the window is not in front

    def after_key(self, key: str, now: float) -> "Guard":
        gap = now - self.key_at
        is_same = key == self.key
        is_repeat = is_same and gap < _REPEAT_SECONDS
        may_be_first_repeat = is_same and self.key_has_acted and gap < _FIRST_REPEAT_SECONDS
        follows_action = not is_same and self.key_has_acted and gap < _HABIT_SECONDS
        return Guard(
            is_repeat=is_repeat,
            may_be_repeat=is_repeat or may_be_first_repeat,
            is_habit=key == "enter" and follows_action,
            key=key,
            key_at=now,
            click=self.click,
            click_at=self.click_at,
        )

    def after_click(self, position: Position, now: float) -> "Guard":
        """Judge a click. It repeats no key, and leaves the window in front."""
        is_same_place = self.click is not None and math.dist(self.click, position) < 2
        least_gap = _DOUBLE_CLICK_SECONDS if is_same_place else _REPEAT_SECONDS
        is_second_half = now - self.click_at < least_gap
        is_focusing = now - self.focused_at < _FOCUS_SECONDS
        is_meant = not (is_second_half or is_focusing)
        return Guard(is_meant_click=is_meant, click=position, click_at=now)

    def after_action(self) -> Self:
        """Note that the latest key has done something."""
        return replace(self, key_has_acted=True)

    def after_focus(self, now: float, *, has_focus: bool) -> Self:
        return replace(self, focused_at=now if has_focus else math.inf)
