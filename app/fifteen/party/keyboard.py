"""Reads the lines that are typed at a party's terminal, without ever waiting for one.

Nothing reads ahead, so all that was typed before a question can be thrown away.
"""

import os
import sys
from contextlib import suppress

from fifteen_protocol.text import simplified

if sys.platform == "win32":
    import msvcrt

    def _echo(text: str) -> None:
        for character in text:
            msvcrt.putwch(character)

else:
    import select
    import termios

POLL_SECONDS = 0.1  # between calls of `take_line`

_LONGEST_LINE = 4096  # bytes


def can_ask() -> bool:
    """Whether there is a terminal at which someone can see a question, and answer it."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if sys.platform == "win32":
        return True
    try:  # a job in the background is stopped if it reads, and every table with it
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return False


class LineReader:
    """This process's terminal. Where there is none, no line ever comes."""

    def __init__(self) -> None:
        self._typed = ""  # only on Windows, whose console hands over single keys
        self._is_within_key = False

    def take_line(self) -> str | None:
        """The next whole line, trimmed and in lower case, or None if there is none yet."""
        if not can_ask():
            return None
        try:
            line = self._read_line()
        except OSError:  # the terminal may have closed
            return None
        return None if line is None else simplified(line)

    if sys.platform == "win32":

        def discard(self) -> None:
            """Throw away all that has been typed, even half a line."""
            self._typed = ""
            while msvcrt.kbhit():
                self._read_key()

        def _read_key(self) -> str:
            """A character, or nothing for either of the two that a key such as an arrow sends."""
            key = msvcrt.getwch()
            is_second_half = self._is_within_key
            self._is_within_key = not is_second_half and key in "\0\xe0"
            return "" if is_second_half or self._is_within_key else key

        def _read_line(self) -> str | None:
            while msvcrt.kbhit():
                key = self._read_key()
                if key == "\r":
                    _echo("\r\n")
                    line = self._typed
                    self._typed = ""
                    return line
                if key == "\b" and self._typed:
                    self._typed = self._typed[:-1]
                    _echo("\b \b")
                elif key.isprintable():
                    self._typed += key
                    _echo(key)
            return None

    else:

        def discard(self) -> None:
            """Throw away all that has been typed, even half a line."""
            with suppress(termios.error):
                if can_ask():
                    termios.tcflush(sys.stdin, termios.TCIFLUSH)

        def _read_line(self) -> str | None:
            if not select.select([sys.stdin], [], [], 0)[0]:
                return None
            typed = os.read(sys.stdin.fileno(), _LONGEST_LINE)
            return typed.decode(sys.stdin.encoding, "replace")
