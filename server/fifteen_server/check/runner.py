"""Runs each scene against a fresh copy of the client, and says how it went."""

import math
import socket
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, NamedTuple

import trio

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import Tracer
from fifteen_protocol.requests import Hello
from fifteen_server.check.scenes import SCENES, Scene
from fifteen_server.check.stage import Failure, Stage, summary
from fifteen_server.net.admission import Admission
from fifteen_server.net.connection import Connection
from fifteen_server.net.listener import Listener
from fifteen_server.settings import StartError

_START_SECONDS = 10.0  # on top of the patience, for a runtime to start


class Verdict(NamedTuple):
    scene: Scene
    failure: Failure | None
    last_sent: str | None
    remark: str
    stderr: str


class Checker:
    """With no `command`, it waits before each scene for a client that is started by hand."""

    def __init__(
        self,
        command: Sequence[str],
        listener: Listener,
        admission: Admission,
        patience: float,
        trace: Tracer | None,
    ) -> None:
        self._command, self._listener, self._admission = command, listener, admission
        self._patience, self._trace = patience, trace
        self._arrived, self._arrivals = trio.open_memory_channel[tuple[socket.socket, str]](16)
        self._process: trio.Process | None = None
        self._visits = 0

    async def run(self, report: Callable[[Verdict], None]) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._listener.accept_forever, self._queue, lambda: None)
            for scene in SCENES:
                with tempfile.TemporaryFile() as stderr:
                    report(verdict := await self._try(scene, stderr))
                if scene is SCENES[0] and verdict.last_sent is None:
                    break  # with no hello, every scene would fail alike
            nursery.cancel_scope.cancel()

    async def _try(self, scene: Scene, stderr: IO[bytes]) -> Verdict:
        with suppress(trio.WouldBlock):
            while self._command:  # the last copy may have called again before it was stopped
                self._arrivals.receive_nowait()[0].close()
        failure, self._visits = None, 0
        self._process = await self._start(stderr) if self._command else None
        try:
            async with trio.open_nursery() as nursery:
                stage = Stage(nursery, lambda: self._accept(nursery), self._patience, self._trace)
                try:
                    await scene.play(stage)
                    await stage.finish()
                    await self._await_exit(scene)
                except Failure as problem:
                    failure = problem
                    if self._process:  # if it is crashing, let it say why
                        with trio.move_on_after(0.5):
                            await self._process.wait()
                nursery.cancel_scope.cancel()
        finally:
            if self._process:
                self._process.kill()
                with trio.CancelScope(shield=True):
                    await self._process.wait()
        stderr.seek(0)
        last_words = stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
        last_sent = stage.last_sent and summary(stage.last_sent)
        return Verdict(scene, failure, last_sent or None, stage.remark, last_words)

    async def _start(self, stderr: IO[bytes]) -> trio.Process:
        host, port = self._listener.addresses()[0].ip, self._listener.port
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        command = [
            word.replace("{address}", address).replace("{host}", host).replace("{port}", str(port))
            for word in self._command
        ]
        if command == list(self._command):
            command.append(address)
        try:
            return await trio.lowlevel.open_process(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=stderr
            )
        except OSError as problem:
            raise StartError(
                f"Cannot run {command[0]} ({problem.strerror}): check the command after --."
            ) from None

    def _queue(self, peer: socket.socket, address: str) -> None:
        try:
            self._arrived.send_nowait((peer, address))
        except trio.WouldBlock:
            peer.close()

    async def _accept(self, nursery: trio.Nursery) -> tuple[Connection, Hello]:
        connection = Connection(*await self._next_arrival())
        connection.trace = self._trace

        async def keep_open(task_status: trio.TaskStatus[None]) -> None:
            async with connection.serving():
                task_status.started()
                await trio.sleep_forever()

        await nursery.start(keep_open)
        try:
            with trio.fail_after(self._patience):
                return connection, await self._admission.greet(connection, lambda token: True)
        except ProtocolError as problem:
            connection.close(problem)
            section = "Frames" if "frame" in problem.code else "hello"
            raise Failure("a `hello`", str(problem), section) from None
        except (trio.TooSlowError, EOFError):
            raise Failure("a `hello`", "a connection, but no whole frame", "Frames") from None

    async def _next_arrival(self) -> tuple[socket.socket, str]:
        self._visits += 1
        first_wait = self._patience + _START_SECONDS if self._process else math.inf
        deadline = trio.current_time() + (first_wait if self._visits == 1 else self._patience)
        expected = "a connection" if self._visits == 1 else "a new connection, as the link was cut"
        while trio.current_time() < deadline:
            status = self._process.returncode if self._process else None
            with trio.move_on_after(0.05):
                return await self._arrivals.receive()
            if status is not None:
                raise Failure(expected, f"the command exited with status {status}")
        raise Failure(expected, "none in time")

    async def _await_exit(self, scene: Scene) -> None:
        if not self._process:
            await trio.sleep(0.2)  # for the last frames to be read
        elif scene.must_exit:
            with trio.move_on_after(self._patience):
                await self._process.wait()
            if (status := self._process.returncode) != 0:
                got = "it kept running" if status is None else f"exit status {status}"
                raise Failure("an exit with status 0, after `over`", got)
