"""Plays a strategy at a table. The bundled bots use this, and so can anyone's."""

import math
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import trio

from fifteen_client.address import Address
from fifteen_client.net.endings import SessionEnded
from fifteen_client.net.session import Session
from fifteen_client.strategy import EVENTS_KEPT, Move, Strategy, View
from fifteen_protocol.events import Event, PlayerChanged
from fifteen_protocol.frames import Tracer
from fifteen_protocol.messages import Error, Over, Rules, Standing, State, Turn, Welcome
from fifteen_protocol.requests import Act, Sit
from fifteen_protocol.text import tidy

PATIENCE_SECONDS = 600.0  # how long a bot tries to rejoin
_UNTIMED_TURN_SECONDS = 60  # what a turn with no clock is taken to last


class IllegalMove(Exception):
    """The host refused a strategy's move. The text says what was allowed."""


def run_bot(
    strategy: Strategy,
    address: str | Address,
    name: str = "Bot",
    *,
    password: str | None = None,
    table: str | None = None,
    seats_dir: Path | None = None,
    trace: Tracer | None = None,
    on_change: Callable[[PlayerChanged], None] | None = None,
) -> tuple[Standing, ...]:
    """Join, play until the game is over, and return the standings. Raises SessionEnded.

    With a `seats_dir`, a bot that is run again gets its seat back.
    """
    session = Session(
        address,
        name,
        password=password,
        table=table,
        bot=True,
        seats_dir=seats_dir,
        patience=PATIENCE_SECONDS,
        trace=trace,
    )
    return run_session(strategy, session, on_change)


def run_session(
    strategy: Strategy, session: Session, on_change: Callable[[PlayerChanged], None] | None
) -> tuple[Standing, ...]:
    """Like `run_bot`, on a session that has not been opened."""

    async def join_and_play() -> tuple[Standing, ...]:
        async with session:
            try:
                return await play(strategy, session, on_change)
            except BaseException as problem:
                if not isinstance(problem, SessionEnded):  # Ctrl-C or a bug, so free the seat
                    await session.leave()
                raise

    return trio.run(join_and_play)


async def play(
    strategy: Strategy,
    session: Session,
    on_change: Callable[[PlayerChanged], None] | None = None,
    *,
    threaded: bool = True,
) -> tuple[Standing, ...]:
    """Answer every turn until the game is over. `on_change` gets this bot's `player` events.

    The strategy runs in a thread, so the session goes on receiving while it thinks. A match that
    only bots wait for goes faster without `threaded`.
    """
    send_turns, receive_turns = trio.open_memory_channel[_OwnTurn](math.inf)
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_answer_turns, strategy, session, receive_turns, threaded)
            standings = await _follow_table(session, _TurnTracker(send_turns), on_change)
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        problem = group.exceptions[0]
    else:
        return standings
    raise problem  # outside its group, so that a plain `except` catches it


class _OwnTurn:
    """A turn of the bot's own, from when it is asked until it has answered or the turn has gone."""

    def __init__(self, turn: Turn, view: View) -> None:
        self.id = turn.id
        self.view = view
        self.status: Literal["open", "answered", "gone"] = "open"
        # Counted from now, before thinking, so that the pause says nothing about the card.
        self._asked_at = trio.current_time()
        # However slow the table's pace, the pause takes at most half of the time to move.
        longest_pause = (turn.seconds or _UNTIMED_TURN_SECONDS) / 2
        self.pause = trio.CancelScope(deadline=self._asked_at + longest_pause)

    def pause_at_most(self, seconds: float) -> None:
        self.pause.deadline = min(self.pause.deadline, self._asked_at + seconds)

    def withdraw(self) -> None:
        self.status = "gone"
        self.pause.cancel()


class _TurnTracker:
    """Finds the bot's turns in the states, and sends each on once, though a state may repeat it."""

    def __init__(self, turns: trio.MemorySendChannel[_OwnTurn]) -> None:
        self._turns = turns
        self._events: deque[Event] = deque(maxlen=EVENTS_KEPT)
        self._latest: _OwnTurn | None = None

    def on_state(self, state: State, rules: Rules) -> None:
        self._events.extend(state.events)
        table = state.table
        you = state.you
        turn = table.turn
        if self._latest and self._latest.status == "open":
            has_moved_on = turn is None or turn.id != self._latest.id
            if has_moved_on:
                self.withdraw()
        if turn is None or you is None or turn.seat != you.seat:
            return
        if self._latest is None or self._latest.id != turn.id:
            self._latest = _OwnTurn(turn, View(rules, table, you, tuple(self._events)))
            self._turns.send_nowait(self._latest)
        self._latest.pause_at_most(rules.pace if table.pace is None else table.pace)

    def withdraw(self) -> None:
        """Drop the latest turn, so that it counts as new if a state repeats it."""
        if self._latest:
            self._latest.withdraw()
            self._latest = None


async def _follow_table(
    session: Session, tracker: _TurnTracker, on_change: Callable[[PlayerChanged], None] | None
) -> tuple[Standing, ...]:
    """Receive until the game is over, and give each state to `tracker`."""
    while True:
        match await session.receive():
            case Over(standings):
                return standings
            case Error(code="illegal_move" | "bad_amount" | "bad_message", message=why):
                raise IllegalMove(tidy(why))
            case Welcome() | Error(code="cannot_save"):
                tracker.withdraw()  # the move may not have counted, and the next state will tell
            case State() as state if session.welcome:
                for event in _changes_to(session.welcome.name, state):
                    if on_change:
                        on_change(event)
                    if event.change == "timed_out":  # the host has made the bot sit out
                        await session.send(Sit())
                tracker.on_state(state, session.welcome.rules)


def _changes_to(name: str, state: State) -> list[PlayerChanged]:
    return [each for each in state.events if isinstance(each, PlayerChanged) and each.name == name]


async def _answer_turns(
    strategy: Strategy, session: Session, turns: trio.MemoryReceiveChannel[_OwnTurn], threaded: bool
) -> None:
    """Think about each turn, wait out its pause, and answer it unless it has gone."""
    async for turn in turns:
        if turn.status == "gone":
            continue
        move = await _think(strategy, turn.view, threaded)
        if not turn.pause.cancel_called:
            with turn.pause:
                await trio.sleep_forever()
        if turn.status == "open":
            turn.status = "answered"
            await session.send(Act(turn.id, *move))


async def _think(strategy: Strategy, view: View, threaded: bool) -> Move:
    """Ask the strategy for its move."""
    if view.you.card is None and view.table.phase != "ante":
        # The card was sealed by an earlier run of this bot, whose key is lost.
        return Move("pass" if "pass" in view.legal else "enough")
    if not threaded:
        return strategy(view)
    return await trio.to_thread.run_sync(strategy, view, abandon_on_cancel=True)
