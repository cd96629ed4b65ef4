"""Plays a strategy at a table. The bundled bots use this, and so can anyone's."""

from collections import deque
from collections.abc import Callable

import trio

from fifteen_client.net.address import Address
from fifteen_client.net.session import Session, SessionEnded
from fifteen_client.strategy import EVENTS_KEPT, Strategy, View
from fifteen_protocol.events import Event, PlayerChanged
from fifteen_protocol.frames import Tracer
from fifteen_protocol.messages import Error, Over, Standing, State, Welcome
from fifteen_protocol.requests import Act, Sit
from fifteen_protocol.text import tidy

PATIENCE_SECONDS = 600.0


class IllegalMove(Exception):
    """The host refused a strategy's move. The text says what was allowed."""


def run_bot(
    strategy: Strategy,
    address: str | Address,
    name: str = "Bot",
    *,
    password: str | None = None,
    table: str | None = None,
    trace: Tracer | None = None,
    on_change: Callable[[PlayerChanged], None] | None = None,
) -> tuple[Standing, ...]:
    """Join, play until the game is over, and return the standings. Raises SessionEnded."""
    session = Session(
        address,
        name,
        password=password,
        table=table,
        bot=True,
        patience=PATIENCE_SECONDS,
        trace=trace,
    )

    async def join_and_play() -> tuple[Standing, ...]:
        async with session:
            try:
                return await play(strategy, session, on_change)
            except BaseException as problem:
                if not isinstance(problem, SessionEnded):  # Ctrl-C or a bug: hold nobody up
                    await session.leave()
                raise

    return trio.run(join_and_play)


async def play(
    strategy: Strategy, session: Session, on_change: Callable[[PlayerChanged], None] | None = None
) -> tuple[Standing, ...]:
    """Answer every turn until the game is over. `on_change` hears of this player's own seat."""
    events: deque[Event] = deque(maxlen=EVENTS_KEPT)
    answered = None
    while True:
        match await session.receive():
            case Over(standings):
                return standings
            case Error(code="illegal_move" | "bad_amount" | "bad_message", message=why):
                raise IllegalMove(tidy(why))
            case Welcome() | Error(code="cannot_save"):
                answered = None  # the last move may not have counted
            case State(events=news, table=table, you=you) if session.welcome:
                events.extend(news)
                for event in news:
                    if isinstance(event, PlayerChanged) and event.name == session.welcome.name:
                        if on_change:
                            on_change(event)
                        if event.change == "timed_out":
                            await session.send(Sit())
                turn, rules = table.turn, session.welcome.rules
                if turn and you and turn.seat == you.seat and turn.id != answered:
                    answered = turn.id
                    # Fixed before thinking, so that the pause says nothing about the card.
                    move_at = trio.current_time() + min(rules.pace, (turn.seconds or 60) / 2)
                    move = strategy(View(rules, table, you, tuple(events)))
                    await trio.sleep_until(move_at)
                    await session.send(Act(turn.id, *move))
