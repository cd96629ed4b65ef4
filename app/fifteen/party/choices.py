"""The style and the length of the last party, which are the defaults for the next one."""

import time
from typing import Any

from fifteen import home
from fifteen.game_options import GameChoice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.setting_kinds import SettingError, Until
from fifteen_protocol.settings import SETTINGS, Chosen, GameSettings
from fifteen_protocol.text import excerpt

_COMMAND = "party"
_LENGTHS = ("hands", "minutes")


def remember(settings: GameSettings) -> None:
    """Keep a game's style and length. A time of day would not suit another evening."""
    minutes = 0 if isinstance(settings.minutes, Until) else settings.minutes
    values = {"style": settings.style, "hands": settings.hands, "minutes": minutes}
    texts = {name: SETTINGS[name].format(value) for name, value in values.items()}
    home.remember_choices(_COMMAND, texts)


def recall(game: GameChoice) -> tuple[Chosen, list[str]]:
    """The remembered settings that suit these options, and a sentence for each that is damaged."""
    file = home.home() / f"{_COMMAND}.json"
    try:
        texts = home.remembered_choices(_COMMAND)
    except ValueError:
        unreadable = Phrase(
            "The last party's choices cannot be read from {file}, so they are not used.", file=file
        )
        return {}, [unreadable]
    # A length of any kind replaces the remembered one, which might otherwise end the game first.
    has_a_length = game.until is not None or any(name in game.chosen for name in _LENGTHS)
    names = ("style",) if has_a_length else ("style", *_LENGTHS)
    remembered = {}
    troubles: list[str] = []
    for name in names:
        if name not in texts:
            continue
        value = _value_of(name, texts[name])
        if value is None:
            trouble = Phrase(
                'The choice "{text}" in {file} is no style or length, so it is not used.',
                text=excerpt(texts[name]),
                file=file,
            )
            troubles.append(trouble)
        else:
            remembered[name] = value
    return remembered, troubles


def _value_of(name: str, text: str) -> Any:
    """The value of a setting, or None if the text is no good."""
    try:
        value = SETTINGS[name].parse(text, time.time())
    except SettingError:
        return None
    return None if isinstance(value, Until) else value
