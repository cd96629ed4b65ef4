"""A made-up language that marks every message, to show up any word that has no translation."""

import gettext
import re
from functools import cache

from fifteen_client.languages import Language
from scripts.catalogs import uses

# A marked message is its English with each letter in a circle, so it is just as wide.
_CIRCLED = {ord("a") + at: ord("ⓐ") + at for at in range(26)}
_CIRCLED |= {ord("A") + at: ord("Ⓐ") + at for at in range(26)}


@cache
def _known():
    return {(use.message.context, use.message.text) for use in uses()}


def _marked(text):
    parts = re.split(r"(\{[^}]*\})", text)
    return "".join(part if part.startswith("{") else part.translate(_CIRCLED) for part in parts)


class _Marking(gettext.NullTranslations):
    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return _marked(message) if (context, message) in _known() else message

    def ngettext(self, one, many, count):
        form = one if count == 1 else many
        return _marked(form) if (None, one) in _known() else form


MARKED = Language("xx", _Marking())


def unmarked_words(text, apart_from=()):
    """The words of two letters or more that came from no message. One letter is a key or a rank."""
    for allowed in sorted(apart_from, key=len, reverse=True):
        text = text.replace(allowed, " ")
    return set(re.findall(r"[A-Za-z]{2,}", text))
