"""The name that a person sits down under."""

import sys

import click

from fifteen.home import default_name, remember_name, remembered_name
from fifteen.options import wants_ascii
from fifteen.person.output import has_full_screen, say


def player_name(typed: str | None, plain: bool) -> str:
    """The first time at a terminal, the person is asked. Raises Abort if they quit instead."""
    if name := typed or remembered_name():
        return name
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return default_name()
    if has_full_screen(plain):
        from fifteen_client.ui.screen.start.name_screen import NameScreen
        from fifteen_client.ui.screen.terminal import Terminal

        screen = NameScreen(default_name())
        Terminal(screen, ascii_only=wants_ascii()).run()
        name = screen.name
    else:
        from fifteen_client.ui.plain.start import ask_name

        name = ask_name(default_name(), say)
    if name is None:
        raise click.Abort
    remember_name(name)
    return name
