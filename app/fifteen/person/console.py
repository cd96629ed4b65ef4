"""Runs a client on this process's own terminal, in one of two consoles.

One takes the full screen. The other, plain mode, prints lines of text for screen readers and pipes.
`plain` is the option --plain, which asks for it even where the full screen would work.
"""

from typing import Any

import trio

from fifteen.language import own_language
from fifteen.options import wants_ascii
from fifteen.person.terminal import has_full_screen
from fifteen_client.run import Client
from fifteen_client.view.words import Voice


def voice_for(plain: bool) -> Voice:
    """How the console words things. Plain mode is `spoken`: it puts everything in words."""
    return Voice(spoken=not has_full_screen(plain), language=own_language())


def run_console(client: Client[Any], plain: bool, *, is_last_reader: bool) -> None:
    """Run the client until it quits.

    Pass `is_last_reader=False` if something else will read stdin afterwards. Plain mode then does
    not read ahead, which would take lines that were meant for that.
    """
    # Each console is imported here, so that the first screen does not wait for the other.
    if has_full_screen(plain):
        from fifteen_client.screen.screen import Screen
        from fifteen_client.screen.terminal import Terminal

        Terminal(Screen(client), ascii_only=wants_ascii()).run()
    else:
        from fifteen_client.plain.console import PlainConsole
        from fifteen_client.plain.stdio import own_stdio

        stdio = own_stdio(ascii_only=wants_ascii(), reads_ahead=is_last_reader)
        trio.run(PlainConsole(client, stdio).run_with_signals)
