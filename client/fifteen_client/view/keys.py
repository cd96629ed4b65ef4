"""The names of keys, and keys that were pressed with another keyboard layout on."""

from functools import cache

from fifteen_client.languages import Language, all_languages
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase

_NAMES = {
    " ": Phrase.in_context("key", "Space"),
    "enter": Phrase.in_context("key", "Enter"),
    "escape": Phrase.in_context("key", "Esc"),
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}
_LATIN_KEYS = Phrase.in_context(
    "what these keys type in this language's keyboard layout, in the same order",
    "qwertyuiopasdfghjklzxcvbnm#,.",
)
_UKRAINIAN = {ord("і"): "s"}  # the one key where that layout differs from the Russian


def key_name(key: str) -> str:
    """The key's name, as it is written on the key. One that is a word is a `Phrase`."""
    return _NAMES.get(key, key.capitalize())


def latin_key(typed: str, language: Language) -> str:
    """The keys that were pressed to type this, in lower case.

    Every language's layout is understood. Where two disagree, this language's counts.
    """
    keys = typed.lower()
    if keys.isascii():
        return keys  # without loading any catalog
    for each in (language, *all_languages()):
        keys = keys.translate(_layout(each))
    return keys.translate(_UKRAINIAN)


def is_from_unknown_layout(key: str, language: Language) -> bool:
    """Whether only a layout that we do not know can have typed this."""
    return key.isalpha() and not latin_key(key, language).isascii()


@cache
def _layout(language: Language) -> dict[int, str]:
    """The Latin key for each character of a language's layout. ASCII always stands for itself."""
    characters = Voice(language=language).say(_LATIN_KEYS)
    pairs = zip(characters, _LATIN_KEYS, strict=False)
    return {ord(character): key for character, key in pairs if not character.isascii()}
