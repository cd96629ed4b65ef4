"""Follows one player's side of the sealed deal, and judges each state before it is handed on.

The host sends what is new in the hand's record, then what is new in the deal's log, and then the
state that they come to. They are judged together, and until then the keeper takes no step.
"""

from base64 import b64encode
from pathlib import Path

from msgspec.structs import replace

from fifteen_client.net.keeper import checks, deal
from fifteen_client.net.keeper.hand import FollowedHand, possible_entrants
from fifteen_client.net.keeper.memory import Memory, MemoryFile
from fifteen_client.net.keeper.notices import Reporter
from fifteen_protocol.deal import REPLAYING
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import Log, head_after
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
from fifteen_protocol.rules.inputs import Input
from fifteen_protocol.rules.replay import has_known_rules


class Keeper:
    """Checks what a host sends, and makes my steps. Its memory is saved at `path`, if any."""

    def __init__(self, path: Path | None, reporter: Reporter) -> None:
        self._file = MemoryFile(path)
        self._reporter = reporter
        self._welcome: Welcome  # the first message of every link
        self._hand_on_screen: FollowedHand | None = None  # in the latest state, on any link
        self._begin_link()

    def _begin_link(self) -> None:
        self._state: State | None = None  # the latest that has been judged
        self._start: HandStart | None = None  # of the latest record
        self._new_inputs: list[Input] | None = None  # None unless a record waits for its state
        self._hand: FollowedHand | None = None  # None too for a hand with a rule that I do not know
        self._logs: list[Log] = []  # the deal's log, as it stood after each of its entries
        self._step: Step | None = None  # my answer to the log as it stands
        self._next_turn = 0  # above the id of every turn that has been offered

    def take(self, message: Message) -> Message:
        """Check a message, and return it as my program should see it. Raises Cheat."""
        match message:
            case Welcome():
                self._begin_link()
                self._welcome = message
                if message.deck != REPLAYING:
                    self._reporter.warn("not_offered", message.name)
            case NewRules(rules):
                if self._hand and self._hand.replay.hand.result is None:
                    checks.check_settings(self._hand.start, rules)
                self._welcome = replace(self._welcome, rules=rules)
            case HandRecord() if self._welcome.deck == REPLAYING:
                self._take_record(message)
            case DeckEntry() if self._welcome.deck == REPLAYING:
                self._take_entry(message)
            case State():
                return self._take_state(message)
            case Over():
                self._warn_of_missing_results(in_play=None)
        return message

    def missed_hand(self) -> str | None:
        """The id of my latest hand, if I have yet to see its result."""
        latest_first = reversed(self._file.memories.values())
        return next((memory.start.id for memory in latest_first if not memory.is_settled), None)

    @property
    def _log(self) -> Log | None:
        return self._logs[-1] if self._logs else None

    @property
    def is_drawing(self) -> bool:
        """Whether cards are being drawn, which takes no shuffle and no wait for the disk."""
        return self._log is not None and self._log.stage == "drawing" and not self._log.shuffling

    @property
    def is_due(self) -> bool:
        """Whether the deal waits for my step, and all that has come so far is judged."""
        log, state = self._log, self._state
        if not (log and state and state.you) or self._new_inputs is not None:
            return False
        return log.due == state.you.seat and self._step is None and state.table.phase != "result"

    def answer(self) -> Step:
        """My step, which has no data if I cannot or will not make it. Call it when `is_due`."""
        log = self._logs[-1]
        data = None
        if self._hand and (seed := deal.seed_for_step(self._hand, self._logs)):
            data = b64encode(log.make_step(seed)).decode()
        self._step = Step(log.id, log.length, data)
        return self._step

    def allow_move(self, act: Act) -> bool:
        """Save a move, and return whether it may be sent: not before a state has been judged."""
        may_be_sent = self._state is not None
        hand = self._hand_on_screen
        # A pass that is held back is saved too, or a host could get past it by sending a welcome.
        must_be_saved = may_be_sent or act.action == "pass"
        if must_be_saved and hand and self._file.of_hand(hand.start, hand.name):
            hand.note_move(act)
        return may_be_sent

    def on_leave(self) -> None:
        """Note that I am leaving on purpose, so that what it costs me needs no warning."""
        if self._state and self._hand:
            self._hand.save(has_left=True)

    def on_end(self) -> None:
        """Warn, as the session ends, if my card was shown to no purpose."""
        for memory in self._file.memories.values():
            if memory.is_exposed:
                self._reporter.warn("shown", memory.name)

    def give_up(self) -> None:
        """After a Cheat, take no more steps in this deal, even if I join again."""
        if self._start and self._start.game in self._file.memories:
            self._file.end_deal(self._start.game)

    # The record

    def _take_record(self, record: HandRecord) -> None:
        if record.start:
            self._close_hand()
            self._check_succession(record.start.game, record.start.number - 1)
            if record.start.turn < self._next_turn:  # a late answer could then fit the wrong turn
                raise Cheat("the host used the id of one turn twice")
            self._start = record.start
            self._reporter.allow_repeats()
        if self._start is None:
            raise Cheat("the host sent the record of a hand that had not begun")
        waiting = self._new_inputs or []
        judged = len(self._hand.replay.inputs) if self._hand else 0
        if has_known_rules(self._start) and record.n != judged + len(waiting):
            raise Cheat("the host sent the record of the hand out of order")
        self._new_inputs = [*waiting, *record.inputs]

    def _check_succession(self, game: str | None, hands_ended: int) -> None:
        """Check that a link neither repeats a hand, nor misses one out to move chips behind it."""
        if self._state is None:
            return
        table = self._state.table
        last_number = table.hand if game == table.game else 0
        if hands_ended != last_number:
            raise Cheat("the host began a hand out of order")

    def _close_hand(self) -> None:
        """Put away a hand that the host has gone on from. A missed hand is judged only here."""
        if self._start and self._new_inputs is not None:
            # Only a hand that a hello could ask for may come with no state.
            memory = self._file.memories.get(self._start.game)
            if self._state or memory is None or memory.start.id != self._start.id:
                raise Cheat("the host went on without showing how the hand ended")
            self._replay(self._start, memory.name)  # my seat may have been handed over since
        if self._hand:
            if self._hand.replay.hand.result is None:
                raise Cheat("the host dropped a hand before its result")
            self._hand.finish_judging()
        self._start = self._hand = None
        self._logs = []

    def _replay(self, start: HandStart, name: str) -> FollowedHand | None:
        """Replay the inputs that wait, and check the log. None if the hand cannot be replayed."""
        inputs, self._new_inputs = self._new_inputs or [], None
        if self._hand is None:
            self._warn_of_missing_results(in_play=self._file.of_hand(start, name))
            if not has_known_rules(start):
                self._reporter.warn("unknown_rule", name)
                return None
            self._hand = FollowedHand(start, name, self._file, self._reporter)
            if self._log and (earlier := self._file.earlier_deal(start.game, self._log)):
                self._hand.continue_from(earlier, inputs, self._log)
            else:
                self._hand.begin(self._welcome.rules, is_rejoin=self._state is None)
        self._hand.extend(inputs)
        deal.judge_log(self._hand, self._logs)
        deal.warn_if_unsealed(self._hand, self._log)
        return self._hand

    def _warn_of_missing_results(self, in_play: Memory | None) -> None:
        """Warn of each other hand that I was still in. Its memory stays, as its game may resume."""
        for game, memory in list(self._file.memories.items()):
            if memory.is_settled or memory is in_play:
                continue
            if memory.has_shown:
                self._reporter.warn("shown", memory.name)
            elif not memory.has_left and all(me.live for me in possible_entrants(memory)):
                self._reporter.warn("no_result", memory.name)
            self._file.update(game, is_settled=True)
            self._reporter.allow_repeats()  # that warning was not about the hand that follows

    # The log

    def _take_entry(self, entry: DeckEntry) -> None:
        if self._start is None:
            raise Cheat("the host sent a deal that belongs to no hand")
        if entry.kind == "start":
            self._logs = []
        before = self._log
        is_own = self._step == Step(entry.log, entry.n, entry.data) and entry.kind == "step"
        self._step = None
        log = deal.read_entry(before, entry, self._start, is_own=is_own)
        if before and entry.kind == "step" and not is_own:
            self._check_author(self._start, before, log)
        self._logs.append(log)
        if self._hand and self._new_inputs is None:
            deal.judge_log(self._hand, self._logs)

    def _check_author(self, start: HandStart, before: Log, after: Log) -> None:
        """Check that a step in my name is the one that my seed gives."""
        if deal.name_of_due(before, start) != self._welcome.name:
            return
        memory = self._file.of_hand(start, self._welcome.name)
        own = memory.part_in(before) if memory else None
        if own and after.head == head_after(before.head, "step", before.make_step(own.seed)):
            return
        if self._state:
            raise Cheat("the host made a step of the deal in your name")
        if own:  # my first step was lost, and another computer took my place
            self._file.update(start.game, deal=None)
            if own.has_unlocked:
                self._reporter.warn("taken_back", self._welcome.name)

    # The state

    def _take_state(self, state: State) -> State:
        if self._welcome.deck != REPLAYING:
            self._warn_of_missing_results(in_play=None)
        elif self._start is None or state.table.phase == "waiting":
            self._close_hand()
            self._warn_of_missing_results(in_play=None)
            checks.check_seats(state, self._welcome.name)
            checks.check_no_hand(state)
            self._check_succession(state.table.game, state.table.hand)
            if state.you:
                state = replace(state, you=You(state.you.seat))
        else:
            self._judge_state(state, self._start)
        self._state = state
        self._hand_on_screen = self._hand
        if state.table.turn:
            self._next_turn = max(self._next_turn, state.table.turn.id + 1)
        return deal.with_sealed_cards(state, self._hand, self._log)

    def _judge_state(self, state: State, start: HandStart) -> None:
        """Compare a state with the replay."""
        deck, log = state.table.deck, self._log
        if deck is None:
            self._logs = []
        elif log is None or (log.id, log.length) != (deck.log, deck.n):
            raise Cheat("the host's table is not at the point that its deal has come to")
        events_seen = None
        if self._state:
            events_seen = len(self._hand.replay.events) if self._hand else 0
        hand = self._replay(start, self._welcome.name)
        if hand is None:
            if (state.table.game, state.table.hand) != (start.game, start.number):
                raise Cheat("the host shows a hand that it has sent no record of")
            return
        checks.check_settings(start, self._welcome.rules)
        checks.check_seats(state, hand.name)
        checks.check_table(state.table, hand.replay)
        checks.check_events(state.events, hand.replay, events_seen)
        hand.offered_turn = state.table.turn.id if state.table.turn else None
        hand.finish_judging()
