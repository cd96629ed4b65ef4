"""Keeps what people type from acting on a terminal or a log."""

import unicodedata

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError

_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
# Variation selectors make terminals disagree about widths, and the fillers draw nothing.
_INVISIBLE = {*map(chr, range(0xFE00, 0xFE10)), *"\u034f\u115f\u1160\u2800\u3164\uffa0"}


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


def checked_name(text: str, what: str = "A name") -> str:
    """The name, tidied. Raises ProtocolError, whose sentence begins with `what`."""
    name = tidy(text)
    if all(unicodedata.category(char)[0] in "MZ" for char in name):
        raise ProtocolError("bad_name", f"{what} needs at least one visible character.")
    if len(name) > limits.NAME_LENGTH:
        raise ProtocolError(
            "bad_name",
            f"{what} can have {limits.NAME_LENGTH} characters and this one has {len(name)}: "
            "choose a shorter one.",
        )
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
