"""Chooses the language of this computer's own terminal."""

import locale
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from fifteen.home import remember_language, remembered_language
from fifteen_client.languages import ENGLISH, Language, best_language


def own_language() -> Language:
    """The language of FIFTEEN_LANGUAGE, or else the one last chosen, or else the system's.

    Without FIFTEEN_LANGUAGE, it is English in two cases: when the output is a pipe, which scripts
    read, and when the terminal's encoding lacks the language's letters.
    """
    if asked_for := os.environ.get("FIFTEEN_LANGUAGE"):
        return best_language([asked_for])
    if not sys.stdout.isatty():
        return ENGLISH
    if remembered := remembered_language():
        language = best_language([remembered])
    else:
        language = best_language(locale_languages(os.environ) or _desktop_languages())
    return language if _can_print(language.name) else ENGLISH


def keep_language(code: str) -> None:
    """Keep a language that was chosen in a menu, for the rest of this run and for later ones.

    For this run it replaces FIFTEEN_LANGUAGE, which would otherwise undo it at the next screen.
    """
    os.environ["FIFTEEN_LANGUAGE"] = code
    remember_language(code)


def locale_languages(environment: Mapping[str, str]) -> list[str]:
    """The languages that a POSIX environment asks for, best first, by GNU gettext's rules."""
    names = (environment.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None)
    if name is None:
        return []
    if name.partition(".")[0] in ("C", "POSIX"):
        return [ENGLISH.code]
    return [*environment.get("LANGUAGE", "").split(":"), name]


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


def _desktop_languages() -> list[str]:
    """The languages of the user's desktop, on the systems that keep them in no variable."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib  # here, so that no other system's first screen waits for it
        from xml.parsers.expat import ExpatError

        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        try:
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", []))
        except (OSError, ValueError, ExpatError):  # a broken file may be binary or XML
            return []
    else:
        return []
