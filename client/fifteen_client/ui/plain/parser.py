"""A typed line as a command."""

import re
import unicodedata

from fifteen_client.text.words import listing
from fifteen_client.ui import commands
from fifteen_client.ui.commands import BET, COMMANDS, HURRY, STATE, Command
from fifteen_client.ui.keyboard_layouts import latin_key
from fifteen_client.ui.prompts import what_now, why_not
from fifteen_client.ui.questions import Misunderstood
from fifteen_client.ui.situation import Situation
from fifteen_protocol.text import excerpt, tidy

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
