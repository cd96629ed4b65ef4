"""Hands a second in `fifteen.match`, and in the arena with the Python example as its guest.

python -m tests.benchmarks.match_speed
"""

import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import fifteen
from tests.support.styles import styles

EXAMPLE = Path(__file__).parents[2] / "docs/examples/client.py"


def cpu_seconds():
    """Of this process, and of the children that have ended."""
    return sum(os.times()[:4])


def measure(what, hands, play):
    began, cpu = perf_counter(), cpu_seconds()
    play(hands)
    print(
        f"{what}, {hands} hands: {hands / (perf_counter() - began):.0f} a second, "
        f"{hands / (cpu_seconds() - cpu):.0f} a second of CPU time",
        flush=True,
    )


def in_process(*players):
    return lambda hands: fifteen.match(*players, hands=hands, seed=1)


def arena(*levels):
    def play(hands):
        command = [sys.executable, "-m", "fifteen", "arena", "guest", *levels, f"--hands={hands}"]
        subprocess.run([*command, "--", sys.executable, EXAMPLE], check=True, capture_output=True)

    return play


if __name__ == "__main__":
    caller = styles()["caller"]
    measure("match, two that always call", 5000, in_process(caller, caller))
    measure("match, normal and easy", 5000, in_process("normal", "easy"))
    measure("match, normal and expert", 2000, in_process("normal", "expert"))
    measure("arena, a guest and one expert", 2000, arena("expert"))
    measure("arena, a guest and three experts", 1000, arena(*["expert"] * 3))
