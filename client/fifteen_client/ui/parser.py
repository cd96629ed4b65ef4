"""A typed line as a command."""

import re
import unicodedata
from typing import Literal

from fifteen_client.text.words import listing
from fifteen_client.ui import commands
from fifteen_client.ui.commands import BET, COMMANDS, HURRY, STATE, Command
from fifteen_client.ui.layouts import latin_key
from fifteen_client.ui.prompts import what_now, why_not
from fifteen_client.ui.questions import Misunderstood
from fifteen_client.ui.situation import Situation
from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.text import checked_name, excerpt, tidy

_PHRASES = {
    tuple(phrase.replace("-", " ").split()): command
    for command in COMMANDS
    for phrase in (command.word, *command.also)
}
_WHOLE_PHRASES = _PHRASES | {
    tuple(phrase.replace("-", " ").split()): command
    for command in COMMANDS
    for phrase in command.whole
}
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


def parse(line: str, situation: Situation) -> tuple[Command, str]:
    """The command, and the text after it."""
    line = tidy(line)
    if not line:
        return HURRY if situation.is_reading else STATE, ""
    candidates, text = _match(line)
    # Judged against every command, so that no shortening changes its meaning from turn to turn.
    if len(candidates) > 1:
        meanings = listing((command.word for command in candidates), "or")
        problem = f'"{excerpt(line)}" could be {meanings}.'
    elif not candidates:
        problem = f'"{excerpt(line)}" is not a command.'
    elif text and not candidates[0].takes_text:
        problem = f'Type "{candidates[0].word}" with nothing after it.'
    elif commands.is_possible(candidates[0], situation):
        return candidates[0], text
    else:
        problem = why_not(candidates[0], situation)
    raise Misunderstood(f"{problem} {what_now(situation)}")


def is_named_amount(text: str) -> bool:
    return tidy(text).casefold() in _AMOUNTS


def parse_amount(text: str, situation: Situation) -> int:
    least, most = situation.bet_range()
    plain = unicodedata.normalize("NFKC", tidy(text)).casefold().strip("$.! ")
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
    plain = unicodedata.normalize("NFKC", tidy(text)).casefold().removeprefix("in ").rstrip(".")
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


def _match(line: str) -> tuple[list[Command], str]:
    if re.match(r"[-$]?\d", line):
        return [BET], line
    # Each word with where it ends, so that the rest of the line keeps its case and punctuation.
    found = list(re.finditer(r"[^\W\d_]+|^[^\w\s/\"']", line))
    words = [unicodedata.normalize("NFKC", word[0]).casefold() for word in found]

    def rest(count: int) -> str:
        text = line[found[count - 1].end() :].strip(" :")
        return text if text.strip(".!?\"'") else ""

    if not words:
        return [], ""
    if len(words[0]) == 1:
        return [command for command in COMMANDS if command.key == latin_key(words[0])], rest(1)
    for count in range(min(len(words), 3), 0, -1):  # the longest reading wins
        exact = _WHOLE_PHRASES.get(tuple(words[:count]))
        if matches := [exact] if exact else _starting_with(words[:count]):
            return matches, rest(count)
    return [], ""


def _starting_with(starts: list[str]) -> list[Command]:
    matches = (
        command
        for phrase, command in _PHRASES.items()
        if len(phrase) >= len(starts)
        and all(word.startswith(start) for word, start in zip(phrase, starts, strict=False))
    )
    return list(dict.fromkeys(matches))
