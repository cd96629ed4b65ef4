"""Makes buttons that are labelled in the player's language, and answer to English words too."""

from collections.abc import Iterable

from fifteen_client.languages import all_languages
from fifteen_client.model.inputs import Input
from fifteen_client.model.vocabulary import synonyms
from fifteen_client.view.types import Button
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase


def translated_button(
    voice: Voice, key: str, label: Phrase, given: Input, note: str = "", words: Iterable[str] = ()
) -> Button:
    """Make a button whose `words` include its English label. `note` is translated already."""
    all_words = tuple(dict.fromkeys([label.casefold(), *words]))
    return Button(key, voice.say(label), given, note, all_words)


def typed_words(words: Phrase, voice: Voice) -> list[str]:
    """Split a list of synonyms: first the English ones, and then this language's."""
    return list(dict.fromkeys([*words.split(", "), *synonyms(words, voice.language)]))


def language_label() -> str:
    """The word for "language" in every language, for someone who cannot read the present one."""
    voices = [Voice(language=language) for language in all_languages()]
    return " / ".join(voice.say_in("the choice of language", "Language") for voice in voices)
