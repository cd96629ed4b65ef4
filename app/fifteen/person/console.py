"""Runs a client on this process's own terminal: the full screen, or else plain mode."""

from typing import Any

import trio

from fifteen.language import own_language
from fifteen.options import wants_ascii
from fifteen.person.terminal import has_full_screen
from fifteen_client.run import Client
from fifteen_client.view.words import Voice


def voice_for(plain: bool) -> Voice:
    return Voice(spoken=not has_full_screen(plain), language=own_language())


def run_console(client: Client[Any], plain: bool, *, is_last: bool) -> None:
    """Run the client until it quits. Unless it `is_last`, another will read the input next."""
    # Each console is imported here, so that the first screen does not wait for the other.
    if has_full_screen(plain):
        from fifteen_client.screen.screen import Screen
        from fifteen_client.screen.terminal import Terminal

        Terminal(Screen(client), ascii_only=wants_ascii()).run()
    else:
        from fifteen_client.plain.console import PlainConsole
        from fifteen_client.plain.stdio import own_stdio

        stdio = own_stdio(ascii_only=wants_ascii(), reads_ahead=is_last)
        trio.run(PlainConsole(client, stdio).run_with_signals)
