"""What a keeper tells its person without blaming anyone. Each can happen at an honest host.

They are counted, since a host that cheats by faking an accident must do it often.
"""

from collections import Counter
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from fifteen_protocol.events import Missed, Result
from fifteen_protocol.messages import State, Welcome

if TYPE_CHECKING:
    from fifteen_protocol.deal.log import Log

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
]

_SENTENCES: dict[NoticeKind, str] = {
    "not_offered": "This host does not seal the deal, so its computer holds everyone's card.",
    "host_holds": "Your card is not sealed in this hand: the host's computer holds it.",
    "unsaved": "Your computer cannot save its key to this deal, so it cannot seal your card. "
    "Check that its disk is not full or read-only.",
    "elsewhere": "Your card is sealed where you began this hand: join from there to play it out.",
    "late": "Your computer's part of the deal did not reach the host in time.",
    "missing": "The host counted {name} as missing from the deal.",
    "no_result": "A deal that you took part in has ended with no result that your computer "
    "could check.",
    "shown": "Your card has been shown to the host, and no result followed that your computer "
    "could check.",
    "refused": "The host asked to show a card that you passed with, or to draw one that you did "
    "not ask for on this computer. Your computer refused.",
    "taken_back": "The host has gone back to an earlier point in this deal, as it may after a "
    "crash. Your computer takes no more part in it, and you can play the next hand.",
}


class Notice(Struct, frozen=True):
    """Something that a person should hear about the sealed deal.

    `name` is whom it concerns, and `count` is how often this session has had this kind of notice
    about that name.
    """

    kind: NoticeKind
    name: str
    count: int

    @property
    def text(self) -> str:
        sentence = _SENTENCES[self.kind].format(name=self.name)
        if self.count == 1:
            return sentence
        return f"{sentence} That has now happened {self.count} times."


class Reporter:
    """Makes and counts a keeper's notices, and holds them until they are taken."""

    def __init__(self) -> None:
        self._me = ""
        self._is_offered = False
        self._waiting: list[Notice] = []
        self._counts: Counter[tuple[NoticeKind, str]] = Counter()
        self._told_in_hand: dict[NoticeKind, tuple[str | None, int]] = {}
        self._missing: list[int] = []  # seats, since the last state
        self._explained_heads: set[bytes] = (
            set()
        )  # the log's heads at which a `missing` needs no notice

    def take(self) -> list[Notice]:
        notices, self._waiting = self._waiting, []
        return notices

    def warn(self, kind: NoticeKind) -> None:
        """Add a notice about this player."""
        self._waiting.append(self._count(kind, self._me))

    def on_welcome(self, welcome: Welcome) -> None:
        if not welcome.deck and (self._is_offered or not self._me):
            self._waiting.append(Notice("not_offered", welcome.name, 1))
        self._me, self._is_offered = welcome.name, bool(welcome.deck)

    def on_declining(self, log: "Log") -> None:
        """Note that this keeper declines the step that is due, so `missing` will need no notice."""
        self._explained_heads.add(log.head)

    def on_missing(self, before: "Log") -> None:
        """Note that the keeper who was due has been counted missing, unless a replay repeats it."""
        if before.head not in self._explained_heads:
            self._explained_heads.add(before.head)
            self._missing.append(before.queue[0])

    def on_state(self, state: State, log: "Log | None") -> None:
        """Add the notices that a checked state calls for. `log` is the one that it reflects."""
        self._report_missing(state)
        if (you := state.you) is None:
            return
        if log and you.seat in log.sealed:
            if you.seat in log.closed and not you.card:
                self._once_a_hand("elsewhere", state)
        elif (you.card or self._has_played_a_card(state)) and self._is_offered:
            self._once_a_hand("host_holds", state)

    def _has_played_a_card(self, state: State) -> bool:
        """Whether the table has this player past the deal, even if it never gave them a card."""
        is_in = any(s.name == self._me and s.status == "playing" for s in state.table.seats)
        is_showdown = any(isinstance(e, Result) and e.ending == "showdown" for e in state.events)
        return is_in and (is_showdown or state.table.phase in ("bet", "draw"))

    def _report_missing(self, state: State) -> None:
        names = {seat.seat: seat.name for seat in state.table.seats}
        narrated = {event.name for event in state.events if isinstance(event, Missed)}
        missing, self._missing = self._missing, []
        for seat in missing:
            if state.you and seat == state.you.seat:
                self.warn("late")
            elif name := names.get(seat):
                notice = self._count("missing", name)
                if notice.count > 1 or name not in narrated:
                    self._waiting.append(notice)

    def _once_a_hand(self, kind: NoticeKind, state: State) -> None:
        hand = state.table.game, state.table.hand
        if self._told_in_hand.get(kind) != hand:
            self._told_in_hand[kind] = hand
            self.warn(kind)

    def _count(self, kind: NoticeKind, name: str) -> Notice:
        self._counts[kind, name] += 1
        return Notice(kind, name, self._counts[kind, name])
