"""What a command may have to ask before it acts."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from string import ascii_lowercase
from typing import NamedTuple

from fifteen_client.text.words import listing
from fifteen_protocol.text import excerpt, name_key

_KEYS = "123456789" + ascii_lowercase


class Misunderstood(Exception):
    """The text says why, and what can be done instead."""


class Option(NamedTuple):
    key: str
    label: str
    choose: Callable[[], None]
    note: str = ""
    also: tuple[str, ...] = ()  # other keys and words that choose it
    identity: object = None  # what it stands for, in a list where keys and labels change

    @property
    def text(self) -> str:
        return f"{self.label}: {self.note}" if self.note else self.label


class Choice(NamedTuple):
    """Asks for one from a list."""

    text: str
    options: Sequence[Option]
    marks_first: bool = False  # so that Enter alone chooses it


class Confirmation(NamedTuple):
    """Asks before something costly. Whatever is not one of its answers means no.

    `turn` is set where the question lapses with that turn.
    """

    text: str
    options: Sequence[Option]
    turn: int | None = None


class Entry(NamedTuple):
    """Asks for a line of text."""

    text: str
    submit: Callable[[str], None]


class Amount(NamedTuple):
    """Asks how much to bet, until the turn ends."""

    text: str
    submit: Callable[[str], None]
    turn: int


Question = Choice | Confirmation | Entry | Amount


def turn_of(question: Question) -> int | None:
    """The turn that the question lapses with, if any."""
    return question.turn if isinstance(question, Confirmation | Amount) else None


def yes(action: Callable[[], None]) -> Option:
    return Option("y", "yes", action, also=("да",))


def no(action: Callable[[], None] = lambda: None) -> Option:
    return Option("n", "no", action, also=("нет",))


def confirm(text: str, action: Callable[[], None], turn: int | None = None) -> Confirmation:
    return Confirmation(text, [yes(action), no()], turn)


def numbered(options: Iterable[Option]) -> list[Option]:
    return [option._replace(key=key) for key, option in zip(_KEYS, options, strict=False)]


def pick(text: str, names: Iterable[str], act: Callable[[str], None]) -> Choice:
    return Choice(text, numbered(Option("", name, partial(act, name)) for name in names))


def named(typed: str, names: Sequence[str]) -> str:
    """The one of `names` that was typed, in any letter case."""
    for name in names:
        if name_key(name) == name_key(typed):
            return name
    raise Misunderstood(f'Say {listing(names, "or")}, not "{excerpt(typed)}".')
