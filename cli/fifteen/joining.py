"""`fifteen join`, `list` and `bot`."""

import sys
from typing import Any

import click
import trio

from fifteen.home import home, usual_name
from fifteen.sitting import has_full_screen, sit
from fifteen_client import Address, Session, SessionEnded, run_bot
from fifteen_client.net import discovery
from fifteen_client.text.narration import narrate
from fifteen_client.text.words import Voice
from fifteen_protocol.events import PlayerChanged
from fifteen_protocol.fields import Level
from fifteen_protocol.text import printable


def join_game(
    address: Address, name: str | None, *, plain: bool, password: str | None, **chosen: Any
) -> None:
    if chosen["trace"] and has_full_screen(plain) and sys.stderr.isatty():
        raise click.ClickException(
            "--trace would spoil the screen: add 2> trace.jsonl, or --plain."
        )
    while True:
        session = Session(
            address,
            name or usual_name(),
            password=password,
            browse=True,
            seats_dir=home() / "seats",
            **chosen,
        )
        try:
            sit(session, "guest", plain)
            return
        except SessionEnded as ending:
            if ending.code not in ("password_needed", "wrong_password") or not sys.stdin.isatty():
                raise
            click.echo(str(ending))
            password = click.prompt("Password", hide_input=True)


def print_nearby() -> None:
    games = trio.run(discovery.look)
    for game in games:
        click.echo(game.describe())
    if not discovery.is_enabled():
        click.echo("FIFTEEN_NO_DISCOVERY is set, so no game was looked for.", err=True)
    elif not games:
        click.echo(f"No game was found nearby. {discovery.NONE_FOUND}", err=True)


def seat_bot(address: Address, level: Level, name: str, **chosen: Any) -> None:
    from fifteen_client.bots import strategy_for

    def tell(change: PlayerChanged) -> None:
        for line in narrate(change, Voice()):
            click.echo(printable(line.text))

    try:
        standings = run_bot(strategy_for(level), address, name, on_change=tell, **chosen)
    except SessionEnded as ending:
        if ending.code != "host_closed":
            raise
        click.echo(str(ending))
    else:
        click.echo(printable(f"Game over: {', '.join(f'{s.name} {s.net:+}' for s in standings)}."))
