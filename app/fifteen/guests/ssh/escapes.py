"""Drops over-long escape sequences from a guest's input.

prompt_toolkit takes cubic time over one, and all the guests would wait for it.
"""

_ESCAPE = "\x1b"
_LONGEST = 20  # before the final character. A mouse report in the largest window takes 16


class EscapeFilter:
    """Holds back a sequence that begins `ESC [` until it ends, which may be in a later packet."""

    def __init__(self) -> None:
        self._sequence = ""  # without its ESC, if that ended a packet and may have been the key
        self._follows_escape = False  # the last character that was passed on is an ESC

    def feed(self, text: str) -> str:
        """Returns the input that can be passed on now."""
        passed: list[str] = []
        for char in text:
            if self._sequence and _is_parameter(char):
                # One character over the limit is enough to show that it is too long.
                self._sequence = (self._sequence + char)[: _LONGEST + 1]
            elif self._sequence:
                self._end_sequence(char, passed)
            else:
                self._pass_or_begin(char, passed)
        self._follows_escape = self._ends_in_escape(passed)
        return "".join(passed)

    def _end_sequence(self, char: str, passed: list[str]) -> None:
        """Pass the sequence on, unless it is too long, or a new ESC has cut it short."""
        sequence = self._sequence
        self._sequence = ""
        if len(sequence) <= _LONGEST and char != _ESCAPE:
            passed.extend(sequence)
        elif "@" <= char <= "~":
            return  # the final character of a dropped sequence goes with it
        self._pass_or_begin(char, passed)

    def _pass_or_begin(self, char: str, passed: list[str]) -> None:
        """Pass a character on, unless it is the `[` that begins a sequence."""
        if char != "[" or not self._ends_in_escape(passed):
            passed.append(char)
        elif passed:
            self._sequence = passed.pop() + char  # its ESC is held back too
        else:
            self._sequence = char

    def _ends_in_escape(self, passed: list[str]) -> bool:
        """Whether the last character to be passed on, in this packet or before it, is an ESC."""
        if passed:
            return passed[-1] == _ESCAPE
        return self._follows_escape


def _is_parameter(char: str) -> bool:
    return char.isdecimal() or char in ";<"  # the parser takes any script's digits
