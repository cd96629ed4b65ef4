"""The host: which tables exist, and which one a hello goes to."""

import logging
import secrets
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice

import trio

from fifteen_protocol import limits
from fifteen_protocol.deal import LOG_ONLY, REPLAYING
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Level
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import Claim, Tables, TableSummary
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Hello
from fifteen_protocol.rules.lot import Pick
from fifteen_protocol.text import name_key
from fifteen_server import phones
from fifteen_server.audience import hash_token, is_phone, new_token
from fifteen_server.game import devices, roster
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player
from fifteen_server.host_clock import HostClock
from fifteen_server.net.addresses import is_own_address
from fifteen_server.net.admission import Admission
from fifteen_server.net.connection import Connection, Relay, socket_pair
from fifteen_server.net.rate_limits import RateLimits
from fifteen_server.net.request_loop import serve_requests
from fifteen_server.past import Past, ReadResults
from fifteen_server.settings import HostOptions
from fifteen_server.storage.journal import Journal
from fifteen_server.table import Table, TableServices, new_game_id

_TABLE_NAMES = ("main", "blue", "green", "red", "gold", "silver")
_STOPPED = ProtocolError("host_closed", Phrase("The host has stopped the game."))

RunBot = Callable[["Host", str, str, Level], Awaitable[None]]
"""Dials the host, and plays as the bot with that name, token and level."""
Report = Callable[[str, Sequence[Event]], None]
"""Is called with each table's public events."""

log = logging.getLogger(__name__)


class Host:
    """All the tables of one process, and the connections to them."""

    game_type = Game

    def __init__(
        self,
        options: HostOptions,
        run_bot: RunBot | None = None,
        *,
        admission: Admission | None = None,
        journal: Journal | None = None,
        report: Report | None = None,
        own_name: str | None = None,
        pick: Pick = secrets.choice,
        totals: ReadResults | None = None,
    ) -> None:
        """Make a host. With `own_name`, it keeps its own person a seat, which `own_token` takes.

        `totals` is called in a thread, to answer `get_totals`. Without it the totals are empty.
        """
        self.options = options
        self.admission = admission or Admission()
        self.own_name = own_name
        self.own_token = new_token() if own_name else None
        self.tables: dict[str, Table] = {}  # by name key
        self._run_bot = run_bot
        self._journal = journal
        self._report = report
        self._pick = pick
        self._past = Past(journal, totals)
        self._closing = trio.Event()
        self._connections: set[Connection] = set()
        self._rate_limits = RateLimits()
        # These come with `run`.
        self._loop: trio.lowlevel.TrioToken
        self._services: TableServices
        self._background_tasks: trio.Nursery
        self._connection_tasks: trio.Nursery
        self._table_tasks: trio.Nursery

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Serve until `close`, or until every table is over, if the options say so."""
        self._loop = trio.lowlevel.current_trio_token()
        clock = HostClock()
        save = self._journal.save if self._journal else None
        self._services = TableServices(
            now=clock.now,
            pick=self._pick,
            save=save,
            report=self._after_broadcast,
            start_bot=self._start_bot,
            list_tables=self.list_tables,
            past=self._past,
        )
        # Closing goes from the inside out: tables send their last frames, then connections end.
        async with trio.open_nursery() as self._background_tasks:
            self._background_tasks.start_soon(clock.watch, self._wake_tables)
            if self._journal:
                self._background_tasks.start_soon(self._journal.checkpoint_wal)
            async with trio.open_nursery() as self._connection_tasks:
                async with trio.open_nursery() as self._table_tasks:
                    self._set_up_tables()
                    task_status.started()
                    await self._closing.wait()
                for connection in self._connections:
                    self.admission.dismiss(connection, _STOPPED)
            self._background_tasks.cancel_scope.cancel()

    def close(self) -> None:
        """Send everyone away. An unfinished game stays as it is saved."""
        if not self._closing.is_set():
            self._closing.set()
            for table in self.tables.values():
                is_expected = table.is_over and self.options.exits_when_over
                table.close(None if is_expected else _STOPPED)

    def close_from_thread(self) -> None:
        with suppress(trio.RunFinishedError):
            self._loop.run_sync_soon(self.close)

    def accept(self, peer: socket.socket, address: str | None, relay: Relay | None = None) -> None:
        """Serve a connection. `Connection` explains the arguments."""
        if self._closing.is_set():
            peer.close()
        else:
            connection = Connection(peer, address, relay)
            self._connections.add(connection)
            self._connection_tasks.start_soon(self._serve, connection)

    def note_phone(self, token: str, heard_at: str | None) -> None:
        """Note the address at which a phone is heard, or with None that it has gone silent."""
        for table, _ in phones.places_held_by(hash_token(token), self.tables.values()):
            table.note_phone(token, heard_at)

    async def dial(self) -> trio.abc.Stream:
        """A stream to this host from any Trio thread of this process. It needs no open port."""
        near, far = socket_pair()
        try:
            self._loop.run_sync_soon(self.accept, far, None)
        except trio.RunFinishedError:
            far.close()
        return trio.SocketStream(trio.socket.from_stdlib_socket(near))

    def list_tables(self) -> Tables:
        summaries = []
        for table in islice(self.tables.values(), limits.ITEMS):
            ledger = table.game.ledger
            names = tuple(player.name for player in ledger.seated())
            summaries.append(TableSummary(ledger.table, names, ledger.hand_number))
        return Tables(tuple(summaries), self.options.tables)

    def terminal_claims(self) -> list[tuple[str, Claim]]:
        """The claims that wait for an answer at the host's terminal, each with its table's name."""
        return [
            (table.name, claim)
            for table in self.tables.values()
            for claim in table.game.claims.questions()
            if claim.asks_host
        ]

    async def answer_claim(self, table_name: str, claim_id: int, *, allow: bool) -> None:
        """Answer one of `terminal_claims`. Raises ProtocolError if it is too late."""
        table = self.tables.get(name_key(table_name))
        if table is None or self._closing.is_set():
            raise ProtocolError("not_now", Phrase("That table has closed."))
        await table.answer_claim_at_terminal(claim_id, allow=allow)

    # Bringing a connection to its table

    async def _serve(self, connection: Connection) -> None:
        try:
            async with connection.serving():
                await self._bring_to_table(connection)
        finally:
            self._connections.discard(connection)

    async def _bring_to_table(self, connection: Connection) -> None:
        """Take a connection's hello, find its table, and pass on its requests until it ends."""
        hello = await self.admission.greet(connection, lambda token: bool(self._table_of(token)))
        if self._closing.is_set():
            raise _STOPPED
        if hello.screen:
            await self._serve_screen(connection, hello)
            return
        if hello.claim and is_phone(connection):
            self._rate_limits.count_hello("", connection.address, None)
            await phones.identify(connection, hello, list(self.tables.values()))
            return
        table = self._table_returned_to(connection, hello)
        if table is None:
            wants_to_choose = hello.browse and not hello.table
            if wants_to_choose and len(self.tables) > 1:
                connection.send(encode(self.list_tables()))
                return
            table = self._choose_table(hello, connection.address)
        await self._serve_player(connection, hello, table)

    async def _serve_player(self, connection: Connection, hello: Hello, table: Table) -> None:
        """Join a player to the table, and pass on their requests until the connection ends."""
        holder = table.game.ledger.holder_of(hash_token(hello.token)) if hello.token else None
        token_hash = holder.token_hash if holder else None
        self._rate_limits.count_hello(table.name, connection.address, token_hash)
        if hello.deck in (LOG_ONLY, REPLAYING):
            connection.allow_steps()
        try:
            await table.join(connection, hello)
            token_hash = table.token_hash_of(connection) or ""
            counter = partial(
                self._rate_limits.count_request, table.name, connection.address, token_hash
            )
            await serve_requests(connection, table.handle, counter)
        finally:
            table.drop(connection)

    async def _serve_screen(self, connection: Connection, hello: Hello) -> None:
        """Show a room's screen the table that it names, or else the first."""
        address = connection.address
        table = self.tables.get(name_key(hello.table or "")) or self._first_table()
        # Removing a player who was at the host's own computer must not darken the room.
        if address and not is_own_address(address):
            roster.check_not_kept_out(table.game.ledger, address, None)
        self._rate_limits.count_hello(table.name, address, None)
        counter = partial(self._rate_limits.count_request, table.name, address, f"screen {address}")
        try:
            await table.add_screen(connection, hello)
            await serve_requests(connection, table.handle, counter)
        finally:
            table.drop(connection)

    def _first_table(self) -> Table:
        return next(iter(self.tables.values()), None) or self._open_table(_TABLE_NAMES[0])

    def _table_returned_to(self, connection: Connection, hello: Hello) -> Table | None:
        """The table that the hello's token leads back to, if any."""
        if not hello.token:
            return None
        if is_phone(connection) and hello.table:
            return None  # a phone's one token is good at every table, so it goes where it asks
        return self._table_of(hello.token) or self._table_adopting(hello)

    def _table_of(self, token: str) -> Table | None:
        places = phones.places_held_by(hash_token(token), self.tables.values())
        return next((table for table, _ in places), None)

    def _table_adopting(self, hello: Hello) -> Table | None:
        """The table that is about to adopt this token, which must not get a seat at another too."""
        for table in self.tables.values():
            if any(other.adopt and other.token == hello.token for other in table.arriving):
                return table
        return None

    def _choose_table(self, hello: Hello, address: str | None) -> Table:
        """The table that a newcomer names, or else one with a seat, a new one, or a quiet one."""
        if hello.table:
            table = self.tables.get(name_key(hello.table))
            if table:
                return table
            if self._make_room_for_table():
                return self._open_table(hello.table)
            known = ", ".join(table.name for table in islice(self.tables.values(), 10))
            raise ProtocolError(
                "no_table",
                Phrase("The host has no room for a new table: join {tables}.", tables=known),
            )
        tables = sorted(self.tables.values(), key=lambda table: table.is_over)
        for table in tables:
            if hello.watch or _has_a_seat_for(table, address, hello.token):
                return table
        if self._make_room_for_table():
            return self._open_table(self._unused_table_name())
        return min(tables, key=lambda table: len(table.game.ledger.spectators()))

    # Opening and closing tables

    def _set_up_tables(self) -> None:
        """Open the resumed tables, and seat the host's own player and bots."""
        resumed = self._journal.resumed if self._journal else []
        for game, seq in resumed:
            self._add_table(game, seq)
            if self.options.has_terminal:
                game.absences.wait_for_guests()
        bots = 0 if self.tables else self.options.settings.bots
        if self.own_name or bots:
            game = self._own_table().game
            self._keep_own_seat(game)
            for _ in range(bots):
                game.seating.add_bot(self.options.settings.bot_level)

    def _own_table(self) -> Table:
        """The resumed table at which the host's own player sat, or else the first."""
        for table in self.tables.values():
            if table.game.ledger.host:
                return table
        return self._first_table()

    def _keep_own_seat(self, game: Game) -> None:
        if not (self.own_name and self.own_token):
            return
        if game.resumed:
            game.absences.wait_for_guests()
        player = game.ledger.host
        if player is None:
            player = Player(self.own_name, is_host=True, presence="dropped")
            game.seating.admit(player, watch=False)
        devices.give_token(player, hash_token(self.own_token))

    def _unused_table_name(self) -> str:
        numbered = (f"t{number}" for number in count(len(_TABLE_NAMES) + 1))
        return next(name for name in chain(_TABLE_NAMES, numbered) if name not in self.tables)

    def _open_table(self, name: str) -> Table:
        ledger = Ledger(name, new_game_id())
        return self._add_table(self.game_type(ledger, self.options, self._pick), seq=0)

    def _add_table(self, game: Game, seq: int) -> Table:
        table = Table(game, self._services, seq)
        self.tables[name_key(table.name)] = table
        self._table_tasks.start_soon(table.run)
        return table

    def _make_room_for_table(self) -> bool:
        """Whether another table can open. At the limit, a vacant one is closed for it."""
        if len(self.tables) < self.options.tables:
            return True
        for key, table in self.tables.items():
            if table.is_vacant:
                self.tables.pop(key).make_way()
                return True
        return False

    # What tables need

    def _after_broadcast(self, name: str, events: Sequence[Event]) -> None:
        """Report a table's events, and close the host if it is to exit when all are over."""
        if self._report:
            self._report(name, events)
        if not self.options.exits_when_over:
            return
        tables = self.tables.values()
        is_done = all(table.is_over or table.is_vacant for table in tables)
        if is_done and any(table.is_over for table in tables):
            self.close()

    def _start_bot(self, name: str, token: str, level: Level) -> None:
        async def play() -> None:
            try:
                assert self._run_bot is not None
                await self._run_bot(self, name, token, level)
            except Exception:
                log.exception("The bot %s hit a bug", name)

        self._background_tasks.start_soon(play)

    def _wake_tables(self) -> None:
        for table in self.tables.values():
            table.wake()


def _has_a_seat_for(table: Table, address: str | None, token: str | None) -> bool:
    seating = table.game.seating
    token_hash = hash_token(token) if token else None
    is_kept_out = roster.is_kept_out(table.game.ledger, address, token_hash)
    is_open = not table.is_over and seating.takes_newcomers and not is_kept_out
    return is_open and len(seating.free_seats()) > len(table.arriving)
