"""The few large choices on the phone of a lobby's owner."""

from typing import NamedTuple

from fifteen_client.model.inputs import ChooseGame
from fifteen_client.model.state import AtTable
from fifteen_client.view.types import Button
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase

STYLE_NAMES = {
    "traditional": Phrase("Traditional"),
    "club": Phrase("Club"),
    "tournament": Phrase("Tournament"),
}
_STYLE_NOTES = {
    "traditional": Phrase("The game as it is written. Passing is free, so it is calm."),
    "club": Phrase("Livelier, and best for a party. Everyone antes in every hand."),
    "tournament": Phrase("The ante rises, and players are knocked out until one is left."),
}
_LENGTHS_IN_MINUTES = (30, 60, 120, 0)  # where 0 is no end


class Option(NamedTuple):
    """One of a row of buttons, of which at most one is chosen."""

    button: Button
    is_chosen: bool


class GameChoices(NamedTuple):
    """The styles and the lengths of game that are offered."""

    styles: tuple[Option, ...]
    lengths: tuple[Option, ...]


def game_choices(model: AtTable, voice: Voice) -> GameChoices | None:
    """The styles and lengths of game to choose from. None for anyone but the owner of a lobby."""
    if not (model.is_owner and model.table.stage == "lobby" and model.link == "up"):
        return None
    styles = tuple(_style_option(style, model, voice) for style in STYLE_NAMES)
    lengths = tuple(_length_option(minutes, model, voice) for minutes in _LENGTHS_IN_MINUTES)
    return GameChoices(styles, lengths)


def _style_option(style: str, model: AtTable, voice: Voice) -> Option:
    label = voice.say(STYLE_NAMES[style])
    note = voice.say(_STYLE_NOTES[style])
    button = Button(style, label, ChooseGame(style=style), note)
    return Option(button, is_chosen=style == model.rules.style)


def _length_option(minutes: int, model: AtTable, voice: Voice) -> Option:
    label = voice.duration(60 * minutes) if minutes else voice.say("No end")
    button = Button(str(minutes), label, ChooseGame(minutes=minutes))
    return Option(button, is_chosen=minutes == _chosen_minutes(model))


def _chosen_minutes(model: AtTable) -> int | None:
    """The game's length, where 0 is no end. None if it ends at a time of day, or by its hands."""
    if model.table.last_hand_in is not None:
        return None
    if model.rules.minutes:
        return round(model.rules.minutes)
    return None if model.rules.hands else 0
