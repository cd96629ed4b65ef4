"""Reads the words that a player types in their own language, and gives the English for them.

The rest of the model, the settings and the saved files know only the English words, which work in
every language.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from fifteen_client.languages import Language
from fifteen_client.model.notes import NotAnOption, Refused
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.setting_kinds import VALUE_NAMES, Speed, Switch, ValueKind, Words
from fifteen_protocol.text import simplified

# The answers to questions, as their buttons show them.
ANSWERS = {
    "yes": Phrase.in_context("answer", "yes"),
    "no": Phrase.in_context("answer", "no"),
    "save": Phrase.in_context("answer", "save"),
    "end": Phrase.in_context("answer", "end"),
    "wait": Phrase.in_context("answer", "wait"),
    "resume": Phrase.in_context("answer", "resume"),
    "new": Phrase.in_context("answer", "new"),
    "usual": Phrase.in_context("answer", "usual"),
}

# Each of these is a list of synonyms, of any length. The first English one stands for them all.
AMOUNTS = (
    Phrase.in_context("words to type", "least, l, min, minimum"),
    Phrase.in_context("words to type", "pot, p, the pot"),
    Phrase.in_context("words to type", "most, a, max, maximum"),
    Phrase.in_context("words to type", "all, all in, all-in, allin"),
)
CHIPS = Phrase.in_context("words to type", "chips, chip")
_OFF = Phrase.in_context("words to type", "off, no, none, never")
_ON = Phrase.in_context("words to type", "on, yes")
_WORDS_AROUND_NUMBERS = (
    _OFF,
    CHIPS,
    Phrase.in_context("words to type", "bots, bot"),
    Phrase.in_context("words to type", "hands, hand"),
    Phrase.in_context("words to type", "sec, second, seconds"),
    Phrase.in_context("words to type", "min, minute, minutes"),
    Phrase.in_context("words to type", "h, hour, hours"),
    Phrase.in_context("words to type, before a length of time", "in"),
    Phrase.in_context("words to type, before a time of day", "until, at"),
    Phrase.in_context("words to type, after a time of day", "am"),
    Phrase.in_context("words to type, after a time of day", "pm"),
    Phrase.in_context("words to type", "noon"),
    Phrase.in_context("words to type", "midnight"),
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def synonyms(words: Phrase, language: Language) -> list[str]:
    """Split a list of words with commas between them, as this language has it."""
    return _translated(words, language).split(", ")


def in_english(text: str, vocabulary: Iterable[Phrase], language: Language) -> str:
    """Replace each word of the text that is a translation of one in the vocabulary."""
    english = _english_by_spelling(vocabulary, language)
    if whole := english.get(_spelling(text)):
        return whole
    return _WORD.sub(lambda word: english.get(_spelling(word[0]), word[0]), text)


def value_in_english(text: str, kind: ValueKind, language: Language) -> str:
    """Translate what was typed for a setting. A beginning that fits only one word will do."""
    if isinstance(kind, Words | Switch | Speed):
        names = [VALUE_NAMES[word] for word in kind.words]
        english = _english_by_spelling(names, language)
        begun = [word for name, word in english.items() if name.startswith(_spelling(text))]
        if len(begun) == 1 and text:
            return begun[0]
    return in_english(text, (_ON, *_WORDS_AROUND_NUMBERS), language)


def value_from_english(text: str, language: Language) -> str:
    """Undo `value_in_english` as far as can be: each word becomes the first of its synonyms."""
    translations = {
        words.split(", ")[0]: synonyms(words, language)[0]
        for words in (_ON, *_WORDS_AROUND_NUMBERS)
    }
    return _WORD.sub(lambda word: translations.get(word[0], word[0]), text)


def answer_named(typed: str, options: Sequence[str], language: Language) -> str:
    """Which of these English answers was typed, in English or in this language. Raises Refused."""
    names = {option: ANSWERS.get(option) or VALUE_NAMES[option] for option in options}
    translations = {option: _translated(name, language) for option, name in names.items()}
    for option, translation in translations.items():
        if _spelling(typed) in (option, _spelling(translation)):
            return option
    raise Refused(NotAnOption(typed, tuple(translations.values())))


def is_yes(typed: str, language: Language) -> bool:
    """Read a yes or a no. Raises Refused."""
    return answer_named(typed, ("yes", "no"), language) == "yes"


def _english_by_spelling(vocabulary: Iterable[Phrase], language: Language) -> Mapping[str, str]:
    """Map each translation to its English. English words are left out, so they stay as typed."""
    english = {}
    for words in vocabulary:
        originals = words.split(", ")
        for word in synonyms(words, language):
            if word not in originals:
                english[_spelling(word)] = originals[0]
    return english


def _translated(phrase: Phrase, language: Language) -> str:
    return language.catalog.pgettext(phrase.context, phrase.template)


def _spelling(text: str) -> str:
    """The text in lower case and with no accents, which people often leave off."""
    letters = unicodedata.normalize("NFD", simplified(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
