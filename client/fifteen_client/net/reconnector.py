"""Stays connected to a host: it says hello, pings, and rejoins when the link is lost."""

import math
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import trio
from msgspec.structs import replace

from fifteen_client.address import Address
from fifteen_client.net import discovery
from fifteen_client.net.endings import SessionEnded
from fifteen_client.net.link import HostGone, Link, LinkError, open_link
from fifteen_client.net.tokens import Tokens
from fifteen_protocol import limits
from fifteen_protocol.errors import RETRY_CODES, ProtocolError
from fifteen_protocol.frames import Tracer
from fifteen_protocol.messages import (
    Error,
    Message,
    Over,
    Pong,
    Standings,
    State,
    Tables,
    Welcome,
)
from fifteen_protocol.requests import Hello, Leave, Ping, Request, Sit
from fifteen_protocol.text import tidy
from fifteen_protocol.trust import password_proof

QUIET_SECONDS = 3.0  # of silence from the host, before a ping
ANSWER_SECONDS = 5.0  # for an answer to the ping, before the link counts as dead
WELCOME_SECONDS = 12.0  # the host may hold a hello back after wrong passwords
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 2.0

Dial = Callable[[], Awaitable[trio.abc.Stream]]


class _TryAgain(LinkError):
    """A host answered, but cannot take us now. The text says why, and is shown to the person."""


@dataclass(frozen=True)
class LinkLost:
    """The session is reconnecting. A `Welcome` tells when it has."""

    reason: str


class Reconnector:
    """One link after another, to the same seat. `patience` is how long it tries to get back."""

    def __init__(
        self,
        address: Address | Dial,
        hello: Hello,
        tokens: Tokens,
        *,
        password: str | None,
        patience: float,
        trace: Tracer | None,
    ) -> None:
        self.address = address
        self.fingerprint: str | None = None
        self._hello, self._tokens = hello, tokens
        self._password, self._patience, self._trace = password, patience, trace
        self._link: Link | None = None
        self._greeted = False  # the host has sent `welcome` on this link
        self._last_welcome: Welcome | None = None  # on any link
        self._trial_token: str | None = None  # see `_say_hello`
        self._lost_at: float | None = None
        self._wait = 0.0  # before the next try to connect
        self._may_exit = False  # the host has played a set number of hands, and may now exit
        self._awaits_host = False  # the host has stopped, and we wait for it to start again
        self._table_choice: trio.Event | None = None  # once it is set, connect anew

    @property
    def welcomed_link(self) -> Link | None:
        return self._link if self._greeted else None

    async def receive(self) -> Message | LinkLost:
        """Connects, pings and reconnects as it must. Raises SessionEnded."""
        while True:
            if self._table_choice is not None:
                await self._table_choice.wait()
                self._table_choice = None
                await self.hang_up()
            try:
                message = await self._listen(self._link or await self._connect())
                if self._trial_token and await self._follow_trial(self._trial_token, message):
                    continue
                self._note(message)
                return message
            except SessionEnded:
                await self.hang_up()
                raise
            except ProtocolError as problem:
                if problem.code == "version":
                    raise SessionEnded(problem.code, str(problem)) from None
                text = f"The host sent something that this client cannot read. {problem}"
                raise SessionEnded("broken_host", text) from None
            except LinkError as problem:
                await self.hang_up()
                if self._table_choice is None and (news := self._count_failure(problem)):
                    return news

    async def send(self, request: Request) -> None:
        """Dropped while the link is down."""
        if link := self.welcomed_link:
            await link.send(request)

    def wait_for_host(self) -> None:
        self._awaits_host, self._may_exit = True, False
        self._lost_at = trio.current_time()

    async def move_to(self, table: str) -> None:
        self._hello = replace(self._hello, table=table, browse=False)
        self._tokens.prepare_move_to(table)
        if self._table_choice is None:
            self._table_choice = trio.Event()
        self._table_choice.set()
        await self.send(Leave())

    async def leave(self) -> Standings | None:
        """Give up the seat. Returns the last standings that came meanwhile, if any."""
        await self.send(Leave())
        # Wait for the host to close. If we closed first, a TCP reset could overtake the `leave`.
        standings = None
        with trio.move_on_after(1), suppress(LinkError, ProtocolError):
            while link := self.welcomed_link:
                if isinstance(message := await link.receive(), Standings):
                    standings = message
        return standings

    async def hang_up(self) -> None:
        link, self._link, self._greeted = self._link, None, False
        if link:
            await link.close()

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
            # The proof is slow to make, and stays good because the certificate cannot change.
            if self._password and not self._hello.proof:
                proof = await trio.to_thread.run_sync(
                    password_proof, self._password, link.fingerprint
                )
                self._hello = replace(self._hello, proof=proof)
        elif self._password:  # a link with no certificate never leaves this computer
            self._hello = replace(self._hello, password=self._password)
        await self._say_hello(link)
        return link

    async def _say_hello(self, link: Link) -> None:
        """Ask the host to adopt our token, unless it may be the token for another table.

        That is so if we have sat at other tables, and name none. The latest token then goes on
        trial, as a spectator's, since a wrong one would get us a second seat beside our own.
        """
        hello = self._hello
        token = self._tokens.token_for(hello.table)
        # A probe leads to the first table even if it is full, so a bot makes as few as it can.
        may_be_wrong = self._tokens.has_several if hello.bot else self._tokens.needs_table
        is_trial = may_be_wrong and not hello.table
        self._trial_token = token if is_trial else None
        is_adoptable = limits.SHORTEST_TOKEN <= len(token) <= limits.LONGEST_TOKEN
        watch, adopt = hello.watch or is_trial, is_adoptable and not is_trial
        await link.send(replace(hello, token=token, watch=watch, adopt=adopt))

    async def _follow_trial(self, token: str, message: Message) -> bool:
        """Sit down if the host knew the token. If not, return True, to try the table's own."""
        match message:
            case Welcome() if message.token != token:
                self._hello = replace(self._hello, table=message.table, browse=False)
                self._greeted = True
                await self.leave()
                await self.hang_up()
                return True
            case State(you=you):
                self._trial_token = None
                if you is None and not self._hello.watch:
                    await self.send(Sit())
        return False

    async def _find_host(self, address: Address) -> Link:
        """A host that has been gone for a while may have a new address, so look for it nearby."""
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
        """Keep what the next hello will need. Raises if this message ends the link."""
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
                self._may_exit = False
                self._tokens.note_game(table.game, wants_seat=not self._hello.watch)
            case Over() if self._last_welcome:
                self._may_exit = self._last_welcome.rules.hands is not None

    def _count_failure(self, problem: LinkError) -> LinkLost | None:
        """What to tell the person before the next try, if anything. Raises to give up."""
        if self._may_exit and isinstance(problem, HostGone):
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
