"""`fifteen play`."""

import click

from fifteen import game_options, options
from fifteen.game_options import GameChoice
from fifteen.own_game import play_solo


@click.command("play", cls=game_options.GameCommand)
@options.name
@options.plain
@game_options.game(solo=True, pace="normal, or the speed last chosen at the table")
def command(name: str | None, plain: bool, game: GameChoice) -> None:
    """Play against bots, on this computer alone."""
    asked_for_hands = bool(game.chosen.get("hands"))
    play_solo(game, name=name, plain=plain, exits_when_over=asked_for_hands)
