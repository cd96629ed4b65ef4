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
from fifteen_protocol.messages import State
from fifteen_protocol.requests import Act
from tests.benchmarks.load import cpu_seconds
from tests.benchmarks.slow_disk import SYNC_SECONDS, slow_disk
from tests.support.processes import Computer

KEEPERS, HANDS = 6, 20
PERSON_SECONDS = 0.4  # a quick person's ante
HAND_SECONDS = 30  # a quick hand between six people


def sealed():
    moments, cpu = play_match()
    print(f"With instant antes, the shuffle and the deal: {told(moments, 'hand', 'card', min)}")
    print(f"From a draw to its card at every keeper: {told(moments, 'draw', 'drawn', min)}")
    host = cpu.pop("host") / HANDS
    print(f"CPU a hand, for the busiest keeper: {max(cpu.values()) / HANDS * 1000:.0f} ms")
    tables = HAND_SECONDS / host
    print(
        f"CPU a hand, for the host: {host * 1000:.0f} ms, "
        f"so a core carries {tables:.0f} tables at {HAND_SECONDS} s a hand"
    )
    moments, _ = play_match(ante_seconds=PERSON_SECONDS, has_slow_disks=True)
    print(f"With {PERSON_SECONDS} s for each ante, and {SYNC_SECONDS * 1000:.0f} ms for each sync:")
    print(f"  from the last ante to every closed card: {told(moments, 'ante', 'card', max)}")
    print(f"  from a draw to its card at every keeper: {told(moments, 'draw', 'drawn', min)}")


def play_match(ante_seconds=0, has_slow_disks=False):
    """When each thing happened at each keeper, and the CPU seconds that each process used."""
    with tempfile.TemporaryDirectory() as folder, Computer(Path(folder)) as computer:
        disk = slow_disk(Path(folder)) if has_slow_disks else {}
        host = computer.host("--players", KEEPERS, "--chips", 1000, **disk)
        idle = cpu_seconds(host.process.pid)
        command = sys.executable, "-m", __spec__.name, host.address, folder, ante_seconds
        keepers = [computer.spawn(*command, f"Keeper {n}", **disk) for n in range(KEEPERS)]
        moments, cpu = defaultdict(lambda: defaultdict(list)), {}
        for keeper in keepers:
            assert keeper.wait(600) == 0, keeper.err
            report = json.loads(keeper.out)
            cpu[keeper] = report["cpu"]
            for what, which, when in report["moments"]:
                moments[what][which].append(when)
        return moments, cpu | {"host": cpu_seconds(host.process.pid) - idle}


def told(moments, first, last, since):
    """From the earliest or latest `first` to the time when every keeper has had `last`."""
    seconds = [max(ends) - since(moments[first][which]) for which, ends in moments[last].items()]
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return f"{statistics.median(seconds) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms"


async def keep(address, folder, ante_seconds, name):
    """Stays in every hand, and draws one card. The monotonic clock is the same in every process."""
    moments, answered, dealt, phase, began = [], None, 0, None, time.process_time()

    def note(what, which):
        moments.append((what, which, time.monotonic()))

    async with Session(address, name, seats_dir=Path(folder) / "seats") as session:
        while dealt < HANDS or phase != "result":
            if not isinstance(state := await session.receive(), State):
                continue
            table, you, turn = state.table, state.you, state.table.turn
            phase = table.phase
            me = next(seat for seat in table.seats if seat.seat == you.seat)
            for event in state.events:
                if isinstance(event, HandBegan):
                    note("hand", table.hand)
                elif isinstance(event, Moved) and event.phase == "ante":
                    note("ante", table.hand)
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
    trio.run(keep, *sys.argv[1:])
