"""When a table next has to act by itself, and why. The time is always passed in.

Turns and absences are measured in *play time*, which stands still while the game is paused.
"""

import math
from typing import Literal

from msgspec import Struct

from fifteen_protocol.limits import LONGEST_SECONDS, SKIP_SECONDS
from fifteen_server.game.finishing_time import WARNING_MINUTES
from fifteen_server.game.game import Game
from fifteen_server.game.pace import result_seconds
from fifteen_server.game.player import Player, Silence

ABSENT_SECONDS = 60.0  # stands for one turn's time, where turns have no clock
TIMED_OUT_SECONDS = 10.0  # a turn, for one who has missed the last two
TOO_FEW_SECONDS = 60.0  # for a rebuy or a newcomer, before a game ends early
GRACE_SECONDS = 10.0  # the least that a turn has left after its first pause

Alarm = Literal[
    "turn", "result", "too_few", "owner_gone", "silence", "time_warning", "time_up", "new_game"
]
Device = tuple[str, str | None]  # a player's name and token hash, so that a new one starts afresh


class ClockReading(Struct, frozen=True):
    """The time, as the host's clock gives it."""

    awake: float  # in seconds, on a clock that stands still while the host's computer sleeps
    wall: float  # in seconds since 1970
    sleeps: int = 0  # how many times the computer has slept
    jumps: int = 0  # how many times `wall` has jumped from `awake`: sleeps, freezes, corrections
    corrected: float = 0.0  # the sum of the corrections to the computer's clock, in seconds


class Countdowns(Struct, frozen=True):
    """The seconds that a state shows."""

    turn: float | None = None
    ends_in: float | None = None
    last_hand_in: float | None = None


class TableClock:
    """The deadlines of one table's game."""

    def __init__(self) -> None:
        self._deadlines: dict[Alarm, float] = {}  # in `awake` time
        self._paused_at: float | None = None
        self._paused_for = 0.0
        self._sleeps = 0
        self._jumps = 0
        self._graced_turn: int | None = None  # the last that a pause added time to
        self._restarted_turn: int | None = None  # the last that began again after a sleep
        self._finishes: float | None = None  # in `awake` time
        self._turn_id: int | None = None
        self._turn_ends = math.inf  # in play time
        self._waited_for_until: dict[Device, float] = {}  # each absent player, in play time
        self._silent_since: dict[Device, float] = {}  # each silent phone, in `awake` time

    @property
    def deadline(self) -> float:
        """When the next alarm is due, in `awake` time."""
        return min(self._deadlines.values(), default=math.inf)

    def due_alarm(self, now: ClockReading) -> Alarm | None:
        """The earliest alarm that is due, if any is."""
        if now.awake < self.deadline:
            return None
        return min(self._deadlines, key=self._deadlines.__getitem__)

    def is_out_of_step(self, now: ClockReading) -> bool:
        """Whether the time has jumped since the deadlines were set."""
        return now.jumps != self._jumps

    def _play_time(self, now: ClockReading) -> float:
        if self._paused_at is None:
            return now.awake - self._paused_for
        return self._paused_at - self._paused_for

    def countdowns(self, now: ClockReading) -> Countdowns:
        def left(deadline: float | None) -> float | None:
            if deadline is None:
                return None
            return round(min(max(deadline - now.awake, 0.0), LONGEST_SECONDS), 1)

        turn = self._deadlines.get("turn")
        too_few = self._deadlines.get("too_few")
        return Countdowns(left(turn), left(too_few), left(self._finishes))

    def seconds_silent(self, player: Player, now: ClockReading) -> float:
        return now.awake - self._silent_since.get(_device(player), now.awake)

    def silence_due(self, player: Player, now: ClockReading) -> Silence:
        """The stage that this player's silence has come to by now."""
        since = self._silent_since.get(_device(player), math.inf)
        reached = [stage for stage in Silence if since + stage <= now.awake]
        return max(reached, default=Silence.HEARD)

    def stop(self, now: ClockReading) -> None:
        """Hold play time until a `follow` finds the game unpaused."""
        if self._paused_at is None:
            self._paused_at = now.awake
        self._deadlines.pop("too_few", None)

    def follow(self, game: Game, now: ClockReading) -> None:
        """Bring the deadlines into line with the game, after any change."""
        if game.paused:
            self.stop(now)
        elif self._paused_at is not None:
            self._end_pause(game, now)
        if now.sleeps != self._sleeps and self._restarted_turn != game.turn_id:
            # Guests need time to reconnect, so the turn starts again.
            self._restarted_turn = game.turn_id
            self._turn_id = None
        self._sleeps = now.sleeps
        self._jumps = now.jumps
        self._follow_turn(game, self._play_time(now))

        ledger = game.ledger
        hand = game.hand
        shows_result = hand is not None and hand.result is not None
        self._count_down("result", now, result_seconds(game) if shows_result else None)
        is_short = game.is_short_of_players and not game.paused
        self._count_down("too_few", now, TOO_FEW_SECONDS if is_short else None)
        is_renewing = ledger.stage == "over" and ledger.renew
        self._count_down("new_game", now, 0 if is_renewing else None)
        # This one runs through a pause, or an owner who paused and vanished would hold it for ever.
        owner = ledger.players.get(ledger.owner or "")
        is_gone = owner is not None and not (owner.connected or owner.is_host or owner.on_phone)
        self._count_down("owner_gone", now, one_turns_time(game) if is_gone else None)
        self._follow_silences(game, now)
        self._follow_finishing_time(game, now)

    def _end_pause(self, game: Game, now: ClockReading) -> None:
        """Start play time again, and give the open turn its grace."""
        assert self._paused_at is not None
        self._paused_for += now.awake - self._paused_at
        self._paused_at = None
        ends = self._play_time(now) + min(GRACE_SECONDS, one_turns_time(game))
        # Only once, or a player could keep a turn for ever by dropping and coming back.
        if ends > self._turn_ends and self._graced_turn != self._turn_id:
            self._turn_ends = ends
            self._graced_turn = self._turn_id

    def _follow_turn(self, game: Game, play_time: float) -> None:
        """Set the open turn's deadline: its own time, cut short by a skip or an absence."""
        self._follow_absences(game, play_time)
        self._deadlines.pop("turn", None)
        mover = game.mover
        if mover is None:
            return
        if self._turn_id != game.turn_id:
            self._turn_id = game.turn_id
            self._turn_ends = play_time + _allowance(game, mover)
        if game.skipped_turn == game.turn_id or mover.leaving == "kick":
            self._turn_ends = min(self._turn_ends, play_time + SKIP_SECONDS)
        ends = min(self._turn_ends, self._waited_for_until.get(_device(mover), math.inf))
        if mover.will_not_answer:
            ends = play_time
        if not game.paused and ends < math.inf:
            self._deadlines["turn"] = ends + self._paused_for

    def _follow_absences(self, game: Game, play_time: float) -> None:
        """Give each absent player one turn's time. A phone's begins only when its turn does.

        The time is fixed then, so that an owner cannot cut it short by changing the clock.
        """
        before = self._waited_for_until
        self._waited_for_until = {}
        for player in game.ledger.players.values():
            if player.seat is None or player.is_here:
                continue
            device = _device(player)
            if device in before:
                self._waited_for_until[device] = before[device]
            elif not player.on_phone or player is game.mover:
                self._waited_for_until[device] = play_time + one_turns_time(game)

    def _follow_silences(self, game: Game, now: ClockReading) -> None:
        """Set an alarm for when the next phone's silence comes to a new stage."""
        before = self._silent_since
        self._silent_since = {}
        deadlines = []
        for player in game.ledger.players.values():
            if player.silence == Silence.HEARD:
                continue
            # A silence is reported once it has lasted a while. After a restart it counts from now.
            reported_after = Silence.QUIET if player.silence == Silence.QUIET else 0
            since = before.get(_device(player), now.awake - reported_after)
            self._silent_since[_device(player)] = since
            deadlines += [since + stage for stage in Silence if stage > player.silence]
        self._deadlines["silence"] = min(deadlines, default=math.inf)

    def _follow_finishing_time(self, game: Game, now: ClockReading) -> None:
        self._deadlines.pop("time_up", None)
        self._deadlines.pop("time_warning", None)
        finish_at = game.ledger.finish_at
        stage = game.ledger.stage
        self._finishes = None
        if finish_at is None or stage not in ("lobby", "running"):
            return
        deadline = now.awake + finish_at - now.wall
        self._finishes = deadline
        if stage == "running" and not game.finishing_time.is_up:
            self._deadlines["time_up"] = deadline
            if not game.finishing_time.has_warned and deadline > now.awake:
                self._deadlines["time_warning"] = deadline - 60 * WARNING_MINUTES

    def _count_down(self, alarm: Alarm, now: ClockReading, seconds: float | None) -> None:
        """Start this countdown unless it is running. None stops it."""
        if seconds is None:
            self._deadlines.pop(alarm, None)
        else:
            self._deadlines.setdefault(alarm, now.awake + seconds)


def _device(player: Player) -> Device:
    return player.name, player.token_hash


def one_turns_time(game: Game) -> float:
    """How long a table waits for someone who has dropped."""
    return game.settings.turn_time or ABSENT_SECONDS


def _allowance(game: Game, mover: Player) -> float:
    """The seconds that this player has for a turn."""
    seconds = game.settings.turn_time or math.inf
    return min(seconds, TIMED_OUT_SECONDS) if mover.keeps_timing_out else seconds
