"""Choosing a language, on the start screen or at a table."""

from msgspec.structs import replace

from fifteen_client.languages import Language, all_languages
from fifteen_client.model.effects import Effect, FindBestLesson, LookBack, RememberLanguage
from fifteen_client.model.notes import LanguageChanged, NotAnOption, Refused
from fifteen_client.model.questions import PickLanguage
from fifteen_client.model.state import AtStart, AtTable, M, UpdateResult, append_log, ask
from fifteen_protocol.text import simplified


def choose_or_ask(model: M, text: str) -> UpdateResult[M]:
    """Change to the language that `text` names. With no text, list them."""
    if not text:
        return ask(model, PickLanguage())
    return choose(model, text)


def choose(model: M, text: str) -> UpdateResult[M]:
    """Change to the language with this code or name, and remember it. Raises Refused."""
    language = _language_named(text)
    model = replace(model, language=language, question=None)
    effects: list[Effect] = [RememberLanguage(language.code)]
    # These two lines were written outside the client, so they must be written again.
    if isinstance(model, AtStart) and model.offers == "everything":
        effects.append(LookBack(model.name, language))
    if isinstance(model, AtTable) and model.best_lesson:
        effects.append(FindBestLesson(language))
    if isinstance(model, AtTable):  # or plain mode would say nothing at all
        model = append_log(model, LanguageChanged())
    return model, effects


def _language_named(text: str) -> Language:
    for language in all_languages():
        if simplified(text) in (simplified(language.code), simplified(language.name)):
            return language
    raise Refused(NotAnOption(text, tuple(language.name for language in all_languages())))
