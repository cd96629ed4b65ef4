"""`fifteen review`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from fifteen import options
from fifteen.history.by_number import hands_to_review
from fifteen.options import Whole
from fifteen.person.output import print_report
from fifteen_client.view.words import Voice

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 15.0  # where progress cannot be written over


@click.command("review")
@click.argument("number", type=Whole(1, 10**9), required=False, metavar="[GAME]")
@click.option(
    "--name", callback=options.to_name, help="Whose play, if several played it on this computer."
)
@options.plain
@options.data_dir
def command(number: int | None, name: str | None, plain: bool, data_dir: Path) -> None:
    """See where your chips went in your last game, or in GAME.

    It splits your result into luck and play, and shows your three costliest decisions.
    Games are numbered as fifteen history lists them.
    """
    headline, hands = hands_to_review(number, data_dir, name)
    from fifteen.history.review_page import review_page  # loads numpy, which --help does not need

    with _progress(in_place=sys.stderr.isatty() and not plain) as progress:
        page = review_page(hands, Voice(spoken=plain), progress)
    whose = [f"A review for {hands[-1].name}."] if hands else []
    print_report([headline, *whose, "", *page.lines], "The review")


@contextmanager
def _progress(*, in_place: bool) -> Iterator[Callable[[int, int], None]]:
    due, shown = time.monotonic() + QUIET_SECONDS, ""

    def show(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due and done < total:
            shown = f"Reviewing: {done} of {total} hands done."
            click.echo(f"\r{shown}" if in_place else shown, nl=not in_place, err=True)
            due = time.monotonic() + (0.1 if in_place else SECONDS_BETWEEN_LINES)

    try:
        yield show
    finally:
        if in_place and shown:
            click.echo(f"\r{' ' * len(shown)}\r", nl=False, err=True)
