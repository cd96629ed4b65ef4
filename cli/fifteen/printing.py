"""Prints a report, which may be long, and may hold other people's words."""

import os
import sys
from collections.abc import Iterable

import click

from fifteen.options import wants_ascii
from fifteen_client.ui.signs import Charset
from fifteen_protocol.text import printable


def print_report(lines: Iterable[str], what: str) -> None:
    """`what` begins the sentence for a failure: "The history"."""
    charset = Charset(sys.stdout.encoding, wants_ascii())
    try:
        try:
            sys.stdout.writelines(f"{charset.spell(printable(line))}\n" for line in lines)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        raise  # the reader has seen enough, and click ends quietly
    except OSError as problem:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting tries again
        raise click.ClickException(f"{what} cannot be written ({problem.strerror}).") from None
