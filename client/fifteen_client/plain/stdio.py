"""Where plain mode reads and writes: the process's own streams, or any others."""

import getpass
import os
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import trio

from fifteen_client.charset import Charset

_LONGEST_LINE = 4096  # bytes


class Stdio(NamedTuple):
    """Where lines come from and go to.

    `read` gives b"" at the end of the input. `write` raises OSError if nobody is reading.
    """

    read: Callable[[], Awaitable[bytes]]
    write: Callable[[str], None]
    is_terminal: bool = False  # a person types and listens, and not a program
    encoding: str = "utf-8"  # of what is read
    read_secret: Callable[[], Awaitable[bytes]] | None = None  # one line, which does not show

    async def lines(self, is_secret: Callable[[], bool]) -> AsyncGenerator[list[str], None]:
        """The lines that each read completes."""
        pending = b""
        while True:
            if self.read_secret and is_secret():
                chunk = await self.read_secret()
            else:
                chunk = await self.read()
            if not chunk:
                break
            *lines, pending = (pending[:_LONGEST_LINE] + chunk).split(b"\n")
            yield [line.decode(self.encoding, "replace") for line in lines]
        if pending:
            yield [pending.decode(self.encoding, "replace")]


def own_stdio(*, ascii_only: bool = False, reads_ahead: bool = True) -> Stdio:
    """This process's standard input and output.

    Unless it `reads_ahead`, it leaves each line for a later reader until that line is wanted.
    """
    charset = Charset(sys.stdout.encoding, ascii_only)

    def write(text: str) -> None:
        try:
            print(charset.spell(text), end="", flush=True)
        except OSError:  # Python would fail again, with a traceback, as it flushes at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise

    def read_secret() -> bytes:
        with suppress(EOFError):
            return f"{getpass.getpass('')}\n".encode(encoding, "replace")
        return b""

    is_terminal = sys.stdin.isatty()
    encoding = sys.stdin.encoding if is_terminal else "utf-8"
    in_thread = partial(trio.to_thread.run_sync, abandon_on_cancel=True)
    read = partial(in_thread, _read, _LONGEST_LINE if reads_ahead else 1)
    if not is_terminal:
        return Stdio(read, write)
    return Stdio(read, write, is_terminal, encoding, partial(in_thread, read_secret))


def _read(size: int) -> bytes:
    """Unbuffered: a thread that waits inside the buffered reader would stop Python from exiting."""
    try:
        return sys.stdin.buffer.raw.read(size) or b""  # type: ignore[union-attr]
    except OSError:
        return b""
