"""What guests who come by ssh wait for, and what they cost the host and the other players."""

import select
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.openssh import OpenSsh
from tests.support.processes import Computer
from tests.support.room import agreeable

MOVES = 40
KEYS = {"check": "k", "call": "c", "play": "p", "enough": "e"}


class Guest:
    """The full screen over ssh. Its output is not emulated, which would cost more than it does."""

    def __init__(self, ssh, host, name):
        began = time.perf_counter()
        screen = ssh.screen(host, name, size=(120, 40))
        screen._stream.feed = lambda data: None
        while b"sealed" not in screen.raw:
            assert time.perf_counter() < began + 30, screen.raw
            time.sleep(0.002)
        self.seconds_to_table, self.screen = time.perf_counter() - began, screen

    def agree(self, turn):
        move = agreeable(turn)
        self.screen.give(move.get("amount") or KEYS[move["action"]])


@contextmanager
def table_for_six():
    with tempfile.TemporaryDirectory() as folder, Computer(Path(folder)) as computer:
        host = computer.host("--players", 6, "--chips", 1_000_000, "--pace", 0.2)
        yield computer, host, OpenSsh(computer)


def memory_mib(host):
    process = psutil.Process(host.process.pid)
    return sum(each.memory_info().rss for each in [process, *process.children()]) / 2**20


def p95_ms_of_own_moves(me, others):
    """Each is made just after the others' screens have been told of the move before it."""
    latencies = []
    while len(latencies) < MOVES:
        me.until(lambda: me.turn)
        turn = me.turn
        if me.is_asked:
            time.sleep(0.002 * (len(latencies) % 25))
            began = time.perf_counter()
            me.agree()
            latencies.append(time.perf_counter() - began)
        else:
            others[turn["seat"] - 1](turn)
            if select.select([me.socket], [], [], 1)[0]:  # or the key came too soon, so try again
                me.feed(me.socket.recv(65536))
    return statistics.quantiles(latencies, n=20)[-1] * 1000


def ssh():
    with table_for_six() as (computer, host, openssh):
        me, alone = computer.call(host, "Me"), memory_mib(host)
        guests = [Guest(openssh, host, "Guest0")]
        with_one = memory_mib(host)
        guests += [Guest(openssh, host, f"Guest{number}") for number in range(1, 5)]
        first, *later = (guest.seconds_to_table * 1000 for guest in guests)
        print(f"From ssh to the table: {first:.0f} ms at first, then {max(later):.0f} ms at most")
        with_ssh = p95_ms_of_own_moves(me, [guest.agree for guest in guests])
        print(
            f"Memory: {with_one - alone:.0f} MiB for the first SSH guest, and "
            f"{(memory_mib(host) - with_one) / 4:.1f} MiB for each further one, after play"
        )
    with table_for_six() as (computer, host, _):
        me, *callers = (computer.call(host, f"Player {number}") for number in range(6))

        def agree_as(caller):
            def agree(turn):
                caller.until(lambda: caller.turn and caller.turn["id"] >= turn["id"])
                if caller.turn["id"] == turn["id"]:
                    time.sleep(0.02)
                    caller.agree()

            return agree

        without = p95_ms_of_own_moves(me, [agree_as(caller) for caller in callers])
    print(f"A move, p95: {with_ssh:.1f} ms beside five SSH guests, {without:.1f} ms beside others")
