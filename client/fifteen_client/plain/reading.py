"""Which input a typed line means. An open question takes the line before any command can."""

import re
from collections.abc import Sequence
from contextlib import suppress

from fifteen_client.model import commands
from fifteen_client.model.commands import Command
from fifteen_client.model.inputs import Answer, AskSetting, Cancel, Do, Input, Pick, SetField
from fifteen_client.model.questions import USUAL_LEVEL
from fifteen_client.model.vocabulary import AMOUNTS
from fifteen_client.view.buttons import typed_words
from fifteen_client.view.command_words import Subject, named_in_full, shortened_to
from fifteen_client.view.keys import latin_key
from fifteen_client.view.typed import (
    find_as_written,
    find_by_initial,
    find_option,
    folded,
    is_among,
)
from fifteen_client.view.types import (
    AmountQuestion,
    Asked,
    Button,
    Confirmation,
    ConsoleView,
    FieldView,
    FormQuestion,
    GameView,
    ListQuestion,
    QuestionView,
    StartView,
    TextQuestion,
)
from fifteen_client.view.wording import BY_KEY, WORDING, words_for
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import excerpt, tidy

_CANCEL = Phrase.in_context("words to type", "cancel")
_BACK = Phrase.in_context("words to type", "back")
_NO = Phrase.in_context("words to type", "no, n")
_LIST = Phrase.in_context("words to type", "list, help, more, ?")
_LOOK = Phrase.in_context("words to type, to search for games again", "look")
_NO_PASSWORD = Phrase.in_context("words to type, for no password", "none, off")

_NUMBER = re.compile(r"[-$]?\d")
_WORD = re.compile(r"[^\W\d_]+|^[^\w\s/\"']")  # or a sign that begins the line, such as "+"
_MOST_WORDS = 4  # in the name of a command


class Misread(Exception):
    """A line cannot be understood.

    The text says what is wrong with the line, and what can be typed instead.
    """


class Repeat:
    """The line asks for a list to be read out again."""


def read_line(line: str, view: ConsoleView, turn: int | None) -> Input | Repeat:
    """What a typed line asks for.

    `turn` is the one that was open when the line was typed. Raises Misread.
    """
    if view.asked:
        return _answer(line, view.asked, view, turn)
    if isinstance(view, StartView):
        return _start(tidy(line), view)
    return _command(tidy(line), view, turn)


# Questions


def _answer(line: str, asked: Asked, view: ConsoleView, turn: int | None) -> Input | Repeat:
    question = asked.question
    voice = view.voice
    if isinstance(question, TextQuestion):
        return _text(line, question, voice)
    if isinstance(question, FormQuestion):
        return _form(tidy(line), question, view)
    typed = folded(line)
    option = _chosen_option(typed, question, voice)
    if option:
        return option.input
    if not typed or _is_one_of(typed, voice, _CANCEL, _BACK):
        return Cancel()
    if _is_quit(typed, voice):
        return _quit(view)
    if isinstance(question, AmountQuestion):
        amount = _amount_in_words(line, voice)
        if amount:
            return Answer(amount)
    # A word may change one's mind, but a number is always an answer, and never a bet by itself.
    if asked.allows_commands and isinstance(view, GameView) and not _NUMBER.match(typed):
        with suppress(Misread):
            return _command(tidy(line), view, turn)
    return Answer(line)


def _amount_in_words(line: str, voice: Voice) -> str | None:
    """The answer for a line that names an amount, such as "pot", or that is the key for one."""
    typed = folded(line)
    key = latin_key(typed, voice.language)
    if len(key) == 1 and _is_one_of(key, voice, *AMOUNTS):
        return key
    if _is_one_of(typed, voice, *AMOUNTS):
        return line
    return None


def _chosen_option(typed: str, question: QuestionView, voice: Voice) -> Button | None:
    if isinstance(question, Confirmation):
        # Letters count as typed, and not by their keys: the Russian "н" for no is on the Y key.
        word = typed.strip(".!")
        return find_by_initial(question.options, word) or find_as_written(question.options, word)
    if not isinstance(question, ListQuestion):
        return None
    if not typed:
        return question.default
    return _option((*question.options, *question.unlisted), typed, voice)


def _text(line: str, question: TextQuestion, voice: Voice) -> Input:
    typed = folded(line)
    if question.takes_nothing and _is_one_of(typed, voice, _NO_PASSWORD):
        return Answer("")
    if question.takes_nothing:
        return Answer(line.rstrip("\r"))
    if not typed and question.title and question.suggestion:
        return Answer(question.suggestion)
    if not typed or _is_one_of(typed, voice, _CANCEL):
        return Cancel()
    return Answer(line.rstrip("\r"))


def _form(line: str, question: FormQuestion, view: ConsoleView) -> Input | Repeat:
    """Read a line that submits, leaves or lists the form, or else one that changes a setting."""
    voice = view.voice
    submit = question.submit
    word = _as_name(line.partition(" ")[0])
    if _is_one_of(word, voice, _CANCEL, _BACK, _NO):
        return Cancel()
    if not word or is_among(word, submit.words) or is_among(line, [submit.label]):
        return submit.input
    if _is_one_of(word, voice, _LIST):
        return Repeat()
    if _is_quit(word, voice):
        return _quit(view)
    return _setting(line, question.all_fields, voice)


def _setting(line: str, fields: Sequence[FieldView], voice: Voice) -> Input:
    """Read a setting and its value, such as "style club", or only one of the two."""
    field, value = _field_named(line, fields)
    if field and field.is_secret and _is_one_of(value, voice, _NO_PASSWORD):
        return SetField(field.name, "")
    if field:
        return AskSetting(field.name, value)
    first_word = line.partition(" ")[0]
    value = _as_name(first_word)
    taking_it = [field for field in fields if is_among(value, _values_of(field))]
    if len(taking_it) == 1:
        return AskSetting(taking_it[0].name, value)
    labels = voice.one_of(field.label.lower() for field in fields)
    problem = voice.say(
        '"{word}" is not a setting: type {settings}.', word=excerpt(first_word), settings=labels
    )
    raise Misread(problem)


def _as_name(word: str) -> str:
    """A word for comparing with names, without the colon or full stop that may follow it."""
    return folded(word).rstrip(":.")


def _field_named(line: str, fields: Sequence[FieldView]) -> tuple[FieldView | None, str]:
    """The field whose name, or the start of it, begins the line, and the rest of the line."""
    words = line.split(" ")
    for count in range(min(len(words), _MOST_WORDS), 0, -1):  # the longest reading wins
        name = " ".join(words[:count]).rstrip(":.")
        named = [field for field in fields if is_among(name, (field.label, *field.words))]
        if len(named) == 1:
            return named[0], " ".join(words[count:])
    start = _as_name(words[0])
    named = [field for field in fields if folded(field.label).startswith(start)]
    if len(named) == 1:
        return named[0], " ".join(words[1:])
    return None, ""


def _values_of(field: FieldView) -> list[str]:
    return [*(choice.word for choice in field.choices), *field.english_choices]


# The start screen


def _start(line: str, view: StartView) -> Input | Repeat:
    voice = view.voice
    word, _, rest = line.partition(" ")
    if latin_key(word, voice.language) in ("", "l") or _is_one_of(word, voice, _LOOK):
        return Repeat()
    option = find_as_written(view.options, line)
    if option:
        rest = ""
    else:
        option = _option(view.options, word, voice)
    if option is None:
        return Pick("join", line)
    if option.input == Pick("join"):
        game = find_as_written(view.options, rest or "1")
        if game and game.key.isdecimal():
            return game.input
    if isinstance(option.input, Pick):
        return Pick(option.input.choice, rest)
    return option.input


# Commands


def _command(line: str, view: GameView, turn: int | None) -> Input:
    voice = view.voice
    if not line:
        can_hurry = view.default and view.default.input == Do(commands.HURRY)
        return Do(commands.HURRY if can_hurry else commands.STATE)
    # Judged against every command, so that no shortening changes its meaning from turn to turn.
    subjects, text = _match(line, voice)
    match subjects:
        case [str(setting)]:
            return AskSetting(setting, text)
        case [commands.ADD_BOT]:
            return Do(commands.ADD_BOT, text or USUAL_LEVEL)
        case [Command() as command] if text and not WORDING[command].takes_text:
            problem = voice.say('Type "{word}" with nothing after it.', word=WORDING[command].word)
        case [Command() as command]:
            return Do(command, text, turn if command.kind == "move" else None)
        case []:
            problem = voice.say('"{line}" is not a command.', line=excerpt(line))
        case _:
            # Only English words are cut short.
            words = voice.one_of(WORDING[each].word for each in subjects if each in WORDING)
            problem = voice.say('"{line}" could be {words}.', line=excerpt(line), words=words)
    raise Misread(f"{problem} {view.choices}")


def _match(line: str, voice: Voice) -> tuple[Sequence[Subject], str]:
    """The commands that the line could begin with, and the text after them."""
    if _NUMBER.match(line):
        return [commands.BET], line
    found = list(_WORD.finditer(line))
    typed = [folded(word[0]) for word in found]
    for count in range(min(len(typed), _MOST_WORDS), 0, -1):  # the longest reading wins
        subjects = _subjects_named(typed[:count], voice)
        if subjects:
            rest = line[found[count - 1].end() :].strip(" :")  # in its own case and punctuation
            is_only_punctuation = not rest.strip(".!?\"'")
            return subjects, "" if is_only_punctuation else rest
    return [], ""


def _subjects_named(typed: list[str], voice: Voice) -> Sequence[Subject]:
    subject = named_in_full(typed, voice.language)
    if subject:
        return [subject]
    if len(typed[0]) > 1:
        return shortened_to(typed)
    key = latin_key(typed[0], voice.language)  # one letter is a key, and short for nothing
    if len(typed) == 1 and key in BY_KEY:
        return [BY_KEY[key]]
    return []


# Single words


def _option(options: Sequence[Button], typed: str, voice: Voice) -> Button | None:
    return (
        find_as_written(options, typed)
        or find_as_written(options, typed.strip(".!"))
        or find_option(options, typed, voice.language)
    )


def _is_one_of(typed: str, voice: Voice, *lists: Phrase) -> bool:
    """Whether this is in one of these lists of synonyms, in English or the player's language."""
    return any(is_among(typed, typed_words(synonyms, voice)) for synonyms in lists)


def _is_quit(typed: str, voice: Voice) -> bool:
    is_its_key = latin_key(typed, voice.language) == WORDING[commands.QUIT].key
    return is_its_key or is_among(typed, ("exit", *words_for(commands.QUIT, voice.language)))


def _quit(view: ConsoleView) -> Input:
    return Do(commands.QUIT) if isinstance(view, GameView) else Pick("quit")
