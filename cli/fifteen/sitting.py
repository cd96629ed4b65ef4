"""Puts a person at a table, on the full screen or in plain mode."""

import os
import sys
from contextlib import suppress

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
        from fifteen_client.ui.screen.game import GameScene
        from fifteen_client.ui.screen.terminal import Terminal

        Terminal(GameScene(client)).run()
    else:
        from fifteen_client.ui.plain.console import PlainConsole

        PlainConsole(client).run()

    standings = client.final_page.lines if full_screen and client.final_page else []
    with suppress(OSError):  # the terminal may be what ended it
        for line in [*standings, *_farewell(client)]:
            click.echo(printable(line))
    if client.ending and client.ending.code not in ("host_closed", "game_over"):
        raise client.ending


def _farewell(client: Client) -> list[str]:
    table, role = client.situation.table, client.situation.role
    if client.ending:
        return [str(client.ending)] if client.ending.code == "host_closed" else []
    if not table or not table.hand or table.stage == "over":
        return []
    if role != "guest":
        return [f"The game is saved: {'play' if role == 'solo' else 'host'} again to resume it."]
    return ["Your chips wait for you: join again under the same name."] * bool(client.situation.you)
