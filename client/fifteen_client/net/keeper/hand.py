"""The state machine for one deal of a hand. Every rule about what may follow what is in this file.

               deal               stay               show
    shuffling ──────▶ betting ──────────▶ drawing ──────────▶ showdown
        │                │                 │  ▲ │                 │
        │ all but one    │ all but one     │  └─┘ draw            │ the cards
        │ pass           │ pass, or all do │                      │ decide
        ▼                ▼                 ▼                      ▼
        └────────────────┴─────────────▶ over ◀───────────────────┘

The log's entries move it along the top, and each needs a state before it that justifies it. In each
stage the host's states may have only the phases and the moves that `_ALLOWED` lists. The player's
own moves decide which cards the keeper will unlock.

A deal is `over` at its result, when a state names another log or none, when the host takes part of
it back, and when a check fails. That is saved, and nothing is unlocked afterwards. The three
labelled ways down are checked. After any other, the person is warned if the keeper had unlocked a
card, because the host may have seen it and thrown the deal in. If a welcome leads to another
game, they are warned likewise, but the deal is only set aside, since its game may be resumed.

Cheat is raised only for what no accident explains. The player may time out, drop or move to another
computer at any moment, and a host that crashes may lose its last second. So after a welcome, less
is known: the first state is compared with the log and the memory, but with no earlier state.
"""

from typing import Literal, NamedTuple

from fifteen_client.net.keeper import checks
from fifteen_client.net.keeper.memory import Memory, MemoryFile
from fifteen_client.net.keeper.notices import Reporter
from fifteen_client.net.keeper.turns import Turns
from fifteen_protocol.cards import Values
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import Kind, Log
from fifteen_protocol.events import Moved, Result
from fifteen_protocol.fields import Action, Phase
from fifteen_protocol.messages import State
from fifteen_protocol.requests import Act

Stage = Literal["shuffling", "betting", "drawing", "showdown", "over"]

_STAGE_OF_LOG: dict[str, Stage] = {
    "new": "shuffling",
    "dealt": "betting",
    "drawing": "drawing",
    "shown": "showdown",
}


class _Allowed(NamedTuple):
    """What a state may have in one stage, besides a result, and what to say if it has more."""

    phases: set[Phase]
    moves: set[Action]  # that it offers
    complaint: str


_ALLOWED: dict[Stage, _Allowed] = {
    "shuffling": _Allowed(
        {"ante", "declare"},
        {"check", "bet", "call", "pass"},
        "the host went on with the hand before it had dealt the cards",
    ),
    "betting": _Allowed(
        {"declare", "bet", "draw"},
        {"play", "bet", "call", "pass", "draw", "enough"},
        "the host went back to a round of betting that was over",
    ),
    "drawing": _Allowed(
        {"draw"}, {"draw", "enough"}, "the host went back to a round of betting that was over"
    ),
    "showdown": _Allowed({"draw"}, set(), "the host went on after it had called the showdown"),
    "over": _Allowed(set(), set(), "the host went on with a hand after its result"),
}


class Hand:
    """Follows the deal whose log is `log_id`. In comments, "I" is the keeper's player."""

    def __init__(self, log_id: str, file: MemoryFile, reporter: Reporter) -> None:
        self.log_id, self._file, self._reporter = log_id, file, reporter
        self._turns = Turns()
        self._is_result_checked = False
        self._was_taken_back = False

        # What this connection has shown. A welcome clears it.
        self._state: State | None = None  # the latest, and always one that names this log
        self._stage: Stage = "shuffling"  # that of the latest state
        self._passed: set[int] = set()  # the seats whose last move is a pass that I can believe

    @property
    def _memory(self) -> Memory | None:
        return self._file.of(self.log_id)

    def _save(self, *, sync: bool, **changes: object) -> None:
        self._file.update(self.log_id, sync=sync, **changes)

    # What the keeper asks

    @property
    def is_over(self) -> bool:
        """Whether the keeper's part has ended. It may still watch the rest of the deal."""
        return self._memory is not None and self._memory.is_over

    @property
    def is_exposed(self) -> bool:
        """Whether the host can read my card, though no checked result has followed."""
        return bool(self._memory and self._memory.has_shown) and not self._is_result_checked

    def is_unwanted(self, log: Log) -> bool:
        """Whether the job would show my passed card, or give me one that I did not ask for."""
        if (memory := self._memory) is None:
            return False
        if log.job == "show":
            return memory.passed_turn is not None
        drawn = len(log.open_cards(memory.seat))
        return log.drawer == memory.seat and drawn >= memory.open_cards_asked

    # Inputs from this side

    def on_move(self, act: Act) -> None:
        """Save what my move allows: a pass keeps my card closed, and a draw asks for one card."""
        offered, memory = self._turns.answer(act), self._memory
        if offered is None or memory is None:
            return
        match act.action:
            case "pass":
                # If I am all-in and this pass is lost or not final, the host says play for me.
                if not offered.is_all_in:
                    self._save(passed_turn=act.turn, sync=True)
            case "play" | "bet" | "call":
                self._save(passed_turn=None, sync=True)
            case "draw":
                self._save(open_cards_asked=offered.open_cards + 1, sync=False)

    def on_step(self, log: Log) -> None:
        """Save that I am about to take the step that is due."""
        memory = self._memory
        assert memory is not None
        self._save(
            length=log.length,
            head=log.head,
            has_unlocked=memory.has_unlocked or not log.shuffling,
            has_shown=log.job == "show",
            sync=log.job != "draw",  # or each card would wait for every keeper's disk in turn
        )

    # Inputs from the host

    def on_welcome(self, log: Log | None) -> None:
        """Forget the last connection, but save how far `log` came: the replay must reach as far."""
        memory = self._memory
        if memory and log and log.id == self.log_id and log.length > memory.length:
            self._save(length=log.length, head=log.head, sync=False)
        self._state, self._stage, self._passed = None, "shuffling", set()
        self._turns.on_welcome()

    def on_refusal(self) -> None:
        self._turns.on_refusal()

    def on_order(self, kind: Kind, log: Log, values: Values) -> None:
        """Check a `deal`, `stay`, `draw` or `show` that arrives live. `log` has it already."""
        state = self._state
        if state is None:
            raise Cheat(checks.OTHER_PLAYERS)
        if self._stage == "over":
            raise Cheat(_ALLOWED["over"].complaint)
        if kind in ("deal", "stay") and checks.playing(state.table) != set(log.live):
            raise Cheat(checks.OTHER_PLAYERS)
        if kind == "show":
            _check_drawing_is_over(log, state, values)
        if kind == "draw" and self.is_unwanted(log):
            # If the table says that I asked, I may have done so on another computer.
            drawer = next(seat for seat in state.table.seats if seat.seat == log.drawer)
            if state.table.turn or drawer.last != "draw":
                raise Cheat("the host drew a card for you that you had not asked for")

    def on_state(self, state: State, log: Log, values: Values) -> None:
        """Check a state that names this log, once the log has caught up with it."""
        table, before = state.table, self._state
        if self._memory:
            self._save(is_set_aside=False, sync=False)
        stage = "over" if self._stage == "over" else _STAGE_OF_LOG[log.stage]
        results = [event for event in state.events if isinstance(event, Result)]
        _check_order_of_play(stage, state, has_result=bool(results))
        checks.check_seats(log, table)
        checks.check_cards(log, state)
        if stage == "showdown" and table.phase != "result":
            _check_drawing_is_over(log, state, values)
        if before:
            _check_follows(before, state)
        for result in results:
            checks.check_result(log, table, result, values)

        if log.stage != "new":
            self._follow_passes(state)
            self._note_being_out(state)
            self._turns.on_state(state)
        if table.phase == "result":
            if stage != "over":
                is_checked = any(self._saw_all_passes(result, log, state) for result in results)
                self._is_result_checked |= is_checked
                self.end(is_checked=is_checked)
            stage = "over"
        elif before is None and self.is_over:
            self.take_back()
        self._state, self._stage = state, stage

    def on_other_deal(self, state: State, log: Log | None) -> bool:
        """End this deal, since `state` names another log or none. `log` is this deal's last.

        Returns whether the hand's cards must still come from a log: that is, no redeal is claimed.
        """
        before = self._state
        if before is None or log is None:
            if (memory := self._memory) and not memory.is_over and memory.game != state.table.game:
                self._save(is_set_aside=True, sync=False)
                self._warn_of_no_result(memory)
            else:
                self.end(is_checked=False)
            return False
        is_redeal = (
            self._stage == "betting"
            and before.table.opener is None
            and (state.table.hand, state.table.phase) == (before.table.hand, "declare")
            and any(isinstance(e, Moved) and e.action == "pass" for e in state.events)
        )
        if is_redeal:
            self._follow_passes(state)
        self.end(is_checked=is_redeal and log.due is None and self._passed >= set(log.live))
        return not is_redeal

    # The ways to `over`

    def end(self, *, is_checked: bool) -> None:
        """End my part in the deal. Unless its ending `is_checked`, warn if I unlocked a card."""
        memory = self._memory
        if memory is None or memory.is_over:
            return
        self._save(is_over=True, sync=False)  # no host can cause a power cut
        if not is_checked:
            self._warn_of_no_result(memory)

    def _warn_of_no_result(self, memory: Memory) -> None:
        if memory.has_unlocked:
            self._reporter.warn("shown" if memory.has_shown else "no_result")

    def take_back(self) -> None:
        """End the deal with a warning, as the host has come back with less of it than I saw."""
        if not self._was_taken_back:
            self._was_taken_back, self._is_result_checked = True, False
            self._reporter.warn("taken_back")
            if self.is_exposed:
                self._reporter.warn("shown")
            self.end(is_checked=True)  # which needs no second warning

    # Passes

    def _follow_passes(self, state: State) -> None:
        """Update the seats whose last move is a pass that I can believe."""
        table, memory = state.table, self._memory
        if self._state is None:  # I was away, so the table's word must do
            self._passed = {s.seat for s in table.seats if s.status == "passed" or s.last == "pass"}
            return
        seats = checks.dealt_in(self._state.table)
        for move in state.events:
            if isinstance(move, Moved) and (seat := seats.get(move.name)) is not None:
                is_mine = memory is not None and seat == memory.seat
                if move.action == "pass" and (not is_mine or self._turns.explains_pass(move)):
                    self._passed.add(seat)
                else:
                    self._passed.discard(seat)

    def _note_being_out(self, state: State) -> None:
        """Save a pass that the host made for me, as turn 0, so that my card stays closed."""
        memory = self._memory
        if memory and memory.passed_turn is None and memory.seat not in checks.playing(state.table):
            self._save(passed_turn=0, sync=False)

    def _saw_all_passes(self, result: Result, log: Log, state: State) -> bool:
        """Whether I saw each player pass whom this result leaves out."""
        still_in = set() if result.ending == "void" else checks.playing(state.table)
        return self._passed >= {*log.live, *log.closed} - still_in


def _check_order_of_play(stage: Stage, state: State, *, has_result: bool) -> None:
    """Check that the state has only the phases and the moves that its stage allows."""
    table, allowed = state.table, _ALLOWED[stage]
    phases = {event.phase for event in state.events if isinstance(event, Moved)}
    offered = {offer.action for offer in table.turn.legal} if table.turn else set()
    if table.phase != "result":
        phases.add(table.phase)
        if has_result:
            raise Cheat(_ALLOWED["over"].complaint)
    if not (phases <= allowed.phases and offered <= allowed.moves):
        raise Cheat(allowed.complaint)


def _check_follows(before: State, state: State) -> None:
    """Check that nobody changes seats, the dealer stays, and whoever is out stays out."""
    old, new = before.table, state.table
    is_same_hand = (old.game, old.hand, old.dealer) == (new.game, new.hand, new.dealer)
    if not is_same_hand or checks.dealt_in(old) != checks.dealt_in(new):
        raise Cheat("the host changed the table in the middle of a hand")
    if not checks.playing(new) <= checks.playing(old):
        raise Cheat("the host brought back a player who had passed")


def _check_drawing_is_over(log: Log, state: State, values: Values) -> None:
    """Check that I have finished drawing. A forced `enough` counts, since I may have timed out."""
    if state.you is None or state.you.seat not in log.live:
        return
    seat = state.you.seat
    had_enough = any(s.seat == seat and s.last == "enough" for s in state.table.seats)
    if not had_enough and not checks.is_stopped(log, seat, values):
        raise Cheat("the host called the showdown before you had finished drawing")
