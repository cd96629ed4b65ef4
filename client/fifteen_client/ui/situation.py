"""What one person knows of the table right now."""

import time
from collections import deque
from typing import Literal

from msgspec.structs import replace

from fifteen_client.strategy import EVENTS_KEPT, View
from fifteen_client.text.words import Voice
from fifteen_client.ui.lesson import Lesson, Step
from fifteen_protocol.cards import DECK, LIMIT
from fifteen_protocol.events import Dealt, Event, HandBegan, PlayerChanged, Refund, Result
from fifteen_protocol.fields import Action
from fifteen_protocol.messages import Legal, Rules, Seat, State, TableState, Welcome, You

Role = Literal["solo", "host", "guest"]
Leaving = Literal["after_hand", "with_game"]

# A key that lands this soon after a new question was meant for the one before.
SETTLE_SECONDS = 0.3


class Situation:
    def __init__(self, role: Role, *, spoken: bool, lesson: Lesson | None = None) -> None:
        self.role, self.lesson = role, lesson
        self.voice = Voice(spoken=spoken)
        self.welcome: Welcome | None = None
        self.table: TableState | None = None
        self.you: You | None = None
        self.trouble: str | None = None  # why nothing can be sent just now
        self.busy_with: str | None = None  # what is being worked out in the background
        self.hint: str | None = None  # for this turn
        self.leaving: Leaving | None = None
        self.has_review = False
        self.hidden = False  # my card and total, from whoever can see this screen
        self.awaits_chips = False  # from a rebuy
        self.answered: int | None = None  # the last turn that a move was sent for
        self.asked_at = 0.0  # when my latest turn began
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

    def take_rules(self, rules: Rules) -> None:
        if self.welcome:
            self.welcome = replace(self.welcome, rules=rules)

    def take_state(self, state: State) -> None:
        asked = self.my_turn_id
        self.table, self.you, self.trouble = state.table, state.you, None
        if asked is None or self.my_turn_id != asked:
            self.hint = None
        if self.my_turn_id not in (None, asked):
            self.asked_at = self.now()
        seconds = state.table.turn.seconds if state.table.turn else None
        self._deadline = None if seconds is None else self.now() + seconds
        self.recent.append((self.now(), state))
        self._events.extend(state.events)
        asked_for_chips = PlayerChanged(self.voice.me or "", "wants_chips") in state.events
        self.awaits_chips = asked_for_chips or (self.awaits_chips and self.has_no_chips)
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
    def has_company(self) -> bool:
        """Whether there is any other person at this table, connected or not."""
        if self.table is None:
            return False
        people = [seat.name for seat in self.table.seats if not seat.bot]
        people += [spectator.name for spectator in self.table.spectators]
        return any(name != self.voice.me for name in people)

    @property
    def is_at_result(self) -> bool:
        return bool(self.table and self.table.phase == "result")

    @property
    def is_in_hand(self) -> bool:
        return bool(self.me and self.me.status == "playing" and not self.is_at_result)

    @property
    def is_all_in(self) -> bool:
        return bool(self.me and self.is_in_hand and not self.me.chips)

    @property
    def is_over_the_limit(self) -> bool:
        return bool(self.you and (self.you.total or 0) > LIMIT)

    @property
    def has_no_chips(self) -> bool:
        """Not true of a player who is all-in, until the hand is decided."""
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
    def may_bet_all(self) -> bool:
        """Under a pot limit, the largest bet may leave chips behind."""
        me = self.me
        return bool(me and "bet" in self.legal and self.bet_range()[1] >= me.bet + me.chips)

    @property
    def call_takes_all(self) -> bool:
        call = self.legal.get("call")
        return bool(call and self.me and call.cost == self.me.chips)

    @property
    def lesson_step(self) -> Step | None:
        if not (self.lesson and self.table and self.me):
            return None
        return self.lesson.step(self.table, len(self.me.open) if self.legal else None)

    @property
    def is_reading(self) -> bool:
        """The lesson waits for the learner to read, and not to move."""
        step = self.lesson_step
        return step is not None and step.action is None

    @property
    def seconds_left(self) -> float | None:
        if self._deadline is None or self.trouble:
            return None
        return max(self._deadline - self.now(), 0)

    def view(self) -> View | None:
        """My turn, as a bot would see it."""
        if self.my_turn_id is None or not (self.welcome and self.table and self.you):
            return None
        return View(self.welcome.rules, self.table, self.you, tuple(self._events))

    def chance_of_going_over(self) -> float | None:
        """With one more card, judged by the cards that I can see. None where it is not shown."""
        table, you, welcome = self.table, self.you, self.welcome
        if not (table and you and you.total and welcome and "draw" in self.legal):
            return None
        if not welcome.rules.hints or self.hidden or self.is_over_the_limit:
            return None
        seen = {you.card, *(card for seat in table.seats for card in seat.open)}
        points = [welcome.rules.values[card[0]] for card in DECK if card not in seen]
        return sum(you.total + more > LIMIT for more in points) / max(len(points), 1)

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
