"""A typed line as a command."""

import re
import unicodedata

from fifteen_client.text.words import listing
from fifteen_client.ui import commands
from fifteen_client.ui.commands import BET, COMMANDS, MOVES, OWNER_COMMANDS, STATE, Command
from fifteen_client.ui.situation import Situation
from fifteen_client.ui.status import headline
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.text import checked_name, excerpt, tidy

_PHRASES = {
    tuple(phrase.replace("-", " ").split()): command
    for command in COMMANDS
    for phrase in (command.word, *command.also)
}
_AMOUNTS = {
    **dict.fromkeys(("l", "least", "min", "minimum"), "least"),
    **dict.fromkeys(("p", "pot", "the pot"), "pot"),
    **dict.fromkeys(("a", "all", "all in", "all-in", "allin", "max"), "all"),
}


class Misunderstood(Exception):
    """The text says why, and what can be done instead."""


def parse(line: str, situation: Situation) -> tuple[Command, str]:
    """The command, and the text after it."""
    line = tidy(line)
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


def why_not(command: Command, situation: Situation) -> str:
    if command in MOVES and not situation.legal:
        waits_for_a_move = situation.mover and not situation.trouble
        return (
            "It is not your turn." if waits_for_a_move else f"No move now. {headline(situation)}."
        )
    if command in OWNER_COMMANDS and not situation.is_owner:
        return "Only the table's owner can do that."
    return f'"{command.word.capitalize()}" is not possible now.'


def what_now(situation: Situation) -> str:
    offered = commands.moves(situation) or commands.pressing(situation)
    choices = [commands.label(command, situation) for command in offered]
    if situation.legal:
        return f"Your choices: {listing(choices, 'or')}."
    return f"You can type {listing([*choices, 'state', 'menu', 'help'], 'or')}."


def is_named_amount(text: str) -> bool:
    return tidy(text).casefold() in _AMOUNTS


def parse_amount(text: str, situation: Situation) -> int:
    least, most = situation.bet_range()
    plain = unicodedata.normalize("NFKC", tidy(text)).casefold().strip("$.! ")
    plain = re.sub(r"\s*chips?$", "", plain)
    if plain in _AMOUNTS:
        return {"least": least, "pot": situation.pot_sized_bet(), "all": most}[_AMOUNTS[plain]]
    if re.fullmatch(r"\d{1,12}|\d{1,3}(,\d{3}){1,3}", plain):
        amount = int(plain.replace(",", ""))
        if least <= amount <= most:
            return amount
    verb = "Raise to" if "call" in situation.legal else "Bet"
    raise Misunderstood(f'{verb} a whole number from {least} to {most}, not "{excerpt(text)}".')


def valid_name(text: str, what: str = "A name") -> str:
    try:
        return checked_name(text, what)
    except ProtocolError as problem:
        raise Misunderstood(str(problem)) from None


def _match(line: str) -> tuple[list[Command], str]:
    if not line:
        return [STATE], ""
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
        return [command for command in COMMANDS if command.key == words[0]], rest(1)
    for count in range(min(len(words), 3), 0, -1):  # the longest reading wins
        exact = _PHRASES.get(tuple(words[:count]))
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
