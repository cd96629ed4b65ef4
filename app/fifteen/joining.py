"""Joining someone's game, after asking for whatever turns out to be missing."""

import sys

import click

from fifteen import options
from fifteen.home import home
from fifteen.language import own_language
from fifteen.person.sit import player_name, sit
from fifteen_client import Address, Session, SessionEnded
from fifteen_client.net.endings import WhichSeat
from fifteen_client.view.words import Voice
from fifteen_protocol.frames import Tracer
from fifteen_protocol.text import printable


def join_game(
    address: Address,
    typed_name: str | None,
    *,
    plain: bool,
    password: str | None,
    watch: bool = False,
    table: str | None = None,
    trace: Tracer | None = None,
) -> None:
    """Join, and play until the person or the host ends it. Raises SessionEnded if it fails."""
    name = player_name(typed_name, plain)
    seat = None
    while True:
        session = Session(
            address,
            name,
            password=password,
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
            voice = Voice(language=own_language())
            if isinstance(ending, WhichSeat):
                seat = _ask_which_seat(ending, voice)
            elif ending.code in ("password_needed", "wrong_password"):
                click.echo(voice.say(str(ending)))
                password = click.prompt(voice.say("Password"), hide_input=True)
            else:
                raise


def _ask_which_seat(doubt: WhichSeat, voice: Voice) -> str:
    click.echo(voice.say("You have played in more than one seat at this host:"))
    for number, name in enumerate(doubt.names, 1):
        click.echo(printable(f"{number}: {name}"))
    question = voice.say("Which do you want")
    number = click.prompt(question, default=1, type=options.whole(1, len(doubt.names)))
    return doubt.names[int(number) - 1]
