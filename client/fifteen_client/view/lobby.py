"""The few large choices on the phone of a lobby's owner."""

from typing import NamedTuple

from fifteen_client.model.inputs import ChooseGame
from fifteen_client.model.state import AtTable
from fifteen_client.view.types import Button

# A label, and a line on what it is like.
STYLES = {
    "traditional": ("Traditional", "The game as it is written. Passing is free, so it is calm."),
    "club": ("Club", "Livelier, and best for a party. Everyone antes in every hand."),
    "tournament": ("Tournament", "The ante rises, and players are knocked out until one is left."),
}
_LENGTHS = {30: "30 minutes", 60: "1 hour", 120: "2 hours", 0: "No end"}


class Option(NamedTuple):
    button: Button
    is_chosen: bool


class GameChoices(NamedTuple):
    styles: tuple[Option, ...]
    lengths: tuple[Option, ...]


def game_choices(model: AtTable) -> GameChoices | None:
    """None for anyone but the owner of a lobby."""
    if not (model.is_owner and model.table.stage == "lobby" and model.link == "up"):
        return None
    has_finishing_time = model.table.last_hand_in is not None
    minutes = None if has_finishing_time else model.rules.minutes or 0
    styles = (
        Option(Button(style, label, ChooseGame(style=style), note), style == model.rules.style)
        for style, (label, note) in STYLES.items()
    )
    lengths = (
        Option(Button(str(length), label, ChooseGame(minutes=length)), length == minutes)
        for length, label in _LENGTHS.items()
    )
    return GameChoices(tuple(styles), tuple(lengths))
