"""The sealed deal: a host and six keepers, each a process of its own, with saving on.

Usage: make bench PARTS=sealed
"""

import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import trio

from fifteen_client import Session
from fifteen_protocol.events import Drew, HandBegan, Moved
from fifteen_protocol.messages import Over, State
from fifteen_protocol.requests import Act
from tests.support.processes import Computer

KEEPERS, HANDS = 6, 20
PERSON_SECONDS = 0.4  # a quick person's ante


def sealed():
    for ante_seconds in 0, PERSON_SECONDS:
        moments, cpu = play_match(ante_seconds)
        if ante_seconds:
            waits = spans(moments, "ante move", "card", since=max)
            print(
                f"With {ante_seconds} s for each ante, from the last to every card: {told(waits)}"
            )
        else:
            shuffles = spans(moments, "hand", "card", since=min)
            print(f"With instant antes, the shuffle and the deal: {told(shuffles)}")
            draws = spans(moments, "draw", "drawn", since=min)
            print(f"From a draw to its card at all {KEEPERS} keepers: {told(draws)}")
            print(f"CPU a hand for the busiest keeper: {max(cpu) / HANDS * 1000:.0f} ms")


def play_match(ante_seconds):
    """When each thing happened at each keeper, and the CPU seconds that each used."""
    with tempfile.TemporaryDirectory() as folder, Computer(Path(folder)) as computer:
        host = computer.host("--players", KEEPERS, "--hands", HANDS, "--chips", 1000)
        command = sys.executable, "-m", __spec__.name, host.address, folder, ante_seconds
        keepers = [computer.spawn(*command, f"Keeper {n}") for n in range(KEEPERS)]
        moments, cpu = defaultdict(lambda: defaultdict(list)), []
        for keeper in keepers:
            assert keeper.wait(600) == 0, keeper.err
            report = json.loads(keeper.out)
            cpu.append(report["cpu"])
            for what, which, when in report["moments"]:
                moments[what][which].append(when)
        return moments, cpu


def spans(moments, first, last, since):
    return [max(ends) - since(moments[first][which]) for which, ends in moments[last].items()]


def told(seconds):
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return f"{statistics.median(seconds) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms"


async def keep(address, folder, ante_seconds, name):
    """Stays in every hand, and draws one card. The monotonic clock is the same in every process."""
    moments, answered, dealt, began = [], None, 0, time.process_time()

    def note(what, which):
        moments.append((what, which, time.monotonic()))

    async with Session(address, name, seats_dir=Path(folder) / "seats") as session:
        while not isinstance(state := await session.receive(), Over):
            if not isinstance(state, State):
                continue
            table, you, turn = state.table, state.you, state.table.turn
            me = next(seat for seat in table.seats if seat.seat == you.seat)
            for event in state.events:
                if isinstance(event, HandBegan):
                    note("hand", table.hand)
                elif isinstance(event, Moved) and event.phase == "ante":
                    note("ante move", table.hand)
                elif isinstance(event, Drew):
                    note("drawn", f"{table.hand} {event.name}")
            if you.card and dealt != table.hand:
                assert me.sealed
                note("card", dealt := table.hand)
            if turn and turn.seat == you.seat and turn.id != answered:
                answered, legal = turn.id, {offer.action: offer for offer in turn.legal}
                action = next(a for a in ("check", "call", "play", "bet", "enough") if a in legal)
                if table.phase == "ante":
                    await trio.sleep(float(ante_seconds))
                elif table.phase == "draw" and not me.open:
                    note(action := "draw", f"{table.hand} {name}")
                await session.send(Act(turn.id, action, legal[action].min))
    print(json.dumps({"cpu": time.process_time() - began, "moments": moments}))


if __name__ == "__main__":
    if sys.argv[1:]:
        trio.run(keep, *sys.argv[1:])
    else:
        sealed()
