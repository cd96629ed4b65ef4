"""`Voice`, which puts messages into a player's language, and the shapes that text comes in."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from wcwidth import wcswidth

from fifteen_client.languages import ENGLISH, Language
from fifteen_protocol.phrases import Phrase

RANK_NAMES = {
    "2": Phrase.in_context("rank", "two"),
    "3": Phrase.in_context("rank", "three"),
    "4": Phrase.in_context("rank", "four"),
    "5": Phrase.in_context("rank", "five"),
    "6": Phrase.in_context("rank", "six"),
    "7": Phrase.in_context("rank", "seven"),
    "8": Phrase.in_context("rank", "eight"),
    "9": Phrase.in_context("rank", "nine"),
    "T": Phrase.in_context("rank", "ten"),
    "J": Phrase.in_context("rank", "jack"),
    "Q": Phrase.in_context("rank", "queen"),
    "K": Phrase.in_context("rank", "king"),
    "A": Phrase.in_context("rank", "ace"),
}
_SUIT_NAMES = {
    "c": Phrase("clubs"),
    "d": Phrase("diamonds"),
    "h": Phrase("hearts"),
    "s": Phrase("spades"),
}
_PLACES = {1: Phrase("{number}st"), 2: Phrase("{number}nd"), 3: Phrase("{number}rd")}
SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}

Tone = Literal["move", "heading", "result", "news", "chat", "warning", "hint", "lesson"]
Forms = tuple[str, str]
"""A message in the singular, and in the plural."""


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
    """How a console speaks: in which language, to whom, and by what means.

    `me` is spoken to as "you". `spoken` puts everything in words, for a screen reader. A page
    `in_browser` has no keys, and draws its own flights, turn clock and standings.

    Each message is whole, with named fields, and is written out where it is said. That is how
    scripts/catalogs.py finds it.
    """

    me: str | None = None
    spoken: bool = False
    in_browser: bool = False
    language: Language = ENGLISH

    def say(self, message: str, /, **fields: object) -> str:
        """The message in this language, with its fields filled in.

        Text that is not in the catalog, such as an unknown host's, is returned as it is.
        """
        if not message:
            return ""  # under which a catalog keeps its header
        if not isinstance(message, Phrase):
            return self._fill(self.language.catalog.gettext(message), fields)
        if message.context:
            return self.say_in(message.context, message.template, **fields)
        return self._fill(self.language.catalog.gettext(message.template), message.fields | fields)

    def say_in(self, context: str, message: str, /, **fields: object) -> str:
        """Say a message whose English has several meanings. `context` says which this is."""
        return self._fill(self.language.catalog.pgettext(context, message), fields)

    def say_count(self, one: str, many: str, count: int, /, **fields: object) -> str:
        """Say the form of a message that suits a number, which is its field `count`."""
        template = self.language.catalog.ngettext(one, many, count)
        return self._fill(template, {"count": count, **fields})

    def about(self, name: str, to_me: str, of_another: str, /, **fields: object) -> str:
        """Say one message if the player is me, and the other if not, with `name` as a field."""
        return self.say(to_me if name == self.me else of_another, name=name, **fields)

    def about_count(
        self, name: str, to_me: Forms, of_another: Forms, count: int, /, **fields: object
    ) -> str:
        """Like `about`, for messages whose form depends on a number, as in `say_count`."""
        one, many = to_me if name == self.me else of_another
        return self.say_count(one, many, count, name=name, **fields)

    def _fill(self, template: str, fields: dict[str, object]) -> str:
        if not fields:
            return template
        phrases = {key: self.say(each) for key, each in fields.items() if isinstance(each, Phrase)}
        return template.format_map(fields | phrases)

    def card(self, card: str) -> str:
        rank, suit = card[0], card[1]
        if not self.spoken:
            return rank.replace("T", "10") + SUIT_SIGNS[suit]
        return self.say("the {rank} of {suit}", rank=RANK_NAMES[rank], suit=_SUIT_NAMES[suit])

    def cards(self, cards: Iterable[str]) -> str:
        names = [self.card(card) for card in cards]
        return self.all_of(names) if self.spoken else " ".join(names)

    def name(self, name: str) -> str:
        """A name as an item of a list, where mine is "you"."""
        return self.say("you") if name == self.me else name

    def names(self, names: Iterable[str]) -> str:
        """A list of players, with "you" first."""
        me_first = sorted(names, key=lambda name: name != self.me)
        return self.all_of(self.name(name) for name in me_first)

    def all_of(self, items: Iterable[str]) -> str:
        """A list such as "a, b and c"."""
        *most, last = list(items) or [self.say("nobody")]
        if not most:
            return last
        return self.say("{most} and {last}", most=", ".join(most), last=last)

    def one_of(self, items: Iterable[str]) -> str:
        """A list such as "a, b or c"."""
        *most, last = list(items) or [self.say("nobody")]
        if not most:
            return last
        return self.say("{most} or {last}", most=", ".join(most), last=last)

    def signed(self, net: int) -> str:
        """A gain or a loss, such as "+5", or aloud, "up 5"."""
        if not self.spoken:
            return f"{net:+}"
        if net > 0:
            return self.say("up {chips}", chips=net)
        if net < 0:
            return self.say("down {chips}", chips=-net)
        return self.say_in("neither up nor down", "level")

    def duration(self, seconds: float) -> str:
        """A length of time, rounded up to whole minutes."""
        hours, minutes = divmod(max(math.ceil(seconds / 60), 1), 60)
        in_hours = self.say_count("{count} hour", "{count} hours", hours)
        in_minutes = self.say_count("{count} minute", "{count} minutes", minutes)
        if hours and minutes:
            return self.say("{hours} and {minutes}", hours=in_hours, minutes=in_minutes)
        return in_hours if hours else in_minutes

    def place(self, number: int) -> str:
        """A place in the standings, such as "1st" or "12th"."""
        last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
        return self.say(_PLACES.get(last_digit, Phrase("{number}th")), number=number)
