"""A table's queue. One task works through it, so a table deals with one thing at a time."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable

import trio
from msgspec import Struct

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.phrases import Phrase

RETRY_SECONDS = 1.0

Work = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


class _Job(Struct):
    work: Work
    done: trio.Event
    refusal: ProtocolError | None = None


class Inbox:
    """Runs jobs in the order that they came. It has one alarm, which posts `on_alarm`."""

    def __init__(self, table_name: str, on_alarm: Work) -> None:
        self._table_name = table_name
        self._on_alarm = on_alarm
        self._jobs: deque[_Job] = deque()
        self._has_jobs = trio.Event()
        self._alarm = trio.CancelScope()
        self._running = trio.CancelScope()

    async def run(self) -> None:
        """Do each job in turn, until `stop` is called."""
        with self._running:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._post_alarms)
                while True:
                    await self._has_jobs.wait()
                    await self._run_job(self._jobs.popleft())
                    if not self._jobs:
                        self._has_jobs = trio.Event()

    def stop(self) -> None:
        self._running.cancel()

    def post(self, work: Work) -> None:
        """Queue the work, without waiting for it."""
        self._add(work)

    async def submit(self, work: Work) -> None:
        """Post the work and wait for it. Raises the ProtocolError that it was refused with."""
        job = self._add(work)
        await job.done.wait()
        if job.refusal:
            raise job.refusal

    def set_alarm(self, seconds: float) -> None:
        """Have `on_alarm` posted after that long, or sooner if an earlier alarm is set."""
        deadline = trio.current_time() + seconds
        if deadline < self._alarm.deadline:
            self._alarm.deadline = deadline

    def _add(self, work: Work) -> _Job:
        job = _Job(work, trio.Event())
        self._jobs.append(job)
        self._has_jobs.set()
        return job

    async def _run_job(self, job: _Job) -> None:
        try:
            await job.work()
        except ProtocolError as refusal:
            job.refusal = refusal
        except Exception:  # a bug must not reach the host's other tables
            log.exception("Table %s hit a bug", self._table_name)
            job.refusal = ProtocolError("internal", Phrase("The host hit a bug: connect again."))
            self.set_alarm(RETRY_SECONDS)
        job.done.set()

    async def _post_alarms(self) -> None:
        while True:
            with self._alarm:
                await trio.sleep_forever()
            self._alarm = trio.CancelScope()
            self.post(self._on_alarm)
