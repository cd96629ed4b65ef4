"""`fifteen history`."""

import gc
from pathlib import Path

import click

from fifteen import options
from fifteen.history.by_number import numbered_game, numbered_games, require_hand
from fifteen.history.export import export_hands
from fifteen.history.report import describe_game, list_games, retell_hand
from fifteen.options import whole
from fifteen.person.terminal import print_report, report_voice, report_width
from fifteen_protocol.phrases import Phrase


@click.command("history")
@click.argument("number", type=whole(1, 10**9), required=False, metavar="[GAME]")
@click.argument("hand", type=whole(1, 10**9), required=False)
@click.option("--json", "as_json", is_flag=True, help="Export JSON Lines, one hand a line.")
@options.plain
@options.data_dir
def command(
    number: int | None, hand: int | None, as_json: bool, plain: bool, data_dir: Path
) -> None:
    """List past games, show one GAME, or retell one HAND of it."""
    gc.freeze()  # decoding hands brings on collections, and each would walk every imported module
    voice = report_voice(plain)
    if number is None:
        games = numbered_games(data_dir)
        lines = export_hands(games) if as_json else list_games(games, data_dir, voice)
    else:
        game = numbered_game(number, data_dir)
        if hand is not None:
            require_hand(number, game, hand, voice)
        if as_json:
            lines = export_hands({number: game}, hand)
        elif hand is None:
            lines = describe_game(number, game, voice, report_width())
        else:
            lines = retell_hand(game, hand, voice)
    print_report(lines, Phrase("The history cannot be written ({cause})."), is_json=as_json)
