"""A finishing time, as people type it."""

import re
import unicodedata
from datetime import datetime, timedelta

from fifteen_protocol.text import excerpt, tidy

_FORM = re.compile(r"(?P<hour>\d\d?)(?:[:.h ]?(?P<minute>\d\d))?h? ?(?:(?P<half>[ap])\.? ?m?\.?)?")
_WORDS = {"midnight": "00:00", "noon": "12pm"}
_FURTHEST = timedelta(hours=12)  # beyond this, the time is one that has passed
_FURTHEST_GUESS = timedelta(hours=6)  # for a time that could be morning or evening


def parse_time_of_day(typed: str, now: datetime) -> datetime:
    """When the clock next shows this time. Raises ValueError, with a sentence for the user."""
    text = unicodedata.normalize("NFKC", tidy(typed)).casefold()
    form = _FORM.fullmatch(_WORDS.get(text, text))
    hour, minute = (int(form["hour"]), int(form["minute"] or 0)) if form else (0, 0)
    if not form or minute > 59 or hour * 60 + minute > 24 * 60 or (form["half"] and hour > 12):
        raise ValueError(f'"{excerpt(typed)}" is not a time: give one such as 22:30 or 10:30pm.')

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
            raise ValueError(f"{clock} could be morning or evening: give {clock}am or {clock}pm.")
    if moment - now > _FURTHEST:
        raise ValueError(f"{moment:%H:%M} is past, or over 12 hours away: give a nearer time.")
    return moment
