"""A client's part in the sealed deal: it checks each state, takes its steps, and reads its card.

The host sends what is new in the hand's record, then what is new in the deal's log, and then the
state that they come to. They are judged together, and until then the keeper takes no step.
Nothing here waits or sends, but a shuffle takes a while, so the runner calls it in a thread.
In comments, "I" is this keeper's player.
"""

import secrets
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from fifteen_client.net.keeper import checks
from fifteen_client.net.keeper.deal import LogReader
from fifteen_client.net.keeper.hand import FollowedHand
from fifteen_client.net.keeper.memory import DealMemory, Memory, MemoryFile
from fifteen_client.net.keeper.notices import Notice, Reporter
from fifteen_protocol.cards import total
from fifteen_protocol.deal import REPLAYING
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import SEED_BYTES, Log
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import (
    DeckEntry,
    HandRecord,
    HandStart,
    Message,
    NewRules,
    Over,
    State,
    Welcome,
    You,
)
from fifteen_protocol.requests import Act, Step
from fifteen_protocol.rules.inputs import Decision, Input
from fifteen_protocol.rules.replay import Replay, has_known_rules


class Keeper:
    """One player's side of the sealed deal. What it must remember is saved at `path`, if any."""

    def __init__(self, path: Path | None) -> None:
        self._file, self._reporter, self._reader = MemoryFile(path), Reporter(), LogReader()
        self._welcome: Welcome  # the first message of every link
        self._hand_on_show: FollowedHand | None = None  # in the latest state, on any link

        # These start afresh with each welcome.
        self._state: State | None = None  # the latest that has been judged
        self._start: HandStart | None = None  # of the latest record
        self._inputs: list[Input] | None = None  # of that record, waiting for their state
        self._hand: FollowedHand | None = None  # None too for a hand with a rule that I do not know
        self._answered: bytes | None = None  # the head of the log when I last answered
        self._new_rules: NewRules | None = None  # held back until their state is judged
        self._next_turn = 0  # above the id of every turn that has been offered

    def take(self, message: Message) -> list[Message | Notice]:
        """Check a message, and return what to hand on for it. Raises Cheat."""
        match message:
            case Welcome():
                self._take_welcome(message)
            case NewRules(rules):
                self._welcome = replace(self._welcome, rules=rules)
                self._new_rules = message
                return []
            case HandRecord() | DeckEntry() if self._welcome.deck != REPLAYING:
                return []
            case HandRecord():
                self._take_record(message)
                return []
            case DeckEntry():
                self._take_entry(message)
                return []
            case State():
                state = self._take_state(message)
                new_rules = [self._new_rules] if self._new_rules else []
                self._new_rules = None
                return [*self.take_notices(), *new_rules, state]
            case Over():
                self._warn_of_missing_results(in_play=None)
        return [*self.take_notices(), message]

    def take_notices(self) -> list[Notice]:
        """The notices that have not been handed on yet."""
        return self._reporter.take()

    def missed_hand(self) -> str | None:
        """The id of my latest hand, if I have yet to see its result."""
        latest_first = reversed(self._file.memories.values())
        return next((memory.start.id for memory in latest_first if not memory.is_settled), None)

    @property
    def is_due(self) -> bool:
        """Whether the deal waits for my step, and all that has come so far is judged."""
        log, state = self._named_log(), self._state
        if not (log and state and state.you) or state.table.phase == "result":
            return False
        return log.due == state.you.seat and self._answered != log.head

    def answer(self) -> Step:
        """My step, which has no data if I cannot or will not make it. Call it when `is_due`."""
        log, hand = self._named_log(), self._hand
        assert log is not None
        self._answered = log.head
        seed = self._seed_for_step(hand, log) if hand else None
        if seed is None:
            return Step(log.id, log.length)
        return Step(log.id, log.length, b64encode(self._reader.own_step(log, seed)).decode())

    def allow_move(self, act: Act) -> bool:
        """Save a move, and return whether it may be sent: not before a state has been judged."""
        hand = self._hand_on_show
        if self._state and self._hand:
            self._hand.note_move(act)
        elif act.action == "pass" and hand and hand.is_remembered():
            hand.note_move(act)  # or a host could get past my pass by sending a welcome
        return self._state is not None

    def on_leave(self) -> None:
        """Note that I am leaving on purpose, so that what it costs me needs no warning."""
        if self._state and self._hand:
            self._hand.save(has_left=True)

    def on_end(self) -> bool:
        """Warn, as the session ends, if my card was shown to no purpose. Returns whether it was."""
        exposed = [memory for memory in self._file.memories.values() if _is_exposed(memory)]
        for memory in exposed:
            self._reporter.warn("shown", memory.name, memory.start.id)
        return bool(exposed)

    def give_up(self) -> bool:
        """After a Cheat, end my part in the deal. Returns whether my card had been shown."""
        memory = self._file.memories.get(self._start.game) if self._start else None
        if memory and memory.deal:
            self._file.update(memory.start.game, deal=replace(memory.deal, is_over=True))
        is_exposed = self.on_end()
        was_shown_here = memory is not None and memory.start == self._start and memory.has_shown
        return is_exposed or was_shown_here

    # What the host sends

    def _take_welcome(self, welcome: Welcome) -> None:
        self._welcome = welcome
        self._state = self._start = self._inputs = self._hand = self._answered = None
        self._new_rules = None
        self._next_turn = 0
        self._reader.forget_log()
        if welcome.deck == REPLAYING:
            self._reporter.allow_again("not_offered", welcome.name)
        else:
            self._reporter.warn("not_offered", welcome.name, hand_id="")

    def _take_record(self, record: HandRecord) -> None:
        if record.start:
            self._close_hand()
            self._check_succession(record.start.game, record.start.number - 1)
            if record.start.turn < self._next_turn:  # a late answer could then fit the wrong turn
                raise Cheat("the host used the id of one turn twice")
            self._start, self._inputs = record.start, []
            self._reader.forget_log()
            self._reporter.allow_again("taken_back", self._welcome.name)
        if self._start is None:
            raise Cheat("the host sent the record of a hand that had not begun")
        self._inputs = self._inputs or []
        judged = len(self._hand.replay.inputs) if self._hand else 0
        if has_known_rules(self._start) and record.n != judged + len(self._inputs):
            raise Cheat("the host sent the record of the hand out of order")
        self._inputs += record.inputs

    def _check_succession(self, game: str | None, hands_ended: int) -> None:
        """Check that a link neither repeats a hand, nor misses one out to move chips behind it."""
        if self._state is None:
            return
        table = self._state.table
        last_number = table.hand if game == table.game else 0
        if hands_ended != last_number:
            raise Cheat("the host began a hand out of order")

    def _close_hand(self) -> None:
        """Put away a hand that the host has gone on from."""
        if self._inputs is not None:
            if not self._is_missed_hand():
                raise Cheat("the host went on without showing how the hand ended")
            self._judge_hand(self._reader.log)
        if self._hand:
            if self._hand.replay.hand.result is None:
                raise Cheat("the host dropped a hand before its result")
            self._hand.settle()
        self._start = self._hand = None

    def _is_missed_hand(self) -> bool:
        """Whether the latest record is one that a hello could ask for. It comes with no state."""
        if self._state or self._start is None:
            return False
        memory = self._file.memories.get(self._start.game)
        return memory is not None and memory.start.id == self._start.id

    def _take_entry(self, entry: DeckEntry) -> None:
        start, before = self._start, self._reader.log
        if start is None:
            raise Cheat("the host sent a deal that belongs to no hand")
        names = {seat: stack.name for seat, stack in zip(start.seats, start.stacks, strict=False)}
        data = self._reader.take(entry, names)
        if before and entry.kind == "step":
            self._check_author(start, before, data, names.get(before.queue[0]))
        if self._hand and (log := self._named_log()):
            self._hand.bind(log, self._reader.heads, is_rejoin=False)

    def _check_author(self, start: HandStart, before: Log, data: bytes, name: str | None) -> None:
        """Check that a step in my name is the one that my seed gives."""
        if name != self._welcome.name:
            return
        memory = self._file.memories.get(start.game)
        deal = _deal_in(memory, before) if memory else None
        if deal and data == self._reader.own_step(before, deal.seed):
            return
        if self._state:
            raise Cheat("the host made a step of the deal in your name")
        if deal:  # my first step was lost, and another computer took my place
            self._file.update(start.game, deal=None)
            if deal.has_unlocked:
                self._reporter.warn("taken_back", name, start.id)

    def _take_state(self, state: State) -> State:
        log = None
        if self._welcome.deck != REPLAYING:
            self._warn_of_missing_results(in_play=None)
        elif self._start is None or state.table.phase == "waiting":
            self._close_hand()
            self._warn_of_missing_results(in_play=None)
            checks.check_seats(state, self._welcome.name)
            checks.check_no_hand(state)
            self._check_succession(state.table.game, state.table.hand)
        else:
            log = self._judge_state(state, self._start)
        self._state = state
        self._hand_on_show = self._hand
        if state.table.turn:
            self._next_turn = max(self._next_turn, state.table.turn.id + 1)
        return self._with_sealed_cards(state, log)

    # Judging

    def _judge_state(self, state: State, start: HandStart) -> Log | None:
        """Compare a state with the replay. Returns its log, if it has one that could be checked."""
        deck = state.table.deck
        log = self._reader.log if deck else None
        if deck and (log is None or (log.id, log.length) != (deck.log, deck.n)):
            raise Cheat("the host's table is not at the point that its deal has come to")
        events_seen = None
        if self._state:
            events_seen = len(self._hand.replay.events) if self._hand else 0
        hand = self._judge_hand(log)
        if hand is None:
            checks.check_same_hand(state.table, start)
            return None
        checks.check_settings(start, self._welcome.rules)
        checks.check_seats(state, hand.name)
        checks.check_table(state.table, hand.replay)
        checks.check_events(state.events, hand.replay, events_seen)
        hand.offered_turn = state.table.turn.id if state.table.turn else None
        hand.settle()
        return log

    def _judge_hand(self, log: Log | None) -> FollowedHand | None:
        """Replay the inputs that wait, and check the log. None if the hand cannot be replayed."""
        start, name, is_rejoin = self._start, self._welcome.name, self._state is None
        assert start is not None
        inputs, self._inputs = self._inputs or [], None
        if self._hand is None:
            self._warn_of_missing_results(in_play=start)
            if not has_known_rules(start):
                self._reporter.warn("unknown_rule", name, start.id)
                return None
            hand = FollowedHand(start, name, self._file, self._reporter)
            if hand.is_remembered():
                is_rejoin = True  # though a state between hands may have come since the welcome
            else:
                hand.begin_memory(inputs, log, self._welcome.rules)
            self._hand = hand
        self._hand.extend(inputs, is_rejoin=is_rejoin)
        self._hand.bind(log, self._reader.heads, is_rejoin=is_rejoin)
        self._hand.warn_if_unsealed(log)
        return self._hand

    def _warn_of_missing_results(self, in_play: HandStart | None) -> None:
        """Warn of each other hand that I was still in. Its memory stays, as its game may resume."""
        for game, memory in list(self._file.memories.items()):
            if memory.is_settled or (memory.start, memory.name) == (in_play, self._welcome.name):
                continue
            if memory.has_shown:
                self._reporter.warn("shown", memory.name, memory.start.id)
            elif not (memory.has_left or _has_folded(memory)):
                self._reporter.warn("no_result", memory.name, memory.start.id)
            self._file.update(game, is_settled=True)

    # My steps and my card

    def _named_log(self) -> Log | None:
        """The log that the latest state names, unless a record waits to be judged."""
        log, state = self._reader.log, self._state
        if log and state and state.table.deck and self._inputs is None:
            return log if state.table.deck.log == log.id else None
        return None

    def _seed_for_step(self, hand: FollowedHand, log: Log) -> bytes | None:
        """Save that I take the step that is due, and return its seed. None if I do not take it."""
        deal = _deal_in(hand.memory, log)
        if deal is None:
            return self._make_seed(hand, log)
        if deal.is_over:
            return None
        is_show = log.job == "show"
        if is_show and not hand.memory.stays_in:
            hand.warn("refused")
            return None
        has_unlocked = deal.has_unlocked or not log.shuffling
        hand.save(
            deal=replace(deal, length=log.length, head=log.head, has_unlocked=has_unlocked),
            has_shown=hand.memory.has_shown or is_show,
            is_settled=False,
            sync=log.job != "draw",  # or each card would wait for every keeper's disk in turn
        )
        return deal.seed

    def _make_seed(self, hand: FollowedHand, log: Log) -> bytes | None:
        """A seed for this log, if my first shuffle is due and the seed can be saved."""
        if hand.seat is None or log.stage != "new" or hand.seat in self._reader.seats_that_stepped:
            return None
        seed = secrets.token_bytes(SEED_BYTES)
        deal = DealMemory(log.id, hand.seat, seed, log.length, log.head, hand.replay.deal_number)
        if hand.save(deal=deal, sync=True):
            return seed
        hand.save(deal=None)
        hand.warn("unsaved")
        return None

    def _with_sealed_cards(self, state: State, log: Log | None) -> State:
        """The state with my own card read from the log, and `sealed` only where the log agrees."""
        sealed, you, hand = set(log.sealed if log else ()), state.you, self._hand
        if hand and log and you and you.seat in sealed:
            you = _read_card(hand, log, you.seat)
            if _is_exposed(hand.memory):
                sealed.remove(you.seat)
        elif hand and you and you.card:
            hand.warn("host_holds")
        elif you and self._start is None and self._welcome.deck == REPLAYING:
            you = You(you.seat)
        seats = tuple(replace(s, sealed=s.sealed and s.seat in sealed) for s in state.table.seats)
        return replace(state, table=replace(state.table, seats=seats), you=you)


def _read_card(hand: FollowedHand, log: Log, seat: int) -> You:
    card = hand.read_card(log)
    if card is None:
        return You(seat)
    return You(seat, card, total((card, *log.open_cards(seat)), hand.start.values))


def _deal_in(memory: Memory, log: Log) -> DealMemory | None:
    return memory.deal if memory.deal and memory.deal.log == log.id else None


def _has_folded(memory: Memory) -> bool:
    """Whether I am out of the hand, or have sent a pass that would put me out. Not all do."""
    replay = Replay.begin(memory.start, memory.inputs)
    if Act(replay.turn, "pass") in memory.sent:
        with suppress(ProtocolError):  # it was not legal
            replay = replay.after(Decision("pass"))
    hand = replay.hand
    return not hand.entrants[hand.place_of(memory.name)].live


def _is_exposed(memory: Memory) -> bool:
    """Whether the host can read my card, though no checked result has followed."""
    return memory.has_shown and not memory.is_settled
