"""What a keeper tells its person without blaming anyone. Each can happen at an honest host.

They are counted, since a host that cheats by faking an accident must do it often.
"""

from collections import Counter, deque
from typing import Literal

from msgspec import Struct

from fifteen_protocol.phrases import Phrase

NoticeKind = Literal[
    "not_offered",
    "host_holds",
    "unsaved",
    "elsewhere",
    "late",
    "missing",
    "no_result",
    "shown",
    "refused",
    "taken_back",
    "moved_elsewhere",
    "forced",
    "stack",
    "carried",
    "unknown_rule",
]

_SENTENCES: dict[NoticeKind, Phrase] = {
    "not_offered": Phrase("This host does not seal your card, so its computer holds it."),
    "host_holds": Phrase("Your card is not sealed in this hand: the host's computer holds it."),
    "unsaved": Phrase(
        "Your computer cannot save its key to this deal, so it cannot seal your card. "
        "Check that its disk is not full or read-only."
    ),
    "elsewhere": Phrase(
        "This computer has no key to your card. If you began this hand on another, join from "
        "there to play it out. If not, the host may be able to read your card."
    ),
    "late": Phrase("Your computer's part of the deal did not reach the host in time."),
    "missing": Phrase("The host counted {name} as missing from the deal."),
    "no_result": Phrase(
        "A hand that you were still in has had no result that your computer could check."
    ),
    "shown": Phrase(
        "Your card has been shown to the host, and no result followed that your computer "
        "could check."
    ),
    "refused": Phrase(
        "The host asked to show your card, though you had not chosen on this computer to "
        "stay in. Your computer refused."
    ),
    "taken_back": Phrase(
        "The host has gone back to an earlier point in this hand, as it may after a "
        "crash. If a card was taken back, your computer takes no more part in this deal."
    ),
    "moved_elsewhere": Phrase(
        "The host has a move of yours in this hand that this computer has no note "
        "of. If you did not make it, perhaps on another computer, the host is cheating."
    ),
    "forced": Phrase("The host moved for you, and says that your time had run out."),
    "stack": Phrase(
        "You begin this hand with {chips} chips, but your computer expected {expected}. "
        "That is right only if you were dealt in while it was away."
    ),
    "carried": Phrase(
        "The pot that is carried into this hand is not the one that the last hand left."
    ),
    "unknown_rule": Phrase(
        "This hand has a rule that your Fifteen does not know, so it cannot seal your "
        "card or check the hand. Update Fifteen."
    ),
}


class Notice(Struct, frozen=True):
    """Something that a person should hear about the sealed deal.

    `name` is whom it concerns, and `count` is how often this session has had this kind of notice
    about that name.
    """

    kind: NoticeKind
    name: str
    count: int
    chips: int = 0  # these two come with `stack`
    expected: int = 0

    @property
    def text(self) -> str:
        template = _SENTENCES[self.kind].template
        sentence = Phrase(template, name=self.name, chips=self.chips, expected=self.expected)
        if self.count == 1:
            return sentence
        return Phrase(
            "{notice} That has now happened {times} times.", notice=sentence, times=self.count
        )


class Reporter:
    """Makes and counts a keeper's notices, and holds them until they are taken."""

    def __init__(self) -> None:
        self.latest: dict[NoticeKind, Notice] = {}
        self._waiting: deque[Notice] = deque(maxlen=100)  # most programs never take them
        self._counts: Counter[tuple[NoticeKind, str]] = Counter()
        self._told_in_hand: set[tuple[NoticeKind, str]] = set()

    def take(self) -> list[Notice]:
        """Remove and return the notices that wait, while the keeper's thread may add more."""
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def allow_repeats(self) -> None:
        """Let each notice be given again, since what follows is about another hand."""
        self._told_in_hand.clear()

    def warn(self, kind: NoticeKind, name: str, *, has_event: bool = False, **figures: int) -> None:
        """Add a notice about `name`, once a hand. The first that `has_event` is left to that."""
        if (kind, name) in self._told_in_hand:
            return
        self._told_in_hand.add((kind, name))
        self._counts[kind, name] += 1
        notice = self.latest[kind] = Notice(kind, name, self._counts[kind, name], **figures)
        if notice.count > 1 or not has_event:
            self._waiting.append(notice)
