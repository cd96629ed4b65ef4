"""Small pieces of language."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from wcwidth import wcswidth

from fifteen_protocol.cards import RANKS

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}

Tone = Literal["move", "heading", "result", "news", "chat", "warning", "hint", "lesson"]


class Line(NamedTuple):
    text: str
    tone: Tone = "move"


class Page(NamedTuple):
    title: str
    lines: list[str]
    narrow: Sequence[str] = ()  # another form, for a page whose columns would not survive wrapping
    banner: str = ""  # to stand out above the lines, such as who has won
    folded: Sequence[str] = ()  # more lines, of which only the first shows until it is tapped

    def lines_within(self, width: int) -> Sequence[str]:
        if not self.narrow:
            return self.lines
        wide = (line for line in self.lines if line not in self.narrow)
        return self.narrow if any(wcswidth(line) > width for line in wide) else self.lines


class Voice(NamedTuple):
    """How a console speaks.

    `me` is spoken to as "you". `spoken` puts everything in words, for a screen reader. A page
    `in_browser` has no keys, and draws its own flights, turn clock and standings.
    """

    me: str | None = None
    spoken: bool = False
    in_browser: bool = False

    def card(self, card: str) -> str:
        if self.spoken:
            return f"the {RANK_NAMES[card[0]]} of {_SUIT_NAMES[card[1]]}"
        return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]

    def cards(self, cards: Iterable[str]) -> str:
        names = [self.card(card) for card in cards]
        return listing(names) if self.spoken else " ".join(names)

    def name(self, name: str) -> str:
        return "you" if name == self.me else name

    def whose(self, name: str, *, alone: bool = False) -> str:
        """Such as "Bob's" or "your", or with no noun after it, "yours"."""
        return f"{name}'s" if name != self.me else "yours" if alone else "your"

    def names(self, names: Iterable[str]) -> str:
        return listing(map(self.name, sorted(names, key=lambda name: name != self.me)))

    def does(self, name: str, verb: str) -> str:
        """A name with its verb. From "pass": "Bob passes", or "you pass"."""
        return f"{self.name(name)} {self.verb(name, verb)}"

    def verb(self, name: str, verb: str) -> str:
        if name == self.me:
            return verb
        irregular = {"are": "is", "have": "has"}
        return irregular.get(verb) or verb + ("es" if verb[-1] in "sh" else "s")


def listing(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    """Such as "1st" or "12th"."""
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def signed(net: int, voice: Voice) -> str:
    if not voice.spoken:
        return f"{net:+}"
    return f"up {net}" if net > 0 else f"down {-net}" if net else "level"


def duration(seconds: float) -> str:
    """Rounded up to whole minutes."""
    hours, minutes = divmod(max(math.ceil(seconds / 60), 1), 60)
    parts = [(hours, "hour"), (minutes, "minute")]
    return listing(counted(number, unit) for number, unit in parts if number)


def sentence(text: str) -> str:
    """The text as the start of a sentence.

    Only "you" and "the host" take a capital: a name keeps the case that its owner gave it.
    """
    is_ours = text.startswith(("you ", "you, ", "your ", "the host "))
    return text[0].upper() + text[1:] if is_ours else text
