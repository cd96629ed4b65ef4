"""Chooses the language of this computer's own terminal."""

import locale
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from fifteen.home import remembered_language
from fifteen_client.languages import ENGLISH, Language, best_language


def own_language() -> Language:
    """The language of FIFTEEN_LANGUAGE, or else the one last chosen, or else the system's.

    Scripts read what goes to a pipe, so that is English unless FIFTEEN_LANGUAGE says otherwise.
    """
    if asked_for := os.environ.get("FIFTEEN_LANGUAGE"):
        return best_language([asked_for])
    if not sys.stdout.isatty():
        return ENGLISH
    if remembered := remembered_language():
        return best_language([remembered])
    return best_language(locale_languages(os.environ) or _desktop_languages())


def locale_languages(environment: Mapping[str, str]) -> list[str]:
    """The languages that a POSIX environment asks for, best first, by GNU gettext's rules."""
    names = (environment.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None)
    if name is None:
        return []
    if name.partition(".")[0] in ("C", "POSIX"):
        return [ENGLISH.code]
    return [*environment.get("LANGUAGE", "").split(":"), name]


def _desktop_languages() -> list[str]:
    """The languages of the user's desktop, on the systems that keep them in no variable."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib  # here, so that no other system's first screen waits for it

        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        try:
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", []))
        except (OSError, plistlib.InvalidFileException):
            return []
    else:
        return []
