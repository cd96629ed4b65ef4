"""Keeps what people type from acting on a terminal or a log."""

import unicodedata

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.phrases import Phrase

_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
# Variation selectors make terminals disagree about widths, and the fillers draw nothing.
_INVISIBLE = {*map(chr, range(0xFE00, 0xFE10)), *"\u034f\u115f\u1160\u2800\u3164\uffa0"}

_EMPTY_NAME = Phrase("A name needs at least one visible character.")
_EMPTY_TABLE_NAME = Phrase("A table's name needs at least one visible character.")
_LONG_NAME = Phrase(
    "A name can have {most} characters and this one has {length}: choose a shorter one."
)
_LONG_TABLE_NAME = Phrase(
    "A table's name can have {most} characters and this one has {length}: choose a shorter one."
)


def printable(text: str) -> str:
    """The text without escape codes, line ends, bidi controls or invisible characters."""
    if text.isprintable() and _INVISIBLE.isdisjoint(text):
        return text
    return "".join(
        char
        for char in text
        if char not in _INVISIBLE and unicodedata.category(char) not in _UNSAFE_CATEGORIES
    )


def tidy(text: str) -> str:
    """The text made printable, composed (NFC), and on one line with single spaces."""
    words = (printable(word) for word in text.split())
    return unicodedata.normalize("NFC", " ".join(word for word in words if word))


def tidy_phrase(text: str) -> str:
    """The text tidied. A `Phrase` that was tidy already stays one, so it can be translated."""
    tidied = tidy(text)
    return text if tidied == text else tidied


def checked_name(text: str, *, of_table: bool = False) -> str:
    """The name of a player or a table, tidied. Raises ProtocolError."""
    name = tidy(text)
    is_only_marks_and_spaces = all(unicodedata.category(char)[0] in "MZ" for char in name)
    if is_only_marks_and_spaces:
        raise ProtocolError("bad_name", _EMPTY_TABLE_NAME if of_table else _EMPTY_NAME)
    if len(name) > limits.NAME_LENGTH:
        too_long = _LONG_TABLE_NAME if of_table else _LONG_NAME
        refusal = Phrase(too_long.template, most=limits.NAME_LENGTH, length=len(name))
        raise ProtocolError("bad_name", refusal)
    return name


def checked_chat(text: str) -> str:
    """The line of chat, tidied. Raises ProtocolError."""
    text = tidy(text)
    if not 0 < len(text) <= limits.CHAT_LENGTH:
        raise ProtocolError(
            "bad_message", f"Chat takes 1 to {limits.CHAT_LENGTH} characters, not {len(text)}."
        )
    return text


def name_key(name: str) -> str:
    """The key by which names are compared: two with the same key are the same name."""
    return simplified(name)


def excerpt(text: str, length: int = 40) -> str:
    """A peer's text, safe and short enough to quote back."""
    return tidy(text[:length]) + ("…" if len(text) > length else "")


def simplified(text: str) -> str:
    """The text tidied, in lower case, and with wide digits and the like made plain."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()
