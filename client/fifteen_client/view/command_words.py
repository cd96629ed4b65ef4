"""Which command or setting some typed words stand for.

English words may be cut short. A translation counts only in full, so that no ordinary word of that
language is taken for the beginning of a move.
"""

from collections.abc import Sequence
from functools import cache

from fifteen_client.languages import Language, all_languages
from fifteen_client.model.commands import Command
from fifteen_client.view.buttons import typed_words
from fifteen_client.view.typed import folded
from fifteen_client.view.wording import WORDING, words_for
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase

Subject = Command | str  # or the name of a setting
SplitPhrase = tuple[str, ...]

# The settings that can be changed by a line of their own, such as "clock 60".
SETTING_PHRASES = {
    "pace": Phrase.in_context("words to type", "speed, pace, set speed"),
    "turn_time": Phrase.in_context("words to type", "set clock, clock"),
    "hints": Phrase.in_context("words to type", "set hints, hints"),
    "minutes": Phrase.in_context("words to type", "set finish, finish, set length, length"),
}


def named_in_full(typed: Sequence[str], language: Language) -> Subject | None:
    """What these folded words stand for, if they are all of a phrase.

    Words of another alphabet are understood even by a console that speaks English.
    """
    languages = [language]
    if not "".join(typed).isascii():
        languages += all_languages()
    for each in languages:
        subject = _whole_phrases(each).get(tuple(typed))
        if subject:
            return subject
    return None


def shortened_to(typed: Sequence[str]) -> list[Command]:
    """The commands with an English phrase whose words begin with these."""
    found = []
    for command, wording in WORDING.items():
        phrases = [_split(phrase) for phrase in (wording.word, *wording.also)]
        if any(_is_short_for(typed, phrase) for phrase in phrases):
            found.append(command)
    return found


def command_named(text: str, language: Language) -> Command | None:
    """The command that this text names in full."""
    subject = named_in_full(_split(text), language)
    return subject if isinstance(subject, Command) else None


def may_begin_a_command(letter: str, language: Language) -> bool:
    return any(phrase[0].startswith(folded(letter)) for phrase in _whole_phrases(language))


@cache
def _whole_phrases(language: Language) -> dict[SplitPhrase, Subject]:
    voice = Voice(language=language)
    phrases: dict[SplitPhrase, Subject] = {}
    for name, synonyms in SETTING_PHRASES.items():
        for phrase in typed_words(synonyms, voice):
            phrases[_split(phrase)] = name
    for command, wording in WORDING.items():
        for phrase in (*words_for(command, voice.language), *wording.also, *wording.whole):
            phrases[_split(phrase)] = command
    return phrases


def _split(phrase: str) -> SplitPhrase:
    return tuple(folded(phrase).replace("-", " ").split())


def _is_short_for(typed: Sequence[str], phrase: SplitPhrase) -> bool:
    if len(typed) > len(phrase):
        return False
    return all(word.startswith(start) for word, start in zip(phrase, typed, strict=False))
