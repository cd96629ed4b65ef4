"""How the table feels: how soon a key is acknowledged, and how long a solo hand keeps you waiting.

Usage: make bench PARTS="acknowledge waiting"
"""

import math
import time
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

import trio
from fifteen_client.screen.game.burst import GAP_SECONDS
from trio.testing import MockClock

from fifteen_bots import strategy_for
from fifteen_client.strategy import Move
from fifteen_protocol.requests import Act
from tests.benchmarks.load import cpu_seconds, fresh, p99_ms
from tests.conftest import run_at_once
from tests.support.person import Person
from tests.support.room import Room

PRESSES = 200
HANDS = 400
HANDS_IN_A_GAME = 10  # later hands are shorter, because some bots are broke


def is_lit(screen, text):
    lines = screen.text.split("\n")
    line = next((number for number, line in enumerate(lines) if text in line), None)
    return line and screen.emulator.buffer[line][lines[line].index(text)].reverse


def acknowledge():
    """F lights up, and Backspace takes it back before it counts."""
    for size in ((80, 24), (160, 45)):
        with fresh() as computer:
            host = computer.host("--turn-time", 3600)
            screen = computer.screen("join", host.address, "--name", "Ann", size=size)
            screen.expect("You, Ann")
            bob = computer.call(host, "Bob")
            if not bob.is_asked:
                screen.expect("Your turn")
                screen.move("k")
                bob.until(lambda bob=bob: bob.is_asked)
            bob.send("act", turn=bob.turn["id"], action="bet", amount=5)
            screen.expect(r"\[F\] pass")
            latencies = []
            while len(latencies) < PRESSES:
                time.sleep(0.31)
                began, written = time.perf_counter(), len(screen.raw)
                screen.press("f")
                while len(screen.raw) == written or not is_lit(screen, "[F] pass"):
                    assert time.perf_counter() < began + 30, screen.text
                    time.sleep(0.0005)
                latencies.append(time.perf_counter() - began)
                screen.press("\x7f")
            before = cpu_seconds(screen.child.pid)
            time.sleep(20)
            idle = (cpu_seconds(screen.child.pid) - before) / 20
            print(
                f"A key lights up at {size[0]}×{size[1]}: {median(latencies) * 1000:.1f} ms, "
                f"p99 {p99_ms(latencies):.1f} ms. Idle with a clock: {idle:.2%} of a core"
            )


def stays_in(view):
    """As a newcomer might: never passes, and draws up to 11."""
    if "draw" in view.legal:
        return Move("draw" if view.you.total < 11 else "enough")
    action = next(action for action in ("check", "call", "play", "bet") if action in view.legal)
    return Move(action, view.legal[action].min)


async def _waits(strategy, nursery):
    """The seconds of each hand in which the player, who thinks for no time, can do nothing."""
    room, waits = Room(nursery), []
    while len(waits) < HANDS:
        options = {"turn_time": None, "rebuy": False, "sealed_deal": False, "hints": True}
        await room.open(own_name="Ann", bots=3, pick=Random(len(waits)).choice, **options)
        ann = await Person.join(room, "Ann", role="solo", token=room.host.own_token)
        situation, hand, began = ann.situation, 1, trio.current_time()
        tell, news = trio.open_memory_channel(math.inf)
        ann.presenter.listeners.append(tell.send_nowait)
        while situation.table.stage != "over" and hand <= HANDS_IN_A_GAME:
            if situation.table.hand != hand:
                waits.append(trio.current_time() - began)
                hand, began = situation.table.hand, trio.current_time()
            if view := situation.view():
                await trio.sleep(GAP_SECONDS)  # for which the key is held
                situation.answered = situation.my_turn_id
                ann.presenter.send(Act(situation.answered, *strategy(view)))
            await news.receive()
        room.host.close()
    return waits


def waiting():
    """`fifteen play` on virtual time. The player never presses Space."""

    async def measure():
        async with trio.open_nursery() as nursery:
            players = {"as a normal bot": strategy_for("normal"), "never passing": stays_in}
            for name, strategy in players.items():
                waits = await _waits(strategy, nursery)
                print(
                    f"Waiting in a solo hand, {name}: median {median(waits):.1f} s, "
                    f"and under {quantiles(waits, n=10)[-1]:.1f} s in nine of ten"
                )
            nursery.cancel_scope.cancel()

    with (
        patch.object(trio.to_thread, "run_sync", run_at_once),
        patch("fifteen_server.host_clock.GAP_SECONDS", math.inf),
    ):
        trio.run(measure, clock=MockClock(autojump_threshold=0))
