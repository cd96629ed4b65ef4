"""Where plain mode reads and writes: the process's own streams, or any others."""

import os
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable
from functools import partial
from typing import NamedTuple

import trio

from fifteen_client.ui.charset import Charset

_LONGEST_LINE = 4096  # bytes


class Stdio(NamedTuple):
    """`read` gives b"" at the end of the input. `write` raises OSError if nobody is reading."""

    read: Callable[[], Awaitable[bytes]]
    write: Callable[[str], None]
    is_terminal: bool = False  # a person types and listens, and not a program
    encoding: str = "utf-8"  # of what is read

    async def lines(self) -> AsyncGenerator[list[str], None]:
        """The lines that each read completes."""
        pending = b""
        while chunk := await self.read():
            *lines, pending = (pending[:_LONGEST_LINE] + chunk).split(b"\n")
            yield [line.decode(self.encoding, "replace") for line in lines]
        if pending:
            yield [pending.decode(self.encoding, "replace")]


def own_stdio(*, ascii_only: bool = False) -> Stdio:
    charset = Charset(sys.stdout.encoding, ascii_only)

    def write(text: str) -> None:
        try:
            print(charset.spell(text), end="", flush=True)
        except OSError:  # Python would fail again, with a traceback, as it flushes at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise

    read = partial(trio.to_thread.run_sync, _read, _LONGEST_LINE, abandon_on_cancel=True)
    return Stdio(read, write, sys.stdin.isatty(), _input_encoding())


def read_own_line() -> str | None:
    """A byte at a time, so that the lines after it are left for the game. None at the end."""
    line = bytearray()
    while (byte := _read(1)) not in (b"\n", b""):
        line += byte
    return line.decode(_input_encoding(), "replace") if line or byte else None


def _input_encoding() -> str:
    return sys.stdin.encoding if sys.stdin.isatty() else "utf-8"


def _read(size: int) -> bytes:
    """Unbuffered: a thread that waits inside the buffered reader would stop Python from exiting."""
    try:
        return sys.stdin.buffer.raw.read(size) or b""  # type: ignore[union-attr]
    except OSError:
        return b""
