"""Prints at a party's terminal. One that has closed stops no game."""

import os
import sys

from prompt_toolkit import ANSI, print_formatted_text
from prompt_toolkit.output import ColorDepth, create_output

from fifteen.language import own_language
from fifteen.options import wants_ascii
from fifteen_client.charset import Charset
from fifteen_client.screen.qr import qr_for_printing
from fifteen_client.view.invitation import QrCode
from fifteen_client.view.words import Voice
from fifteen_protocol.text import printable


class Display:
    """This process's standard output. Any thread may use it, and its methods can block."""

    def __init__(self, *, plain: bool) -> None:
        self.voice = Voice(language=own_language())
        self._charset = Charset(sys.stdout.encoding, wants_ascii())
        has_colours = sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
        self.draws_codes = has_colours and self._charset.draws_boxes() and not plain

    def show(self, *parts: str | QrCode) -> None:
        """Print each sentence in this terminal's language, on its own line, and draw each code."""
        try:
            for part in parts:
                if isinstance(part, str):
                    print(self._charset.spell(printable(self.voice.say(part))), flush=True)
                else:  # by way of prompt_toolkit, which can colour a Windows console
                    code = ANSI(qr_for_printing(part.rows))
                    depth = ColorDepth.DEPTH_8_BIT
                    print_formatted_text(code, output=create_output(), color_depth=depth)
        except OSError:  # Python would fail again, with a traceback, as it flushes at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
