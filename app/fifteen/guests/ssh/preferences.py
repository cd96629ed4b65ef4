"""What a guest's terminal can show, and in which language, going by what their `ssh` has sent."""

from collections.abc import Mapping
from typing import NamedTuple

from fifteen.language import locale_languages
from fifteen_client.charset import Charset
from fifteen_client.languages import ENGLISH, Language, best_language


class Preferences(NamedTuple):
    language: Language
    charset: Charset
    has_full_screen: bool
    has_colour: bool


def read_preferences(term: str | None, environment: Mapping[str, str]) -> Preferences:
    """Work out a guest's preferences. `term` is None if they have no terminal."""
    is_utf8 = _is_utf8(environment)
    asks_for_ascii = environment.get("FIFTEEN_ASCII", "") not in ("", "0")
    if environment.get("FIFTEEN_LANGUAGE"):
        language = best_language([environment["FIFTEEN_LANGUAGE"]])
    elif term is None:
        language = ENGLISH  # scripts read it
    elif not is_utf8:
        language = ENGLISH  # only UTF-8 is sent, so another alphabet would be garbled
    else:
        language = best_language(locale_languages(environment))
    return Preferences(
        language=language,
        charset=Charset("utf-8", ascii_only=asks_for_ascii or not is_utf8),
        has_full_screen=term not in (None, "", "dumb", "unknown"),
        has_colour=not environment.get("NO_COLOR"),
    )


def _is_utf8(environment: Mapping[str, str]) -> bool:
    """True unless the locale names another encoding."""
    for variable in ("LC_ALL", "LC_CTYPE", "LANG"):
        locale = environment.get(variable)
        if locale:
            return "." not in locale or "utf" in locale.lower()
    return True
