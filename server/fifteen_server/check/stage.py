"""A real table with scripted rivals, played against one client that is under test.

The stage stands between the two. It holds back the table's frames, so that a scene can choose how
they are sent, and it judges the client's answers before it passes them on.
"""

import json
from collections.abc import Awaitable, Callable, Sequence

import msgspec
import trio

from fifteen_protocol import VERSION, limits
from fifteen_protocol.decoding import decode_request
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import Frame, FrameReader, Tracer, encode, pack
from fifteen_protocol.messages import Pong
from fifteen_protocol.requests import Act, Hello, Leave, Ping
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.net.connection import Connection
from fifteen_server.rules.inputs import Decision
from fifteen_server.rules.moves import legal_moves
from fifteen_server.settings import Settings, Terms
from fifteen_server.table import Services, Table, new_game_id
from fifteen_server.timekeeper import Timekeeper

Write = Callable[[Connection, list[bytes]], Awaitable[None]]


class Failure(Exception):
    def __init__(self, expected: str, got: str, section: str | None = None) -> None:
        self.expected, self.got, self.section = expected, got, section


class _Outbox:
    """A peer for the table to talk to. It keeps what it is told."""

    address = None

    def __init__(self) -> None:
        self._reader = FrameReader(limits.MESSAGE_BYTES)

    def send(self, frame: bytes) -> None:
        self._reader.feed(frame)

    def close(self, why: ProtocolError | None) -> None:
        pass

    def take_frames(self) -> list[Frame]:
        return list(iter(self._reader.next_frame, None))


async def write_apart(connection: Connection, frames: list[bytes]) -> None:
    for frame in frames:
        connection.send(frame)
        await trio.sleep(0.01)  # so that only the scenes about framing test framing


def agreeable(game: Game) -> Decision:
    """Stays in, draws nothing, and bets the least."""
    assert game.hand is not None
    legal = {offer.action: offer for offer in legal_moves(game.hand)}
    action = next(a for a in ("check", "call", "play", "enough", "bet") if a in legal)
    return Decision(action, legal[action].min)


class Stage:
    def __init__(
        self,
        nursery: trio.Nursery,
        accept: Callable[[], Awaitable[tuple[Connection, Hello]]],
        patience: float,
        trace: Tracer | None,
    ) -> None:
        # A scene may replace these three.
        self.write: Write = write_apart
        self.dress: Callable[[Frame], list[Frame]] = lambda frame: [frame]
        self.rival_move = agreeable

        self.last_sent: Frame | None = None
        self.remark = ""
        self._nursery, self._accept, self._patience, self._trace = nursery, accept, patience, trace
        self._rivals: dict[str, _Outbox] = {}
        self._client = _Outbox()
        self._changed = trio.Event()
        self._asked: set[int] = set()
        self._token = ""
        self._table: Table
        self._connection: Connection

    @property
    def game(self) -> Game:
        return self._table.game

    async def open(
        self,
        *rivals: str,
        hands: int,
        chips: int = 100,
        late: bool = False,
        dealer: int | None = None,
    ) -> None:
        """Seat the rivals. The first hand waits for the client, unless that is to come `late`."""
        # The table's clock is the longer, so that slowness is reported and never played around.
        turn_time = min(2 * self._patience + 60, limits.LONGEST_SECONDS)
        settings = Settings(
            Terms(chips, ante=1),
            players=len(rivals) if late else len(rivals) + 1,
            hands=hands,
            turn_time=turn_time,
            pace=0,
            rebuy=False,
            sealed_deal=False,
        )
        game = Game(Ledger("main", new_game_id(), dealer=dealer), settings, _fixed_card)
        services = Services(Timekeeper().now, _fixed_card, report=lambda *_: self._changed.set())
        self._table = Table(game, services)
        self._nursery.start_soon(self._table.run)
        for name in rivals:
            await self.seat_rival(name)

    async def seat_rival(self, name: str, *, watch: bool = False) -> None:
        self._rivals[name] = _Outbox()
        await self._table.join(self._rivals[name], Hello(VERSION, name, bot=True, watch=watch))

    async def admit(self) -> None:
        self._connection, hello = await self._accept()
        if hello.watch:
            raise Failure("a `hello` that asks for a seat", "`watch: true`", "hello")
        await self._table.join(self._client, hello)

    async def readmit(self) -> None:
        self._connection.close(None)
        self._table.drop(self._client)
        self._connection, hello = await self._accept()
        if hello.token != self._token:
            raise Failure("a `hello` with the `token` from `welcome`", "another token, or none")
        self._client = _Outbox()
        await self._table.join(self._client, hello)

    async def play(self) -> None:
        """Play on to the end of the game."""
        while await self.reach_turn():
            await self.pass_on(await self.answer())

    async def reach_turn(self) -> bool:
        """Move for the rivals until the client is asked. False if the game ends first."""
        while not self._table.is_over:
            if (mover := self.game.mover) is None:  # the table is about to clear a result
                self._changed = trio.Event()
                await self._changed.wait()
            elif mover.name in self._rivals:
                await self._move(self._rivals[mover.name], self.rival_move(self.game))
            else:
                self._asked.add(self.game.turn_id)
                await self._send(self._client.take_frames())
                return True
        return False

    async def answer(self) -> Act:
        """The client's move for the open turn."""
        turn = self.game.turn_id
        expected = f"an `act` for turn {turn} within {self._patience:g} seconds"
        with trio.move_on_after(self._patience):
            while (act := await self._next_act(expected)).turn != turn:
                if act.turn not in self._asked:
                    got = f"an `act` for turn {act.turn}, which this client was never asked"
                    raise Failure(expected, got, "act")
                self.remark = "it answers a turn twice, which is harmless"
                await self.pass_on(act)
                await self._send(self._client.take_frames())
            return act
        raise Failure(expected, "nothing")

    async def pass_on(self, act: Act) -> None:
        try:
            await self._table.handle(self._client, act)
        except ProtocolError as refusal:
            if refusal.code != "stale_turn":
                got = f"{msgspec.json.encode(act).decode()}. {refusal}"
                raise Failure("one of the moves in `turn.legal`", got, "act") from None
            self._client.send(encode(refusal.as_message()))

    async def move_for_client(self) -> None:
        await self._move(self._client, agreeable(self.game))

    async def finish(self) -> None:
        *to_the_result, last_state, over = self._client.take_frames()
        await self._send(to_the_result)
        with trio.move_on_after(0.2):  # a result asks for no answer, but may have crashed it
            while True:
                await self._next_act("the client to stay until `over`")
        await self._send([last_state, over])
        self._connection.close(None)

    async def _move(self, peer: _Outbox, move: Decision) -> None:
        await self._table.handle(peer, Act(self.game.turn_id, move.action, move.amount))

    async def _send(self, frames: list[Frame]) -> None:
        frames = [dressed for frame in frames for dressed in self.dress(frame)]
        for frame in frames:
            self.last_sent, self._token = frame, frame.get("token", self._token)
            if self._trace:
                self._trace("sent", frame)
        await self.write(self._connection, [pack(frame) for frame in frames])

    async def _next_act(self, expected: str) -> Act:
        while True:
            try:
                request = decode_request(await self._connection.receive())
            except ProtocolError as problem:
                section = "Frames" if problem.closing else "act"
                raise Failure(expected, str(problem), section) from None
            except EOFError:
                request = Leave()
            if isinstance(request, Act):
                return request
            if isinstance(request, Leave):
                raise Failure(expected, "the client left, or closed the connection")
            if isinstance(request, Ping):
                self._connection.send(encode(Pong()))


def summary(frame: Frame) -> str:
    """The part of a frame that a client had to act on."""
    if frame["type"] == "state":
        frame = {"type": "state", "table": {"turn": frame["table"]["turn"]}, "you": frame["you"]}
    return json.dumps(frame | ({"token": "***"} if "token" in frame else {}))


def _fixed_card(cards: Sequence[str]) -> str:
    """The same cards on every run, so that a failure can be repeated."""
    return cards[len(cards) * 11 % 29 % len(cards)]
