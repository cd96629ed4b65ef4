"""Puts a person at a table, on the full screen or in plain mode."""

import os
import sys

import click

from fifteen_client import Session
from fifteen_client.ui.client import Client, Invitation
from fifteen_client.ui.situation import Role
from fifteen_protocol.text import printable


def has_full_screen(plain: bool) -> bool:
    # Git Bash has no console, and shows here as a pipe.
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    return is_terminal and not plain and os.environ.get("TERM") not in ("dumb", "unknown")


def sit(session: Session, role: Role, plain: bool, invitation: Invitation | None = None) -> None:
    """Returns when the person or the host ends it. Raises SessionEnded for anything worse."""
    full_screen = has_full_screen(plain)
    client = Client(session, role, spoken=not full_screen, invitation=invitation)
    if full_screen:
        from fifteen_client.screen.game import GameScene
        from fifteen_client.screen.terminal import Terminal

        Terminal(GameScene(client)).run()
        for line in client.final_page.lines if client.final_page else []:
            click.echo(printable(line))
    else:
        from fifteen_client.plain import PlainConsole

        PlainConsole(client).run()

    table = client.situation.table
    if client.ending and client.ending.code == "host_closed":
        click.echo(str(client.ending))
    elif client.ending and client.ending.code != "game_over":
        raise client.ending
    elif table and table.hand and table.stage != "over":
        if role != "guest":
            click.echo(
                f"The game is saved: {'play' if role == 'solo' else 'host'} again to resume it."
            )
        elif client.situation.you:
            click.echo("Your chips wait for you: join again under the same name.")
