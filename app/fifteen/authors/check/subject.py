"""The client under test, for one scene: its process, its connections and the frames it sends."""

import math
import socket
from contextlib import suppress
from typing import NamedTuple

import trio

from fifteen_protocol.decoding import decode_request
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import Frame, Tracer, encode, pack
from fifteen_protocol.messages import Pong
from fifteen_protocol.requests import Hello, Leave, Ping, Request
from fifteen_server.net.admission import Admission
from fifteen_server.net.connection import Connection

_START_SECONDS = 10.0  # on top of the patience, for a runtime to start
_RETRY_SECONDS = 3.0  # long enough to see a client come back that should not
_POLL_SECONDS = 0.02  # between checks of whether the client has exited
_TLS_HANDSHAKE = b"\x16"


class Accepted(NamedTuple):
    """A connection that the listener has accepted."""

    peer: socket.socket
    address: str


class Failure(Exception):
    """The client did something wrong. `section` is the heading in docs/PROTOCOL.md to read."""

    def __init__(self, expected: str, got: str, section: str | None = None) -> None:
        self.expected = expected
        self.got = got
        self.section = section


class Skipped(Exception):
    """The scene does not apply to this client. The text says why."""


class Subject:
    """Talks to the client under test. `process` is None for one that is started by hand."""

    def __init__(
        self,
        nursery: trio.Nursery,
        arrivals: trio.MemoryReceiveChannel[Accepted],
        admission: Admission,
        process: trio.Process | None,
        patience: float,
        trace: Tracer | None,
    ) -> None:
        self.admission = admission
        self.patience = patience  # the seconds that an answer may take
        self.last_sent: Frame | None = None
        self.token: str | None = None
        self.uses_tls = False
        self._nursery = nursery
        self._arrivals = arrivals
        self._process = process
        self._trace = trace
        # These come with `greet`.
        self.hello: Hello
        self.connection: Connection

    async def greet(self) -> Hello:
        """Wait for the client's first connection, and return its `hello`."""
        seconds = self.patience + _START_SECONDS if self._process else math.inf
        arrival = await self._next_arrival(seconds)
        if arrival is None:
            raise Failure("a connection", self._why_no_connection())
        return await self._read_hello(arrival)

    async def greet_again(self) -> Hello:
        """Wait for the client to reconnect. Raises Skipped if it does not, which is allowed."""
        arrival = await self._next_arrival(self.patience)
        if arrival is None:
            raise Skipped(f"rejoining is optional, and {self._why_no_connection()}")
        return await self._read_hello(arrival)

    def pack(self, frame: Frame) -> bytes:
        """Encode a frame that is about to be sent, and note it for the trace and the verdict."""
        self.last_sent = frame
        self.token = frame.get("token", self.token)
        if self._trace:
            self._trace("sent", frame)
        return pack(frame)

    async def receive(self, expected: str) -> Request:
        """Return the next request, answering pings meanwhile. `expected` words a Failure."""
        while True:
            try:
                request = decode_request(await self.connection.receive())
            except ProtocolError as problem:
                section = "Frames" if problem.closing else "All messages"
                raise Failure(expected, str(problem), section) from None
            except EOFError:
                request = Leave()
            match request:
                case Leave():
                    raise Failure(expected, "the client left, or closed the connection")
                case Hello():
                    raise Failure(expected, "a second `hello`", "All messages")
                case Ping():
                    self.connection.send(encode(Pong()))
                case _:
                    return request

    async def expect_to_stop(self, after: str) -> None:
        """Fail if the client comes back, or if a bot does not exit. A person's may stay open."""
        must_exit = self._process is not None and self.hello.bot
        seconds = self.patience if must_exit else min(self.patience, _RETRY_SECONDS)
        arrival = await self._next_arrival(seconds)
        if arrival:
            arrival.peer.close()
            raise Failure(f"no new connection after {after}", "it connected again")
        if must_exit and self._status is None:
            raise Failure(f"an exit after {after}", "it kept running")

    async def expect_clean_exit(self) -> None:
        await self.expect_to_stop("`over`")
        if self._status:
            raise Failure("an exit with status 0, after `over`", f"exit status {self._status}")

    @property
    def _status(self) -> int | None:
        return self._process.returncode if self._process else None

    def _why_no_connection(self) -> str:
        if self._status is None:
            return "no connection came in time"
        return f"the command exited with status {self._status}"

    async def _next_arrival(self, seconds: float) -> Accepted | None:
        """Wait for a connection. Give None if the time runs out, or the client exits."""
        with trio.move_on_after(seconds):
            has_exited = False
            while not has_exited:
                has_exited = self._status is not None  # it may have connected just before
                with trio.move_on_after(_POLL_SECONDS):
                    return await self._arrivals.receive()
        return None

    async def _read_hello(self, arrival: Accepted) -> Hello:
        connection = self.connection = Connection(*arrival)
        connection.trace = self._trace

        async def keep_open(task_status: trio.TaskStatus[None]) -> None:
            async with connection.serving():
                task_status.started()
                await trio.sleep_forever()

        await self._nursery.start(keep_open)
        try:
            with trio.fail_after(self.patience):
                self.uses_tls = await _first_byte(arrival.peer) == _TLS_HANDSHAKE
                self.hello = await self.admission.greet(connection, lambda token: True)
        except ProtocolError as problem:
            connection.close(problem)
            section = "Frames" if "frame" in problem.code else "hello"
            raise Failure("a `hello`", str(problem), section) from None
        except (trio.TooSlowError, EOFError):
            if self.uses_tls:
                raise Failure("a `hello`", "a TLS handshake, but no whole frame", "TLS") from None
            raise Failure("a `hello`", "a connection, but no whole frame", "Frames") from None
        return self.hello


async def _first_byte(peer: socket.socket) -> bytes:
    await trio.lowlevel.wait_readable(peer)
    with suppress(OSError):
        return peer.recv(1, socket.MSG_PEEK)
    return b""
