"""One driver for every server: six connections a table, and one move in flight at each."""

import ctypes
import heapq
import json
import os
import selectors
import socket
import ssl
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import msgpack

from tests.support.processes import Computer
from tests.support.room import agreeable, frame

DEEP = "--chips", 1_000_000  # stacks that outlast any run


@contextmanager
def fresh():
    with tempfile.TemporaryDirectory() as folder, Computer(Path(folder)) as computer:
        yield computer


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


class BoardgameTable:
    """Speaks just enough of WebSocket and Socket.IO."""

    def __init__(self, port, number, tls=False):
        self.seats, self.turn, self.moves = [], True, 0
        self.match = post(port, tls, "create", {"numPlayers": 6})["matchID"]
        for place in map(str, range(6)):
            joined = post(port, tls, f"{self.match}/join", {"playerID": place, "playerName": place})
            self.seats.append(seat := Seat(self, port, tls))
            seat.credentials, seat.heard = joined["playerCredentials"], b""
            seat.socket.sendall(
                b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
            )
            while not seat.heard.endswith(b"\r\n\r\n"):
                seat.heard += seat.socket.recv(1)
            sync = f"42/bench,{json.dumps(['sync', self.match, place, seat.credentials, 6])}"
            steps = (b"0{", "40/bench,"), (b"40/bench,", sync), (b'42/bench,["sync"', None)
            for wait_for, then in steps:
                while wait_for not in seat.heard.partition(b"\r\n\r\n")[2]:
                    seat.read()
                if then:
                    self.send(seat, then)

    def send(self, seat, text):
        length = bytes([128 + len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
        seat.socket.sendall(b"\x81" + length + bytes(4) + text.encode())  # a mask of zeros

    def digest(self, seat):
        buffer = seat.buffer
        while len(buffer) >= 2:
            start, length = (4, int.from_bytes(buffer[2:4])) if buffer[1] == 126 else (2, buffer[1])
            if len(buffer) < start + length:
                return
            text = bytes(buffer[start : start + length])
            del buffer[: start + length]
            if text == b"2":
                self.send(seat, "3")
            elif text.startswith(b'42/bench,["update"'):
                seat.updates += 1
                if seat is self.seats[0]:
                    self.turn = json.loads(text[9:])[2]["_stateID"] == self.moves
            else:
                seat.heard += text[:20]

    def move(self):
        place, seat = str(self.moves % 6), self.seats[self.moves % 6]
        payload = {"type": "call", "args": [], "playerID": place, "credentials": seat.credentials}
        update = [
            "update",
            {"type": "MAKE_MOVE", "payload": payload},
            self.moves,
            self.match,
            place,
        ]
        self.moves, self.turn = self.moves + 1, None
        self.send(seat, f"42/bench,{json.dumps(update)}")


def post(port, tls, route, body):
    connect = partial(HTTPSConnection, context=_trusting_context()) if tls else HTTPConnection
    connection = connect("127.0.0.1", port, timeout=30)
    connection.request(
        "POST", f"/games/bench/{route}", json.dumps(body), {"Content-Type": "application/json"}
    )
    answer = json.load(connection.getresponse())
    connection.close()
    return answer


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


def listening(program):
    program.port = int(program.expect(r"listening on \S+:(\d+)")[1])
    return program


def seat(stack, make_table, port, count):
    tables = [make_table(port, number) for number in range(count)]
    for table in tables:
        for place in table.seats:
            stack.callback(place.socket.close)
    return tables


def cpu_a_move(pid, tables):
    """The microseconds of CPU that a move takes, flat out, and the moves a second."""
    drive(tables, 2)
    before, began = cpu_seconds(pid), time.perf_counter()
    moves = len(drive(tables, 6))
    return (cpu_seconds(pid) - before) / moves * 1e6, moves / (time.perf_counter() - began)


def p99_ms(latencies):
    return sorted(latencies)[len(latencies) * 99 // 100] * 1000
