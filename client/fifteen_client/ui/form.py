"""The settings of a game as a form: each field's text, what it means, and what is wrong with it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple, get_args

from fifteen_client.text.words import duration
from fifteen_client.ui.questions import Misunderstood, named
from fifteen_client.ui.typed import parse_length, parse_setting
from fifteen_protocol import SEATS, limits
from fifteen_protocol.fields import Level
from fifteen_protocol.text import excerpt, simplified, tidy

AS_BEFORE = "as before"
"""In a new game's set-up, the text of a setting whose present value the client cannot know."""


class Field(NamedTuple):
    """One that has `options` takes only those, each with a note. The others take typed text."""

    label: str
    key: str
    options: Mapping[str, str] = {}
    steps: Sequence[str] = ()  # what the arrows go through
    hint: str = ""

    @property
    def name(self) -> str:
        return self.label.lower()


STYLE_ANTES = {"traditional": "0", "club": "2", "tournament": "2"}
STYLE = Field(
    "Style",
    "s",
    {
        "traditional": "No ante, no limit. The game as it always was.",
        "club": "Ante and pot limit. Best for keen players.",
        "tournament": "Last with chips wins. Rising ante, no rebuys.",
    },
)
BOTS = Field("Bots", "b", steps=[str(count) for count in range(SEATS)])
LEVEL = Field(
    "Level",
    "e",
    dict(zip(get_args(Level), ["For learning", "A fair game", "Hard to beat"], strict=True)),
)
CHIPS = Field(
    "Chips", "c", steps=["20", "50", "100", "200", "500", "1000"], hint="Each one's stack"
)
ANTE = Field("Ante", "a", steps=["0", "1", "2", "3", "5", "10"], hint="Put in before each hand")
VALUES = Field(
    "Values",
    "v",
    {
        "quinze": "J Q K 10, ace 1",
        "ochko": "J 2, Q 3, K 4, ace 11",
        "seniority": "J 11, Q 12, K 13, ace 14",
    },
)
CLOCK = Field("Clock", "t", steps=["off", "15", "30", "60", "120"], hint="Seconds for a turn")
LENGTH = Field(
    "Length",
    "l",
    steps=["off", "15", "30", "45", "60", "90", "120", "180"],
    hint="Minutes, or a time such as 22:30",
)
PASSWORD = Field("Password", "p", hint="With none, anyone on your network may join")
GAME_FIELDS = (STYLE, BOTS, LEVEL, CHIPS, ANTE, VALUES, CLOCK, LENGTH)

_USUAL = {
    "style": "traditional",
    "bots": "0",
    "level": "normal",
    "chips": "100",
    "ante": "0",
    "values": "quinze",
    "clock": "60",
    "length": "off",
    "password": "",
}
_USUAL_ALONE = {"bots": "3", "clock": "off"}


class Choices(NamedTuple):
    """None leaves a setting as it was. 0 is no clock, or no finishing time."""

    style: str | None
    bots: int | None
    bot_level: Level | None
    chips: int | None
    ante: int | None
    values: str | None
    turn_time: float | None
    minutes: int | None
    until: datetime | None
    password: str | None


class Form:
    """A text that is wrong is kept as it was typed, so that it can be mended."""

    def __init__(
        self, fields: Sequence[Field], texts: Mapping[str, str], *, is_solo: bool = False
    ) -> None:
        self.fields, self._is_solo = fields, is_solo
        self._texts = _USUAL | (_USUAL_ALONE if is_solo else {}) | dict(texts)
        self._as_before = {name for name, text in texts.items() if text == AS_BEFORE}

    def text(self, field: Field) -> str:
        return self._texts[field.name]

    def shown(self, field: Field) -> str:
        if field is PASSWORD:
            return "set" if self.text(field) else "none"
        return tidy(self.text(field))

    def set(self, field: Field, text: str) -> None:
        """A style brings its ante, unless another has been chosen."""
        if field.options:
            with suppress(Misunderstood):
                text = _option(field, text)
        if field is STYLE and text in STYLE_ANTES and text != self.text(STYLE):
            usual_ante = STYLE_ANTES.get(self.text(STYLE))
            if self.text(ANTE).strip() in (usual_ante, AS_BEFORE):
                self._texts[ANTE.name] = STYLE_ANTES[text]
        self._texts[field.name] = text

    def restore(self, texts: Mapping[str, str]) -> None:
        """Take up earlier choices, except any that cannot work now, such as a time that is past."""
        for field in self.fields:
            if field is not PASSWORD and field.name in texts:
                before = self.text(field)
                self.set(field, texts[field.name])
                if self.problem(field):
                    self._texts[field.name] = before

    def to_remember(self) -> dict[str, str]:
        return {field.name: self.shown(field) for field in self.fields if field is not PASSWORD}

    def step(self, field: Field, by: int) -> None:
        """Options go round. An amount goes to the next usual one, and stops at the ends."""
        if options := list(field.options):
            at = options.index(self.text(field)) if self.text(field) in options else 0
            self.set(field, options[(at + by) % len(options)])
        elif field.steps:
            steps = field.steps[1:] if field is BOTS and self._is_solo else field.steps
            amount = 0.0
            with suppress(Misunderstood):
                value = self._value(field)
                amount = value if isinstance(value, int | float) else 0
            ahead = [step for step in steps[::by] if (_amount(step) - amount) * by > 0]
            if ahead or self.problem(field) or not amount:
                self.set(field, ahead[0] if ahead else steps[::by][-1])

    def problem(self, field: Field) -> str | None:
        try:
            self._value(field)
        except Misunderstood as problem:
            return str(problem)
        return None

    def first_problem(self) -> Field | None:
        return next((field for field in self.fields if self.problem(field)), None)

    def note(self, field: Field) -> str:
        """What the text was taken to mean, or else what the field takes."""
        value = None if self.problem(field) else self._value(field)
        if field.options:
            return field.options.get(self.text(field), "")
        if field is LENGTH and isinstance(value, datetime):
            wait = duration(value.timestamp() - datetime.now().timestamp())
            return f"Last hand at {value:%H:%M}, in {wait}"
        if field is LENGTH and value:
            return f"Last hand after {duration(60 * value)}"
        if field is CLOCK and value:
            return f"{value:g} seconds for a turn"
        if field is PASSWORD and value:
            return "Guests are asked for it"
        if field is BOTS and value is not None and not self._is_solo:
            return f"Seats left for guests: {SEATS - 1 - value}"
        return field.hint

    def choices(self, only: Sequence[Field] | None = None) -> Choices:
        """A field that is left out, or that has a problem, gives None."""

        def value(field: Field) -> Any:
            is_wanted = field in (only or self.fields) and not self.problem(field)
            return self._value(field) if is_wanted else None

        length = value(LENGTH)
        is_time = isinstance(length, datetime)
        return Choices(
            style=value(STYLE),
            bots=value(BOTS),
            bot_level=value(LEVEL),
            chips=value(CHIPS),
            ante=value(ANTE),
            values=value(VALUES),
            turn_time=value(CLOCK),
            minutes=None if is_time else length,
            until=length if is_time else None,
            password=value(PASSWORD),
        )

    def _value(self, field: Field) -> Any:
        text = self.text(field)
        if field is PASSWORD:
            if len(text) > limits.PASSWORD_LENGTH:
                raise Misunderstood(f"A password takes {limits.PASSWORD_LENGTH} characters.")
            return text or None
        if text == AS_BEFORE and field.name in self._as_before:
            return None
        if field.options:
            return _option(field, text)
        if field is BOTS:
            return _whole(text, 1 if self._is_solo else 0, SEATS - 1)
        if field is CHIPS:
            return _whole(text, 1, limits.CHIPS)
        if field is ANTE:
            return self._ante(text)
        text = tidy(text) or "off"
        return (
            parse_setting("turn_time", text)
            if field is CLOCK
            else parse_length(text, datetime.now())
        )

    def _ante(self, text: str) -> int:
        ante = _whole(text, 0, limits.CHIPS)
        if not self.problem(CHIPS) and ante > (chips := self._value(CHIPS)):
            raise Misunderstood(f"An ante of {ante} is more than a stack of {chips}.")
        return ante


def _amount(step: str) -> int:
    return int(step) if step.isdecimal() else 0


def _option(field: Field, text: str) -> str:
    begun = [name for name in field.options if name.startswith(simplified(text).rstrip("."))]
    return begun[0] if len(begun) == 1 else named(text, list(field.options))


def _whole(text: str, least: int, most: int) -> int:
    plain = re.sub(r" ?(chips?|bots?)$", "", simplified(text)).lstrip("$")
    if plain in ("no", "none", "off"):
        plain = "0"
    if re.fullmatch(r"\d{1,12}|[1-9]\d{0,2}([, ]\d{3}){1,3}", plain):
        number = int(re.sub("[, ]", "", plain))
        if least <= number <= most:
            return number
    typed = f', not "{excerpt(text, 16)}"' if plain else ""
    raise Misunderstood(f"Give a whole number from {least} to {most:,}{typed}.")
