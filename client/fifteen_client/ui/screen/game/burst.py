"""The rule that only a key which was meant makes a move.

Keys less than a quarter of a second apart are one burst. A key that does something for good is
held for that long, and counts only if it stays alone. Characters that come in a burst are words,
unless they spell an amount.
"""

import math
import re
from collections.abc import Callable

import trio

from fifteen_client.ui.keyboard_layouts import latin_key

GAP_SECONDS = 0.25  # someone who types five keys a second leaves 0.2
_AMOUNT = re.compile(r"b[lpa ]?|(b ?)?\d+([.,]\d+)*[.,]?")
# T opens the chat line and is not typed into it, which would leave "thanks" as "hanks". The
# Russian words begin with the letter that is on the same key.
_T_WORDS = (
    "thanks thank thx ty the that this then there these those think though three to too two "
    "ten time try take tell told tough true turn tie today tonight tomorrow typical terrible "
    "ещё еще если есть его"
)


def begins_with_the_chat_key(word: str) -> bool:
    return word.lower() in _T_WORDS.split()


class Burst:
    def __init__(self) -> None:
        self.text = ""  # the characters since the last pause or other key
        self.previous: str | None = None  # the key before the latest, if it was in this burst
        self._latest, self._latest_at = "", -math.inf
        self._held: Callable[[], None] | None = None
        self._timer = trio.CancelScope()

    @property
    def is_amount(self) -> bool:
        return bool(_AMOUNT.fullmatch(latin_key(self.text)))

    @property
    def is_words(self) -> bool:
        return len(set(self.text.lower())) > 1 and not self.is_amount

    @property
    def is_repeat(self) -> bool:
        """One character, more than once, and not a number such as 55."""
        return len(self.text) > 1 and len(set(self.text)) == 1 and not self.is_amount

    @property
    def is_held_down(self) -> bool:
        """A double press is still one press, but a key that repeats on and on is none."""
        return len(self.text) > 2 and len(set(self.text)) == 1

    def add(self, key: str) -> Callable[[], None] | None:
        """Any key takes back the action that was held. It is returned, to be held again or not."""
        now = trio.current_time()
        if now - self._latest_at >= GAP_SECONDS:
            self._release()  # in case the timer is late
            self.text, self.previous = "", None
        else:
            self.previous = self._latest
        self._latest, self._latest_at = key, now
        is_text = len(key) == 1 and (key != " " or bool(self.text))
        self.text = self.text + key if is_text else ""
        held, self._held = self._held, None
        return held

    def end_word(self) -> None:
        self.text = ""

    def hold(self, action: Callable[[], None]) -> None:
        self._held, self._timer.deadline = action, self._latest_at + GAP_SECONDS

    async def run(self) -> None:
        while True:
            with self._timer:
                await trio.sleep_forever()
            self._timer = trio.CancelScope()
            if trio.current_time() >= self._latest_at + GAP_SECONDS:
                self._release()
            elif self._held:
                self.hold(self._held)

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            held()
