"""Puts a host under load: six connections a table, and one move in flight at each."""

import ctypes
import heapq
import os
import selectors
import socket
import ssl
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import msgpack

from tests.support.commits import unpack
from tests.support.processes import Computer
from tests.support.room import agreeable, frame

DEEP = "--chips", 1_000_000  # stacks that outlast any run


@contextmanager
def fresh():
    with tempfile.TemporaryDirectory() as folder, Computer(Path(folder)) as computer:
        yield computer


@contextmanager
def versions_to_compare():
    """Yields the environment that runs each version: "now", and any commit that AGAINST names."""
    with tempfile.TemporaryDirectory() as folder:
        versions = {"now": {}}
        if against := os.environ.get("AGAINST"):
            versions[against] = unpack(against, Path(folder) / "source")
        yield versions


def cpu_seconds(pid):
    """By that process's own CPU clock, which also counts the threads that have ended."""
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)


def memory_mib(pid):
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20
    )


def _trusting_context():
    """Accepts the self-signed certificate of a server that the benchmark has started."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Seat:
    def __init__(self, table, port, tls=False):
        self.table, self.buffer, self.updates = table, bytearray(), 0
        self.socket = socket.create_connection(("127.0.0.1", port), 30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = _trusting_context().wrap_socket(self.socket)

    def read(self):
        data = self.socket.recv(65536)
        assert data, "the server hung up"
        self.buffer += data
        self.table.digest(self)


class FifteenTable:
    """Plays real hands, in which everyone stays in for the least and draws one card."""

    def __init__(self, port, number, tls=False, players=6):
        self.seats, self.hand = [], 0
        self.turn = self.answered = self.drew = None
        for place in range(players):
            self.seats.append(seat := Seat(self, port, tls))
            hello = {
                "type": "hello",
                "protocol": 1,
                "name": f"Player {place}",
                "table": f"t{number}",
            }
            seat.socket.sendall(frame(hello))
            seat.updates = place - 1  # it has missed this many states, and a welcome is no state
            while seat.updates <= place:
                seat.read()
        for seat in self.seats:
            while seat.updates < players:
                seat.read()

    def digest(self, seat):
        buffer = seat.buffer
        while len(buffer) >= (end := 4 + int.from_bytes(buffer[:4], "big")):
            seat.updates += 1
            if seat is self.seats[0] and seat.updates:
                table = msgpack.unpackb(buffer[4:end])["table"]
                is_new = table["turn"] and table["turn"]["id"] != self.answered
                self.turn, self.hand = table["turn"] if is_new else None, table.get("hand")
            del buffer[:end]

    def choose(self):
        move = agreeable(self.turn)
        if move["action"] == "enough" and self.drew != (mover := (self.hand, self.turn["seat"])):
            self.drew, move = mover, {"action": "draw"}
        return move

    def move(self):
        act = frame({"type": "act", "turn": self.turn["id"], **self.choose()})
        self.seats[self.turn["seat"]].socket.sendall(act)
        self.answered, self.turn = self.turn["id"], None


def drive(tables, seconds, rate=0):
    """Move flat out, or `rate` times a second at each table. Returns the sorted latencies."""
    start, period, latencies, busy = time.perf_counter(), 1 / rate if rate else 0, [], {}
    slots = [start + period * number / len(tables) for number in range(len(tables))]
    due = [(slot, number) for number, slot in enumerate(slots)]
    with selectors.DefaultSelector() as selector:
        for number, table in enumerate(tables):
            for seat in table.seats:
                selector.register(seat.socket, selectors.EVENT_READ, (number, table, seat))
        while due or busy:
            assert time.perf_counter() < start + seconds + 30, "the server stopped answering"
            while due and due[0][0] <= time.perf_counter():
                number = heapq.heappop(due)[1]
                busy[number] = [time.perf_counter(), tables[number].seats[0].updates + 1]
                tables[number].move()
            for key, _ in selector.select(due[0][0] - time.perf_counter() if due else 1):
                number, table, seat = key.data
                seat.read()
                if number not in busy:
                    continue
                (sent, wanted), counts = busy[number], {seat.updates for seat in table.seats}
                if sent and min(counts) >= wanted:
                    latencies.append(time.perf_counter() - sent)
                    busy[number][0] = None
                # After a result, the next hand's first state has yet to come.
                if min(counts) >= wanted and len(counts) == 1 and table.turn:
                    del busy[number]
                    slots[number] += period
                    if time.perf_counter() < start + seconds:
                        heapq.heappush(due, (slots[number], number))
    return sorted(latencies)


def seat(stack, make_table, port, count):
    tables = [make_table(port, number) for number in range(count)]
    for table in tables:
        for place in table.seats:
            stack.callback(place.socket.close)
    return tables


def p99_ms(latencies):
    return sorted(latencies)[len(latencies) * 99 // 100] * 1000
