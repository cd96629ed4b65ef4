"""What this terminal can show, and printing that is safe for other people's words."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from fifteen.language import own_language
from fifteen.options import wants_ascii
from fifteen_client.charset import Charset
from fifteen_client.screen.rows import wrap
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import printable

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_UPDATES = 0.1
_SECONDS_BETWEEN_LINES = 15.0  # where progress cannot be written over


def has_full_screen(plain: bool) -> bool:
    # Git Bash has no console, and shows here as a pipe.
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    return is_terminal and not plain and os.environ.get("TERM") not in ("dumb", "unknown")


def say(line: str) -> None:
    """Print a line that may hold cards, a chart or other people's words."""
    click.echo(Charset(sys.stdout.encoding, wants_ascii()).spell(printable(line)))


def report_voice(plain: bool) -> Voice:
    """The voice of a command that prints a report. Unlike a game, it keeps its tables on a pipe."""
    return Voice(spoken=plain, language=own_language())


def report_width() -> int:
    """The columns that a report's lines must fit. A file or a pipe has no limit."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize


def print_report(lines: Iterable[str], failure: Phrase, *, is_json: bool = False) -> None:
    """Print text, wrapped to the window, or else JSON, which must be in ASCII already.

    If that fails, raises ClickException with the sentence `failure`, which has a field `cause`.
    """
    charset = Charset(sys.stdout.encoding, wants_ascii())
    width = report_width()
    try:
        try:
            for line in lines:
                text = line if is_json else _wrapped(charset.spell(printable(line)), width)
                sys.stdout.write(f"{text}\n")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        raise  # the reader has seen enough, and click ends quietly
    except OSError as problem:
        # Python flushes stdout as it exits, which would fail again with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.ClickException(Phrase(failure.template, cause=problem.strerror)) from None


def _wrapped(line: str, width: int) -> str:
    """Wrap a line at spaces, where a terminal would break it inside a number or a date."""
    if width == sys.maxsize:
        return line
    own_indent = len(line) - len(line.lstrip())
    return "\n".join(wrap(line, width, indent=own_indent + 2))


@contextmanager
def review_progress(voice: Voice, *, in_place: bool) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that shows on stderr how far a slow review has come."""
    due = time.monotonic() + _QUIET_SECONDS
    shown = ""

    def show(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() < due or done >= total:
            return
        shown = voice.say("Reviewing: {done} of {total} hands done.", done=done, total=total)
        if in_place:
            click.echo(f"\r{shown}", nl=False, err=True)
            due = time.monotonic() + _SECONDS_BETWEEN_UPDATES
        else:
            click.echo(shown, err=True)
            due = time.monotonic() + _SECONDS_BETWEEN_LINES

    try:
        yield show
    finally:
        if in_place and shown:
            click.echo(f"\r{' ' * len(shown)}\r", nl=False, err=True)
