"""A place at a table that outlasts any one connection."""

import math
import random
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar, TypeVarTuple

import trio
from msgspec.structs import replace

from fifteen_client.net import discovery
from fifteen_client.net.address import Address, parse_address
from fifteen_client.net.endings import SessionEnded as SessionEnded
from fifteen_client.net.endings import WhichSeat as WhichSeat
from fifteen_client.net.link import Link, LinkError, open_link
from fifteen_client.net.notices import Notice
from fifteen_client.net.read_ahead import ReadAhead
from fifteen_client.net.tokens import Tokens
from fifteen_protocol import VERSION
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.errors import RETRY_CODES, ProtocolError
from fifteen_protocol.frames import Tracer
from fifteen_protocol.messages import (
    DeckEntry,
    Error,
    Message,
    NewRules,
    Over,
    Pong,
    State,
    Tables,
    Welcome,
)
from fifteen_protocol.requests import Act, Hello, Leave, Ping, Request
from fifteen_protocol.text import tidy
from fifteen_protocol.trust import password_proof

if TYPE_CHECKING:
    from fifteen_client.net.keeper import Keeper

QUIET_SECONDS = 3.0  # then a ping
ANSWER_SECONDS = 5.0  # then the link counts as dead
WELCOME_SECONDS = 12.0  # the host may hold a hello back after wrong passwords
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 2.0

Dial = Callable[[], Awaitable[trio.abc.Stream]]
Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class _TryAgain(LinkError):
    """Something answered, and its reason is worth telling."""


@dataclass(frozen=True)
class LinkLost:
    """The session is reconnecting. A `Welcome` tells when it has."""

    reason: str


class Session:
    """Connects, pings and reconnects inside `receive`, so keep calling that.

    A *keeper* holds its own card in the sealed deal. By default that is any session that crosses a
    network. Nothing is saved without a `seats_dir`, and `seat` answers a WhichSeat.
    """

    def __init__(
        self,
        address: str | Address | Dial,
        name: str,
        *,
        password: str | None = None,
        table: str | None = None,
        watch: bool = False,
        bot: bool = False,
        browse: bool = False,
        token: str | None = None,
        seats_dir: Path | None = None,
        seat: str | None = None,
        keeper: bool | None = None,
        patience: float = math.inf,
        trace: Tracer | None = None,
    ) -> None:
        self.address = parse_address(address) if isinstance(address, str) else address
        self.fingerprint: str | None = None
        self.welcome: Welcome | None = None
        if keeper is None:
            keeper = isinstance(self.address, Address)
        self._hello = Hello(
            VERSION, name, watch=watch, bot=bot, table=table, browse=browse, deck=int(keeper)
        )
        self._password, self._patience, self._trace = password, patience, trace
        self._tokens = Tokens(name, None if watch else seats_dir, token, seat)
        self._link: Link | None = None
        self._greeted = False  # on this link
        self._last_welcome: Welcome | None = None  # `welcome` lags, until `receive` gets that far
        self._lost_at: float | None = None
        self._wait = 0.0
        self._finished = False
        self._awaits_host = False
        self._table_choice: trio.Event | None = None

        self._ahead = ReadAhead(self._read_as_keeper) if keeper else None
        self._keeper: Keeper | None = None
        self._keeper_busy = trio.Lock()
        self._notices: deque[Notice] = deque(maxlen=100)  # most programs never take them
        self._bad_deal: SessionEnded | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._ahead:
            await self._ahead.stop()
        self._tokens.close()
        await self._hang_up()

    async def receive(self) -> Message | LinkLost:
        """The next thing that happens. Raises SessionEnded."""
        while True:
            item = await (self._ahead.next() if self._ahead else self._next_message())
            match item:
                case Notice():
                    self._notices.append(item)
                    continue
                case DeckEntry():  # nobody asked for it
                    continue
                case Welcome():
                    self.welcome = item
                case NewRules(rules) if self.welcome:
                    self.welcome = replace(self.welcome, rules=rules)
            return item

    def take_notices(self) -> list[Notice]:
        """What a person should be told about the sealed deal, up to the last message received."""
        notices = list(self._notices)
        self._notices.clear()
        return notices

    async def send(self, request: Request) -> None:
        """Dropped while the link is down: the state that follows a rejoin says what to do."""
        link = self._link
        if link is None or not self._greeted:
            return
        if isinstance(request, Act):
            self._tokens.note_move()
            if self._keeper and not await self._in_thread(self._keeper.allow_move, request):
                return
        await link.send(request)

    def wait_for_host(self) -> None:
        """After `host_closed`: make `receive` try for as long as it takes to be welcomed again."""
        self._awaits_host, self._finished = True, False
        self._lost_at = trio.current_time()

    async def move_to(self, table: str) -> None:
        """Leave this table, if any, for another on the same host."""
        self._hello = replace(self._hello, table=table, browse=False)
        if self._table_choice is None:
            self._table_choice = trio.Event()
        self._table_choice.set()
        await self.send(Leave())

    async def leave(self) -> None:
        """Give up the seat, so that nobody waits for it. Stop calling `receive` first."""
        if self._ahead:
            await self._ahead.stop()
        await self.send(Leave())
        # The host closes first. If we did, a reset could overtake the message.
        with trio.move_on_after(1):
            try:
                while self._link and self._greeted:
                    await self._link.receive()
            except (LinkError, ProtocolError):
                return

    async def _read_as_keeper(self) -> Sequence[Message | LinkLost | Notice]:
        if self._bad_deal:
            raise self._bad_deal
        if self._keeper and self._keeper.is_due:
            await self.send(await self._in_thread(self._keeper.answer))
        message = await self._next_message()
        if isinstance(message, LinkLost):
            return [message]
        if self._keeper is None:
            from fifteen_client.net.keeper import Keeper  # only now, so that programs start sooner

            file = self._tokens.file
            self._keeper = Keeper(file.path.with_suffix(".deal") if file else None)
        try:
            if isinstance(message, DeckEntry):
                return await self._in_thread(self._keeper.take, message)
            async with self._keeper_busy:
                return self._keeper.take(message)
        except Cheat as cheat:
            await self._hang_up()
            self._bad_deal = SessionEnded(
                "bad_deal",
                f"The deal does not check out: {cheat}. Fifteen has stopped playing at this "
                "table, to keep your card safe. Show this to the other players.",
            )
            raise self._bad_deal from None

    async def _in_thread(self, work: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        """The keeper's arithmetic and its writes to disk would make a screen stutter."""
        async with self._keeper_busy:
            return await trio.to_thread.run_sync(work, *args)

    async def _next_message(self) -> Message | LinkLost:
        while True:
            if self._table_choice is not None:
                await self._table_choice.wait()
                self._table_choice = None
                await self._hang_up()
            try:
                message = await self._listen(self._link or await self._connect())
                self._note(message)
                return message
            except SessionEnded:
                await self._hang_up()
                raise
            except ProtocolError as problem:
                if problem.code == "version":
                    raise SessionEnded(problem.code, str(problem)) from None
                text = f"The host sent something that this client cannot read. {problem}"
                raise SessionEnded("broken_host", text) from None
            except LinkError as problem:
                await self._hang_up()
                if self._table_choice is None and (news := self._count_failure(problem)):
                    return news

    async def _connect(self) -> Link:
        await trio.sleep(self._wait * random.uniform(0.5, 1))
        self._wait = min(max(self._wait * 2, _FIRST_WAIT), _LONGEST_WAIT)
        if isinstance(self.address, Address):
            link = await self._find_host(self.address)
        else:
            link = Link(await self.address())
        self._link, link.trace = link, self._trace
        if link.fingerprint:
            self.fingerprint = link.fingerprint
            self._tokens.open(link.fingerprint, self._hello.table)
            if self._password and not self._hello.proof:  # slow, and the certificate is pinned
                proof = await trio.to_thread.run_sync(
                    password_proof, self._password, link.fingerprint
                )
                self._hello = replace(self._hello, proof=proof)
        elif self._password:  # dialled, so it never leaves this computer
            self._hello = replace(self._hello, password=self._password)
        await link.send(replace(self._hello, token=self._tokens.token_for(self._hello.table)))
        return link

    async def _find_host(self, address: Address) -> Link:
        try:
            return await self._open_pinned(address)
        except LinkError:
            lost_for = trio.current_time() - (self._lost_at or math.inf)
            search = self.fingerprint and lost_for > _LONGEST_WAIT
            moved = await discovery.find(self.fingerprint or "", address) if search else None
            if moved is None:
                raise
        link = await self._open_pinned(moved)
        self.address = moved
        return link

    async def _open_pinned(self, address: Address) -> Link:
        """Tokens go only to the certificate that issued them."""
        link = await open_link(address)
        if self.fingerprint not in (None, link.fingerprint):
            await link.close()
            raise _TryAgain(f"A different host now answers at {address}: join again to play there.")
        return link

    async def _listen(self, link: Link) -> Message:
        pinged = False
        while True:
            wait = ANSWER_SECONDS if pinged else QUIET_SECONDS
            with trio.move_on_after(wait if self._greeted else WELCOME_SECONDS):
                message = await link.receive()
                if not isinstance(message, Pong):
                    return message
                pinged = False
                continue
            if pinged or not self._greeted:
                raise LinkError("The host has stopped answering: check the network.")
            pinged = True
            await link.send(Ping())

    def _note(self, message: Message) -> None:
        match message:
            case Welcome():
                self._last_welcome, self._greeted, self._awaits_host = message, True, False
                self._lost_at, self._wait = None, _FIRST_WAIT
                self._hello = replace(self._hello, table=message.table, browse=False)
                self._tokens.keep(message.table, message.token, message.name)
            case Error(closing=True) if message.code in RETRY_CODES:
                raise _TryAgain(message.message)
            case Error(code="host_closed") if self._awaits_host:
                raise LinkError(message.message)
            case Error(code="no_table") if self._last_welcome:  # the host has begun a new game
                self._hello = replace(self._hello, table=None)
                raise _TryAgain("Your table has closed.")
            case Error() if message.closing or not self._greeted:
                raise SessionEnded(message.code, message.message)
            case Tables() if not self._greeted:
                self._table_choice = trio.Event()
            case _ if not self._greeted:
                raise ProtocolError("bad_message", "It must begin with `welcome`.")
            case State(you=you, table=table) if self._last_welcome:
                name = self._last_welcome.name
                queued = any(s.queued and s.name == name for s in table.spectators)
                self._hello = replace(self._hello, watch=you is None and not queued)
                self._finished = False
                self._tokens.note_game(table.game)
            case Over() if self._last_welcome:
                self._finished = self._last_welcome.rules.hands is not None

    def _count_failure(self, problem: LinkError) -> LinkLost | None:
        if self._finished:
            raise SessionEnded("game_over", "The game is over.")
        if self._awaits_host:
            return LinkLost(tidy(str(problem))) if isinstance(problem, _TryAgain) else None
        if self._last_welcome is None:
            # A wrong address is reported at once. A busy host gets a few more tries, and one in
            # this process gets as many as it takes.
            tired = self._wait == _LONGEST_WAIT and isinstance(self.address, Address)
            if tired or not isinstance(problem, _TryAgain):
                raise SessionEnded("unreachable", str(problem))
            return None
        now, news = trio.current_time(), self._lost_at is None
        self._lost_at = now if self._lost_at is None else self._lost_at
        if now - self._lost_at >= self._patience:
            raise SessionEnded("unreachable", str(problem))
        if isinstance(problem, _TryAgain):
            return LinkLost(tidy(str(problem)))
        return LinkLost("The connection to the host is lost.") if news else None

    async def _hang_up(self) -> None:
        link, self._link, self._greeted = self._link, None, False
        if link:
            await link.close()
