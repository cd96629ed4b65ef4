"""The longest task on the main thread of the room's screen, at its busiest moment.

Usage: make bench PARTS=room
"""

import json
from types import SimpleNamespace

from tests.benchmarks.load import fresh
from tests.support.browser import chromium, open_tab

PLAYERS, ROUNDS = 6, 3
PARTY = "party", "--no-browser", "--bind", "127.0.0.1", "--port", 0, "--hands", 1
PODIUM_MS = 3000  # for its steps to rise, and most of its confetti to fall


def play_to_the_showdown(players):
    """Everyone goes all-in, and draws one card."""
    has_drawn = set()
    players[0].send("start")
    players[0].until(lambda: players[0].table["hand"])
    while turn := players[0].table["turn"]:
        mover = players[turn["seat"]]
        mover.until(lambda mover=mover, turn=turn: mover.table["turn"] == turn and mover.is_asked)
        legal = {offer["action"]: offer for offer in mover.turn["legal"]}
        wanted = "bet", "call", "play", "enough" if mover in has_drawn else "draw", "enough"
        action = next(filter(legal.__contains__, wanted))
        if action == "draw":
            has_drawn.add(mover)
        amount = {"amount": legal["bet"]["max"]} if action == "bet" else {}
        mover.send("act", turn=mover.turn["id"], action=action, **amount)
        players[0].until(lambda turn=turn: players[0].table["turn"] != turn)


def task_times(trace):
    """The CPU milliseconds of each task on a page's main thread."""
    events = json.loads(trace)["traceEvents"]
    names = (each for each in events if each["name"] == "thread_name")
    main = {(e["pid"], e["tid"]) for e in names if e["args"]["name"] == "CrRendererMain"}
    tasks = (e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in main)
    return [task.get("tdur", 0) / 1000 for task in tasks]


def longest_task(browser):
    """In one hand at a new party, from the deal to the podium, in a new tab."""
    with fresh() as computer, open_tab(browser, "wide", reduced_motion="no-preference") as tab:
        host = SimpleNamespace(port=int(computer.start(*PARTY).expect(r":(\d+)/room")[1]))
        players = [computer.call(host, f"Player {number + 1}") for number in range(PLAYERS)]
        tab.goto(f"http://127.0.0.1:{host.port}/room")
        tab.click("#click-hint")  # so that the sounds count too
        browser.start_tracing(page=tab, categories=["disabled-by-default-devtools.timeline"])
        play_to_the_showdown(players)
        tab.wait_for_selector("body:has([data-scene=showdown] [data-count='6']) .confetti")
        tab.wait_for_selector(".podium")
        tab.wait_for_timeout(PODIUM_MS)
        return max(task_times(browser.stop_tracing()))


def room():
    with chromium() as browser:
        longest = [longest_task(browser) for _ in range(ROUNDS)]
    each = ", ".join(f"{ms:.0f}" for ms in longest)
    print(f"The room's longest task in a showdown of six: {max(longest):.0f} ms of CPU ({each})")
