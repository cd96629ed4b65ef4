"""A real game with scripted rivals, played against one client that is under test."""

import json
from collections.abc import Awaitable, Callable, Sequence

import msgspec
import trio

from fifteen_protocol import VERSION
from fifteen_protocol.decoding import decode_request
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import Frame, Tracer, encode, pack
from fifteen_protocol.messages import Message, Over, Pong, State, Welcome
from fifteen_protocol.requests import Act, Hello, Leave, Ping
from fifteen_server.game import Game
from fifteen_server.ledger import Ledger, Player
from fifteen_server.net.connection import Connection
from fifteen_server.rules.moves import Move, legal_moves
from fifteen_server.settings import Settings, Terms
from fifteen_server.table import issue_token
from fifteen_server.view import private_view, public_view

Write = Callable[[Connection, list[bytes]], Awaitable[None]]


class Failure(Exception):
    def __init__(self, expected: str, got: str, section: str | None = None) -> None:
        self.expected, self.got, self.section = expected, got, section


async def write_apart(connection: Connection, frames: list[bytes]) -> None:
    for frame in frames:
        connection.send(frame)
        await trio.sleep(0.01)  # so that only the scenes about framing test framing


def agreeable(game: Game) -> Move:
    """Stays in, draws nothing, and bets the least."""
    assert game.hand is not None
    legal = {offer.action: offer for offer in legal_moves(game.hand)}
    action = next(a for a in ("check", "call", "play", "enough", "bet") if a in legal)
    return Move(action, legal[action].min)


class Stage:
    def __init__(
        self,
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
        settings = Settings(Terms(ante=1), players=2, turn_time=patience, pace=0, rebuy=False)
        self.game = Game(Ledger("main"), settings, _fixed_card)
        self._accept, self._patience, self._trace = accept, patience, trace
        self._pending: list[Frame] = []
        self._asked: set[int] = set()
        self._seq = 0
        self._token = ""
        self.player: Player
        self.connection: Connection

    def seat_rivals(self, *names: str) -> None:
        for name in names:
            self.game.seating.admit(Player(name, bot=True), watch=False)

    async def admit(self, chips: int | None = None) -> None:
        self.connection, hello = await self._accept()
        if hello.watch:
            raise Failure("a `hello` that asks for a seat", "`watch: true`", "hello")
        self.player = Player(hello.name, bot=True, chips=chips or 0, bought=chips or 0)
        self._token = issue_token(self.player)
        self.game.seating.admit(self.player, watch=False)
        self.game.proceed()
        self._welcome()

    async def readmit(self) -> None:
        self.connection.close(None)
        self.connection, hello = await self._accept()
        if hello.token != self._token:
            raise Failure("a `hello` with the `token` from `welcome`", "another token, or none")
        self._welcome()

    async def play(self, hands: int) -> None:
        """Play on to the result of that hand, or until no hand can follow."""
        while await self.reach_turn(hands):
            await self.take_move()

    async def reach_turn(self, last_hand: int) -> bool:
        """Move for the rivals until the client is asked. False if the hands run out first."""
        game = self.game
        while game.hand and game.mover is not self.player:
            if game.mover:
                game.move(self.rival_move(game))
            elif game.ledger.hand_number >= last_hand:
                break
            else:
                game.clear_result()
                game.proceed()
            self.tell_state()
        await self._flush()
        return game.mover is self.player

    async def take_move(self) -> None:
        act = await self.answer()
        try:
            self.game.move(Move(act.action, act.amount))
        except ProtocolError as refusal:
            got = f"{msgspec.json.encode(act).decode()}. {refusal}"
            raise Failure("one of the moves in `turn.legal`", got, "act") from None
        self.tell_state()

    async def answer(self) -> Act:
        turn = self.game.turn_id
        expected = f"an `act` for turn {turn} within {self._patience:g} seconds"
        with trio.move_on_after(self._patience):
            while (act := await self._next_act(expected)).turn != turn:
                if act.turn not in self._asked:
                    got = f"an `act` for turn {act.turn}, which this client was never asked"
                    raise Failure(expected, got, "act")
                self.remark = "it answers a turn twice, which is harmless"
                self.tell(ProtocolError("stale_turn", "That turn is over.").as_message())
                await self._flush()
            return act
        raise Failure(expected, "nothing")

    async def finish(self) -> None:
        with trio.move_on_after(0.2):  # a result asks for no answer, but may have crashed it
            while True:
                await self._next_act("the client to stay until `over`")
        game = self.game
        game.clear_result()
        game.ledger.stage = "last_hand"
        game.proceed()
        self.tell_state()
        self.tell(Over(game.ledger.standings()))
        await self._flush()
        self.connection.close(None)

    def tell_state(self) -> None:
        game = self.game
        self._seq += 1
        table, you = public_view(game, self._patience), private_view(game, self.player)
        self.tell(State(self._seq, tuple(game.events), table, you))
        game.events.clear()
        if game.mover is self.player:
            self._asked.add(game.turn_id)

    def tell(self, message: Message) -> None:
        self._pending += self.dress(msgspec.to_builtins(message))

    def _welcome(self) -> None:
        self.tell(
            Welcome(VERSION, self.player.name, self._token, "main", self.game.settings.rules())
        )
        self.tell_state()

    async def _flush(self) -> None:
        frames, self._pending = self._pending, []
        for frame in frames:
            self.last_sent = frame
            if self._trace:
                self._trace("sent", frame)
        await self.write(self.connection, [pack(frame) for frame in frames])

    async def _next_act(self, expected: str) -> Act:
        while True:
            try:
                request = decode_request(await self.connection.receive())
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
                self.connection.send(encode(Pong()))


def summary(frame: Frame) -> str:
    """The part of a frame that a client had to act on."""
    if frame["type"] == "state":
        frame = {"type": "state", "table": {"turn": frame["table"]["turn"]}, "you": frame["you"]}
    return json.dumps(frame | ({"token": "***"} if "token" in frame else {}))


def _fixed_card(cards: Sequence[str]) -> str:
    """The same cards on every run, so that a failure can be repeated."""
    return cards[len(cards) * 11 % 29 % len(cards)]
