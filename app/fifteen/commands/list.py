"""`fifteen list`."""

import click
import trio

from fifteen.language import own_language
from fifteen_client.net import discovery
from fifteen_client.view.start import describe_game
from fifteen_client.view.words import Voice


@click.command("list")
def command() -> None:
    """Print the games found nearby."""
    voice = Voice(language=own_language())
    games = trio.run(discovery.look)
    for game in games:
        click.echo(describe_game(game, voice))
    if not discovery.is_enabled():
        click.echo(voice.say("FIFTEEN_NO_DISCOVERY is set, so no game was looked for."), err=True)
    elif not games:
        none_found = voice.say("No game was found nearby.")
        click.echo(f"{none_found} {voice.say(discovery.NONE_FOUND)}", err=True)
