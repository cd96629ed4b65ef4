"""Amounts, durations and names, as people type them."""

import re
import unicodedata
from datetime import datetime
from typing import Literal

from fifteen_client.text.times import parse_time_of_day
from fifteen_client.ui import commands
from fifteen_client.ui.prompts import why_not
from fifteen_client.ui.questions import Misunderstood
from fifteen_client.ui.situation import Situation
from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.text import checked_name, excerpt, tidy

_AMOUNTS = {
    **dict.fromkeys(("l", "least", "min", "minimum", "минимум"), "least"),
    **dict.fromkeys(("p", "pot", "the pot", "банк"), "pot"),
    **dict.fromkeys(("a", "most", "max", "maximum", "максимум"), "most"),
    **dict.fromkeys(("all", "all in", "all-in", "allin", "ва-банк", "всё", "все"), "all"),
}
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


def is_named_amount(text: str) -> bool:
    return tidy(text).casefold() in _AMOUNTS


def parse_amount(text: str, situation: Situation) -> int:
    least, most = situation.bet_range()
    plain = simplified(text).strip("$.! ")
    plain = re.sub(r"\s*chips?$", "", plain)
    if name := _AMOUNTS.get(plain):
        if name == "all" and not situation.may_bet_all:
            raise Misunderstood(why_not(commands.ALL_IN, situation))
        return {"least": least, "pot": situation.pot_sized_bet()}.get(name, most)
    if re.fullmatch(r"\d{1,12}|\d{1,3}(,\d{3}){1,3}", plain):
        amount = int(plain.replace(",", ""))
        if least <= amount <= most:
            return amount
    verb = "Raise to" if "call" in situation.legal else "Bet"
    raise Misunderstood(f'{verb} a whole number from {least} to {most}, not "{excerpt(text)}".')


def parse_duration(text: str, unit: Literal["seconds", "minutes"]) -> float:
    """In `unit`, which is also what a bare number means. "Off" is 0."""
    plain = simplified(text).removeprefix("in ").rstrip(".")
    if plain in ("off", "no", "none", "never", "no clock"):
        return 0
    found = re.fullmatch(r"(\d{1,9}(?:[.,]\d{1,3})?|\.\d{1,3}) ?([a-z]*)", plain)
    if not found or (found[2] and found[2] not in _UNITS):
        raise Misunderstood(f'Give a number of {unit}, or "off", not "{excerpt(text)}".')
    seconds = float(found[1].replace(",", ".")) * _SECONDS_IN[_UNITS.get(found[2], unit)]
    if seconds > limits.LONGEST_SECONDS:
        raise Misunderstood(f"The longest is {limits.LONGEST_SECONDS // 3600} hours.")
    return seconds / _SECONDS_IN[unit]


def valid_name(text: str, what: str = "A name") -> str:
    try:
        return checked_name(text, what)
    except ProtocolError as problem:
        raise Misunderstood(str(problem)) from None


def parse_clock(text: str) -> float:
    """The seconds for a turn, or 0 for no clock."""
    if both := re.fullmatch(
        r"(\d\d?):([0-5]\d)", simplified(text)
    ):  # as the table's clock shows it
        text = str(60 * int(both[1]) + int(both[2]))
    seconds = parse_duration(text, "seconds")
    if 0 < seconds < limits.SHORTEST_TURN:
        raise Misunderstood(f'Give at least {limits.SHORTEST_TURN} seconds, or "off".')
    return seconds


def parse_length(text: str, now: datetime) -> int | datetime:
    """How long a game lasts: minutes, with 0 for no end, or the time of its last hand."""
    plain = simplified(text).removeprefix("in ")
    time_of_day = re.sub(r"^(at|until|till?) ", "", plain)
    if both := _HOURS_AND_MINUTES.fullmatch(plain):
        return 60 * int(both[1]) + int(both[2])
    if time_of_day != plain or _TIME_OF_DAY.search(plain):
        try:
            return parse_time_of_day(time_of_day, now)
        except ValueError as problem:
            raise Misunderstood(str(problem)) from None
    minutes = round(parse_duration(plain, "minutes"), 6)
    if minutes != int(minutes):
        raise Misunderstood("Give whole minutes, such as 90, or hours, such as 1.5h.")
    return int(minutes)


def simplified(text: str) -> str:
    """In lower case, with single spaces, and with wide digits and the like made plain."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()
