"""A client's part in the sealed deal: it follows the log, takes its steps, and reads its card.

It trusts the host for nothing, and must never accuse an honest one. docs/DEAL.md lists the checks.
Nothing here waits or sends, but a shuffle takes a while, so the runner calls it in a thread.
A log's *head* is the hash of all its entries so far. In comments, "I" is this keeper's player.
"""

import secrets
from base64 import b64decode, b64encode
from pathlib import Path

from msgspec.structs import replace

from fifteen_client.net.keeper import checks
from fifteen_client.net.keeper.memory import Memory, read_memory, write_memory
from fifteen_client.net.keeper.notices import Notice, Reporter
from fifteen_protocol.cards import Values, total
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST, SEED_BYTES, Log, head_after
from fifteen_protocol.messages import DeckEntry, Error, Message, State, Welcome, You
from fifteen_protocol.requests import Act, Step

_REWRITTEN = "the host has taken back part of this deal, or lost it from its saved game"


class Keeper:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._memory = read_memory(path) if path else None
        self._log: Log | None = None
        self._heads: list[bytes] = []  # the head after each entry of the log
        self._have_stepped: set[int] = set()  # the seats that have made a step in this log
        self._my_step: tuple[bytes, bytes] | None = None  # a head, and my step after it
        self._reporter = Reporter()

        # These start afresh with each welcome.
        self._values: Values = {}
        self._state: State | None = None  # the latest that has been checked
        self._held: State | None = None  # waits for the entries that it reflects
        self._answered: bytes | None = None  # the head of the log when I last answered
        self._last_chances: set[int] = set()  # my turns in this deal, in which a pass is final
        self._stayed_in: set[int] = set()  # turns that I have answered, and not by a pass

    def take(self, message: Message) -> list[Message | Notice]:
        """What to hand on for this message: nothing yet, or more than one thing. Raises Cheat."""
        match message:
            case Welcome():
                self._values = message.rules.values
                self._state = self._held = self._answered = None
                self._last_chances, self._stayed_in = set(), set()
                return [*self._reporter.on_welcome(message), message]
            case State():
                if self._held:
                    raise Cheat("the host kept back part of the deal that its table depends on")
                self._held = message
            case DeckEntry():
                self._take_entry(message)
            case Error(code="illegal_move" | "bad_amount"):
                self._stayed_in.clear()  # the turn is still open
                return [message]
            case _:
                return [message]
        return self._release_state()

    @property
    def is_due(self) -> bool:
        """Whether the deal waits for my step. Never during a replay, nor once the hand is over."""
        log, state = self._log, self._state
        if not (log and state and state.you) or self._held or state.table.phase == "result":
            return False
        return _belongs(state, log) and log.due == state.you.seat and self._answered != log.head

    def answer(self) -> Step:
        """My step, which has no data if I cannot or will not make it. Call it when `is_due`."""
        log = self._log
        assert log is not None and log.due is not None
        self._answered = log.head
        memory = self._memory_of(log)
        if memory is None and log.stage == "new" and log.due not in self._have_stepped:
            seed = secrets.token_bytes(SEED_BYTES)
            self._last_chances, self._stayed_in = set(), set()
            memory = Memory(log.id, log.due, seed, dict(self._values), log.length, log.head)
        if memory is None or memory.seat != log.due or _is_unwanted(log, memory):
            return Step(log.id, log.length)
        self._remember(replace(memory, length=log.length, head=log.head), sync=log.job != "draw")
        if log.job:
            self._reporter.on_unlock(log)
        return Step(log.id, log.length, b64encode(self._step_for(log, memory)).decode())

    def allow_move(self, act: Act) -> bool:
        """Note a move before it is sent. None goes out until the log has been checked."""
        if self._state is None:
            return False
        memory, log = self._memory, self._log
        if memory is None:
            return True
        if act.action == "pass":
            # A host takes the first answer to a turn, so a pass after another move is void.
            if act.turn in self._last_chances - self._stayed_in:
                self._remember(replace(memory, passed_turn=act.turn))
            return True
        self._stayed_in.add(act.turn)
        if act.turn == memory.passed_turn:  # my pass was lost, and I have thought better of it
            self._remember(replace(memory, passed_turn=None))
        elif act.action == "draw" and log and log.id == memory.log and log.closed:
            asked = len(log.open_cards(memory.seat)) + 1
            self._remember(replace(memory, open_cards_asked=asked), sync=False)
        return True

    # Entries

    def _take_entry(self, entry: DeckEntry) -> None:
        before = self._log if self._log and self._log.id == entry.log else None
        if entry.n > (before.length if before else 0) or (entry.n == 0) != (entry.kind == "start"):
            raise Cheat("the host sent the record of the deal out of order")
        try:
            data = b64decode(entry.data, validate=True)
        except ValueError:
            raise Cheat("the host sent a part of the deal that cannot be read") from None

        if before and entry.n < before.length:  # sent again, after a welcome
            previous = self._heads[entry.n - 1] if entry.n else None
            if head_after(previous, entry.kind, data) != self._heads[entry.n]:
                raise Cheat(_REWRITTEN)
            return
        log = self._extend(before, entry, data)
        memory = self._memory_of(log)
        if memory and log.length == memory.length and log.head != memory.head:
            raise Cheat(_REWRITTEN)
        if before:
            self._check_entry(before, log, entry, data)
        elif memory and self._state:  # only a welcome starts a log again
            raise Cheat(_REWRITTEN)
        else:
            self._heads, self._have_stepped = [], set()
        self._log = log
        self._heads.append(log.head)

    def _extend(self, before: Log | None, entry: DeckEntry, data: bytes) -> Log:
        try:
            is_own = before is not None and self._my_step == (before.head, data)
            log = before.after(entry.kind, data, is_own=is_own) if before else Log.start(data)
        except Cheat as cheat:
            what = f"a `{entry.kind}` in the record of the deal"
            if before and before.due is not None and entry.kind == "step":
                deed = "a shuffle" if before.shuffling else "the unlocking of a card"
                what = f"{deed} by {self._name_of(before.due)}"
            raise Cheat(f"the host sent {what}, but {cheat}") from None
        if log.id != entry.log:
            raise Cheat("the host began a deal under the name of another")
        return log

    def _check_entry(self, before: Log, log: Log, entry: DeckEntry, data: bytes) -> None:
        """Compare a live entry with the state before it. A replay after a welcome has no state."""
        live, memory = self._state is not None, self._memory_of(log)
        state = self._state if self._state and _belongs(self._state, log) else None
        values = memory.values if memory else self._values
        match entry.kind:
            case "step":
                self._check_step(before, data, state)
            case "missing":
                self._reporter.on_missing(data[0])
            case "deal" | "stay" if live:
                checks.check_players(log, state.table if state else None)
            case "draw":
                checks.check_drawer(before, data[0], values)
                # In a replay it may have been asked for on another computer. `answer` refuses it.
                if live and memory and _is_unwanted(log, memory):
                    raise Cheat("the host drew a card for you that you had not asked for")
            case "show" if self._state:
                checks.check_drawing_is_over(log, self._state, values)

    def _check_step(self, before: Log, data: bytes, state: State | None) -> None:
        assert before.due is not None
        is_first = before.due not in self._have_stepped
        self._have_stepped.add(before.due)
        memory = self._memory_of(before)
        if memory is None:
            forged = bool(state and state.you and state.you.seat == before.due)
        else:
            forged = before.due == memory.seat and data != self._step_for(before, memory)
            if forged and is_first and self._state is None and memory.length == before.length:
                # My first step was lost with the connection, and another computer took my place.
                self._memory, forged = None, False
        if forged:
            raise Cheat("the host made a step of the deal in your name")

    def _step_for(self, log: Log, memory: Memory) -> bytes:
        if self._my_step is None or self._my_step[0] != log.head:
            self._my_step = log.head, log.make_step(memory.seed)
        return self._my_step[1]

    # States

    def _release_state(self) -> list[Message | Notice]:
        """Check the held state and hand it on, once all the entries behind it have come."""
        state, log = self._held, self._log
        if state is None:
            return []
        deck = state.table.deck
        if deck is None:
            log = None
        else:
            memory = self._memory if self._memory and self._memory.log == deck.log else None
            log = log if log and log.id == deck.log else None
            if deck.n < max(log.length if log else 0, memory.length if memory else 0):
                raise Cheat(_REWRITTEN)
            if deck.n > (log.length if log else 0):
                return []
            if log:
                checks.check_state(log, state, memory.values if memory else self._values)

        table, you = state.table, state.you
        # A pass before there is an opener is not final: I may be asked again.
        if table.turn and you and table.turn.seat == you.seat and table.opener is not None:
            self._last_chances.add(table.turn.id)
        self._state, self._held = state, None
        state = self._as_the_log_has_it(state, log)
        return [*self._reporter.on_state(state, log), state]

    def _as_the_log_has_it(self, state: State, log: Log | None) -> State:
        """Only the log can say whose card is sealed, and only I can read mine."""
        sealed, you = log.sealed if log else (), state.you
        seats = tuple(replace(s, sealed=s.sealed and s.seat in sealed) for s in state.table.seats)
        if log and you and you.seat in sealed:
            you, memory = You(you.seat), self._memory_of(log)
            if memory and you.seat in log.closed and (card := log.read_card(you.seat, memory.seed)):
                you = You(you.seat, card, total((card, *log.open_cards(you.seat)), memory.values))
        return replace(state, table=replace(state.table, seats=seats), you=you)

    def _name_of(self, keeper: int) -> str:
        state = self._held or self._state
        names = {seat.seat: seat.name for seat in state.table.seats} if state else {}
        return "itself" if keeper == HOST else names.get(keeper, "a player")

    # Memory

    def _memory_of(self, log: Log) -> Memory | None:
        return self._memory if self._memory and self._memory.log == log.id else None

    def _remember(self, memory: Memory, *, sync: bool = True) -> None:
        """Without `sync`, a power cut may lose the change, but no host can cause one.

        Draws are not synced, or each card would wait for every keeper's disk in turn.
        """
        if self._path and memory != self._memory:
            afresh = self._memory is None or self._memory.log != memory.log
            write_memory(self._path, memory, afresh=afresh, sync=sync)
        self._memory = memory


def _belongs(state: State, log: Log) -> bool:
    return state.table.deck is not None and state.table.deck.log == log.id


def _is_unwanted(log: Log, memory: Memory) -> bool:
    """The job would show a card that I have passed with, or give me one that I did not ask for."""
    if log.job == "show":
        return memory.passed_turn is not None
    return log.drawer == memory.seat and len(log.open_cards(memory.seat)) >= memory.open_cards_asked
