"""A finishing time, as people type it."""

import re
from datetime import datetime, timedelta
from typing import Literal

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import excerpt, simplified

TimeProblem = Literal["not_a_time", "morning_or_evening", "past"]

_FORM = re.compile(r"(?P<hour>\d\d?)(?:[:.h ]?(?P<minute>\d\d))?h? ?(?:(?P<half>[ap])\.? ?m?\.?)?")
_WORDS = {"midnight": "00:00", "noon": "12pm"}
_FURTHEST = timedelta(hours=12)  # beyond this, the time is one that has passed
_FURTHEST_GUESS = timedelta(hours=6)  # for a time that could be morning or evening


class TimeError(ValueError):
    """A time that cannot be used: `problem` for programs, and a sentence for people."""

    def __init__(self, problem: TimeProblem, sentence: str) -> None:
        super().__init__(sentence)
        self.problem = problem


def parse_time_of_day(typed: str, now: datetime) -> datetime:
    """When the clock next shows this time. Raises TimeError."""
    text = simplified(typed)
    form = _FORM.fullmatch(_WORDS.get(text, text))
    if form is None:
        raise _not_a_time(typed)
    hour = int(form["hour"])
    minute = int(form["minute"] or 0)
    is_on_the_clock = minute < 60 and hour * 60 + minute <= 24 * 60
    if not is_on_the_clock or (form["half"] and hour > 12):
        raise _not_a_time(typed)

    morning = _next_time(hour % 12, minute, now)
    evening = _next_time(hour % 12 + 12, minute, now)
    if form["half"] == "a":
        moment = morning
    elif form["half"] == "p":
        moment = evening
    elif hour > 12 or form["hour"].startswith("0"):
        moment = _next_time(hour % 24, minute, now)
    else:
        moment = min(morning, evening)
        if moment - now > _FURTHEST_GUESS:
            sentence = Phrase(
                "{time} could be morning or evening: give {time}am or {time}pm.",
                time=f"{hour}:{minute:02}",
            )
            raise TimeError("morning_or_evening", sentence)
    if moment - now > _FURTHEST:
        sentence = Phrase(
            "{time} is past, or over 12 hours away: give a nearer time.", time=f"{moment:%H:%M}"
        )
        raise TimeError("past", sentence)
    return moment


def _next_time(hour: int, minute: int, now: datetime) -> datetime:
    today = now.replace(hour=hour, minute=minute, second=0, microsecond=0)
    return today if today > now else today + timedelta(days=1)


def _not_a_time(typed: str) -> TimeError:
    sentence = Phrase(
        '"{typed}" is not a time: give one such as 22:30 or 10:30pm.', typed=excerpt(typed)
    )
    return TimeError("not_a_time", sentence)
