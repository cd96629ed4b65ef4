"""Amounts, durations and names, as people type them."""

import re
from datetime import datetime
from typing import Any, Literal

from fifteen_client.ui import commands
from fifteen_client.ui.prompts import why_not
from fifteen_client.ui.questions import Misunderstood
from fifteen_client.ui.situation import Situation
from fifteen_protocol import setting_kinds
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.setting_kinds import SettingError, Until
from fifteen_protocol.settings import SETTINGS
from fifteen_protocol.text import checked_name, excerpt, simplified, tidy

_AMOUNTS = {
    **dict.fromkeys(("l", "least", "min", "minimum", "минимум"), "least"),
    **dict.fromkeys(("p", "pot", "the pot", "банк"), "pot"),
    **dict.fromkeys(("a", "most", "max", "maximum", "максимум"), "most"),
    **dict.fromkeys(("all", "all in", "all-in", "allin", "ва-банк", "всё", "все"), "all"),
}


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
    try:
        return setting_kinds.parse_duration(text.strip() or "?", unit)
    except SettingError as problem:
        raise Misunderstood(str(problem)) from None


def valid_name(text: str, what: str = "A name") -> str:
    try:
        return checked_name(text, what)
    except ProtocolError as problem:
        raise Misunderstood(str(problem)) from None


def parse_setting(name: str, text: str, now: float = 0) -> Any:
    try:
        return SETTINGS[name].parse(text, now)
    except SettingError as problem:
        raise Misunderstood(str(problem)) from None


def parse_length(text: str, now: datetime) -> int | datetime:
    """How long a game lasts: minutes, with 0 for no end, or the time of its last hand."""
    length = parse_setting("minutes", text, now.timestamp())
    return now.fromtimestamp(length.time) if isinstance(length, Until) else int(length)
