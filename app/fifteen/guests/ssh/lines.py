"""Whole lines from a guest, for the password and for plain mode.

`ssh` puts a terminal in raw mode, so the echo and the erasing are ours to do. asyncssh's editor
cannot be switched off for the full screen, whose escape sequences it breaks.
"""

from collections import deque

from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.utils import get_cwidth

from fifteen.guests.ssh.channel import Channel

_LONGEST_LINE = 1000


class Lines:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._presses: deque[KeyPress] = deque()
        self._parser = Vt100Parser(self._presses.append)
        self._last_key: Keys | str = ""

    async def read(self, *, secret: bool = False) -> str | None:
        """The next line, or None at the end of the input, or after Ctrl-C or Ctrl-D."""
        line = ""
        has_terminal = self._channel.term is not None
        while key := await self._next_key():
            follows_return = self._last_key == Keys.ControlM
            self._last_key = key
            if key == Keys.ControlC or (key == Keys.ControlD and not line):
                return None
            # CR, LF and CR LF each end one line.
            if key == Keys.ControlM or (key == Keys.ControlJ and not follows_return):
                if has_terminal:
                    self._channel.write("\n")
                return line
            edited = _edited(line, key)
            if has_terminal and not secret:
                self._echo(line, edited)
            line = edited
        return line or None

    def _echo(self, before: str, after: str) -> None:
        """Show an edit, which either adds to the end of the line or erases from it."""
        removed = before[len(after) :]
        added = after[len(before) :]
        self._channel.write("\b \b" * get_cwidth(removed) + added)

    async def _next_key(self) -> Keys | str:
        """The next key, or "" at the end of the input."""
        while not self._presses:
            text = await self._channel.read()
            if not text:
                return ""
            self._parser.feed_and_flush(text)
        return self._presses.popleft().key


def _edited(line: str, key: Keys | str) -> str:
    if key == Keys.Backspace:
        return line[:-1]
    if key == Keys.ControlU:
        return ""
    if isinstance(key, Keys) or len(line) >= _LONGEST_LINE:
        return line
    return line + key
