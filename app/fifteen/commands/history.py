"""`fifteen history`."""

import gc
from collections.abc import Iterator
from pathlib import Path

import click

from fifteen import options
from fifteen.history.by_number import numbered_game, numbered_games, require_hand
from fifteen.history.export import export_hands
from fifteen.history.report import describe_game, list_games, retell_hand
from fifteen.options import whole
from fifteen.person.terminal import print_report, report_voice, report_width
from fifteen_client.view.words import Voice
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
    # Decoding many hands sets off garbage collections. Keep the imported modules out of them.
    gc.freeze()
    voice = report_voice(plain)
    if number is None:
        lines = _all_games(as_json, data_dir, voice)
    else:
        lines = _one_game(number, hand, as_json, data_dir, voice)
    print_report(lines, Phrase("The history cannot be written ({cause})."), is_json=as_json)


def _all_games(as_json: bool, data_dir: Path, voice: Voice) -> Iterator[str]:
    games = numbered_games(data_dir)
    if as_json:
        return export_hands(games)
    return list_games(games, data_dir, voice)


def _one_game(
    number: int, hand: int | None, as_json: bool, data_dir: Path, voice: Voice
) -> Iterator[str]:
    """The lines for a whole game, or for one hand of it."""
    game = numbered_game(number, data_dir)
    if hand is not None:
        require_hand(number, game, hand, voice)
    if as_json:
        return export_hands({number: game}, hand)
    if hand is not None:
        return retell_hand(game, hand, voice)
    return describe_game(number, game, voice, report_width())
