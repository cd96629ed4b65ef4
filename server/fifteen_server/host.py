"""The host: it opens tables, and brings each connection to one."""

import logging
import secrets
import socket
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import chain, count, islice

import trio
from msgspec.structs import replace

from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.fields import Level
from fifteen_protocol.frames import encode
from fifteen_protocol.messages import Tables, TableSummary
from fifteen_protocol.requests import Hello
from fifteen_protocol.text import name_key
from fifteen_server.conversation import converse
from fifteen_server.game import Game, Unsaved
from fifteen_server.journal import Journal, SaveError
from fifteen_server.ledger import Ledger, Player
from fifteen_server.net.admission import Admission
from fifteen_server.net.connection import LINGER_SECONDS, Connection
from fifteen_server.rules.lot import Pick
from fifteen_server.settings import Settings
from fifteen_server.table import Table, hash_token, issue_token

_TABLE_NAMES = ("main", "blue", "green", "red", "gold", "silver")
_HEARTBEAT_SECONDS = 0.25
_SLEPT_SECONDS = 1.0

RunBot = Callable[["Host", str, str, Level], Awaitable[None]]
"""Dials the host, and plays as the bot with that name, token and level."""
Report = Callable[[str, Sequence[Event]], None]
"""Hears each table's public events."""

log = logging.getLogger(__name__)


class Host:
    def __init__(
        self,
        settings: Settings,
        run_bot: RunBot | None = None,
        *,
        door: Admission | None = None,
        journal: Journal | None = None,
        report: Report | None = None,
        own_name: str | None = None,
        pick: Pick = secrets.choice,
    ) -> None:
        self.settings = settings
        self.door = door or Admission()
        self.own_token: str | None = None  # for the seat that `own_name` asks for
        self.tables: dict[str, Table] = {}  # by name key
        self._run_bot, self._journal, self._report = run_bot, journal, report
        self.own_name, self._pick = own_name, pick
        self._closing = trio.Event()
        self._connections: set[Connection] = set()
        self._awake_at, self._slept = time.time(), False
        self._nursery: trio.Nursery
        self._loop: trio.lowlevel.TrioToken

    async def run(self, on_ready: Callable[[], object] = lambda: None) -> None:
        """Serve until `close`, or until every table has played its `hands`."""
        self._loop = trio.lowlevel.current_trio_token()
        async with trio.open_nursery() as self._nursery:
            self._set_up_tables()
            on_ready()
            while not self._closing.is_set():
                with trio.move_on_after(_HEARTBEAT_SECONDS):
                    await self._closing.wait()
                self.notice_sleep()
            with trio.move_on_after(LINGER_SECONDS):
                while self._connections:
                    await trio.sleep(0.01)
            self._nursery.cancel_scope.cancel()

    def close(self) -> None:
        """Send everyone away. An unfinished game stays as it is saved."""
        self._closing.set()
        farewell = ProtocolError("host_closed", "The host has stopped the game.")
        for table in self.tables.values():
            table.close(None if table.is_over else farewell)
            if not table.game.ledger.hand_number:  # there is nothing to come back to
                self._retire(table)
        for connection in self._connections:
            connection.close(farewell)

    def accept(self, peer: socket.socket, address: str | None) -> None:
        if self._closing.is_set():
            peer.close()
        else:
            self._nursery.start_soon(self._serve, Connection(peer, address))

    async def dial(self) -> trio.abc.Stream:
        """A stream to this host from any Trio thread of this process. It needs no open port."""
        near, far = socket.socketpair()
        try:
            self._loop.run_sync_soon(self.accept, far, None)
        except trio.RunFinishedError:
            far.close()
        return trio.SocketStream(trio.socket.from_stdlib_socket(near))

    def close_from_thread(self) -> None:
        with suppress(trio.RunFinishedError):
            self._loop.run_sync_soon(self.close)

    def list_tables(self) -> Tables:
        ledgers = (table.game.ledger for table in islice(self.tables.values(), limits.ITEMS))
        summaries = (
            TableSummary(ledger.table, tuple(p.name for p in ledger.seated()), ledger.hand_number)
            for ledger in ledgers
        )
        return Tables(tuple(summaries), self.settings.tables)

    # What tables need

    def save(self, game: Game, seq: int) -> None:
        if self._journal:
            self._journal.save(game, seq)
        game.unsaved = Unsaved()

    def start_bot(self, name: str, token: str, level: Level) -> None:
        async def play() -> None:
            try:
                assert self._run_bot is not None
                await self._run_bot(self, name, token, level)
            except Exception:
                log.exception("The bot %s hit a bug", name)

        self._nursery.start_soon(play)

    def table_changed(self, table: Table, events: Sequence[Event]) -> None:
        self._mark_awake()  # a busy host is not asleep
        if self._report:
            self._report(table.name, events)
        if self.settings.hands and table.is_over and all(t.is_over for t in self.tables.values()):
            self.close()

    def notice_sleep(self) -> None:
        """Nobody loses a turn because this computer slept."""
        self._mark_awake()
        if self._slept and not self._closing.is_set():
            for table in self.tables.values():
                table.restart_clock()
            self._slept = False

    def _mark_awake(self) -> None:
        # By the wall clock, because on Linux the monotonic one sleeps too.
        last, self._awake_at = self._awake_at, time.time()
        self._slept |= self._awake_at - last > _SLEPT_SECONDS

    # Bringing a connection to its table

    async def _serve(self, connection: Connection) -> None:
        self._connections.add(connection)
        try:
            async with connection.serving():
                await self._attend(connection)
        finally:
            self._connections.discard(connection)

    async def _attend(self, connection: Connection) -> None:
        hello = await self.door.greet(connection, lambda token: bool(self._table_of(token)))
        if self._closing.is_set():
            return
        table = self._table_of(hello.token) if hello.token else None
        if self.settings.arena:  # one table of equals, with no owner and no latecomers
            started = any(t.game.ledger.hand_number for t in self.tables.values())
            hello = replace(hello, bot=True, table=None, watch=hello.watch or started)
        if table is None and hello.browse and not hello.table and len(self.tables) > 1:
            connection.send(encode(self.list_tables()))
            return
        table = table or self._choose_table(hello)
        try:
            table.join(connection, hello)
            await converse(connection, table, self.list_tables)
        finally:
            table.part(connection, on_purpose=False)

    def _table_of(self, token: str) -> Table | None:
        token_hash = hash_token(token)
        return next((table for table in self.tables.values() if table.holder_of(token_hash)), None)

    def _choose_table(self, hello: Hello) -> Table:
        if hello.table:
            if table := self.tables.get(name_key(hello.table)):
                return table
            if self._make_room_for_table():
                return self._open_table(hello.table)
            known = ", ".join(table.name for table in islice(self.tables.values(), 10))
            raise ProtocolError("no_table", f"The host has no room for a new table: join {known}.")
        tables = sorted(self.tables.values(), key=lambda table: table.is_over)
        for table in tables:
            if hello.watch or (table.game.seating.free_seats() and not table.is_over):
                return table
        if self._make_room_for_table():
            names = chain(_TABLE_NAMES, (f"t{number}" for number in count(len(_TABLE_NAMES) + 1)))
            return self._open_table(next(name for name in names if name not in self.tables))
        return min(tables, key=lambda table: len(table.game.seating.spectators()))

    def _make_room_for_table(self) -> bool:
        """At the limit, close a table where nobody is present and no stack waits."""
        if len(self.tables) < self.settings.tables:
            return True
        for key, table in self.tables.items():
            players = table.game.ledger.players.values()
            unused = not players or (table.is_over and not any(p.connected for p in players))
            if unused and self._retire(table):
                self.tables.pop(key).close(None)
                return True
        return False

    def _retire(self, table: Table) -> bool:
        """Save the game as ended, so that it is not resumed. False if the disk refuses."""
        ledger = table.game.ledger
        stage, ledger.stage = ledger.stage, "over"
        try:
            self.save(table.game, table.seq)
        except SaveError:
            ledger.stage = stage
            return False
        return True

    def _open_table(self, name: str) -> Table:
        return self._add_table(Game(Ledger(name), self.settings, self._pick), seq=0)

    def _add_table(self, game: Game, seq: int) -> Table:
        table = self.tables[name_key(game.ledger.table)] = Table(game, self, seq)
        self._nursery.start_soon(table.run)
        return table

    def _set_up_tables(self) -> None:
        saved = self._journal.unfinished if self._journal else []
        for game, seq in saved:
            self._add_table(game, seq)
        bots = 0 if saved else self.settings.terms.bots
        if self.own_name or bots:
            tables = sorted(self.tables.values(), key=lambda table: not table.game.ledger.host)
            first = tables[0] if tables else self._open_table(_TABLE_NAMES[0])
            if self.own_name:
                self._keep_own_seat(first.game, self.own_name)
            for _ in range(bots):
                first.game.seating.add_bot(self.settings.terms.bot_level)
        for table in self.tables.values():
            table.update()

    def _keep_own_seat(self, game: Game, name: str) -> None:
        player = game.ledger.host
        if player is None:
            player = Player(name, is_host=True, connected=False)
            game.seating.admit(player, watch=False)
        self.own_token = issue_token(player)
