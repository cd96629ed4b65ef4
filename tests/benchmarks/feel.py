"""How the client feels: how soon it starts and answers, and how long a solo hand keeps you waiting.

Usage: make bench PARTS="start keys waiting" [AGAINST=COMMIT]
"""

import math
import os
import select
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import pairwise
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

import trio
from trio.testing import MockClock

from fifteen_bots import strategy_for
from fifteen_client import Move, Session, View
from fifteen_client.view.typed import SETTLE_SECONDS
from fifteen_protocol.messages import State
from fifteen_protocol.requests import Act
from tests.benchmarks.load import fresh, p99_ms, versions_to_compare
from tests.conftest import run_at_once
from tests.support.processes import FIFTEEN
from tests.support.room import Room

STARTS = 15
PRESSES = 300
HANDS = 400
HANDS_IN_A_GAME = 10  # later hands are shorter, because some bots are broke
SIZES = (80, 24), (160, 48)


def seconds_to_print(command, marker, env):
    terminal, child_end = os.openpty()
    with ExitStack() as stack:
        stack.callback(os.close, terminal)
        began, seen = time.perf_counter(), b""
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), child_end)
        child = subprocess.Popen([*map(str, command)], env=env, **ends)
        stack.callback(child.wait)
        stack.callback(child.kill)
        os.close(child_end)
        while marker not in seen:
            assert select.select([terminal], [], [], 30)[0], seen
            seen += os.read(terminal, 65536)
        return time.perf_counter() - began


def start():
    """With AGAINST, that commit takes turns with this checkout, so both meet the same load."""
    against = os.environ.get("AGAINST")
    with fresh() as computer, versions_to_compare() as versions:
        address = computer.host("--players", 6).address
        commands = {
            "imports": ([sys.executable, "-c", "import trio, prompt_toolkit; print('!')"], b"!"),
            "fifteen": (FIFTEEN, b"Quit"),
            "play": ([*FIFTEEN, "play", "--name", "Ann"], b"You, "),
            "join": ([*FIFTEEN, "join", address, "--name", "Ann"], b"You, "),
            "host": (
                [*FIFTEEN, "host", "--bind", "127.0.0.1", "--port", 0, "--name", "Ann"],
                b"You, ",
            ),
        }
        times = {(name, version): [] for name in commands for version in versions}
        for _ in range(STARTS):
            for (name, version), seconds in times.items():
                env = computer.env | versions[version]
                env["FIFTEEN_HOME"] = str(computer.home / f"home-{version}")
                seconds.append(seconds_to_print(*commands[name], env))
    medians = {key: median(seconds) for key, seconds in times.items()}
    for name in commands:
        now = medians[name, "now"]
        line = f"{now * 1000:.0f} ms, {now / medians['imports', 'now']:.2f}× the imports"
        if against:
            line += f", {now / medians[name, against]:.2f}× {against}"
        print(f"First screen, {name}: {line}")


def seconds_to_show(screen, key, text):
    """From a key until the terminal emulator shows this text."""
    assert text not in screen.text, screen.text
    began, seen = time.perf_counter(), len(screen.raw)
    screen.press(key)
    while True:
        if len(screen.raw) > seen:
            with screen._lock:  # which is held until the emulator has taken in those bytes
                seen, shown_at = len(screen.raw), time.perf_counter()
            if text in screen.text:
                return shown_at - began
        assert time.perf_counter() < began + 30, screen.text
        time.sleep(0.0005)


def facing_a_bet(computer, size):
    """Ann's screen, and Bob, who has just bet."""
    host = computer.host("--turn-time", 3600, "--chips", 1_000_000)
    screen = computer.screen("join", host.address, "--name", "Ann", size=size)
    screen.expect("You, Ann")
    bob = computer.call(host, "Bob")
    bob.until(lambda: bob.turn)
    if not bob.is_asked:
        screen.expect("Your turn")
        screen.give("k")
        bob.until(lambda: bob.is_asked)
    bob.send("act", turn=bob.turn["id"], action="bet", amount=5)
    bob.until(lambda: not bob.is_asked)
    screen.expect(r"\[F\] pass")
    return screen, bob


def report(what, size, latencies):
    figures = f"median {median(latencies) * 1000:.1f} ms, p99 {p99_ms(latencies):.1f} ms"
    print(f"{what} at {size[0]}×{size[1]}: {figures}")


def keys():
    """From Enter to the host's account of the move. The two raise each other, for ever."""
    for size in SIZES:
        with fresh() as computer:
            (screen, bob), latencies = facing_a_bet(computer, size), []
            while len(latencies) < PRESSES:
                least = bob.turn["legal"][-1]["min"]
                screen.expect(rf"\[B\] \w+ {least}\b")
                screen.press(str(least))
                time.sleep(SETTLE_SECONDS + 0.02)  # or the move would be discarded as too fast
                latencies.append(seconds_to_show(screen, "\r", f"You raise to {least}."))
                bob.until(lambda bob=bob: bob.is_asked)
                bob.send("act", turn=bob.turn["id"], action="bet", amount=least + 1)
                bob.until(lambda bob=bob: not bob.is_asked)
            report("The host's answer to a move shows", size, latencies)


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
        began = {}  # when each hand did
        async with Session(room.host.dial, "Ann", token=room.host.own_token) as session:
            await _play_at_once(strategy, session, began)
        waits += [later - earlier for earlier, later in pairwise(began.values())]
        room.host.close()
    return waits


async def _play_at_once(strategy, session, began):
    events, answered = [], None
    while len(began) <= HANDS_IN_A_GAME:
        if not isinstance(state := await session.receive(), State):
            continue
        table, turn = state.table, state.table.turn
        if table.stage == "over":
            return
        events += state.events
        if table.hand:
            began.setdefault(table.hand, trio.current_time())
        if turn and state.you and turn.seat == state.you.seat and turn.id != answered:
            answered = turn.id
            view = View(session.welcome.rules, table, state.you, tuple(events))
            await session.send(Act(turn.id, *strategy(view)))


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
