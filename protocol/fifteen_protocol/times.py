"""A finishing time, as people type it."""

import re
from datetime import datetime, timedelta
from typing import Literal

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
    hour, minute = (int(form["hour"]), int(form["minute"] or 0)) if form else (0, 0)
    if not form or minute > 59 or hour * 60 + minute > 24 * 60 or (form["half"] and hour > 12):
        raise TimeError(
            "not_a_time", f'"{excerpt(typed)}" is not a time: give one such as 22:30 or 10:30pm.'
        )

    def next_time(hour: int) -> datetime:
        moment = now.replace(hour=hour % 24, minute=minute, second=0, microsecond=0)
        return moment if moment > now else moment + timedelta(days=1)

    morning, evening = hour % 12, hour % 12 + 12
    if form["half"]:
        moment = next_time(morning if form["half"] == "a" else evening)
    elif hour > 12 or form["hour"].startswith("0"):
        moment = next_time(hour)
    else:
        moment = min(next_time(morning), next_time(evening))
        if moment - now > _FURTHEST_GUESS:
            clock = f"{hour}:{minute:02}"
            raise TimeError(
                "morning_or_evening",
                f"{clock} could be morning or evening: give {clock}am or {clock}pm.",
            )
    if moment - now > _FURTHEST:
        raise TimeError(
            "past", f"{moment:%H:%M} is past, or over 12 hours away: give a nearer time."
        )
    return moment
