"""A real table with scripted rivals, played against one client that is under test.

The stage stands between the two. It holds back the table's frames, so that a scene can choose how
they are sent, and it judges the client's answers before it passes them on.
"""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import msgspec
import trio
from msgspec.structs import replace

from fifteen.authors.check.subject import Failure, Subject
from fifteen_protocol import VERSION, limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.frames import Frame, FrameReader, encode
from fifteen_protocol.requests import Act, GetStandings, GetTables, Hello, Request
from fifteen_protocol.rules.inputs import Decision
from fifteen_protocol.rules.moves import legal_moves
from fifteen_protocol.settings import GameSettings
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.host_clock import HostClock
from fifteen_server.net.connection import Connection
from fifteen_server.settings import HostOptions
from fifteen_server.storage.journal import SaveError
from fifteen_server.table import Table, TableServices, new_game_id

_QUIET_SECONDS = 0.2
_DISK_IS_FULL = "The host's disk is full."
_PLAIN_SETTINGS = GameSettings(ante=1)

Write = Callable[[Connection, list[bytes]], Awaitable[None]]

# One scene pretends that the disk is full. Keep the table from logging that as a real failure.
logging.getLogger(Table.__module__).addFilter(lambda line: line.getMessage() != _DISK_IS_FULL)


class _Outbox:
    """A peer for the table to talk to. It keeps the frames that it is sent."""

    address = None
    relay = None

    def __init__(self) -> None:
        self._reader = FrameReader(limits.MESSAGE_BYTES)
        self.closed = trio.Event()

    def send(self, frame: bytes) -> None:
        self._reader.feed(frame)

    def close(self, why: ProtocolError | None) -> None:
        if why:
            self.send(encode(why.as_message()))
        self.closed.set()

    def take_frames(self) -> list[Frame]:
        return list(iter(self._reader.next_frame, None))


async def _write_apart(connection: Connection, frames: list[bytes]) -> None:
    for frame in frames:
        connection.send(frame)
        await trio.sleep(0.01)  # so that only the scenes about framing test framing


def agreeable(game: Game) -> Decision:
    """A rival's default move: stay in, draw nothing, and bet the least."""
    assert game.hand is not None
    legal = {offer.action: offer for offer in legal_moves(game.hand)}
    action = next(a for a in ("check", "call", "play", "enough", "bet") if a in legal)
    return Decision(action, legal[action].min)


class Stage:
    """What a scene works with: the table, the rivals, and the client as `subject`."""

    def __init__(self, nursery: trio.Nursery, subject: Subject) -> None:
        # A scene may replace these: how frames are written, what is sent in place of each, how
        # the rivals move, and whether saving fails.
        self.write: Write = _write_apart
        self.rewrite: Callable[[Frame], list[Frame]] = lambda frame: [frame]
        self.rival_move: Callable[[Game], Decision] = agreeable
        self.disk_is_full = False

        self.subject = subject
        self.remark = ""  # for the verdict
        self.table: Table  # it comes with `open`
        self._nursery = nursery
        self._rivals: dict[str, _Outbox] = {}
        self._client = _Outbox()
        self._changed = trio.Event()
        self._asked: set[int] = set()  # the ids of the client's turns

    @property
    def game(self) -> Game:
        return self.table.game

    # Setting the table

    async def open(
        self,
        *rivals: str,
        hands: int | None,
        settings: GameSettings = _PLAIN_SETTINGS,
        players: int | None = None,
        has_clock: bool = True,
        dealer: int | None = None,
        turns: int = 0,
    ) -> None:
        """Seat the rivals. The first hand waits for `players`, by default them and the client."""
        # Longer than we wait for an answer, so that the table never moves for a slow client.
        turn_time = min(2.0 * self.subject.patience + 60, limits.LONGEST_SECONDS)
        settings = replace(
            settings,
            hands=hands or 0,
            turn_time=turn_time if has_clock else 0,
            pace=0.0,
            rebuy=False,
        )
        options = HostOptions(settings, players or len(rivals) + 1, sealed_deal=False)
        ledger = Ledger("main", new_game_id(), dealer=dealer, turns=turns)
        services = TableServices(
            HostClock().now, _fixed_card, self._save, lambda *_: self._changed.set()
        )
        self.table = Table(Game(ledger, options, _fixed_card), services)
        self._nursery.start_soon(self.table.run)
        for name in rivals:
            await self.seat_rival(name)

    async def seat_rival(
        self, name: str, *, watch: bool = False, bot: bool = True, token: str | None = None
    ) -> None:
        self._rivals[name] = _Outbox()
        await self.table.join(self._rivals[name], Hello(VERSION, name, token, bot=bot, watch=watch))

    async def admit(self, hello: Hello | None = None) -> None:
        """Seat the client. With no `hello`, wait for its first."""
        hello = hello or await self.subject.greet()
        if hello.watch:
            raise Failure("a `hello` that asks for a seat", "`watch: true`", "hello")
        self._client = _Outbox()
        await self.table.join(self._client, hello)

    def cut_link(self) -> None:
        self.subject.connection.close(None)
        self.table.drop(self._client)

    async def stop(self, why: ProtocolError) -> None:
        self.table.close(why)
        await self._client.closed.wait()
        await self.flush()
        self.subject.connection.close(None)

    # Playing

    async def play(self, *, then_close: bool = True) -> None:
        """Play on to the end of the game."""
        while await self.reach_turn():
            await self.pass_on(await self.answer())
        *to_the_result, last_state, over = self._client.take_frames()
        await self.send(to_the_result)
        if to_the_result:  # a result asks for no answer, but may have crashed the client
            await self.wait_until_quiet("the client to stay until `over`")
        await self.send([last_state, over])
        if then_close:
            self.subject.connection.close(None)

    async def reach_turn(self) -> bool:
        """Move for the rivals until the client is asked. False if the game ends first."""
        while not self.table.is_over:
            mover = self.game.mover
            if mover is None:  # the table is about to clear a result
                await self.next_state()
            elif mover.name in self._rivals:
                await self._move(self._rivals[mover.name], self.rival_move(self.game))
            else:
                self._asked.add(self.game.turn_id)
                await self.flush()
                return True
        return False

    async def next_state(self) -> None:
        self._changed = trio.Event()
        await self._changed.wait()

    async def answer(self, why: str = "") -> Act:
        """Wait for the client's move for the open turn. `why` ends the text of a Failure."""
        turn = self.game.turn_id
        patience = self.subject.patience
        expected = f"an `act` for turn {turn} within {patience:g} seconds{why}"
        with trio.move_on_after(patience):
            while True:
                act = await self._next_act(expected)
                if act.turn == turn:
                    return act
                self.remark = "it answers a turn twice, which is harmless"
                await self.pass_on(act)
                await self.flush()
        raise Failure(expected, "nothing")

    async def wait_until_quiet(self, expected: str, *, refuse: bool = False) -> None:
        """Receive until the client is quiet. With `refuse`, a repeated move gets its error."""
        for _ in range(limits.REFUSALS_IN_A_ROW):
            with trio.move_on_after(_QUIET_SECONDS) as quiet:
                act = await self._next_act(expected)
            if quiet.cancelled_caught:
                return
            if refuse:
                await self.pass_on(act)
                await self.flush()
        raise Failure(expected, "one refused `act` after another, which ends in `flood`", "Errors")

    async def pass_on(self, act: Act) -> None:
        """Give the client's move to the table. One that is not legal fails the scene."""
        try:
            await self.table.handle(self._client, act)
        except ProtocolError as refusal:
            if refusal.code not in ("stale_turn", "cannot_save"):
                got = f"{msgspec.json.encode(act).decode()}. {refusal}"
                raise Failure("one of the moves in `turn.legal`", got, "act") from None
            self._client.send(encode(refusal.as_message()))

    async def move_for_client(self) -> None:
        await self._move(self._client, agreeable(self.game))

    async def rival_sends(self, name: str, *requests: Request) -> None:
        for request in requests:
            await self.table.handle(self._rivals[name], request)

    # The wire

    async def flush(self) -> None:
        """Send the client all that the table has had for it."""
        await self.send(self._client.take_frames())

    async def send(self, frames: list[Frame]) -> None:
        packed = [self.subject.pack(sent) for frame in frames for sent in self.rewrite(frame)]
        await self.write(self.subject.connection, packed)

    async def _next_act(self, expected: str) -> Act:
        """Receive up to the client's next `act`, which must be for a turn that it was asked."""
        while True:
            request = await self.subject.receive(expected)
            if isinstance(request, Act):
                break
            if isinstance(request, GetStandings | GetTables):  # a client may wait for the answer
                with suppress(ProtocolError):
                    await self.table.handle(self._client, request)
                await self.flush()
        if request.turn not in self._asked:
            got = f"an `act` for turn {request.turn}, which this client was never asked"
            raise Failure(expected, got, "act")
        return request

    async def _move(self, peer: _Outbox, move: Decision) -> None:
        await self.table.handle(peer, Act(self.game.turn_id, move.action, move.amount))

    async def _save(self, game: Game, seq: int) -> None:
        if self.disk_is_full:
            raise SaveError(_DISK_IS_FULL)


def _fixed_card(cards: Sequence[str]) -> str:
    """Pick the same cards on every run, so that a failure can be repeated.

    The two primes only scatter the picks, as the deck shrinks.
    """
    return cards[len(cards) * 11 % 29 % len(cards)]
