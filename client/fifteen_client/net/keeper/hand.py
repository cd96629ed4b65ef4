"""Replays a hand by the rules, and holds its record to what this player has seen and sent.

    the record                           on an unbroken link    in the first state after a welcome
    breaks a rule                        Cheat                  Cheat
    has less than was seen, or differs   (cannot be sent)       `taken_back`
    has a move that was not sent         Cheat                  `moved_elsewhere`
    swaps a log that unlocked a card     Cheat                  `taken_back`

Cheat is raised only for what no accident explains. While the link is down, the player may move on
another computer, and a host that crashes may lose its last second. In comments, "I" is the player.
"""

from typing import Any

from msgspec.structs import replace

from fifteen_client.net.keeper import checks
from fifteen_client.net.keeper.memory import DealMemory, EarlierDeal, Memory, MemoryFile
from fifteen_client.net.keeper.notices import NoticeKind, Reporter
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import Log
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import HandStart, Rules
from fifteen_protocol.requests import Act
from fifteen_protocol.rules.inputs import Decision, Input, Missing
from fifteen_protocol.rules.replay import Replay


class FollowedHand:
    """One hand, from its start, on one connection."""

    def __init__(self, start: HandStart, name: str, file: MemoryFile, reporter: Reporter) -> None:
        try:
            self.replay = Replay.begin(start)
        except ValueError:
            raise Cheat("the host began a hand that the rules do not allow") from None
        self.start, self.name, self.seat = start, name, self.replay.seat_of(name)
        self.offered_turn: int | None = None  # by the latest state
        self._has_moved = False  # on this connection
        self._reporter = reporter
        # A hand that I only watch must not replace the memory of the last one that I played.
        self._file = MemoryFile(None) if self.seat is None else file

    @property
    def memory(self) -> Memory:
        return self._file.memories[self.start.game]

    def save(self, *, sync: bool = False, **changes: Any) -> bool:
        return self._file.update(self.start.game, sync=sync, **changes)

    def warn(self, kind: NoticeKind) -> None:
        self._reporter.warn(kind, self.name, self.start.id)

    # How the hand began

    def is_remembered(self) -> bool:
        """Whether I have seen this very hand on an earlier connection."""
        last = self._file.memories.get(self.start.game)
        return last is not None and (last.start, last.name) == (self.start, self.name)

    def begin_memory(self, inputs: list[Input], log: Log | None, rules: Rules) -> None:
        """Compare a hand that is not remembered with my last one, and save it in its place."""
        last = self._file.memories.get(self.start.game)
        if last and last.start.number >= self.start.number:
            self.warn("taken_back")
        elif self.seat is not None:
            self._compare_chips(last, rules)
        memory = Memory(self.start, self.name)
        if log and (deal := self._file.earlier_deals.get(log.id)):
            memory = self._from_earlier_release(deal, inputs, log)
        self._file.begin(memory)

    def _compare_chips(self, last: Memory | None, rules: Rules) -> None:
        """Warn if my stack, or the carried pot, is not what my last hand left."""
        start = self.start
        chips = next(stack.chips for stack in start.stacks if stack.name == self.name)
        if start.number == 1:
            expected, is_right = rules.chips, chips == rules.chips
        elif last and last.name == self.name:
            hand = Replay.begin(last.start, last.inputs).hand
            expected = hand.entrants[hand.place_of(self.name)].chips
            refund = sum(share.chips for share in hand.carried if share.name == self.name)
            if hand.result is None:  # I went before the end, so chips may have come back since
                is_right = chips >= expected
            elif start.number > last.start.number + 1:  # others may have played for a carried pot
                is_right = chips in (expected, expected + refund)
            else:
                if not start.carried:
                    expected += refund
                elif start.carried != hand.carried:
                    self.warn("carried")
                is_right = chips == expected
        else:
            return
        is_rebuy = expected == 0 and chips == rules.chips
        if not (is_right or is_rebuy):
            self._reporter.warn("stack", self.name, start.id, chips=chips, expected=expected)

    def _from_earlier_release(self, deal: EarlierDeal, inputs: list[Input], log: Log) -> Memory:
        """A memory for a file that has no moves. The record's count as mine, unless I passed."""
        replay, moves = self.replay, []
        for given in inputs:
            before, replay = replay, _after(replay, given)
            if isinstance(given, Decision) and before.hand.mover.name == self.name:
                moves.append(Act(before.turn, given.action, given.amount))
        if deal.passed_turn is not None and moves and moves[-1].action != "pass":
            moves = []
        kept = DealMemory(
            deal.log, deal.seat, deal.seed, deal.length, deal.head, replay.deal_number
        )
        has_unlocked = deal.has_unlocked or bool(log.closed)  # 0.2.0 did not save it
        kept = replace(kept, has_unlocked=has_unlocked, is_over=deal.is_over)
        return Memory(self.start, self.name, sent=tuple(moves), deal=kept, has_shown=deal.has_shown)

    # The record

    def note_move(self, act: Act) -> None:
        """Save a move that I am about to send."""
        is_pass = act.action == "pass"
        if act.turn < self.replay.turn or (is_pass and self.replay.hand.phase == "draw"):
            return  # the rules cannot take it
        # My first move on a connection replaces a pass that was lost with the last one.
        sent = self.memory.sent if self._has_moved else ()
        self._has_moved = True
        if act not in sent:
            sent = (*sent, act)
        # A pass holds at once, or the host could take back the bet that it answers.
        self.save(sent=sent, stays_in=self.memory.stays_in and not is_pass, has_left=False)

    def extend(self, inputs: list[Input], *, is_rejoin: bool) -> None:
        """Replay these inputs. After a welcome they are the whole record. Raises Cheat."""
        if is_rejoin:
            inputs = self._skip_what_was_seen(inputs)
        stays_in = self.memory.stays_in
        for given in inputs:
            before, self.replay = self.replay, _after(self.replay, given)
            if isinstance(given, Missing):
                self._report_missing(given.name, is_narrated=not is_rejoin)
            elif isinstance(given, Decision) and before.hand.mover.name == self.name:
                is_mine = self._judge_own_move(given, before.turn, is_rejoin=is_rejoin)
                if not is_mine and Act(before.turn, "pass") in self.memory.sent:
                    stays_in = False  # whatever the host has put in place of my pass
                else:
                    stays_in = _stays_in_after(given, stays_in, is_mine=is_mine)
        sent = [act for act in self.memory.sent if act.turn >= self.replay.turn]
        if is_rejoin:  # these were lost with the old connection, but a pass still guards my card
            sent = [act for act in sent if act.action == "pass"]
        self.save(inputs=self.replay.inputs, stays_in=stays_in, sent=tuple(sent))
        if is_rejoin:
            self.save(has_left=False)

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
            self._warn_of_taking_back()
        return inputs[agreed:]

    def _judge_own_move(self, move: Decision, turn: int, *, is_rejoin: bool) -> bool:
        """Whether I sent this move. If not, warn or raise Cheat."""
        answers = [act for act in self.memory.sent if act.turn == turn]
        if move.forced:
            saw_time_run_out = turn == self.offered_turn and not answers
            if not (saw_time_run_out or self.memory.has_left):
                self.warn("forced")
            return False
        if Act(turn, move.action, move.amount) in answers:
            return True
        if not is_rejoin:
            raise Cheat("the host made a move in your name")
        self.warn("moved_elsewhere")
        return False

    def _report_missing(self, name: str, *, is_narrated: bool) -> None:
        if name == self.name:
            if not self.memory.has_left:
                self.warn("late")
        elif is_narrated and not self._reporter.has_counted("missing", name):
            self._reporter.count("missing", name)  # the event says enough, the first time
        else:
            self._reporter.warn("missing", name, self.start.id)

    # The log

    def bind(self, log: Log | None, heads: set[bytes], *, is_rejoin: bool) -> None:
        """Check the log that the host gives for the present deal, if any. Raises Cheat."""
        if log:
            checks.check_log(log, self.replay)
        deal = self.memory.deal
        if deal is None:
            return
        if log and log.id == deal.log:
            if deal.number != self.replay.deal_number:
                raise Cheat("the host used one shuffle for two deals")
            is_taken_back = deal.head not in heads
        else:
            is_redealt = self.replay.deal_number > deal.number
            is_taken_back = deal.has_unlocked and not is_redealt
        if deal.is_over or not is_taken_back:
            return
        if not is_rejoin:
            raise Cheat("the host threw in a deal whose cards it could have seen")
        self._warn_of_taking_back()
        self.end_deal()

    def warn_if_unsealed(self, log: Log | None) -> None:
        """Warn if I have been dealt a card, and this computer does not hold it."""
        if self.seat is None:
            return
        has_card = self.replay.players[self.seat].sealed  # a replay calls every dealt card sealed
        if log is None or self.seat not in log.sealed:
            if has_card:
                self.warn("host_holds")
        elif self.seat in log.closed and self.read_card(log) is None:
            self.warn("elsewhere")

    def read_card(self, log: Log) -> str | None:
        """My closed card, if the log has one that my seed opens."""
        deal = self.memory.deal
        if deal is None or deal.log != log.id:
            return None
        if self.seat is None or self.seat not in log.closed:
            return None
        return log.read_card(self.seat, deal.seed)

    def end_deal(self) -> None:
        """Take no more steps in the present log."""
        if deal := self.memory.deal:
            self.save(deal=replace(deal, is_over=True))

    def settle(self) -> None:
        """Note whether the hand has a checked result."""
        if self.replay.hand.result:
            self.end_deal()
        self.save(is_settled=self.replay.hand.result is not None)

    def _warn_of_taking_back(self) -> None:
        self.warn("taken_back")
        if self.memory.has_shown:
            self.warn("shown")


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
