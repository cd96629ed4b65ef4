"""`fifteen host`."""

from typing import Any

import click

from fifteen import game_options, options
from fifteen.game_options import GameChoice
from fifteen.hosting import host_game
from fifteen.options import whole
from fifteen_protocol import DEFAULT_PORT, SEATS


@click.command("host", cls=game_options.GameCommand)
@options.name
@options.plain
@click.option("--headless", is_flag=True, help="No screen and no seat; log to stderr.")
@options.bind
@options.port(DEFAULT_PORT)
@click.option(
    "--players",
    type=whole(2, SEATS),
    help="Deal once N seats are taken.  [default: 2 if headless, else you start the game]",
)
@game_options.game()
@options.password
@options.tables
@options.sealed_deal
@options.ssh
@click.option(
    "--web/--no-web", default=True, help="Let guests join in a browser, on the same port."
)
def command(game: GameChoice, **host_options: Any) -> None:
    """Run a table, and sit at it."""
    asked_for_hands = bool(game.chosen.get("hands"))
    host_game(game, exits_when_over=asked_for_hands, **host_options)
