"""`fifteen play`."""

import click

from fifteen import game_options, options
from fifteen.game_options import GameOptions
from fifteen.home import usual_pace
from fifteen.hosting import run_house_bot, saved_game, sit_at_own_table
from fifteen.person.name import player_name
from fifteen_protocol import SEATS
from fifteen_server.host import Host
from fifteen_server.server import Server

_BOTS = 3


@click.command("play")
@options.name
@options.plain
@game_options.game(bots=options.Whole(1, SEATS - 1), usual_bots=_BOTS, turn_time=0, pace=usual_pace)
def command(name: str | None, plain: bool, game: GameOptions) -> None:
    """Play against bots, on this computer alone."""
    settings = game.settings(usual_bots=_BOTS, rebuy=False, hints=True, sealed_deal=False)
    name = player_name(name, plain)
    with saved_game("solo", game, settings) as (journal, settings):
        host = Host(settings, run_house_bot, journal=journal, own_name=name)
        sit_at_own_table(Server(host), "solo", plain, None)
