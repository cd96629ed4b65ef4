"""Asks whether a party is to resume the unfinished game."""

import getpass
import time
from datetime import datetime

import click

from fifteen.party import words
from fifteen.party.display import Display
from fifteen.party.keyboard import LOOK_SECONDS, Keyboard
from fifteen_protocol import limits
from fifteen_server.storage.savefile import SavedGame


def wants_to_resume(saved: SavedGame, display: Display) -> bool:
    """Describe the game, and wait for a yes or a no."""
    ledger, keyboard = saved.ledger, Keyboard()
    began = datetime.fromtimestamp(saved.began)
    display.show(words.UNFINISHED.format(began=began, hand=ledger.hand_number))
    if names := [player.name for player in ledger.seated() if not player.bot]:
        display.show(words.PLAYERS.format(names=", ".join(names)))
    while True:
        display.show(words.RESUME)
        keyboard.discard()
        while (line := keyboard.take_line()) is None:
            time.sleep(LOOK_SECONDS)
        if line in ("", *words.YES, *words.NO):
            return line not in words.NO


def ask_for_password(display: Display) -> str:
    """Wait for a password, since a game's is never saved. Raises Abort at the end of the input."""
    while True:
        display.show(words.PASSWORD)
        try:
            password = getpass.getpass("")
        except EOFError:
            raise click.Abort from None
        if 0 < len(password) <= limits.PASSWORD_LENGTH:
            return password
