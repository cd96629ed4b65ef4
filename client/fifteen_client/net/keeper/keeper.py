"""A client's part in the sealed deal: it verifies the log, takes its steps, and reads its card.

It holds each state back until the log has caught up with it, and lets `hand.py` judge them both.
Nothing here waits or sends, but a shuffle takes a while, so the runner calls it in a thread.
A log's *head* is the hash of all its entries so far. In comments, "I" is this keeper's player.
"""

import secrets
from base64 import b64decode, b64encode
from pathlib import Path

from msgspec.structs import replace

from fifteen_client.net.keeper import checks
from fifteen_client.net.keeper.hand import Hand
from fifteen_client.net.keeper.memory import Memory, MemoryFile
from fifteen_client.net.keeper.notices import Notice, Reporter
from fifteen_protocol.cards import Values, total
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST, SEED_BYTES, Log, head_after
from fifteen_protocol.messages import DeckEntry, Error, Message, State, Welcome, You
from fifteen_protocol.requests import Act, Step

_TAKEN_BACK = "the host has taken back part of this deal"
_ERRORS_THAT_LEAVE_A_TURN_OPEN = ("illegal_move", "bad_amount", "too_fast", "cannot_save")


class Keeper:
    """One player's side of the sealed deal. What it must remember is saved at `path`, if any."""

    def __init__(self, path: Path | None) -> None:
        self._file, self._reporter = MemoryFile(path), Reporter()
        saved = self._file.current
        self._hand = Hand(saved.log, self._file, self._reporter) if saved else None
        self._hand_log: Log | None = None  # that hand's log, as far as it has come
        self._was_exposed = False  # in the hand before it
        self._verified: dict[bytes, Log] = {}  # by head, so that a replay checks no proof twice
        self._my_step: tuple[bytes, bytes] | None = None  # a head, and my step after it

        # These start afresh with each welcome.
        self._name = ""
        self._values: Values = {}
        self._log: Log | None = None  # the latest, which no state may have named yet
        self._heads: set[bytes] = set()  # the head after each of its entries
        self._seats_that_stepped: set[int] = set()  # the seats that have made a step in it
        self._state: State | None = None  # the latest that has been checked
        self._held: State | None = None  # waits for the entries that it reflects
        self._answered: bytes | None = None  # the head of the log when I last answered
        self._sealed_hand: tuple[str | None, int] | None = None  # a game, and a hand with a log

    def take(self, message: Message) -> list[Message | Notice]:
        """Check a message, and return what to hand on for it, which may be nothing yet.

        Raises Cheat.
        """
        checked: Message | None = message
        match message:
            case Welcome():
                self._take_welcome(message)
            case State():
                if self._held:
                    raise Cheat("the host kept back part of the deal that its table depends on")
                self._held = message
                checked = self._release_state()
            case DeckEntry():
                self._take_entry(message)
                checked = self._release_state()
            case Error() if self._hand and message.code in _ERRORS_THAT_LEAVE_A_TURN_OPEN:
                self._hand.on_refusal()
        return [*self.take_notices(), checked] if checked else []

    def take_notices(self) -> list[Notice]:
        """The notices that have not been handed on yet."""
        return self._reporter.take()

    @property
    def is_due(self) -> bool:
        """Whether the deal waits for my step. Never during a replay, nor once the hand is over."""
        log, state = self._log, self._state
        if not (log and state and state.you) or self._held or state.table.phase == "result":
            return False
        is_named = state.table.deck is not None and state.table.deck.log == log.id
        return is_named and log.due == state.you.seat and self._answered != log.head

    def answer(self) -> Step:
        """My step, which has no data if I cannot or will not make it. Call it when `is_due`."""
        log, hand = self._log, self._hand
        assert log is not None and log.due is not None and hand is not None
        self._answered = log.head
        memory = self._file.of(log.id) or self._make_seed(log, log.due)
        if memory and memory.seat == log.due and not hand.is_over:
            if not hand.is_unwanted(log):
                hand.on_step(log)
                return Step(log.id, log.length, b64encode(self._step_for(log, memory)).decode())
            self._reporter.warn("refused")
        self._reporter.on_declining(log)
        return Step(log.id, log.length)

    def allow_move(self, act: Act) -> bool:
        """Note a move, and return whether it may be sent: not before the log has been checked."""
        if self._state and self._hand:
            self._hand.on_move(act)
        return self._state is not None

    def give_up(self) -> bool:
        """After a Cheat, end my part in the deal. Returns whether my card had been shown."""
        if self._hand is None:
            return self._was_exposed
        self._hand.end(is_checked=False)
        return self._hand.is_exposed

    def _take_welcome(self, welcome: Welcome) -> None:
        if self._hand:
            self._hand.on_welcome(self._hand_log)
        self._name, self._values = welcome.name, welcome.rules.values
        self._log = self._hand_log = self._state = self._held = None
        self._answered = self._sealed_hand = None
        self._reporter.on_welcome(welcome)

    # My steps

    def _make_seed(self, log: Log, seat: int) -> Memory | None:
        """A seed for this log, if my first shuffle is due and the seed can be saved."""
        if log.stage != "new" or seat in self._seats_that_stepped:
            return None
        seed = secrets.token_bytes(SEED_BYTES)
        game = self._state.table.game if self._state else None
        memory = Memory(log.id, seat, seed, dict(self._values), log.length, log.head, game=game)
        try:
            self._file.begin(memory)
        except OSError:
            self._reporter.warn("unsaved")
            return None
        return memory

    def _step_for(self, log: Log, memory: Memory) -> bytes:
        if self._my_step is None or self._my_step[0] != log.head:
            self._my_step = log.head, log.make_step(memory.seed)
        return self._my_step[1]

    # Entries

    def _take_entry(self, entry: DeckEntry) -> None:
        before = self._log if self._log and self._log.id == entry.log else None
        if entry.n != (before.length if before else 0) or (entry.n == 0) != (entry.kind == "start"):
            raise Cheat("the host sent the record of the deal out of order")
        try:
            data = b64decode(entry.data, validate=True)
        except ValueError:
            raise Cheat("the host sent a part of the deal that cannot be read") from None
        log = self._extend(before, entry, data) if before else self._start(entry, data)
        self._log = self._verified[log.head] = log
        self._heads.add(log.head)
        if self._hand and self._hand.log_id == log.id:
            self._hand_log = log

    def _start(self, entry: DeckEntry, data: bytes) -> Log:
        try:
            log = Log.start(data)
        except Cheat as cheat:
            raise Cheat(f"the host sent a `start` in the record of the deal, but {cheat}") from None
        if log.id != entry.log:
            raise Cheat("the host began a deal under the name of another")
        if self._state and self._file.of(log.id):  # only a welcome starts a log again
            raise Cheat(_TAKEN_BACK)
        if log.head not in self._verified:
            self._verified = {}
        self._heads, self._seats_that_stepped = set(), set()
        return log

    def _extend(self, before: Log, entry: DeckEntry, data: bytes) -> Log:
        log = self._verified.get(head_after(before.head, entry.kind, data))
        if log is None:
            log = self._verify(before, entry, data)
            if entry.kind == "step":
                self._check_author(before, data)
        values = self._values_for(log)
        if entry.kind == "draw":
            # Otherwise a host could draw the whole stock, and name my card by elimination.
            checks.check_values(values)
            if checks.is_stopped(before, data[0], values):
                raise Cheat(
                    "the host drew a card for a player whose open cards were already over 15"
                )
        if entry.kind == "step":
            self._seats_that_stepped.add(before.queue[0])
        elif entry.kind == "missing":
            self._reporter.on_missing(before)
        elif self._state:  # in a replay, no state comes before an order
            if self._hand is None or self._hand.log_id != log.id:
                raise Cheat(checks.OTHER_PLAYERS)
            self._hand.on_order(entry.kind, log, values)
        return log

    def _verify(self, before: Log, entry: DeckEntry, data: bytes) -> Log:
        try:
            return before.after(entry.kind, data, is_own=self._my_step == (before.head, data))
        except Cheat as cheat:
            what = f"a `{entry.kind}` in the record of the deal"
            if before.due is not None and entry.kind == "step":
                deed = "a shuffle" if before.shuffling else "the unlocking of a card"
                what = f"{deed} by {self._name_of(before.due)}"
            raise Cheat(f"the host sent {what}, but {cheat}") from None

    def _check_author(self, before: Log, data: bytes) -> None:
        """Check that a step in my name is the one that my seed gives."""
        memory, state = self._file.of(before.id), self._state
        if memory is None:
            is_forged = bool(state and state.you and state.you.seat == before.due)
        else:
            is_forged = before.due == memory.seat and data != self._step_for(before, memory)
            if is_forged and state is None and before.due not in self._seats_that_stepped:
                # My first step was lost, and another computer took my place.
                if memory.has_unlocked:
                    Hand(before.id, self._file, self._reporter).take_back()
                self._file.forget(before.id)
                return
        if is_forged:
            raise Cheat("the host made a step of the deal in your name")

    # States

    def _release_state(self) -> State | None:
        """The held state, checked, once all the entries behind it have come."""
        state, log = self._held, None
        if state is None:
            return None
        if deck := state.table.deck:
            log = self._log
            if log is None or log.id != deck.log or log.length < deck.n:
                return None
            if log.length > deck.n:
                raise Cheat(_TAKEN_BACK)
            checks.check_own_seat(state, self._name)

        self._judge(state, log)
        self._state, self._held = state, None
        state = self._with_sealed_cards(state, log)
        self._reporter.on_state(state, log)
        return state

    def _judge(self, state: State, log: Log | None) -> None:
        """Give the state to the hand whose log it names, and end any other."""
        hand_number = state.table.game, state.table.hand
        if self._hand and (log is None or log.id != self._hand.log_id):
            if not self._hand.on_other_deal(state, self._hand_log):
                self._sealed_hand = None
            self._was_exposed = self._hand.is_exposed
            self._hand = self._hand_log = None
        if log is None:
            if self._sealed_hand == hand_number and checks.shows_cards(state):
                raise Cheat("the host shows cards that are not from the deal that it began")
            return
        self._hand = self._hand or Hand(log.id, self._file, self._reporter)
        self._hand_log, self._sealed_hand = log, hand_number
        memory = self._file.of(log.id)
        if memory and memory.head not in self._heads:
            self._hand.take_back()
        if log.stage == "shown":
            checks.check_values(self._values_for(log))
        self._hand.on_state(state, log, self._values_for(log))

    def _with_sealed_cards(self, state: State, log: Log | None) -> State:
        """The state with my own card read from the log, and `sealed` only where the log agrees."""
        sealed, you = set(log.sealed if log else ()), state.you
        if log and you and you.seat in sealed:
            you, memory = You(you.seat), self._file.of(log.id)
            if memory and you.seat in log.closed and (card := log.read_card(you.seat, memory.seed)):
                you = You(you.seat, card, total((card, *log.open_cards(you.seat)), memory.values))
            if self._hand and self._hand.is_exposed:
                sealed.remove(you.seat)
        seats = tuple(replace(s, sealed=s.sealed and s.seat in sealed) for s in state.table.seats)
        return replace(state, table=replace(state.table, seats=seats), you=you)

    def _values_for(self, log: Log) -> Values:
        """The cards' values as they were when I joined the deal."""
        memory = self._file.of(log.id)
        return memory.values if memory else self._values

    def _name_of(self, keeper: int) -> str:
        state = self._held or self._state
        names = {seat.seat: seat.name for seat in state.table.seats} if state else {}
        return "itself" if keeper == HOST else names.get(keeper, "a player")
