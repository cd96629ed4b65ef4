"""What a move costs the host, in this checkout and at an earlier commit, taking turns.

Usage: make bench PARTS=moves [AGAINST=COMMIT]
"""

import os
from functools import partial
from statistics import median

from tests.benchmarks.load import (
    DEEP,
    FifteenTable,
    cpu_a_move,
    fresh,
    memory_mib,
    seat,
    versions_to_compare,
)

RUNS = 5


def under_load(count, environment):
    """The figures of one run of a new host, at so many tables."""
    with fresh() as computer:
        host = computer.host("--tables", count, "--players", 6, *DEEP, **environment)
        tables = seat(computer, partial(FifteenTable, tls=True), host.port, count)
        cpu, rate = cpu_a_move(host.process.pid, tables)
        return {"µs CPU a move": cpu, "moves a second": rate, "MiB": memory_mib(host.process.pid)}


def moves():
    against = os.environ.get("AGAINST")
    with versions_to_compare() as versions:
        for count in (1, 100):
            runs = [
                {
                    version: under_load(count, environment)
                    for version, environment in versions.items()
                }
                for _ in range(RUNS)
            ]
            for unit in runs[0]["now"]:
                line = f"{count} tables, {unit}: {median(run['now'][unit] for run in runs):.0f}"
                if against:
                    ratios = sorted(run["now"][unit] / run[against][unit] for run in runs)
                    line += (
                        f", {median(ratios):.2f}× {against} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
                    )
                print(line, flush=True)
