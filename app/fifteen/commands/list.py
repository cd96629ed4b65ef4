"""`fifteen list`."""

import click
import trio

from fifteen_client.net import discovery
from fifteen_client.view.start import describe_game
from fifteen_client.view.words import Voice


@click.command("list")
def command() -> None:
    """Print the games found nearby."""
    games = trio.run(discovery.look)
    for game in games:
        click.echo(describe_game(game, Voice()))
    if not discovery.is_enabled():
        click.echo("FIFTEEN_NO_DISCOVERY is set, so no game was looked for.", err=True)
    elif not games:
        click.echo(f"No game was found nearby. {discovery.NONE_FOUND}", err=True)
