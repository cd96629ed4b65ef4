"""Spells text with the characters that a terminal has."""

import unicodedata
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct
from wcwidth import wcwidth

# For each ASCII character, the signs that it stands in for.
_SIGNS_LIKE = {
    "-": "─┄┈╌–—−·",
    "=": "━═□▅",
    "|": "│┃┊╎║▏▌▐",
    "/": "╱",
    "\\": "╲",
    "_": "▁▄",
    ",": "▃",
    "+": "▆",
    "#": "█▓■",
    ":": "▒┆",
    "~": "…",
    ">": "▶▷▸►→›",
    "<": "◀◁◂◄←‹",
    "^": "▲△▴↑",
    "v": "▼▽▾↓",
    "*": "▇★☆◆◇◈•✓",
    "o": "●○◉◎◍",
    ".": "░▂",
    "x": "×",
    "'": "‘’",
    '"': "“”„«»▀",
    "c": "♣",
    "d": "♦",
    "h": "♥",
    "s": "♠",
}
# One letter for one, as in ISO 9 without its accents, so that no column moves.
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ"
_AS_LATIN = "abvgdeezzijklmnoprstufhccss'y'euaiieg"
_STAND_INS = {sign: plain for plain, signs in _SIGNS_LIKE.items() for sign in signs}
_STAND_INS |= dict(zip(_CYRILLIC + _CYRILLIC.upper(), _AS_LATIN + _AS_LATIN.upper(), strict=True))
_JOINTS = range(0x2500, 0x2580)  # the rest of Unicode's box drawing
_SHAPES = range(0x2580, 0x2600)


class Charset(Struct, frozen=True):
    """The characters that a terminal can show.

    `ascii_only` replaces boxes and signs. Letters are kept wherever the encoding has them.
    """

    encoding: str = "utf-8"
    ascii_only: bool = False

    def spell(self, text: str) -> str:
        """Replace each character that cannot be shown with one of the same width."""
        if text.isascii() or (self.draws_boxes() and _can_encode(text, self.encoding)):
            return text
        return "".join(_spell(char, self) for char in text)

    def draws_boxes(self) -> bool:
        return not self.ascii_only and _can_encode("╭─♠", self.encoding)


@lru_cache(maxsize=1024)
def _spell(char: str, charset: Charset) -> str:
    is_sign = unicodedata.category(char)[0] in "SP"  # a symbol or punctuation
    is_wanted = charset.draws_boxes() or not is_sign
    if char.isascii() or (is_wanted and _can_encode(char, charset.encoding)):
        return char
    if char in _STAND_INS:
        return _STAND_INS[char]
    if ord(char) in _JOINTS:
        return "+"
    if ord(char) in _SHAPES:
        return "#"
    unaccented = unicodedata.normalize("NFKD", char)[0]
    width = max(wcwidth(char), 0)
    return unaccented.ljust(width) if unaccented.isascii() else "?" * width


def _can_encode(text: str, encoding: str) -> bool:
    with suppress(UnicodeEncodeError):
        text.encode(encoding)
        return True
    return False
