"""Real keepers in a Room, on links that a test can cut, delay or tamper with."""

from collections import Counter

import msgpack
import trio
from trio.testing import wait_all_tasks_blocked as settle

from fifteen_client import Session, SessionEnded
from fifteen_client.net.link import Link, LinkError
from fifteen_protocol.messages import State, Welcome
from fifteen_protocol.requests import Act
from tests.support.room import frame


def give_links_a_certificate(monkeypatch):
    """A session saves its tokens and its seed only for a host that has one."""
    monkeypatch.setattr("fifteen_client.net.reconnector.Link", lambda stream: Link(stream, "ab"))


class _Wire(trio.abc.Stream):
    def __init__(self, stream, guest):
        self._stream, self._guest = stream, guest
        self.receive_some, self.aclose = stream.receive_some, stream.aclose

    async def send_all(self, data):
        request = msgpack.unpackb(data[4:])
        await trio.sleep(self._guest.delay())
        for sent in self._guest.tamper(request) if request["type"] == "step" else [request]:
            await self._stream.send_all(frame(sent))

    receive_some = aclose = wait_send_all_might_not_block = None


class Guest:
    """One person's computer. `tamper` turns each step into the steps that are really sent."""

    def __init__(self, room, name, folder, **options):
        self.room, self.name, self.folder, self.options = room, name, folder, options
        self.tamper, self.delay = lambda step: [step], lambda: 0
        self.is_online, self.wire = True, None
        self.state, self.ending = None, None
        self.events, self.frames, self.notices = [], [], Counter()
        self._running = self._stopped = None

    table = property(lambda self: self.state.table)
    card = property(lambda self: self.state.you.card)
    seat = property(lambda self: next(s for s in self.table.seats if s.seat == self.state.you.seat))
    is_running = property(lambda self: self._running is not None and not self._stopped.is_set())

    @property
    def is_asked(self):
        you, turn = (self.state.you, self.table.turn) if self.state else (None, None)
        return bool(self.is_running and you and turn and turn.seat == you.seat)

    async def start(self, **options):
        await self.kill()
        options = {"keeper": True, "seats_dir": self.folder, **self.options, **options}
        self.session = Session(self._dial, self.name, trace=self._trace, **options)
        self.state = self.ending = None
        self._running, self._stopped = trio.CancelScope(), trio.Event()
        self.room.nursery.start_soon(self._run)
        await settle()
        return self

    async def kill(self):
        if self.is_running:
            self._running.cancel()
            await self._stopped.wait()
            await settle()

    async def cut(self):
        if self.wire:
            await self.wire.aclose()

    async def act(self, action, amount=None):
        await self.session.send(Act(self.table.turn.id, action, amount))
        await settle()

    def go_silent(self):
        self.tamper = lambda step: []

    def hear(self, state):
        """For a subclass."""

    async def _dial(self):
        if not self.is_online or self.room.stopped.is_set():
            raise LinkError("There is no network.")
        self.wire = _Wire(await self.room.host.dial(), self)
        return self.wire

    def _trace(self, direction, message):
        self.frames.append(message)

    async def _run(self):
        with self._running:
            try:
                async with self.session:
                    while True:
                        self._take(await self.session.receive())
            except SessionEnded as ending:
                self.ending = ending
        self._stopped.set()

    def _take(self, message):
        self.notices.update(notice.kind for notice in self.session.take_notices())
        if isinstance(message, Welcome):
            self.state = None
        elif isinstance(message, State):
            self.state = message
            self.events += message.events
            self.hear(message)
