"""`fifteen join`."""

import sys
from functools import partial

import click

from fifteen import options
from fifteen.joining import join_game
from fifteen.person.start import open_start_screen
from fifteen.person.terminal import has_full_screen
from fifteen_client import Address
from fifteen_protocol.frames import Tracer


@click.command("join")
@click.argument("address", nargs=-1, metavar="[ADDRESS]", callback=options.to_address)
@options.name
@options.plain
@click.option("--watch", is_flag=True, help="Watch without taking a seat.")
@options.password
@options.table
@options.trace
def command(
    address: Address | None,
    name: str | None,
    plain: bool,
    watch: bool,
    password: str | None,
    table: str | None,
    trace: Tracer | None,
) -> None:
    """Sit at someone's table. With no ADDRESS, choose from the games nearby."""
    if trace and has_full_screen(plain) and sys.stderr.isatty():
        raise click.ClickException(
            "--trace would spoil the screen: add 2> trace.jsonl, or --plain."
        )

    join = partial(join_game, plain=plain, password=password, watch=watch, table=table, trace=trace)
    if address:
        join(address, name)
    else:
        open_start_screen(plain=plain, name=name, join=join)
