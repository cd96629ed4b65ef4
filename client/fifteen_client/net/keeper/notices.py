"""What a keeper tells its person without blaming anyone. Each can happen at an honest host.

They are counted, since a host that cheats by faking a dropped connection must do it often.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from fifteen_protocol.events import Missed, Moved
from fifteen_protocol.messages import State, Welcome

if TYPE_CHECKING:
    from fifteen_protocol.deal.log import Log

Kind = Literal["not_offered", "host_holds", "late", "missing", "no_result", "elsewhere"]

_SENTENCES: dict[Kind, str] = {
    "not_offered": "This host does not seal the deal, so its computer holds everyone's card.",
    "host_holds": "Your card is not sealed in this hand: the host's computer holds it.",
    "late": "Your computer's part of the deal did not reach the host in time.",
    "missing": "The host counted {name} as missing from the deal.",
    "no_result": "A deal that you took part in has ended, and you did not see its result.",
    "elsewhere": "Your card is sealed where you began this hand: join from there to play it out.",
}


@dataclass(frozen=True)
class Notice:
    """`count`: how often this session has had this kind of notice about this name."""

    kind: Kind
    name: str
    count: int

    @property
    def text(self) -> str:
        sentence = _SENTENCES[self.kind].format(name=self.name)
        if self.count == 1:
            return sentence
        return f"{sentence} That has now happened {self.count} times."


class Reporter:
    """Hears what a keeper sees. A notice comes with the welcome or the state that it is about."""

    def __init__(self) -> None:
        self._me = ""
        self._is_offered = False
        self._counts: Counter[tuple[Kind, str]] = Counter()
        self._told_in_hand: dict[Kind, int] = {}
        self._missing: list[int] = []  # seats, since the last state
        self._unlocked_log: str | None = None  # one that we unlocked a card of, until its result

    def on_welcome(self, welcome: Welcome) -> Iterator[Notice]:
        if not welcome.deck and (self._is_offered or not self._me):
            yield Notice("not_offered", welcome.name, 1)
        self._me, self._is_offered = welcome.name, bool(welcome.deck)

    def on_unlock(self, log: "Log") -> None:
        self._unlocked_log = log.id

    def on_missing(self, seat: int) -> None:
        self._missing.append(seat)

    def on_state(self, state: State, log: "Log | None") -> Iterator[Notice]:
        """The state is as the keeper hands it on, and the log is the one that it reflects."""
        yield from self._report_missing(state)
        if self._unlocked_log and (log is None or log.id != self._unlocked_log):
            self._unlocked_log = None
            if not _all_passed(state):
                yield self._count("no_result", self._me)
        elif state.table.phase == "result":
            self._unlocked_log = None

        if you := state.you:
            is_sealed = log is not None and you.seat in log.sealed
            if you.card and not is_sealed and self._is_offered:
                yield from self._once_a_hand("host_holds", state)
            if log and is_sealed and you.seat in log.closed and not you.card:
                yield from self._once_a_hand("elsewhere", state)

    def _report_missing(self, state: State) -> Iterator[Notice]:
        names = {seat.seat: seat.name for seat in state.table.seats}
        narrated = {event.name for event in state.events if isinstance(event, Missed)}
        missing, self._missing = self._missing, []
        for seat in missing:
            if state.you and seat == state.you.seat:
                yield self._count("late", self._me)
            elif name := names.get(seat):
                notice = self._count("missing", name)
                if notice.count > 1 or name not in narrated:
                    yield notice

    def _once_a_hand(self, kind: Kind, state: State) -> Iterator[Notice]:
        if self._told_in_hand.get(kind) != state.table.hand:
            self._told_in_hand[kind] = state.table.hand
            yield self._count(kind, self._me)

    def _count(self, kind: Kind, name: str) -> Notice:
        self._counts[kind, name] += 1
        return Notice(kind, name, self._counts[kind, name])


def _all_passed(state: State) -> bool:
    """This state has the last pass of a deal that nobody opened."""
    moves = [event for event in state.events if isinstance(event, Moved)]
    return state.table.opener is None and any(
        (move.phase, move.action, move.out) == ("declare", "pass", False) for move in moves
    )
