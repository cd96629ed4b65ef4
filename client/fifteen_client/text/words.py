"""Small pieces of language."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from fifteen_protocol.cards import RANKS

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}

Tone = Literal["move", "heading", "result", "news", "chat", "warning"]


class Line(NamedTuple):
    text: str
    tone: Tone = "move"


class Page(NamedTuple):
    title: str
    lines: list[str]


@dataclass(frozen=True)
class Voice:
    """`me` is spoken to as "you". `spoken` puts everything in words, for a screen reader."""

    me: str | None = None
    spoken: bool = False

    def card(self, card: str) -> str:
        if self.spoken:
            return f"the {RANK_NAMES[card[0]]} of {_SUIT_NAMES[card[1]]}"
        return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]

    def cards(self, cards: Iterable[str]) -> str:
        names = [self.card(card) for card in cards]
        return listing(names) if self.spoken else " ".join(names)

    def name(self, name: str) -> str:
        return "you" if name == self.me else name

    def names(self, names: Iterable[str]) -> str:
        return listing(map(self.name, sorted(names, key=lambda name: name != self.me)))

    def does(self, name: str, verb: str) -> str:
        """From "pass": "Bob passes", or "you pass"."""
        if name == self.me:
            return f"you {verb}"
        irregular = {"are": "is", "have": "has"}
        return f"{name} {irregular.get(verb) or verb + ('es' if verb[-1] in 'sh' else 's')}"


def listing(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    """Only "you" takes a capital: a name keeps the case that its owner gave it."""
    return "Y" + text[1:] if text.startswith("you ") else text
