"""`fifteen party`."""

from typing import Any

import click

from fifteen import game_options, options
from fifteen.game_options import GameChoice
from fifteen.hosting import WaysIn
from fifteen.party.run import hold_party
from fifteen_protocol import DEFAULT_PORT


@click.command("party", cls=game_options.GameCommand)
@options.plain
@click.option(
    "--browser/--no-browser",
    "opens_browser",
    default=True,
    help="Open the room's screen in this computer's browser.",
)
@options.bind
@options.port(DEFAULT_PORT)
@game_options.game(
    exits=False,
    style="the last party's, or traditional",
    hands="the last party's, or off",
    minutes="the last party's, or off",
)
@options.password
@options.tables
@options.sealed_deal
@options.ssh
def command(
    game: GameChoice, bind: str | None, port: int, password: str | None, ssh: bool, **rest: Any
) -> None:
    """Make this computer the table, while everyone plays on a phone."""
    hold_party(game, WaysIn(bind, port, password, ssh), **rest)
