"""The kinds of value that a setting can have: how each is read from text, checked and written.

`parse` takes what people really type, and `check` a value that a program sent. Both raise
SettingError. `format` gives a text that `parse` takes back. `now` is in seconds since 1970.
"""

import re
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from fifteen_protocol import limits
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import excerpt, simplified
from fifteen_protocol.times import TimeError, TimeProblem, parse_time_of_day

Problem = (
    Literal["unknown_word", "not_a_number", "out_of_range", "not_whole_minutes"]
    | Literal["ante_over_chips", "no_seat_left", "no_rival"]  # settings that do not fit together
    | TimeProblem
)
Unit = Literal["seconds", "minutes"]

SPEEDS = {"slow": 2.0, "normal": 1.0, "fast": 0.5, "very fast": 0.25, "instant": 0.0}

# Every word that a setting can have, for a console to translate. Only the English is sent or saved.
VALUE_NAMES = {
    "traditional": Phrase.in_context("a setting's value", "traditional"),
    "club": Phrase.in_context("a setting's value", "club"),
    "tournament": Phrase.in_context("a setting's value", "tournament"),
    "easy": Phrase.in_context("a setting's value", "easy"),
    "normal": Phrase.in_context("a setting's value", "normal"),
    "expert": Phrase.in_context("a setting's value", "expert"),
    "none": Phrase.in_context("a setting's value", "none"),
    "pot": Phrase.in_context("a setting's value", "pot"),
    "quinze": Phrase.in_context("a setting's value", "quinze"),
    "ochko": Phrase.in_context("a setting's value", "ochko"),
    "seniority": Phrase.in_context("a setting's value", "seniority"),
    "off": Phrase.in_context("a setting's value", "off"),
    "on": Phrase.in_context("a setting's value", "on"),
    "slow": Phrase.in_context("a setting's value", "slow"),
    "fast": Phrase.in_context("a setting's value", "fast"),
    "very fast": Phrase.in_context("a setting's value", "very fast"),
    "instant": Phrase.in_context("a setting's value", "instant"),
}

_OFF = ("off", "no", "none", "never", "no clock", "no limit")
_ON = ("on", "yes", "y", "true")
_SECONDS_IN = {"seconds": 1, "minutes": 60, "hours": 3600}
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), "seconds"),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), "minutes"),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), "hours"),
}
_HOURS_AND_MINUTES = re.compile(
    r"(\d) ?(?:h|hrs?|hours?)[ ,]*(?:and )?([0-5]?\d) ?(?:m|mins?|minutes?)?"
)
_TIME_OF_DAY = re.compile(r":|\.\d\d$|^\d{4}$|\dh\d\d$|\d ?[ap]\.? ?m?\.?$|noon|midnight")


class SettingError(ValueError):
    """A value that a setting cannot have: `problem` for programs, and a sentence for people.

    `setting` names the one to correct, where several do not fit together.
    """

    def __init__(self, problem: Problem, sentence: str, setting: str | None = None) -> None:
        super().__init__(sentence)
        self.problem = problem
        self.setting = setting


class Until(Struct, frozen=True):
    """A game's length, given as the time of its last hand, in seconds since 1970."""

    time: float

    @property
    def moment(self) -> datetime:
        """The nearest whole minute, since a time that has been to the host may be a little off."""
        return datetime.fromtimestamp(60 * round(self.time / 60))


class Words(Struct, frozen=True):
    """One of a few words. Any letter case will do, and so will a beginning that fits only one."""

    words: tuple[str, ...]

    def parse(self, text: str, now: float = 0) -> str:
        begun = [word for word in self.words if word.startswith(simplified(text).rstrip("."))]
        return self.check(begun[0] if len(begun) == 1 else text)

    def check(self, value: Any) -> str:
        if value not in self.words:
            raise _unknown_word(value, self.words)
        return str(value)

    def format(self, value: str) -> str:
        return value


class Switch(Struct, frozen=True):
    """On or off."""

    words = ("off", "on")

    def parse(self, text: str, now: float = 0) -> bool:
        word = simplified(text).rstrip(".")
        if word not in (*_ON, *_OFF, "n", "false"):
            raise _unknown_word(text, ("on", "off"))
        return word in _ON

    def check(self, value: Any) -> bool:
        return bool(value)

    def format(self, value: bool) -> str:
        return self.words[value]


class Whole(Struct, frozen=True):
    """A whole number in a range. `steps` are the common ones, for a form's arrows."""

    least: int
    most: int
    steps: tuple[int, ...] = ()
    zero: str = "0"  # how 0 is written

    def parse(self, text: str, now: float = 0) -> int:
        plain = re.sub(r" ?(chips?|bots?|hands?)$", "", simplified(text)).lstrip("$")
        if plain in _OFF:
            return self.check(0)
        if not re.fullmatch(r"\d{1,12}|[1-9]\d{0,2}([, ]\d{3}){1,3}", plain):
            raise self._refusal("not_a_number", text)
        return self.check(int(re.sub("[, ]", "", plain)))

    def check(self, value: Any) -> int:
        if not (isinstance(value, int) and self.least <= value <= self.most):
            raise self._refusal("out_of_range", value)
        return value

    def format(self, value: int) -> str:
        return str(value) if value else self.zero

    def _refusal(self, problem: Problem, given: object) -> SettingError:
        fields = {"least": self.least, "most": f"{self.most:,}", "given": _quotable(given)}
        if fields["given"]:
            sentence = Phrase(
                'Give a whole number from {least} to {most}, not "{given}".', **fields
            )
        else:
            sentence = Phrase("Give a whole number from {least} to {most}.", **fields)
        return SettingError(problem, sentence)


class Seconds(Struct, frozen=True):
    """A number of seconds in a range, or 0 for off."""

    least: float
    most: float
    steps: tuple[float, ...] = ()

    def parse(self, text: str, now: float = 0) -> float:
        as_on_a_clock = re.fullmatch(r"(\d\d?):([0-5]\d)", simplified(text))
        if as_on_a_clock:
            minutes, seconds = as_on_a_clock.groups()
            return self.check(60 * int(minutes) + int(seconds))
        return self.check(parse_duration(text, "seconds"))

    def check(self, value: Any) -> float:
        if 0 < value < self.least:
            sentence = Phrase('Give at least {least} seconds, or "off".', least=f"{self.least:g}")
            raise SettingError("out_of_range", sentence)
        if not 0 <= value <= self.most:
            sentence = Phrase("Give from 0 to {most} seconds.", most=f"{self.most:g}")
            raise SettingError("out_of_range", sentence)
        return float(value)

    def format(self, value: float) -> str:
        return f"{value:g}" if value else "off"


class Speed(Struct, frozen=True):
    """The seconds of a pause, or the name that `SPEEDS` has for them."""

    seconds = Seconds(0, limits.SLOWEST_PACE)
    steps = tuple(sorted(SPEEDS.values()))
    words = tuple(SPEEDS)

    def parse(self, text: str, now: float = 0) -> float:
        word = simplified(text).rstrip(".")
        if word in SPEEDS:
            return SPEEDS[word]
        try:
            return self.seconds.parse(text)
        except SettingError as error:
            if error.problem == "not_a_number":
                raise _unknown_word(text, self.words) from None
            raise

    def check(self, value: Any) -> float:
        return self.seconds.check(value)

    def format(self, value: float) -> str:
        return next((word for word in SPEEDS if SPEEDS[word] == value), f"{value:g}")


class Length(Struct, frozen=True):
    """How long a game lasts: a number of minutes, 0 for no end, or the time of its last hand."""

    steps: tuple[int, ...] = ()
    least = 0
    most = limits.LONGEST_SECONDS // 60

    def parse(self, text: str, now: float) -> float | Until:
        plain = simplified(text).removeprefix("in ")
        time_of_day = re.sub(r"^(at|until|till?) ", "", plain)
        looks_like_a_time = _TIME_OF_DAY.search(plain) and not _HOURS_AND_MINUTES.fullmatch(plain)
        if time_of_day != plain or looks_like_a_time:
            return parse_until(time_of_day, now)
        return parse_minutes(plain)

    def check(self, value: Any) -> float:
        if not self.least <= value <= self.most:
            sentence = Phrase("Give from 0 to {most} minutes.", most=self.most)
            raise SettingError("out_of_range", sentence)
        return float(value)

    def format(self, value: float | Until) -> str:
        if isinstance(value, Until):
            return _time_of_day(value.moment)
        if not value:
            return "off"
        if value >= 1000:  # four bare digits would be read as a time
            return Phrase("{minutes} min", minutes=f"{value:g}")
        return f"{value:g}"


ValueKind = Words | Switch | Whole | Seconds | Speed | Length


def parse_duration(text: str, unit: Unit) -> float:
    """A duration in `unit`, which is also what a bare number means. "Off" or nothing is 0."""
    plain = simplified(text).removeprefix("in ").rstrip(".")
    if not plain or plain in _OFF:
        return 0
    found = re.fullmatch(r"(\d{1,9}(?:[.,]\d{1,6})?|\.\d{1,6}) ?([a-z]*)", plain)
    if not found:
        raise _not_a_duration(text, unit)
    number, typed_unit = found.groups()
    if typed_unit and typed_unit not in _UNITS:
        raise _not_a_duration(text, unit)
    seconds = float(number.replace(",", ".")) * _SECONDS_IN[_UNITS.get(typed_unit, unit)]
    if seconds > limits.LONGEST_SECONDS:
        hours = limits.LONGEST_SECONDS // 3600
        raise SettingError("out_of_range", Phrase("The longest is {hours} hours.", hours=hours))
    return seconds / _SECONDS_IN[unit]


def parse_minutes(text: str) -> int:
    """A length such as "90", "1.5h" or "1 hour 30"."""
    both = _HOURS_AND_MINUTES.fullmatch(simplified(text))
    if both:
        return 60 * int(both[1]) + int(both[2])
    minutes = round(parse_duration(text, "minutes"), 6)
    if minutes != int(minutes):
        sentence = Phrase("Give whole minutes, such as 90, or hours, such as 1.5h.")
        raise SettingError("not_whole_minutes", sentence)
    return int(minutes)


def parse_until(text: str, now: float) -> Until:
    """The next time that this computer's clock shows a time such as "22:30"."""
    try:
        return Until(parse_time_of_day(text, datetime.fromtimestamp(now)).timestamp())
    except TimeError as error:
        raise SettingError(error.problem, str(error)) from None


def _time_of_day(moment: datetime) -> str:
    """Write a time, with "am" or "pm" where it could be read as either."""
    time = f"{moment:%H:%M}"
    if moment.hour in (10, 11):
        return Phrase("{time}am", time=time)
    if moment.hour == 12:
        return Phrase("{time}pm", time=time)
    return time


def _not_a_duration(text: str, unit: Unit) -> SettingError:
    given = _quotable(text)
    if unit == "seconds":
        sentence = Phrase('Give a number of seconds, or "off", not "{given}".', given=given)
    else:
        sentence = Phrase('Give a number of minutes, or "off", not "{given}".', given=given)
    return SettingError("not_a_number", sentence)


def _unknown_word(given: object, words: tuple[str, ...]) -> SettingError:
    wanted = _one_of([VALUE_NAMES[word] for word in words])
    quoted = _quotable(given)
    if quoted:
        sentence = Phrase('Say {words}, not "{given}".', words=wanted, given=quoted)
    else:
        sentence = Phrase("Say {words}.", words=wanted)
    return SettingError("unknown_word", sentence)


def _one_of(words: list[Phrase]) -> Phrase:
    """A list such as "a, b or c". It nests its words, so that each can still be translated."""
    most, *middle, last = words
    for word in middle:
        most = Phrase("{most}, {next}", most=most, next=word)
    return Phrase("{most} or {last}", most=most, last=last)


def _quotable(given: object) -> str:
    return excerpt(str(given), 16)
