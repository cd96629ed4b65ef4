"""The languages that Fifteen speaks. Each but English is one gettext catalog in this folder.

The `.po` file is the source, and installing compiles it to the `.mo` file that is read here.
One process serves many guests, so there is no current language: each client's model has its own.
"""

import gettext
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fifteen_protocol.phrases import Phrase

_FOLDER = Path(__file__).parent
_OWN_NAME = Phrase.in_context("the name of this language, in itself", "English")


class Language(NamedTuple):
    code: str  # such as "ru" or "pt_BR"
    catalog: gettext.NullTranslations

    @property
    def name(self) -> str:
        """What its speakers call it."""
        return self.catalog.pgettext(_OWN_NAME.context, _OWN_NAME.template)


ENGLISH = Language("en", gettext.NullTranslations())


@cache
def all_languages() -> tuple[Language, ...]:
    """English, and then every language that has a catalog."""
    return tuple(_load(code) for code in _codes())


def best_language(wanted: Iterable[str]) -> Language:
    """The first wanted language that Fifteen speaks, or else English.

    Each is written as systems and browsers write it, such as "ru", "ru-RU" or "ru_RU.UTF-8".
    """
    known = {code.casefold(): code for code in _codes()}
    for tag in wanted:
        with_region = tag.strip().partition(".")[0].replace("-", "_").casefold()
        without_region = with_region.partition("_")[0]
        if code := known.get(with_region) or known.get(without_region):
            return _load(code)
    return ENGLISH


@cache
def _codes() -> tuple[str, ...]:
    return ENGLISH.code, *sorted(path.stem for path in _FOLDER.glob("*.mo"))


@cache
def _load(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    with (_FOLDER / f"{code}.mo").open("rb") as file:
        return Language(code, gettext.GNUTranslations(file))
