"""`fifteen bot`."""

from functools import partial

import click

from fifteen import options
from fifteen.home import home
from fifteen_bots import strategy_for
from fifteen_client import Address, Session, SessionEnded
from fifteen_client.autoplay import PATIENCE_SECONDS, run_session
from fifteen_client.net.tokens import SeatNotice
from fifteen_client.view.narration import narrate
from fifteen_client.view.words import Voice
from fifteen_protocol.events import PlayerChanged
from fifteen_protocol.fields import Level
from fifteen_protocol.frames import Tracer
from fifteen_protocol.text import printable


@click.command("bot")
@click.argument("address", nargs=-1, required=True, metavar="ADDRESS", callback=options.to_address)
@click.option("--level", type=options.LEVELS, default="normal", help="How well it plays.")
@click.option("--name", callback=options.to_name, help="Its name at the table.")
@options.password
@options.table
@options.trace
def command(
    address: Address,
    level: Level,
    name: str | None,
    password: str | None,
    table: str | None,
    trace: Tracer | None,
) -> None:
    """Seat a bot at a table."""
    session = Session(
        address,
        name or f"{level.capitalize()} bot",
        password=password,
        table=table,
        bot=True,
        seats_dir=home() / "bot-seats",  # apart, so that a bot never takes a person's seat
        patience=PATIENCE_SECONDS,
        trace=trace,
    )
    on_change = partial(_print_change, session)
    try:
        standings = run_session(strategy_for(level), session, on_change)
    except SessionEnded as ending:
        if ending.code != "host_closed":
            raise
        click.echo(str(ending))
    else:
        results = ", ".join(f"{player.name} {player.net:+}" for player in standings)
        click.echo(printable(f"Game over: {results}."))


def _print_change(session: Session, change: PlayerChanged) -> None:
    """Say what has become of the bot, and warn if its seat cannot be saved or read."""
    for line in narrate(change, Voice()):
        click.echo(printable(line.text))
    for notice in session.take_notices():
        if isinstance(notice, SeatNotice):
            click.echo(printable(notice.text), err=True)
