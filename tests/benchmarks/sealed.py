"""The sealed deal: a host and six keepers, each a process of its own, with saving on.

Usage: make bench PARTS=sealed [AGAINST=COMMIT]
"""

import json
import statistics
import sys
from collections import defaultdict

from tests.benchmarks import sealed_keeper
from tests.benchmarks.load import cpu_seconds, fresh, versions_to_compare
from tests.benchmarks.sealed_keeper import HANDS

KEEPERS = 6


def sealed():
    with versions_to_compare() as versions:
        figures = {version: measure(environment) for version, environment in versions.items()}
    now = figures.pop("now")
    for what, seconds in now.items():
        ratios = "".join(f", {seconds / then[what]:.2f}× {name}" for name, then in figures.items())
        print(f"{what}: {seconds * 1000:.0f} ms{ratios}")


def measure(environment):
    moments, cpu = play_match(environment)
    host_cpu = cpu.pop("host")
    return {
        "The shuffle and the deal, median": statistics.median(delays(moments, "hand", "card")),
        "From a draw to its card, median": statistics.median(delays(moments, "draw", "drawn")),
        "CPU a hand, for the busiest keeper": max(cpu.values()) / HANDS,
        "CPU a hand, for the host": host_cpu / HANDS,
    }


def play_match(environment):
    """When each thing happened at each keeper, and the CPU seconds that each process used."""
    with fresh() as computer:
        host = computer.host("--players", KEEPERS, "--chips", 1000, **environment)
        idle = cpu_seconds(host.process.pid)
        command = sys.executable, sealed_keeper.__file__, host.address, computer.home
        keepers = [computer.spawn(*command, f"Keeper {n}", **environment) for n in range(KEEPERS)]
        moments, cpu = defaultdict(lambda: defaultdict(list)), {}
        for keeper in keepers:
            assert keeper.wait(600) == 0, keeper.err
            report = json.loads(keeper.out)
            cpu[keeper] = report["cpu"]
            for what, which, when in report["moments"]:
                moments[what][which].append(when)
        return moments, cpu | {"host": cpu_seconds(host.process.pid) - idle}


def delays(moments, first, last):
    """The seconds from each earliest `first` until every keeper has had its `last`."""
    return [max(ends) - min(moments[first][which]) for which, ends in moments[last].items()]
