"""What one person knows of the table right now."""

import time
from collections import deque
from typing import Literal

from fifteen_client.strategy import EVENTS_KEPT, View
from fifteen_client.text.words import Voice
from fifteen_protocol.events import Dealt, Event, HandBegan, PlayerChanged, Refund, Result
from fifteen_protocol.fields import Action
from fifteen_protocol.messages import Legal, Seat, State, TableState, Welcome, You

Role = Literal["solo", "host", "guest"]

# A key that lands this soon after a new question was meant for the one before.
SETTLE_SECONDS = 0.3


class Situation:
    def __init__(self, role: Role, *, spoken: bool) -> None:
        self.role = role
        self.voice = Voice(spoken=spoken)
        self.welcome: Welcome | None = None
        self.table: TableState | None = None
        self.you: You | None = None
        self.trouble: str | None = None  # why nothing can be sent just now
        self.hidden = False
        self.awaits_chips = False
        self.answered: int | None = None
        self.asked_at = 0.0
        self.deal = 0  # counts deals, since a redeal may bring the same card
        self.last_result: list[Result | Refund] = []
        self.recent: deque[tuple[float, State]] = deque(maxlen=32)  # each with when it came
        self._deadline: float | None = None
        self._events: deque[Event] = deque(maxlen=EVENTS_KEPT)

    def now(self) -> float:
        return time.monotonic()

    def take_welcome(self, welcome: Welcome) -> None:
        if self.welcome and self.welcome.table != welcome.table:
            self.table, self.you, self.last_result = None, None, []
            self.recent.clear()
        self.welcome, self.answered = welcome, None
        self.voice = Voice(welcome.name, self.voice.spoken)

    def take_state(self, state: State) -> None:
        asked = self.my_turn_id
        self.table, self.you, self.trouble = state.table, state.you, None
        if self.my_turn_id not in (None, asked):
            self.asked_at = time.monotonic()
        seconds = state.table.turn.seconds if state.table.turn else None
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self.recent.append((self.now(), state))
        self._events.extend(state.events)
        asked_for_chips = PlayerChanged(self.voice.me or "", "wants_chips") in state.events
        self.awaits_chips = asked_for_chips or (self.awaits_chips and self.is_broke)
        for event in state.events:
            if isinstance(event, Result):
                self.last_result = [event]
            elif isinstance(event, Dealt):
                self.deal += 1
            elif isinstance(event, HandBegan) and event.number == 1:
                self.last_result = []
            elif isinstance(event, Refund):
                self.last_result = [*self.last_result[:1], event]

    @property
    def me(self) -> Seat | None:
        return self.seat_at(self.you.seat) if self.you else None

    @property
    def mover(self) -> Seat | None:
        return self.seat_at(self.table.turn.seat) if self.table and self.table.turn else None

    @property
    def is_owner(self) -> bool:
        return bool(self.table and self.table.owner and self.table.owner == self.voice.me)

    @property
    def is_broke(self) -> bool:
        """No chips, and none to win: a player who is all-in is not broke yet."""
        me, table = self.me, self.table
        return bool(
            me and table and not me.chips and (me.status == "waiting" or table.phase == "result")
        )

    @property
    def is_queued(self) -> bool:
        spectators = self.table.spectators if self.table else ()
        return any(s.queued and s.name == self.voice.me for s in spectators)

    @property
    def my_turn_id(self) -> int | None:
        """The turn that waits for my answer, if one does."""
        turn = self.table.turn if self.table and not self.trouble else None
        mine = turn and self.me and turn.seat == self.me.seat and turn.id != self.answered
        return turn.id if turn and mine else None

    @property
    def legal(self) -> dict[Action, Legal]:
        turn = self.table.turn if self.table and self.my_turn_id is not None else None
        return {offer.action: offer for offer in turn.legal} if turn else {}

    @property
    def seconds_left(self) -> float | None:
        if self._deadline is None or self.trouble:
            return None
        return max(self._deadline - time.monotonic(), 0)

    def view(self) -> View | None:
        """My turn, as a bot would see it."""
        if self.my_turn_id is None or not (self.welcome and self.table and self.you):
            return None
        return View(self.welcome.rules, self.table, self.you, tuple(self._events))

    def seat_at(self, number: int | None) -> Seat | None:
        seats = self.table.seats if self.table else ()
        return next((seat for seat in seats if seat.seat == number), None)

    def bet_range(self) -> tuple[int, int]:
        offer = self.legal.get("bet")
        return (offer.min or 0, offer.max or 0) if offer else (0, 0)

    def pot_sized_bet(self) -> int:
        """Call, then raise by what the pot would then hold."""
        least, most = self.bet_range()
        call = self.legal.get("call")
        pot = (self.table.pot if self.table else 0) + ((call.cost or 0) if call else 0)
        return max(least, min(least - 1 + pot, most))
