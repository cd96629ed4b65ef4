"""`fifteen bot`."""

import click

from fifteen import options
from fifteen_client import Address, SessionEnded, run_bot
from fifteen_client.bots import strategy_for
from fifteen_client.text.narration import narrate
from fifteen_client.text.words import Voice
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
    try:
        standings = run_bot(
            strategy_for(level),
            address,
            name or f"{level.capitalize()} bot",
            password=password,
            table=table,
            trace=trace,
            on_change=_tell,
        )
    except SessionEnded as ending:
        if ending.code != "host_closed":
            raise
        click.echo(str(ending))
    else:
        click.echo(printable(f"Game over: {', '.join(f'{s.name} {s.net:+}' for s in standings)}."))


def _tell(change: PlayerChanged) -> None:
    for line in narrate(change, Voice()):
        click.echo(printable(line.text))
