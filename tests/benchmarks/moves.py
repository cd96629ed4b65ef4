"""What a move costs the host, in this checkout and at an earlier commit, taking turns.

Usage: make bench PARTS=moves [AGAINST=COMMIT]
"""

import os
import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.benchmarks.load import (
    DEEP,
    FifteenTable,
    cpu_seconds,
    drive,
    fresh,
    memory_mib,
    seat,
    versions_to_compare,
)

RUNS = 5
TURNS, TURN_SECONDS = 15, 0.4  # short turns, so that a change in the machine's speed hits both


class LoadedHost:
    def __init__(self, computer, count, environment):
        host = computer.host("--tables", count, "--players", 6, *DEEP, **environment)
        self.pid = host.process.pid
        self.tables = seat(computer, partial(FifteenTable, tls=True), host.port, count)
        self.moves = self.cpu = self.seconds = 0
        drive(self.tables, 2)

    def take_turn(self):
        cpu, began = cpu_seconds(self.pid), time.perf_counter()
        self.moves += len(drive(self.tables, TURN_SECONDS))
        self.seconds += time.perf_counter() - began
        self.cpu += cpu_seconds(self.pid) - cpu

    def figures(self):
        return {
            "µs CPU a move": self.cpu / self.moves * 1e6,
            "moves a second": self.moves / self.seconds,
            "MiB": memory_mib(self.pid),
        }


def one_run(count, versions):
    """The figures of a new host of each version, at so many tables."""
    with ExitStack() as stack:
        hosts = {
            version: LoadedHost(stack.enter_context(fresh()), count, environment)
            for version, environment in versions.items()
        }
        for _ in range(TURNS):
            for host in hosts.values():
                host.take_turn()
        return {version: host.figures() for version, host in hosts.items()}


def moves():
    against = os.environ.get("AGAINST")
    with versions_to_compare() as versions:
        for count in (1, 100):
            runs = [one_run(count, versions) for _ in range(RUNS)]
            for unit in runs[0]["now"]:
                line = f"{count} tables, {unit}: {median(run['now'][unit] for run in runs):.0f}"
                if against:
                    ratios = sorted(run["now"][unit] / run[against][unit] for run in runs)
                    line += (
                        f", {median(ratios):.2f}× {against} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
                    )
                print(line, flush=True)
