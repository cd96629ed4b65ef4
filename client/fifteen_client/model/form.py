"""The set-up form: the text of each setting, what it means, and what is wrong with it.

There is one form, for a game from the start screen, for the lobby, for the next game, and for the
settings of a running game. Its fields are the rows of fifteen_protocol/settings.py.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from fifteen_client.model.notes import FieldProblem, PasswordTooLong
from fifteen_protocol import limits
from fifteen_protocol.setting_kinds import SettingError, Speed, Switch, Until, Words
from fifteen_protocol.settings import SETTINGS, STYLES, Chosen, GameSettings
from fifteen_protocol.text import tidy

OwnGame = Literal["play", "host"]  # a game that this computer runs: solo, or for others to join
Purpose = OwnGame | Literal["lobby", "next_game", "running_game"]

PASSWORD = "password"  # an option of the host, so it has a field here and is no game's setting
SOLO_HANDS = 15  # the length of a solo game from the start screen

# The fields that are shown until the person asks for more.
_FIRST_FIELDS = ("style", "bots", "bot_level", "chips", "ante", "values", "turn_time", "minutes")
_FIRST_SOLO_FIELDS = ("style", "bots", "bot_level", "hands")


class Plan(Struct, frozen=True):
    """A game to begin on this computer, or with `resumed_tables`, a saved one to resume."""

    game: OwnGame | Literal["party"]
    chosen: Chosen = {}
    password: str | None = None
    resumed_tables: int = 0
    port: int | None = None  # None for the usual one


class Form(Struct, frozen=True):
    """The set-up form.

    `texts` has what was typed, right or wrong. Any other field has its `current` value.
    """

    purpose: Purpose
    current: GameSettings
    is_solo: bool
    texts: dict[str, str] = {}
    shows_all: bool = False

    @property
    def names(self) -> list[str]:
        """Every field, in order."""
        if self.purpose == "running_game":
            return [name for name, row in SETTINGS.items() if row.changes == "during_a_game"]
        if self.purpose == "host":
            return [*SETTINGS, PASSWORD]
        return list(SETTINGS)

    @property
    def shown_names(self) -> list[str]:
        if self.shows_all or self.purpose == "running_game":
            return self.names
        first = _FIRST_SOLO_FIELDS if self.is_solo else (*_FIRST_FIELDS, PASSWORD)
        return [name for name in self.names if name in first]

    def text(self, name: str) -> str:
        if name == PASSWORD:
            return self.texts.get(name, "")
        return self.texts.get(name, SETTINGS[name].format(getattr(self.current, name)))

    def value(self, name: str, now: float) -> Any:
        """The value of a setting. Raises SettingError.

        One that was left alone is not parsed, since it may be one that only an option can set.
        """
        if name not in self.texts:
            return getattr(self.current, name)
        return SETTINGS[name].parse(self.texts[name], now)

    def problems(self, now: float) -> dict[str, FieldProblem]:
        """What is wrong, by field."""
        problems: dict[str, FieldProblem] = {}
        for name in self.texts.keys() - {PASSWORD}:
            try:
                self.value(name, now)
            except SettingError as error:
                problems[name] = error
        try:
            if self.purpose != "running_game":
                self.settings(now).check(solo=self.is_solo)
        except SettingError as error:
            problems.setdefault(error.setting or "", error)
        if len(self.text(PASSWORD)) > limits.PASSWORD_LENGTH:
            problems[PASSWORD] = PasswordTooLong()
        return {name: problems[name] for name in self.names if name in problems}

    def settings(self, now: float) -> GameSettings:
        """The settings as they stand. A field whose text is wrong counts as unchanged."""
        values = {}
        for name in self.texts.keys() - {PASSWORD}:
            with suppress(SettingError):
                values[name] = self.value(name, now)
        return replace(self.current, **values)

    def with_text(self, name: str, text: str, now: float) -> "Form":
        """Put English text into a field.

        A style brings its own defaults, for the fields that had those of the style before.
        """
        if name != PASSWORD:
            text = tidy(text)
            setting = SETTINGS[name]
            if isinstance(setting.kind, Words | Switch | Speed):
                with suppress(SettingError):  # shown as the word that it was taken for
                    text = setting.format(setting.parse(text, now))
        if text == self.text(name):
            return self
        texts = {**self.texts, name: text}
        if name == "style" and text in STYLES:
            texts |= self._defaults_brought_by(text, now)
        return replace(self, texts=texts)

    def _defaults_brought_by(self, style: str, now: float) -> dict[str, str]:
        before = self.settings(now)
        texts = {}
        for name in STYLES[style]:
            setting = SETTINGS[name]
            if getattr(before, name) == setting.default(before.style, solo=self.is_solo):
                texts[name] = setting.format(setting.default(style, solo=self.is_solo))
        return texts

    def stepped(self, name: str, by: int, now: float) -> "Form":
        """Move a field to its next value, or with -1 to the one before.

        Words go round. An amount goes to the next usual one, and stops at the ends. A finishing
        time counts as the minutes that are left until it.
        """
        kind = SETTINGS[name].kind
        value = getattr(self.settings(now), name)
        if isinstance(kind, Words | Switch):
            at = kind.words.index(SETTINGS[name].format(value))
            return self.with_text(name, kind.words[(at + by) % len(kind.words)], now)
        steps = kind.steps[1:] if name == "bots" and self.is_solo else kind.steps
        if isinstance(kind, Speed):  # a shorter pause is a higher speed
            by = -by
        amount = round((value.time - now) / 60) if isinstance(value, Until) else value
        in_order = steps[::by]
        ahead = [step for step in in_order if (step - amount) * by > 0]
        if not ahead and amount and name not in self.problems(now):
            return self
        step = ahead[0] if ahead else in_order[-1]
        return self.with_text(name, SETTINGS[name].format(step), now)

    def restored(self, texts: Mapping[str, str], now: float) -> "Form":
        """Take up earlier choices, except any that cannot work now, such as a time that is past."""
        form = self
        for name in self.names:
            if name not in texts:
                continue
            trial = form.with_text(name, texts[name], now)
            if name == PASSWORD or name not in trial.problems(now):
                form = trial
        return form
