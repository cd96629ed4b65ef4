"""`fifteen review`."""

import sys
from pathlib import Path

import click

from fifteen import options
from fifteen.history.by_number import game_to_review
from fifteen.history.report import headline
from fifteen.options import whole
from fifteen.person.terminal import print_report, report_voice, review_progress
from fifteen_protocol.phrases import Phrase


@click.command("review")
@click.argument("number", type=whole(1, 10**9), required=False, metavar="[GAME]")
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
    number, game, hands = game_to_review(number, data_dir, name)
    from fifteen.history.review_page import review_page  # loads numpy, which --help does not need

    voice = report_voice(plain)
    with review_progress(voice, in_place=sys.stderr.isatty() and not plain) as progress:
        page = review_page(hands, voice, progress)
    heading = [headline(number, game, voice)]
    if hands:
        heading.append(voice.say("A review for {name}.", name=hands[-1].name))
    print_report([*heading, "", *page.lines], Phrase("The review cannot be written ({cause})."))
