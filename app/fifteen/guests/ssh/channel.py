"""A guest's terminal, at the far end of an SSH session."""

import asyncio
import re
import time
from collections.abc import Callable

import asyncssh
from prompt_toolkit.data_structures import Size

from fifteen.guests.ssh.escapes import EscapeFilter
from fifteen_protocol import limits
from fifteen_protocol.phrases import Phrase

LARGEST = 1000  # columns or rows
KEY_BURST = 5000
KEYS_PER_SECOND = 200
_MOST_DRAWN = Size(rows=80, columns=260)  # a larger window is left partly blank
_ONE_KEY = re.compile(r"\x1b\[[0-9;<]{0,14}[A-Za-z~]|.", re.DOTALL)  # or one report of the mouse
_NO_COMMANDS = Phrase(
    "This is a game of Fifteen, and it runs no commands: end the line at the address."
)


class Channel(asyncssh.SSHServerSession[str]):
    """One guest's terminal, at the far end of SSH.

    `write` and `size` are for any thread, and the rest is for the loop's.
    """

    def __init__(self) -> None:
        self.closed = asyncio.Event()  # by either end
        self.refusal: str | None = None  # why the guest was sent away, if they were
        self.term: str | None = None  # None with no terminal
        self.size = Size(rows=24, columns=80)
        self.on_resize: Callable[[], None] = lambda: None
        self._loop = asyncio.get_running_loop()
        self._typed = ""
        self._input_has_ended = False
        self._changed = asyncio.Event()  # wakes `opened` and `read`
        self._escapes = EscapeFilter()
        self._has_started = False
        self._is_lost = False
        self._keys_left = float(KEY_BURST)
        self._counted_at = time.monotonic()
        self._channel: asyncssh.SSHServerChannel[str]

    def environment(self) -> dict[str, str]:
        """The environment variables that the guest's `ssh` has sent. They are never set here."""
        return {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in self._channel.get_environment_bytes().items()
        }

    async def opened(self) -> None:
        """Returns once the session has started. Raises EOFError if it never will."""
        while not self._has_started:
            if self._is_lost:
                raise EOFError
            self._changed.clear()
            await self._changed.wait()

    async def read(self) -> str:
        """All that has been typed since the last read, or "" at the end."""
        while not (self._typed or self._input_has_ended):
            self._changed.clear()
            await self._changed.wait()
        text, self._typed = self._typed, ""
        return text

    def write(self, text: str) -> None:
        self._loop.call_soon_threadsafe(self._write, text)

    def refuse(self, why: str) -> None:
        """End the input, and so the client. The lobby then shows `refusal` and hangs up."""
        self.refusal = self.refusal or why
        self.closed.set()
        self.eof_received()

    def exit(self, status: int) -> None:
        self._loop.call_soon(self._channel.exit, status)  # after any writes that are queued

    def _write(self, text: str) -> None:
        if self._channel.get_write_buffer_size() > limits.OUTBOX_BYTES:
            self.refuse(Phrase("You fell too far behind: connect again."))
        elif not self._channel.is_closing():
            if self.term is not None:
                text = text.replace("\n", "\r\n")  # the terminal is in raw mode
            self._channel.write(text)

    def _count_keys(self, count: int) -> None:
        """Take keys from a token bucket, which refills with time. It may go below zero."""
        now = time.monotonic()
        earned = (now - self._counted_at) * KEYS_PER_SECOND
        self._counted_at = now
        self._keys_left = min(KEY_BURST, self._keys_left + earned) - count

    # What asyncssh reports

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object
    ) -> bool:
        self.term = term_type
        self.terminal_size_changed(*term_size)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.refuse(_NO_COMMANDS)
        return True  # or there would be no way to say why not

    def session_started(self) -> None:
        self._has_started = True
        self._changed.set()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if max(width, height) > LARGEST:
            self.refuse(
                Phrase(
                    "Your window is {width} by {height}: make it at most {most} each way.",
                    width=width,
                    height=height,
                    most=LARGEST,
                )
            )
        elif width and height:  # 0 means unknown
            self.size = Size(min(height, _MOST_DRAWN.rows), min(width, _MOST_DRAWN.columns))
            self.on_resize()

    def data_received(self, data: str, datatype: object) -> None:
        self._count_keys(len(_ONE_KEY.findall(data)))
        if self._keys_left < 0:
            self.refuse(Phrase("That was too much input at once: connect again."))
        elif not self._input_has_ended:
            self._typed += self._escapes.feed(data)
            self._changed.set()

    def eof_received(self) -> bool:
        self._input_has_ended = True
        self._changed.set()
        return True  # a spectator needs no input

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_lost = True
        self.closed.set()
        self.eof_received()
