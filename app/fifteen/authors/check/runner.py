"""Runs each scene against a fresh copy of the client, and says how it went."""

import json
import socket
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from typing import IO, NamedTuple

import trio

from fifteen.authors.check.scenes import Scene
from fifteen.authors.check.stage import Stage
from fifteen.authors.check.subject import Accepted, Failure, Skipped, Subject
from fifteen.authors.program import running
from fifteen_protocol.frames import Frame, Tracer
from fifteen_protocol.text import excerpt
from fifteen_server.net.admission import Admission
from fifteen_server.net.listener import Listener

_WAITING_CONNECTIONS = 16
_DRAIN_SECONDS = 0.2  # for a client that was started by hand to read the last frames
_CRASH_SECONDS = 0.5  # for a client that is crashing to say why
_DETAIL_LENGTH = 400


class Verdict(NamedTuple):
    """How one scene went. `remark` is why it was skipped, or something harmless that was seen."""

    scene: Scene
    failure: Failure | None
    is_skipped: bool
    remark: str
    last_sent: str | None
    stderr: str

    def lines(self) -> Iterator[str]:
        """The scene's mark and name, and for a failure what a client's author needs to fix it."""
        failure = self.failure
        if failure:
            mark = "FAIL"
        elif self.is_skipped:
            mark = "skipped"
        else:
            mark = "ok"
        remark = f" ({self.remark})" if self.remark else ""
        yield f"{mark:<8}{self.scene.name}{remark}"
        if failure is None:
            return
        details = {
            "sent": self.last_sent,
            "expected": failure.expected,
            "got": failure.got,
            "stderr": self.stderr,
            "see": f'"{failure.section or self.scene.section}" in docs/PROTOCOL.md',
        }
        for heading, text in details.items():
            if text:
                yield f"        {heading + ':':<10}{excerpt(text, _DETAIL_LENGTH)}"


class Checker:
    """Plays scenes against a client. With no `command`, it waits for one started by hand."""

    def __init__(
        self,
        command: Sequence[str],
        listener: Listener,
        admission: Admission,
        patience: float,
        trace: Tracer | None,
    ) -> None:
        self._command = command
        self._listener = listener
        self._admission = admission
        self._patience = patience
        self._trace = trace
        self._arrived, self._arrivals = trio.open_memory_channel[Accepted](_WAITING_CONNECTIONS)

    async def run(self, scenes: Sequence[Scene], report: Callable[[Verdict], None]) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._listener.accept_forever, self._queue, lambda: None)
            for scene in scenes:
                with tempfile.TemporaryFile() as stderr:
                    verdict = await self._play_scene(scene, stderr)
                report(verdict)
                if scene is scenes[0] and verdict.last_sent is None:
                    break  # with no hello, every scene would fail alike
            nursery.cancel_scope.cancel()

    async def _play_scene(self, scene: Scene, stderr: IO[bytes]) -> Verdict:
        """Start the client, play one scene against it, and end it."""
        with suppress(trio.WouldBlock):
            while self._command:  # drop connections left over from the last scene's client
                self._arrivals.receive_nowait().peer.close()
        failure = None
        is_skipped = False
        program = running(self._command, self._listener, stderr) if self._command else nullcontext()
        async with program as process, trio.open_nursery() as nursery:
            subject = Subject(
                nursery, self._arrivals, self._admission, process, self._patience, self._trace
            )
            stage = Stage(nursery, subject)
            try:
                await scene.play(stage)
            except Failure as problem:
                failure = problem
            except Skipped as reason:
                is_skipped = True
                stage.remark = str(reason)
            if not process:
                await trio.sleep(_DRAIN_SECONDS)
            elif failure:
                with trio.move_on_after(_CRASH_SECONDS):
                    await process.wait()
            nursery.cancel_scope.cancel()
        stderr.seek(0)
        last_error = _last_error(stderr.read().decode(errors="replace"))
        last_sent = _summary(subject.last_sent) if subject.last_sent else None
        return Verdict(scene, failure, is_skipped, stage.remark, last_sent, last_error)

    def _queue(self, peer: socket.socket, address: str) -> None:
        try:
            self._arrived.send_nowait(Accepted(peer, address))
        except trio.WouldBlock:
            peer.close()


def _last_error(stderr: str) -> str:
    """The last line that names an error. Node, for one, ends a crash with its own version."""
    lines = stderr.strip().splitlines()
    for line in reversed(lines):
        if "Error" in line and not line[0].isspace():
            return line
    return lines[-1] if lines else ""


def _summary(frame: Frame) -> str:
    """The part of a frame that a client had to act on."""
    if frame["type"] == "state":
        frame = {"type": "state", "table": {"turn": frame["table"]["turn"]}, "you": frame["you"]}
    if "token" in frame:
        frame = frame | {"token": "***"}
    return json.dumps(frame)
