"""Names the keys that a terminal sends, and keeps the parts of an escape sequence together.

A key is one character, or a name such as "enter", "left", "c-u" (Ctrl-U) or "alt-b".
"""

import re

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

NOT_ESCAPE = "not-escape"
"""Takes back an "escape" that turned out to begin a sequence, on a slow link."""

FOCUS_KEYS = {"focus-in": True, "focus-out": False}
"""What a terminal reports as its window comes to the front, or leaves it."""

_ESC = "\x1b"
_FOCUS_REPORTS = {"\x1b[I": "focus-in", "\x1b[O": "focus-out"}
_LONGEST_GAP = 1.0  # seconds, inside one sequence
_UNFINISHED = re.compile(
    r"\x1b(\[[0-?]*[ -/]*"  # a control sequence, up to its final character
    r"|\[M.{0,2}"  # an old-style mouse report, which has three more
    r"|\[\[|O[\d;]*"  # function keys and the keypad
    r"|[]P_^][^\x07\x1b]{0,999})?",  # a terminal's answer, up to BEL or ESC
    re.DOTALL,
)
_NAMES = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlH: "backspace",
    Keys.ControlI: "tab",
    Keys.ControlC: "interrupt",
    Keys.SIGINT: "interrupt",
}


class Keyboard:
    """Turns prompt_toolkit's key presses into names.

    prompt_toolkit hands on a sequence that it does not know, or that comes in pieces, as Esc and
    then one character at a time. Those must not count as typing, so they are gathered here.
    """

    def __init__(self) -> None:
        self._sequence = ""  # the escape sequence so far
        self._reported_escape = False  # its Esc has been handed on as a key
        self._high_surrogate = ""
        self._last_at = 0.0

    def read(self, key: Keys | str, now: float, *, is_more_waiting: bool) -> list[str]:
        """The names of the keys that this one completes: none, in the middle of a sequence.

        An Esc with more input waiting behind it begins a sequence, and is not the Esc key.
        """
        if now - self._last_at > _LONGEST_GAP:
            self._sequence = ""
        self._last_at = now
        if key == Keys.Escape:
            self._sequence = _ESC
            self._reported_escape = not is_more_waiting
            return [] if is_more_waiting else ["escape"]
        name = self._name(key)
        sequence = self._sequence
        self._sequence = ""
        if self._belongs_to(sequence, name):
            return self._continue_sequence(sequence, key, name)
        return [name] if name else []

    def _belongs_to(self, sequence: str, name: str) -> bool:
        """Whether this key is the next part of the sequence so far."""
        if not sequence or name == "interrupt":
            return False
        if sequence == _ESC and self._reported_escape:
            # After an Esc that came alone, only these two can show that it began a sequence.
            return name in ("[", "O")
        return True

    def _continue_sequence(self, sequence: str, key: Keys | str, name: str) -> list[str]:
        """Add a key to the sequence, and name it if it is now whole. An unknown one is dropped."""
        keys = [NOT_ESCAPE] if self._reported_escape else []
        self._reported_escape = False
        whole = sequence + key
        known = ANSI_SEQUENCES.get(whole)
        if not isinstance(key, Keys) and _UNFINISHED.fullmatch(whole):
            self._sequence = whole
        elif sequence == _ESC:
            keys.append(f"alt-{name}")
        elif whole in _FOCUS_REPORTS:
            keys.append(_FOCUS_REPORTS[whole])
        elif isinstance(known, Keys):
            keys.append(self._name(known))
        return keys

    def _name(self, key: Keys | str) -> str:
        if isinstance(key, Keys):
            return _NAMES.get(key, key.value)
        # Windows sends a character beyond U+FFFF, such as an emoji, as two halves.
        if "\ud800" <= key <= "\udbff":
            self._high_surrogate = key
            return ""
        halves = self._high_surrogate + key
        self._high_surrogate = ""
        char = halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        return char if char.isprintable() else ""
