"""Prints a report, which may be long, and may hold other people's words."""

import os
import sys
from collections.abc import Iterable

import click

from fifteen.options import wants_ascii
from fifteen_client.ui.charset import Charset
from fifteen_protocol.text import printable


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
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting tries again
        raise click.ClickException(f"{what} cannot be written ({problem.strerror}).") from None
