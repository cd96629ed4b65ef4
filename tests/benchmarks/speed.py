"""Runs the parts of `make bench`, and holds those about the host under strain. Linux only.

Usage: make bench [PARTS="moves disk …"], with the parts that the end of this file lists
docs/PERFORMANCE.md explains each figure.
"""

import socket
import statistics
import sys
import time
from functools import partial

import psutil

from fifteen_server.net.listener import allow_many_sockets
from tests.benchmarks.feel import keys, start, waiting
from tests.benchmarks.load import (
    DEEP,
    FifteenTable,
    drive,
    fresh,
    memory_mib,
    seat,
)
from tests.benchmarks.moves import moves
from tests.benchmarks.past_games import history
from tests.benchmarks.phones import phones
from tests.benchmarks.room import room
from tests.benchmarks.sealed import sealed
from tests.benchmarks.slow_disk import SYNC_SECONDS, slow_disk
from tests.benchmarks.slow_phone import slow_phone
from tests.support.room import frame


def disk():
    with fresh() as computer:
        host = computer.host("--tables", 60, "--players", 6, *DEEP, **slow_disk(computer.home))
        tables = seat(computer, partial(FifteenTable, tls=True), host.port, 60)
        syncs = [latency / SYNC_SECONDS for latency in drive(tables, 20, rate=2)]
        median, p95 = statistics.median(syncs), statistics.quantiles(syncs, n=20)[-1]
        print(f"A move at 60 tables, in syncs of 20 ms: {median:.1f}, p95 {p95:.1f}")


class ShortHands(FifteenTable):
    """Two moves a hand: a bet and a pass."""

    def choose(self):
        passes = self.turn["legal"][0]["action"] == "pass"
        return {"action": "pass"} if passes else {"action": "bet", "amount": 1}


def growth():
    for hands in (100, 10_000):
        with fresh() as computer:
            host = computer.host(*DEEP)
            tables = seat(computer, partial(ShortHands, players=2), host.port, 1)
            while tables[0].hand < hands:
                drive(tables, 0.005 if hands < 1000 else 0.5)
            memory, resumes = memory_mib(host.process.pid), []
            for _ in range(5):
                host.kill()
                began = time.perf_counter()
                host = computer.host(*DEEP)
                resumes.append(time.perf_counter() - began)
            resume = statistics.median(resumes) * 1000
            print(f"After {tables[0].hand} hands: {memory:.1f} MiB, resumed in {resume:.0f} ms")


def crowd():
    with fresh() as computer:
        host = computer.host("--players", 6, *DEEP)
        tables = seat(computer, FifteenTable, host.port, 1)
        calm, memory = len(drive(tables, 4)), memory_mib(host.process.pid)
        idlers = [socket.create_connection(("127.0.0.1", host.port)) for _ in range(301)]
        idlers[-1].sendall(frame({"type": "hello", "protocol": 1, "name": "Deaf", "watch": True}))
        time.sleep(0.5)
        for place in tables[0].seats:
            place.read()
        crowded = len(drive(tables, 4))
        print(
            f"With 300 silent connections and a spectator who never reads: {crowded / calm:.2f} "
            f"of the pace, {memory_mib(host.process.pid) - memory:+.1f} MiB"
        )
        for idler in idlers:
            idler.close()


def run_part(part):
    """Also says how much CPU time a hypervisor kept back, since that sets the slowest latencies."""
    before = psutil.cpu_times()
    part()
    spent = type(before)(*(b - a for a, b in zip(before, psutil.cpu_times(), strict=True)))
    wanted = sum(spent) - spent.idle - spent.iowait
    print(f"During {part.__name__}, the hypervisor withheld {spent.steal / wanted:.0%} of CPU time")


if __name__ == "__main__":
    allow_many_sockets()
    host_parts = moves, disk, growth, crowd, sealed, phones
    client_parts = start, keys, waiting, history, slow_phone, room
    parts = {part.__name__: part for part in (*host_parts, *client_parts)}
    for name in sys.argv[1:] or parts:
        run_part(parts[name])
