"""A real host in this process, and peers that speak raw msgpack to it."""

import socket
from random import Random

import msgpack
import trio
from trio.testing import wait_all_tasks_blocked as settle

from fifteen.own_game import run_house_bot
from fifteen_protocol.setting_kinds import Until
from fifteen_protocol.settings import SETTINGS, GameSettings
from fifteen_server.host import Host
from fifteen_server.settings import HostOptions


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def scripted(cards):
    """Deals these cards in order, the lot included, and then seeded random ones."""
    script, random = cards.split(), Random(0)
    return lambda left: script.pop(0) if script else random.choice(left)


def chosen_of(options):
    """Those of the options that are a game's settings. None turns one off, or leaves it alone."""
    chosen = {name: options[name] or 0 for name in SETTINGS if name in options}
    for name in ("rebuy", "hints"):
        if options.get(name) is None:
            chosen.pop(name, None)
        else:
            chosen[name] = options[name]
    return chosen | ({"minutes": Until(options["until"])} if "until" in options else {})


def settings_of(**options):
    """A host's options. A style brings no ante or limit here, so that tests state their own."""
    rest = {name: options[name] for name in options.keys() - {*SETTINGS, "until"}}
    settings = GameSettings.of({"ante": 0, "limit": "none"} | chosen_of(options))
    return HostOptions(settings, **{"exits_when_over": bool(settings.hands)} | rest)


def agreeable(turn):
    """The fields of a move that stays in for the least, and draws nothing."""
    legal = {offer["action"]: offer for offer in turn["legal"]}
    action = next(a for a in ("check", "call", "play", "enough", "bet") if a in legal)
    return {"action": action, "amount": legal[action].get("min")}


class Inbox:
    """Everything that a peer has received."""

    def __init__(self):
        self.messages = []
        self.closed = False
        self._buffer = b""

    def feed(self, data):
        self._buffer += data
        while len(self._buffer) >= (end := 4 + int.from_bytes(self._buffer[:4], "big")):
            self.messages.append(msgpack.unpackb(self._buffer[4:end]))
            self._buffer = self._buffer[end:]

    def all(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def events(self, kind):
        return [e for state in self.all("state") for e in state["events"] if e["kind"] == kind]

    def seat(self, name=None):
        return next((s for s in self.table["seats"] if s["name"] == (name or self.name)), None)

    name = property(lambda self: self.all("welcome")[-1]["name"])
    token = property(lambda self: self.all("welcome")[-1]["token"])
    state = property(lambda self: next(m for m in self.messages[::-1] if m["type"] == "state"))
    table = property(lambda self: self.state["table"])
    turn = property(lambda self: self.table["turn"])
    you = property(lambda self: self.state["you"])
    errors = property(lambda self: [error["code"] for error in self.all("error")])
    names = property(lambda self: [seat["name"] for seat in self.table["seats"]])
    stacks = property(lambda self: {seat["name"]: seat["chips"] for seat in self.table["seats"]})
    is_asked = property(
        lambda self: self.turn and self.you and self.turn["seat"] == self.you["seat"]
    )


class Peer(Inbox):
    def __init__(self, stream):
        super().__init__()
        self.stream = stream
        self.received = b""

    async def read_forever(self):
        try:
            async for data in self.stream:
                self.received += data
                self.feed(data)
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            pass
        self.closed = True

    async def write(self, data):
        await self.stream.send_all(data)
        await settle()

    async def send(self, kind, **fields):
        await self.write(frame({"type": kind, **fields}))

    async def act(self, action, amount=None):
        await self.send("act", turn=self.turn["id"], action=action, amount=amount)

    async def drop(self):
        await self.stream.aclose()
        await settle()


class Room:
    def __init__(self, nursery):
        self.nursery = nursery

    async def open(
        self,
        cards="",
        admission=None,
        journal=None,
        own_name=None,
        settings=None,
        pick=None,
        totals=None,
        **options,
    ):
        """By default the last to sit deals first, so the first to sit moves first."""
        self.settings = settings or settings_of(**options)
        lot = " ".join(["2c", "2d", "2h", "2s", "3c"][: (self.settings.players or 2) - 1])
        self.host = Host(
            self.settings,
            run_house_bot,
            admission=admission,
            journal=journal,
            own_name=own_name,
            pick=pick or scripted(f"{lot} As {cards}"),
            totals=totals,
        )
        self.peers, self.running, self.stopped = [], trio.CancelScope(), trio.Event()
        self.nursery.start_soon(self._run, self.host, self.running, self.stopped)
        await settle()

    async def _run(self, host, running, stopped):
        with running:
            await host.run()
        stopped.set()

    async def connect(self, address="192.168.1.9", read=True, relay=None):
        near, far = socket.socketpair()
        self.host.accept(far, address, relay)
        peer = Peer(trio.SocketStream(trio.socket.from_stdlib_socket(near)))
        if read:
            self.nursery.start_soon(peer.read_forever)
        await settle()
        return peer

    async def join(self, name, address="192.168.1.9", **hello):
        peer = await self.connect(address)
        await peer.send("hello", **{"protocol": 1, "name": name, **hello})
        self.peers.append(peer)
        return peer

    async def seat(self, *names, **options):
        """Open the host, and deal as soon as all of these have sat."""
        await self.open(**{"players": len(names), **options})
        return [await self.join(name) for name in names]

    @property
    def mover(self):
        live = (peer for peer in self.peers if not peer.closed and peer.all("state"))
        return next((peer for peer in live if peer.is_asked), None)

    async def play(self, moves):
        """Such as "check, bet 5, call", each made by whoever is asked."""
        for move in moves.split(","):
            action, *amount = move.split()
            mover = self.mover
            errors = len(mover.errors)
            await mover.act(action, *map(int, amount))
            assert mover.all("error")[errors:] == []

    async def play_until(self, reached):
        with trio.fail_after(3600):
            while not reached():
                if mover := self.mover:
                    await mover.act(**agreeable(mover.turn))
                else:
                    await trio.sleep(0.5)
                    await settle()

    async def wait(self, seconds):
        await trio.sleep(seconds)
        await settle()
