"""Puts a person at a table, on the full screen or in plain mode."""

import os
import sys
from contextlib import suppress

import click
import trio

from fifteen_client import Session
from fifteen_client.ui.presenter import Invitation, Presenter
from fifteen_client.ui.situation import Role
from fifteen_protocol.text import printable


def has_full_screen(plain: bool) -> bool:
    # Git Bash has no console, and shows here as a pipe.
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    return is_terminal and not plain and os.environ.get("TERM") not in ("dumb", "unknown")


def sit(session: Session, role: Role, plain: bool, invitation: Invitation | None = None) -> None:
    """Returns when the person or the host ends it. Raises SessionEnded for anything worse."""
    full_screen = has_full_screen(plain)
    presenter = Presenter(session, role, spoken=not full_screen, invitation=invitation)
    if full_screen:
        from fifteen_client.ui.screen.game_screen import GameScreen
        from fifteen_client.ui.screen.terminal import Terminal

        Terminal(GameScreen(presenter)).run()
    else:
        from fifteen_client.ui.plain.console import PlainConsole
        from fifteen_client.ui.plain.stdio import own_stdio

        trio.run(PlainConsole(presenter, own_stdio()).run_with_signals)

    standings = presenter.final_page.lines if full_screen and presenter.final_page else []
    with suppress(OSError):  # the terminal may be what ended it
        for line in [*standings, *_farewell(presenter)]:
            click.echo(printable(line))
    if presenter.ending and presenter.ending.code not in ("host_closed", "game_over"):
        raise presenter.ending


def _farewell(presenter: Presenter) -> list[str]:
    table, role = presenter.situation.table, presenter.situation.role
    if presenter.ending:
        return [str(presenter.ending)] if presenter.ending.code == "host_closed" else []
    if not table or not table.hand or table.stage == "over":
        return []
    if role != "guest":
        return [f"The game is saved: {'play' if role == 'solo' else 'host'} again to resume it."]
    return ["Your chips wait for you: join again under the same name."] * bool(
        presenter.situation.you
    )
