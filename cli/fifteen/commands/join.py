"""`fifteen join`."""

import sys

import click

from fifteen import options
from fifteen.commands.start import offer_plans
from fifteen.home import home
from fifteen.person.name import player_name
from fifteen.person.output import has_full_screen
from fifteen.person.sit import sit
from fifteen_client import Address, Session, SessionEnded
from fifteen_client.net.endings import WhichSeat
from fifteen_client.ui.start import Plan
from fifteen_protocol.frames import Tracer
from fifteen_protocol.text import printable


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

    def join(where: Plan, typed_name: str | None) -> None:
        """Tries again after asking for whatever was missing."""
        assert isinstance(where, Address)
        name, secret, seat = player_name(typed_name, plain), password, None
        while True:
            session = Session(
                where,
                name,
                password=secret,
                table=table,
                watch=watch,
                browse=True,
                seats_dir=home() / "seats",
                seat=seat,
                trace=trace,
            )
            try:
                return sit(session, "guest", plain)
            except SessionEnded as ending:
                if not sys.stdin.isatty():
                    raise
                if isinstance(ending, WhichSeat):
                    seat = _ask_which_seat(ending)
                elif ending.code in ("password_needed", "wrong_password"):
                    click.echo(str(ending))
                    secret = click.prompt("Password", hide_input=True)
                else:
                    raise

    if address:
        join(address, name)
    else:
        offer_plans(join, name, None, plain=plain)


def _ask_which_seat(doubt: WhichSeat) -> str:
    click.echo("You have played in more than one seat at this host:")
    for number, name in enumerate(doubt.names, 1):
        click.echo(printable(f"{number}: {name}"))
    number = click.prompt("Which do you want", 1, type=options.Whole(1, len(doubt.names)))
    return doubt.names[int(number) - 1]
