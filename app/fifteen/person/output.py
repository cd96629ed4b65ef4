"""What this terminal can show, and printing that is safe for other people's words."""

import os
import sys
from collections.abc import Iterable

import click

from fifteen.options import wants_ascii
from fifteen_client.charset import Charset
from fifteen_protocol.text import printable


def has_full_screen(plain: bool) -> bool:
    # Git Bash has no console, and shows here as a pipe.
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    return is_terminal and not plain and os.environ.get("TERM") not in ("dumb", "unknown")


def say(line: str) -> None:
    """Print a line that may hold cards, a chart or other people's words."""
    click.echo(Charset(sys.stdout.encoding, wants_ascii()).spell(printable(line)))


def print_report(lines: Iterable[str], what: str, *, is_json: bool = False) -> None:
    """`what` begins the sentence for a failure: "The history". JSON must be in ASCII already."""
    charset = Charset(sys.stdout.encoding, wants_ascii())
    try:
        try:
            for line in lines:
                sys.stdout.write(f"{line if is_json else charset.spell(printable(line))}\n")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        raise  # the reader has seen enough, and click ends quietly
    except OSError as problem:
        # Python flushes stdout as it exits, which would fail again with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.ClickException(f"{what} cannot be written ({problem.strerror}).") from None
