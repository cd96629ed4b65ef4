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
            if self._sequence:
                if char.isdecimal() or char in ";<":  # the parser takes any script's digits
                    self._sequence = (self._sequence + char)[: _LONGEST + 1]
                    continue
                sequence, self._sequence = self._sequence, ""
                if len(sequence) <= _LONGEST and char != _ESCAPE:  # or it was never finished
                    passed += sequence
                elif "@" <= char <= "~":  # its final character
                    continue
            follows_escape = passed[-1] == _ESCAPE if passed else self._follows_escape
            if char == "[" and follows_escape:
                self._sequence = passed.pop() + char if passed else char
            else:
                passed.append(char)
        if passed:
            self._follows_escape = passed[-1] == _ESCAPE
        return "".join(passed)
