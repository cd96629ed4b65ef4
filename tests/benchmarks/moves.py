"""What a move costs the host, beside boardgame.io and a bare server.

Usage: make bench PARTS="pairs servers"
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fifteen_server.net.certificate import load_certificate
from tests.benchmarks.load import (
    DEEP,
    BoardgameTable,
    FifteenTable,
    cpu_a_move,
    drive,
    fresh,
    listening,
    memory_mib,
    p99_ms,
    seat,
)

HERE = Path(__file__).parent
PAIRS = 5
LATENCY_SECONDS = 10


class Server(NamedTuple):
    launch: Callable  # takes a computer and the number of tables
    make_table: Callable


def _host(computer, tables):
    return computer.host("--tables", tables, "--players", 6, *DEEP)


def _bare(computer, tables):
    return listening(computer.spawn(sys.executable, HERE / "bare_server.py"))


OURS = Server(_host, partial(FifteenTable, tls=True))


@contextmanager
def boardgame_io():
    """Installs it for the time being. Yields it as it comes, and with TLS and saving."""
    if not shutil.which("npm"):
        sys.exit("This part needs Node and npm, to run boardgame.io.")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE / "boardgameio", folder, dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)

        def plain(computer, tables, *arguments):
            script = Path(folder) / "server.js"
            return listening(computer.spawn("node", script, *arguments, NODE_ENV="production"))

        def saving(computer, tables):
            load_certificate(computer.home)
            return plain(computer, tables, computer.home / "host.pem", computer.home / "games")

        yield Server(plain, BoardgameTable), Server(saving, partial(BoardgameTable, tls=True))


def under_load(server, count, *, with_latency=False):
    """The figures of one run of a new server, at so many tables."""
    with fresh() as computer:
        program = server.launch(computer, count)
        pid, tables = program.process.pid, seat(computer, server.make_table, program.port, count)
        cpu, rate = cpu_a_move(pid, tables)
        figures = {"µs CPU a move": cpu, "moves a second": rate, "MiB": memory_mib(pid)}
        if with_latency:
            figures["ms at p99"] = p99_ms(drive(tables, LATENCY_SECONDS, rate=5))
        return figures


def pairs():
    """Fifteen with TLS and saving, and boardgame.io with neither, run in turn."""
    with boardgame_io() as (theirs, _):
        for count in (1, 100):
            runs = [(under_load(OURS, count), under_load(theirs, count)) for _ in range(PAIRS)]
            for unit in runs[0][0]:
                ratios = sorted(our[unit] / their[unit] for our, their in runs)
                our, their = (statistics.median(run[side][unit] for run in runs) for side in (0, 1))
                print(
                    f"{count} tables, {unit}: Fifteen {our:.0f}, boardgame.io {their:.0f}, "
                    f"ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
                )


def servers():
    """One run of each server at 100 tables, and of Fifteen at 1,000."""

    def run(name, server, count=100):
        figures = under_load(server, count, with_latency=count == 100)
        print(f"{name}, {count} tables:", ", ".join(f"{n:.1f} {u}" for u, n in figures.items()))
        return figures["µs CPU a move"]

    with boardgame_io() as (plain, saving):
        ours = run("Fifteen, TLS", OURS)
        like_for_like = run("boardgame.io, TLS and FlatFile", saving)
        run("boardgame.io", plain)
    run("Fifteen, TCP", Server(_host, FifteenTable))
    run("bare Trio", Server(_bare, FifteenTable))
    at_1000 = run("Fifteen, TLS", OURS, 1000)
    print(f"CPU a move, over boardgame.io's with TLS and FlatFile: {ours / like_for_like:.2f}")
    print(f"CPU a move at 1,000 tables, over that at 100: {at_1000 / ours:.2f}")
