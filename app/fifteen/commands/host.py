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
@click.option("--bind", metavar="ADDRESS", help="Listen here only.  [default: all interfaces]")
@options.port(DEFAULT_PORT)
@click.option(
    "--players",
    type=whole(2, SEATS),
    help="Deal once N seats are taken.  [default: 2 if headless, else you start the game]",
)
@game_options.game()
@options.password
@click.option("--tables", type=whole(1, 10_000), default=1, help="The most tables open at once.")
@click.option(
    "--sealed-deal/--no-sealed-deal",
    default=True,
    help="Keep each guest's card from this computer too. Matches of bots are faster without.",
)
@click.option("--ssh/--no-ssh", default=True, help="Let guests join with ssh, on the same port.")
@click.option(
    "--web/--no-web", default=True, help="Let guests join in a browser, on the same port."
)
def command(game: GameChoice, **host_options: Any) -> None:
    """Run a table, and sit at it."""
    host_game(game, exits_when_over=bool(game.chosen.get("hands")), **host_options)
