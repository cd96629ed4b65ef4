"""Asks, as `fifteen party` starts, whether to resume the unfinished game, and for its password."""

import getpass
import time
from datetime import datetime

import click

from fifteen.party import answers
from fifteen.party.display import Display
from fifteen.party.keyboard import POLL_SECONDS, LineReader
from fifteen_protocol import limits
from fifteen_protocol.phrases import Phrase
from fifteen_server.storage.savefile import SavedGame


def wants_to_resume(saved: SavedGame, display: Display) -> bool:
    """Describe the game, and wait for a yes or a no. Enter alone is a yes."""
    _describe(saved, display)
    keyboard = LineReader()
    question = Phrase(
        "Press Enter to resume it, or type {no} and Enter for a new game. It stays saved.",
        no=answers.NO,
    )
    while True:
        display.show(question)
        keyboard.discard()  # what was typed before the question is no answer to it
        line = _wait_for_line(keyboard)
        if line == "":
            return True
        answer = answers.yes_or_no(line, display.voice)
        if answer is not None:
            return answer


def _describe(saved: SavedGame, display: Display) -> None:
    began = datetime.fromtimestamp(saved.began)
    unfinished = Phrase(
        "A game that began on {date} at {time} is unfinished, at hand {hand}.",
        date=f"{began:%Y-%m-%d}",
        time=f"{began:%H:%M}",
        hand=saved.ledger.hand_number,
    )
    display.show(unfinished)
    names = [player.name for player in saved.ledger.seated() if not player.bot]
    if names:
        display.show(Phrase("These people were in it: {names}.", names=", ".join(names)))


def _wait_for_line(keyboard: LineReader) -> str:
    while True:
        line = keyboard.take_line()
        if line is not None:
            return line
        time.sleep(POLL_SECONDS)


def ask_for_password(display: Display) -> str:
    """Wait for a password, since a game's is never saved. Raises Abort at the end of the input."""
    while True:
        display.show(
            Phrase("This game has a password. Type it again, or a new one, and press Enter.")
        )
        try:
            password = getpass.getpass("")
        except EOFError:
            raise click.Abort from None
        if 0 < len(password) <= limits.PASSWORD_LENGTH:
            return password
