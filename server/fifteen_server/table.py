"""A game and those connected to it. One input at a time: judge it, save it, then tell everyone.

Only `run` is async, so a table never waits for a connection.
"""

import hashlib
import logging
import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import trio

from fifteen_protocol import VERSION, limits, requests
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Level
from fifteen_protocol.frames import encode, encode_states
from fifteen_protocol.messages import Chat, Message, Over, Standings, State, Welcome
from fifteen_server.clock import Clock
from fifteen_server.game import Game
from fifteen_server.journal import SaveError
from fifteen_server.ledger import Player
from fifteen_server.net.connection import Connection
from fifteen_server.orders import give_order
from fifteen_server.rules.moves import Move
from fifteen_server.view import private_view, public_view
from fifteen_server.wishes import make_wish

RETRY_SECONDS = 1.0
_REMOVED = ProtocolError("removed", "The table's owner has removed you from the game.")

log = logging.getLogger(__name__)


class House(Protocol):
    """What a table needs from its host."""

    def save(self, game: Game, seq: int) -> None: ...
    def start_bot(self, name: str, token: str, level: Level) -> None: ...
    def table_changed(self, table: "Table", events: tuple[Event, ...]) -> None: ...
    def notice_sleep(self) -> None: ...


@dataclass
class _Guest:
    """A connection belongs to a token, and so to whichever player holds that token now."""

    token: str
    token_hash: str
    welcomed_as: str | None = None
    told_over: bool = False


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue_token(player: Player) -> str:
    token = secrets.token_urlsafe(24)
    player.token_hash = hash_token(token)
    return token


class Table:
    def __init__(self, game: Game, house: House, seq: int = 0) -> None:
        self.game = game
        self.name = game.ledger.table
        self._house = house
        self.seq = seq
        self._guests: dict[Connection, _Guest] = {}
        self._clock = Clock()
        self._asked = 0  # the last turn that was announced
        self._cannot_save: ProtocolError | None = None
        self._due = math.inf
        self._alarm = trio.CancelScope()
        self.running = trio.CancelScope()

    @property
    def is_over(self) -> bool:
        ledger = self.game.ledger
        return ledger.stage == "over" and not ledger.renew and not self._cannot_save

    def holder_of(self, token_hash: str) -> Player | None:
        players = self.game.ledger.players.values()
        return next((player for player in players if player.token_hash == token_hash), None)

    def join(self, connection: Connection, hello: requests.Hello) -> None:
        if self._cannot_save:
            raise ProtocolError("busy", str(self._cannot_save))
        token = hello.token
        if token and (player := self.holder_of(hash_token(token))):
            self.game.seating.welcome_back(player, watch=hello.watch)
            replaced = ProtocolError("replaced", "You joined from somewhere else; play on there.")
            self._dismiss(lambda guest: guest.token == token, replaced)
        else:
            self._renew_if_full()
            player = Player(hello.name, bot=hello.bot)
            self.game.seating.admit(player, watch=hello.watch)
            token = issue_token(player)
        self._guests[connection] = _Guest(token, hash_token(token))
        self.update()

    def part(self, connection: Connection, *, on_purpose: bool) -> None:
        guest = self._guests.pop(connection, None)
        if guest and (player := self.holder_of(guest.token_hash)):
            self.game.seating.disconnect(player, on_purpose=on_purpose)
            self.update()

    def handle(
        self,
        connection: Connection,
        request: requests.Act | requests.SeatRequest | requests.OwnerRequest,
    ) -> None:
        """Carry out a request, or raise ProtocolError and change nothing."""
        player = self._player(connection)
        if isinstance(request, requests.Act):
            self._check_turn(player, request.turn)
            self.game.move(Move(request.action, request.amount))
        elif isinstance(request, requests.SeatRequest):
            make_wish(self.game, player, request)
        else:
            give_order(self.game, self._clock, player, request)
        self.update()

    def standings(self) -> Standings:
        self._require_saved()
        return Standings(self.game.ledger.standings())

    def say(self, connection: Connection, text: str) -> None:
        self._send_to_all(Chat(self._player(connection).name, text))

    def restart_clock(self) -> None:
        if self._clock.reason:
            self._clock = Clock()
            self.update()

    def close(self, why: ProtocolError | None) -> None:
        self._dismiss(lambda guest: True, why)
        self.running.cancel()

    async def run(self) -> None:
        """Make the changes that time brings."""
        with self.running:
            while True:
                with trio.CancelScope(deadline=self._due) as self._alarm:
                    await trio.sleep_forever()
                try:
                    self._house.notice_sleep()
                    # A move may have come between the alarm and this task's turn to run.
                    if trio.current_time() >= self._due:
                        self._time_is_up()
                except Exception:
                    log.exception("Table %s hit a bug", self.name)
                    self._clock, self._due = Clock(), trio.current_time() + RETRY_SECONDS

    def update(self) -> None:
        """Follow a change through: on to the next question, to the disk, then to everyone."""
        game = self.game
        self._start_bots()
        game.proceed()
        try:
            self._house.save(game, self.seq + 1)
        except SaveError as problem:
            self._pause_until_saved(problem)
            return
        if self._cannot_save:  # nobody could move meanwhile
            self._cannot_save, self._clock = None, Clock()
        self._clock.follow(game)
        self._due = self._alarm.deadline = self._clock.deadline
        self._tell()

    def _time_is_up(self) -> None:
        match None if self._cannot_save else self._clock.reason:
            case "turn" | "skip" | "dropped" | "quit":
                self.game.force_move()
            case "result":
                self.game.clear_result()
            case "stuck":
                self.game.ledger.stage = "last_hand"
            case "renew":
                self.game = self.game.successor()
        self.update()

    def _renew_if_full(self) -> None:
        """A game has room for only so many players, and this one has no owner to call another."""
        ledger = self.game.ledger
        if len(ledger.players) >= limits.PLAYERS_IN_GAME and ledger.owner is None:
            self.game.call_new_game()
            self.update()
            raise ProtocolError("busy", "A new game is about to begin: try again.")

    def _check_turn(self, player: Player, turn: int) -> None:
        # A move that crossed a pause on the wire still counts, so no client has to send it twice.
        if self.game.mover is None or not turn == self._asked == self.game.turn_id:
            raise ProtocolError("stale_turn", f"Turn {turn} is not open: answer the latest state.")
        if self.game.mover is not player:
            raise ProtocolError("not_your_turn", f"It is {self.game.mover.name}'s turn: wait.")

    def _player(self, connection: Connection) -> Player:
        self._require_saved()
        player = self.holder_of(self._guests[connection].token_hash)
        assert player is not None
        return player

    def _require_saved(self) -> None:
        if self._cannot_save:
            raise self._cannot_save.with_traceback(None)

    def _start_bots(self) -> None:
        """The host's bots come in as ordinary clients, with a token that is made for them."""
        for player in self.game.ledger.players.values():
            if (
                player.level
                and not player.token_hash
                and (player.queued or player.seat is not None)
            ):
                player.connected = True
                self._house.start_bot(player.name, issue_token(player), player.level)

    def _pause_until_saved(self, problem: SaveError) -> None:
        """The change stays in memory, untold, until the disk takes it."""
        if not self._cannot_save:
            self._cannot_save = ProtocolError(
                "cannot_save",
                f"The host cannot save the game ({problem}): play goes on once its disk has room.",
            )
            log.error("%s", self._cannot_save)
            self._send_to_all(self._cannot_save.as_message())
        self._due = self._alarm.deadline = trio.current_time() + RETRY_SECONDS

    def _tell(self) -> None:
        game, events = self.game, tuple(self.game.events)
        game.events.clear()
        holders = {player.token_hash: player for player in game.ledger.players.values()}
        self._dismiss(lambda guest: guest.token_hash not in holders, _REMOVED)

        self.seq += 1
        public = State(self.seq, events, public_view(game, self._clock.seconds_left()))
        if public.table.turn:
            self._asked = public.table.turn.id
        over = game.ledger.stage == "over"
        players = [holders[guest.token_hash] for guest in self._guests.values()]
        frames = encode_states(public, (private_view(game, player) for player in players))
        for (connection, guest), player in zip(self._guests.items(), players, strict=True):
            if guest.welcomed_as != player.name:
                guest.welcomed_as = player.name
                connection.send(encode(self._welcome(player, guest.token)))
            connection.send(next(frames))
            if over and not guest.told_over:
                connection.send(encode(Over(game.ledger.standings())))
            guest.told_over = over
        self._house.table_changed(self, events)

    def _welcome(self, player: Player, token: str) -> Welcome:
        settings = self.game.settings
        return Welcome(VERSION, player.name, token, self.name, settings.rules(), settings.tables)

    def _send_to_all(self, message: Message) -> None:
        frame = encode(message)
        for connection, guest in self._guests.items():
            if guest.welcomed_as:
                connection.send(frame)

    def _dismiss(self, chosen: Callable[[_Guest], bool], why: ProtocolError | None) -> None:
        for connection in [c for c, guest in self._guests.items() if chosen(guest)]:
            del self._guests[connection]
            connection.close(why)
