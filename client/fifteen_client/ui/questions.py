"""What a command may have to ask before it acts."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import NamedTuple

_KEYS = "123456789" + ascii_lowercase


class Option(NamedTuple):
    key: str
    label: str
    choose: Callable[[], None]


class Choice(NamedTuple):
    """`turn` is set where the question lapses with that turn."""

    text: str
    options: Sequence[Option]
    turn: int | None = None

    @property
    def is_yes_or_no(self) -> bool:
        return [option.key for option in self.options] == ["y", "n"]


class Entry(NamedTuple):
    """Asks for a line of text. With a `turn`, the text is the amount of a bet."""

    text: str
    submit: Callable[[str], None]
    turn: int | None = None


Question = Choice | Entry


def confirm(text: str, action: Callable[[], None], turn: int | None = None) -> Choice:
    return Choice(text, [Option("y", "yes", action), Option("n", "no", lambda: None)], turn)


def pick(text: str, actions: dict[str, Callable[[], None]]) -> Choice:
    options = zip(_KEYS, actions.items(), strict=False)
    return Choice(text, [Option(key, label, action) for key, (label, action) in options])
