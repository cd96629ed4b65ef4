"""How both consoles judge what is typed: which option it names, and whether it came too soon."""

from collections.abc import Iterable, Sequence

from fifteen_client.languages import Language
from fifteen_client.view.keys import latin_key
from fifteen_client.view.types import Button, MyTurn
from fifteen_protocol.text import simplified

SETTLE_SECONDS = 0.3  # a person cannot have read a new turn sooner


def is_too_soon(turn: MyTurn) -> bool:
    """Whether the turn is so new that a key or a click was meant for the moment before it."""
    return turn.seconds_open < SETTLE_SECONDS


def folded(text: str) -> str:
    """The text as it is compared: in lower case, and with ё as most people type it."""
    return simplified(text).replace("ё", "е")


def is_among(typed: str, words: Iterable[str]) -> bool:
    """Whether this was typed for one of these words."""
    return folded(typed) in map(folded, words)


def find_option(options: Sequence[Button], typed: str, language: Language) -> Button | None:
    """The option with this key, label or word. A key counts by its place on the keyboard."""
    key = latin_key(typed, language)
    for option in options:
        if option.key == key:
            return option
    return find_as_written(options, typed)


def find_as_written(options: Sequence[Button], typed: str) -> Button | None:
    """The option with this key, label or word. A letter of another alphabet is no key here."""
    if not folded(typed):
        return None
    for option in options:
        if is_among(typed, (option.key, option.label, *option.words)):
            return option
    return None


def find_by_initial(options: Sequence[Button], typed: str) -> Button | None:
    """The only option whose label begins with this letter, which is of another alphabet.

    For a yes-or-no question, this comes before the keys: the "н" of "нет" is on the Y key.
    """
    if len(typed) != 1 or typed.isascii() or not typed.isalpha():
        return None
    found = [option for option in options if folded(option.label).startswith(folded(typed))]
    return found[0] if len(found) == 1 else None
