"""Replays a hand by the rules, and holds its record to what this player has seen and sent.

    the record                           on an unbroken link    in the first state after a welcome
    breaks a rule                        Cheat                  Cheat
    has less than was seen, or differs   (cannot be sent)       `taken_back`
    has a move that was not sent         Cheat                  `moved_elsewhere`
    swaps a log that unlocked a card     Cheat                  `taken_back`

Cheat is raised only for what no accident explains. While the link is down, the player may move on
another computer, and a host that crashes may lose its last second.
"""

from contextlib import suppress
from functools import reduce
from typing import Any

from msgspec.structs import replace

from fifteen_client.net.keeper.memory import DealMemory, EarlierDeal, Memory, MemoryFile
from fifteen_client.net.keeper.notices import NoticeKind, Reporter
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import Log
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import HandStart, Rules
from fifteen_protocol.requests import Act
from fifteen_protocol.rules.inputs import Decision, Input, Missing
from fifteen_protocol.rules.replay import Replay
from fifteen_protocol.rules.state import Entrant


class FollowedHand:
    """One hand, from its start, on one link. Call `begin` or `continue_from` first."""

    def __init__(self, start: HandStart, name: str, file: MemoryFile, reporter: Reporter) -> None:
        try:
            self.replay = Replay.begin(start)
        except ValueError:
            raise Cheat("the host began a hand that the rules do not allow") from None
        self.start = start
        self.name = name
        self.seat = self.replay.seat_of(name)
        self.is_rejoin = True  # what is being judged may have happened while my link was down
        self.offered_turn: int | None = None  # by the latest state
        self._has_moved = False  # on this link
        self._reporter = reporter
        # A hand that I only watch must not replace the memory of the last one that I played.
        self._file = MemoryFile(None) if self.seat is None else file

    @property
    def memory(self) -> Memory:
        return self._file.memories[self.start.game]

    def save(self, *, sync: bool = False, **changes: Any) -> bool:
        return self._file.update(self.start.game, sync=sync, **changes)

    def warn(self, kind: NoticeKind) -> None:
        self._reporter.warn(kind, self.name)

    def warn_of_taking_back(self) -> None:
        self.warn("taken_back")
        if self.memory.has_shown:
            self.warn("shown")

    # How the hand began

    def begin(self, rules: Rules, *, is_rejoin: bool) -> None:
        """Compare a hand that is new to me with my last one, and save it in its place."""
        if self._file.of_hand(self.start, self.name):
            return  # `is_rejoin` stays true, even if states between hands came before it
        self.is_rejoin = is_rejoin
        last = self._file.memories.get(self.start.game)
        if last and last.start.number >= self.start.number:
            self.warn("taken_back")
        elif self.seat is not None:
            self._compare_chips(last, rules)
        self._file.begin(Memory(self.start, self.name))

    def _compare_chips(self, last: Memory | None, rules: Rules) -> None:
        """Warn if my stack, or the carried pot, is not what my last hand left."""
        start = self.start
        chips = next(stack.chips for stack in start.stacks if stack.name == self.name)
        if start.number == 1:
            expected = rules.chips
            is_right = chips == expected
            if start.carried:
                self.warn("carried")
        elif last and last.name == self.name:
            hand = Replay.begin(last.start, last.inputs).hand
            expected = hand.entrants[hand.place_of(self.name)].chips
            refund = sum(share.chips for share in hand.carried if share.name == self.name)
            if hand.result is None:  # I went before the end, so chips may have come back since
                is_right = any(chips >= me.chips for me in possible_entrants(last))
            elif start.number > last.start.number + 1:  # others may have played for a carried pot
                is_right = chips in (expected, expected + refund)
            elif start.carried:
                is_right = chips == expected
                if start.carried != hand.carried:
                    self.warn("carried")
            else:  # any pot that the last hand carried has been given back
                expected += refund
                is_right = chips == expected
        else:
            return
        is_rebuy = expected == 0 and chips == rules.chips
        if not (is_right or is_rebuy):
            self._reporter.warn("stack", self.name, chips=chips, expected=expected)

    def continue_from(self, earlier: EarlierDeal, inputs: list[Input], log: Log) -> None:
        """Take up a deal that was saved with no record. The record so far counts as seen."""
        number = reduce(_after, inputs, self.replay).deal_number
        has_unlocked = earlier.has_unlocked or bool(log.closed)  # 0.2.0 did not save it
        own = DealMemory(log.id, earlier.seed, earlier.head, number, has_unlocked)
        memory = Memory(self.start, self.name, tuple(inputs), deal=own, has_shown=earlier.has_shown)
        self._file.begin(replace(memory, stays_in=earlier.passed_turn is None))

    # The record

    def note_move(self, act: Act) -> None:
        """Save a move that I am about to send."""
        is_pass = act.action == "pass"
        if act.turn < self.replay.turn or (is_pass and self.replay.hand.phase == "draw"):
            return  # the rules cannot take it
        # My first move on a link replaces a pass that was lost with the last one.
        sent = self.memory.sent if self._has_moved else ()
        self._has_moved = True
        if act not in sent:
            sent = (*sent, act)
        # A pass holds at once, or the host could take back the bet that it answers.
        self.save(sent=sent, stays_in=self.memory.stays_in and not is_pass, has_left=False)

    def extend(self, inputs: list[Input]) -> None:
        """Replay these inputs. At a rejoin they are the whole record. Raises Cheat."""
        if self.is_rejoin:
            inputs = self._skip_what_was_seen(inputs)
        stays_in = self.memory.stays_in
        for given in inputs:
            before, self.replay = self.replay, _after(self.replay, given)
            if isinstance(given, Missing):
                self._report_missing(given.name)
            elif isinstance(given, Decision) and before.hand.mover.name == self.name:
                is_mine = self._judge_own_move(given, before.turn)
                if not is_mine and Act(before.turn, "pass") in self.memory.sent:
                    stays_in = False  # whatever the host has put in place of my pass
                else:
                    stays_in = _stays_in_after(given, stays_in, is_mine=is_mine)
        sent = [act for act in self.memory.sent if act.turn >= self.replay.turn]
        if self.is_rejoin:  # these were lost with the old link, but a pass still guards my card
            sent = [act for act in sent if act.action == "pass"]
            self.save(has_left=False)
        self.save(inputs=self.replay.inputs, stays_in=stays_in, sent=tuple(sent))

    def finish_judging(self) -> None:
        """Note that all so far is judged, and whether the hand has its result."""
        self.is_rejoin = False
        if self.replay.hand.result:
            self._file.end_deal(self.start.game)
        self.save(is_settled=self.replay.hand.result is not None)

    def _skip_what_was_seen(self, inputs: list[Input]) -> list[Input]:
        """Replay as much of the record as agrees with the memory, and return the rest."""
        seen = self.memory.inputs
        for given, remembered in zip(inputs, seen, strict=False):
            if given != remembered:
                break
            self.replay = _after(self.replay, given)
        agreed = len(self.replay.inputs)
        if agreed < len(seen):
            self.save(sent=(), is_settled=False)  # they answered a table that is no more
            self.warn_of_taking_back()
        return inputs[agreed:]

    def _judge_own_move(self, move: Decision, turn: int) -> bool:
        """Whether I sent this move. If not, warn or raise Cheat."""
        answers = [act for act in self.memory.sent if act.turn == turn]
        if move.forced:
            saw_time_run_out = turn == self.offered_turn and not answers
            if not (saw_time_run_out or self.memory.has_left):
                self.warn("forced")
            return False
        if Act(turn, move.action, move.amount) in answers:
            return True
        if not self.is_rejoin:
            raise Cheat("the host made a move in your name")
        self.warn("moved_elsewhere")
        return False

    def _report_missing(self, name: str) -> None:
        if name != self.name:
            self._reporter.warn("missing", name, has_event=not self.is_rejoin)
        elif not self.memory.has_left:
            self.warn("late")


def possible_entrants(memory: Memory) -> list[Entrant]:
    """My part in that hand as I last saw it, and after each answer that the host may have taken."""
    replay = Replay.begin(memory.start, memory.inputs)
    hands = [replay.hand]
    for act in memory.sent:
        if act.turn == replay.turn:
            with suppress(ProtocolError):  # it was not legal
                hands.append(replay.after(Decision(act.action, act.amount)).hand)
    return [hand.entrants[hand.place_of(memory.name)] for hand in hands]


def _after(replay: Replay, given: Input) -> Replay:
    try:
        return replay.after(given)
    except (ValueError, ProtocolError):
        raise Cheat("the host played the hand in a way that the rules do not allow") from None


def _stays_in_after(move: Decision, stayed_in: bool, *, is_mine: bool) -> bool:
    """Whether I have agreed to a showdown, once the record has this move in my name."""
    if move.action == "pass":
        return False
    if is_mine or move == Decision("play", forced=True):  # one who is all-in is kept in
        return True
    # Anything else that I did not send holds only if I had agreed already, and no chips are added.
    return stayed_in and move.action in ("draw", "enough")
