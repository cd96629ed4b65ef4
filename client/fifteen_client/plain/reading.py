"""Which input a typed line means. An open question takes the line before any command can."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from fifteen_client.model import commands
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Answer, AskSetting, Cancel, Do, Input, Pick, SetField
from fifteen_client.model.moves import NAMED_AMOUNTS
from fifteen_client.model.questions import LEVELS
from fifteen_client.view import controls as words
from fifteen_client.view.commands import BY_KEY, WORDING
from fifteen_client.view.keys import latin_key
from fifteen_client.view.types import (
    AmountQuestion,
    Asked,
    Button,
    FormQuestion,
    GameView,
    ListQuestion,
    StartView,
    TextQuestion,
    View,
)
from fifteen_protocol.text import simplified, tidy

Meaning = Command | str  # or the name of a setting


class Misread(Exception):
    """A line cannot be understood.

    The text says what is wrong with the line, and what can be typed instead.
    """


class Repeat:
    """The line asks for a list to be read out again."""


def _split(phrase: str) -> tuple[str, ...]:
    return tuple(phrase.replace("-", " ").split())


_SHORTENABLE: dict[tuple[str, ...], Meaning] = {
    _split(phrase): command
    for command, wording in WORDING.items()
    for phrase in (wording.word, *wording.also)
}
_WHOLE = (
    _SHORTENABLE
    | {_split(p): command for command, wording in WORDING.items() for p in wording.whole}
    | {_split(p): name for name, phrases in words.SETTING_PHRASES.items() for p in phrases}
)


def read_line(line: str, view: View, turn: int | None) -> Input | Repeat:
    """What a typed line asks for.

    `turn` is the one that was open when the line was typed. Raises Misread.
    """
    if view.asked:
        return _answer(line, view.asked, view, turn)
    return _start(tidy(line), view) if isinstance(view, StartView) else _command(line, view, turn)


def _answer(line: str, asked: Asked, view: View, turn: int | None) -> Input | Repeat:
    question, typed = asked.question, simplified(line)
    if isinstance(question, TextQuestion):
        return _text(line, question)
    if isinstance(question, FormQuestion):
        return _form(tidy(line), question, view)
    if not isinstance(question, AmountQuestion) and (option := _option(question.options, typed)):
        return option.input
    if isinstance(question, ListQuestion) and (option := _option(question.unlisted, typed)):
        return option.input
    if not typed and isinstance(question, ListQuestion) and question.default:
        return question.default.input
    if not typed or typed in words.CANCEL_WORDS:
        return Cancel()
    if typed in words.QUIT_WORDS:
        return _quit(view)
    # A word may change one's mind, but a number is always an answer, and never a bet by itself.
    is_an_answer = re.match(r"[-$]?\d", typed) or (
        isinstance(question, AmountQuestion) and typed in NAMED_AMOUNTS
    )
    if asked.gives_way and isinstance(view, GameView) and not is_an_answer:
        with suppress(Misread):
            return _command(line, view, turn)
    return Answer(line)


def _text(line: str, question: TextQuestion) -> Input:
    typed = simplified(line)
    if question.takes_nothing:
        return Answer("" if typed in words.NO_PASSWORD_WORDS else line.rstrip("\r"))
    if not typed and question.title and question.suggestion:
        return Answer(question.suggestion)
    return Cancel() if typed in ("", "cancel") else Answer(line.rstrip("\r"))


def _form(line: str, question: FormQuestion, view: View) -> Input | Repeat:
    """A setting and its value, such as "style club", or only one of the two."""
    first, _, rest = line.partition(" ")
    word, fields = simplified(first).rstrip(":."), question.all_fields
    if word in words.CANCEL_WORDS or word in ("n", "no"):
        return Cancel()
    if not word or word in question.submit.words:
        return question.submit.input
    if word in words.LIST_WORDS:
        return Repeat()
    if word in words.QUIT_WORDS:
        return _quit(view)
    named = [field for field in fields if word in (field.label.lower(), *field.words)]
    named = named or [field for field in fields if field.label.lower().startswith(word)]
    if len(named) == 1:
        is_no_password = named[0].is_secret and simplified(rest) in words.NO_PASSWORD_WORDS
        return SetField(named[0].name, "") if is_no_password else AskSetting(named[0].name, rest)
    owners = [field for field in fields if word in (choice.word for choice in field.choices)]
    if len(owners) == 1:
        return AskSetting(owners[0].name, word)
    raise Misread(words.not_a_setting(first, (field.label for field in fields)))


def _start(line: str, view: StartView) -> Input | Repeat:
    word, _, rest = line.partition(" ")
    if word.casefold() in words.LOOK_WORDS:
        return Repeat()
    option = _option(view.options, word.casefold())
    if option is None:
        return Pick("join", line)
    if option.input == Pick("join") and (game := _option(view.options, rest or "1")):
        return game.input if game.key.isdecimal() else Pick("join", rest)
    return Pick(option.input.choice, rest) if isinstance(option.input, Pick) else option.input


def _command(line: str, view: GameView, turn: int | None) -> Input:
    line = tidy(line)
    if not line:
        is_reading = view.default and view.default.input == Do(commands.HURRY)
        return Do(commands.HURRY if is_reading else commands.STATE)
    # Judged against every command, so that no shortening changes its meaning from turn to turn.
    meanings, text = _match(line)
    match meanings:
        case [str(setting)]:
            return AskSetting(setting, text)
        case [commands.ADD_BOT]:
            return Do(commands.ADD_BOT, text or LEVELS[-1])
        case [Command() as command] if text and not WORDING[command].takes_text:
            problem = words.takes_no_text(WORDING[command].word)
        case [Command() as command]:
            return Do(command, text, turn if command.kind == "move" else None)
        case []:
            problem = words.not_a_command(line)
        case _:
            problem = words.could_be(line, (WORDING[m].word for m in meanings if m in WORDING))
    raise Misread(f"{problem} {view.choices}")


def _match(line: str) -> tuple[list[Meaning], str]:
    """The commands that the line could begin with, and the text after them."""
    if re.match(r"[-$]?\d", line):
        return [commands.BET], line
    # Each word with where it ends, so that the rest of the line keeps its case and punctuation.
    found = list(re.finditer(r"[^\W\d_]+|^[^\w\s/\"']", line))
    typed = [unicodedata.normalize("NFKC", word[0]).casefold() for word in found]

    def rest(count: int) -> str:
        text = line[found[count - 1].end() :].strip(" :")
        return text if text.strip(".!?\"'") else ""

    if not typed:
        return [], ""
    if len(typed[0]) == 1:
        command = BY_KEY.get(latin_key(typed[0]))
        return [command] if command else [], rest(1)
    for count in range(min(len(typed), 3), 0, -1):  # the longest reading wins
        exact = _WHOLE.get(tuple(typed[:count]))
        if matches := [exact] if exact else _starting_with(typed[:count]):
            return matches, rest(count)
    return [], ""


def _starting_with(starts: list[str]) -> list[Meaning]:
    matches = (
        command
        for phrase, command in _SHORTENABLE.items()
        if len(phrase) >= len(starts)
        and all(word.startswith(start) for word, start in zip(phrase, starts, strict=False))
    )
    return list(dict.fromkeys(matches))


def _option(options: Sequence[Button], typed: str) -> Button | None:
    """Letters count as typed, and not by their keys: the Russian "н" for no is on the Y key."""
    spellings = {typed, typed.strip(".!")}
    return next((o for o in options if spellings & {o.key, simplified(o.label), *o.words}), None)


def _quit(view: View) -> Input:
    return Do(commands.QUIT) if isinstance(view, GameView) else Pick("quit")
