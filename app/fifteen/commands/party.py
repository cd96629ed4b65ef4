"""`fifteen party`."""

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
    game: GameChoice,
    plain: bool,
    opens_browser: bool,
    bind: str | None,
    port: int,
    password: str | None,
    tables: int,
    sealed_deal: bool,
    ssh: bool,
) -> None:
    """Make this computer the table, while everyone plays on a phone."""
    hold_party(
        game,
        WaysIn(bind=bind, port=port, password=password, ssh=ssh),
        plain=plain,
        opens_browser=opens_browser,
        tables=tables,
        sealed_deal=sealed_deal,
    )
