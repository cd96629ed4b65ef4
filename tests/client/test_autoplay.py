"""A strategy at a scripted table: when it is asked, how long it pauses, and what is sent."""

import threading

import pytest
import trio
import trio.testing
from msgspec.structs import replace

from fifteen_client import Move, Session, play
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.frames import FrameReader, encode
from fifteen_protocol.messages import (
    Legal,
    NewRules,
    Over,
    Rules,
    State,
    TableState,
    Turn,
    Welcome,
    You,
)

RULES = Rules(VALUE_TABLES["quinze"], 0, 100, pace=2)


class Script:
    """The host's end of a connection. `moves` has each move's turn, action and time."""

    def __init__(self, nursery, rules=RULES):
        self.stream, self._far = trio.testing.memory_stream_pair()
        self.moves, self.rules = [], rules
        nursery.start_soon(self._listen)

    async def dial(self):
        await self.stream.send_all(encode(Welcome(1, "Ann", "token", "main", self.rules)))
        return self._far

    async def say(self, message):
        await self.stream.send_all(encode(message))
        await trio.testing.wait_all_tasks_blocked()

    async def ask(self, turn, phase="ante", legal=("check",), **fields):
        asked = Turn(turn, 0, tuple(map(Legal, legal))) if turn else None
        await self.say(State(1, (), TableState(1, phase, 0, (), turn=asked, **fields), You(0)))

    async def _listen(self):
        reader = FrameReader(4096)
        async for data in self.stream:
            reader.feed(data)
            while frame := reader.next_frame():
                if frame["type"] == "act":
                    self.moves.append((frame["turn"], frame["action"], trio.current_time()))


@pytest.fixture
async def table(nursery, room):
    """A bot that checks, on virtual time."""
    script = Script(nursery)
    session = Session(script.dial, "Ann")
    nursery.start_soon(lambda: play(lambda view: Move("check"), session, threaded=False))
    await trio.sleep_until(1)
    return script


async def test_a_turn_is_answered_once_after_the_pause(table):
    await table.ask(1)
    await trio.sleep(1)
    await table.ask(1)
    await trio.sleep(2)
    await table.ask(1)
    await trio.sleep(2.5)
    assert table.moves == [(1, "check", 3)]


@pytest.mark.parametrize("lowered_by", ["table", "rules"])
async def test_a_lower_pace_cuts_a_pause_short(table, lowered_by):
    await table.ask(1)
    await trio.sleep(0.5)
    if lowered_by == "rules":
        await table.say(NewRules(replace(RULES, pace=0)))
    await table.ask(1, pace=0 if lowered_by == "table" else None)
    await trio.sleep(2)
    assert table.moves == [(1, "check", 1.5)]


async def test_no_move_is_sent_for_a_turn_that_has_gone_unless_it_comes_back(table):
    for turn in 1, 2, None:
        await table.ask(turn)
        await trio.sleep(1.5)
    await table.ask(2)
    await trio.sleep(2.5)
    assert table.moves == [(2, "check", 7.5)]


async def test_with_no_key_to_its_card_a_bot_passes_without_asking_its_strategy(table):
    await table.ask(1, "declare", ("play", "pass"), pace=0)
    await trio.sleep(1)
    assert table.moves == [(1, "pass", 1)]


@pytest.mark.parametrize("keeper", [False, True])
async def test_it_goes_on_receiving_while_the_strategy_thinks(nursery, keeper):
    thinking, done = threading.Event(), threading.Event()

    def slow(view):
        thinking.set()
        done.wait(10)
        return Move("check")

    async def end_the_game(script):
        await trio.testing.wait_all_tasks_blocked()
        await script.ask(1)
        await trio.to_thread.run_sync(thinking.wait, 10)
        await script.say(Over(()))

    script = Script(nursery, replace(RULES, pace=0))
    nursery.start_soon(end_the_game, script)
    async with Session(script.dial, "Ann", keeper=keeper) as session:
        assert await play(slow, session) == ()
        assert thinking.is_set() and script.moves == []
    done.set()


async def test_what_a_strategy_raises_comes_out_as_it_is(nursery):
    async def ask(script):
        await trio.testing.wait_all_tasks_blocked()
        await script.ask(1)

    nursery.start_soon(ask, script := Script(nursery))
    with pytest.raises(ZeroDivisionError):
        async with Session(script.dial, "Ann", keeper=True) as session:
            await play(lambda view: 1 / 0, session)
