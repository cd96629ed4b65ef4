"""Stays connected to a host: it says hello, pings, and rejoins when the link is lost."""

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
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.requests import Hello, Leave, Ping, Request, Sit
from fifteen_protocol.text import tidy_phrase
from fifteen_protocol.trust import password_proof

QUIET_SECONDS = 3.0  # of silence from the host, before a ping
ANSWER_SECONDS = 5.0  # for an answer to the ping, before the link counts as dead
WELCOME_SECONDS = 12.0  # the host may hold a hello back after wrong passwords
_FIRST_BACKOFF = 0.1  # seconds. It doubles with each try
_LONGEST_BACKOFF = 2.0
_LEAVE_SECONDS = 1.0  # for the host to close the link, after `leave`

Dial = Callable[[], Awaitable[trio.abc.Stream]]


class _TryAgain(LinkError):
    """A host answered, but cannot take us now. The text says why, and is shown to the person."""


@dataclass(frozen=True)
class LinkLost:
    """The session is reconnecting. A `Welcome` tells when it has."""

    reason: str


class Reconnector:
    """Keeps one seat connected, through as many links as it takes.

    `patience` is how many seconds it tries to get back after a link is lost.
    """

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
        self._hello = hello
        self._tokens = tokens
        self._password = password
        self._patience = patience
        self._trace = trace
        self.missed_hand: Callable[[], str | None] = lambda: None  # asked before each hello
        self._link: Link | None = None
        self._is_welcomed = False  # the host has sent `welcome` on this link
        self._last_welcome: Welcome | None = None  # on any link
        self._probe_token: str | None = None  # see `_send_hello`
        self._lost_at: float | None = None
        self._backoff = 0.0  # seconds to wait before the next try to connect
        self._may_exit = False  # the host has played a set number of hands, and may now exit
        self._awaits_host = False  # the host has stopped, and we wait for it to start again
        self._table_choice: trio.Event | None = None  # once it is set, connect anew

    @property
    def welcomed_link(self) -> Link | None:
        """The current link, once the host has sent `welcome` on it."""
        return self._link if self._is_welcomed else None

    async def receive(self) -> Message | LinkLost:
        """Return the next message, connecting and reconnecting as needed. Raises SessionEnded."""
        while True:
            if self._table_choice is not None:
                await self._table_choice.wait()
                self._table_choice = None
                await self.hang_up()
            try:
                link = self._link or await self._connect()
                message = await self._receive_or_ping(link)
                if self._probe_token and await self._follow_probe(self._probe_token, message):
                    continue
                self._track(message)
                return message
            except SessionEnded:
                await self.hang_up()
                raise
            except ProtocolError as problem:
                raise _ending_for(problem) from None
            except LinkError as problem:
                await self.hang_up()
                if self._table_choice is not None:
                    continue  # between tables, the link is expected to end
                lost = self._handle_failure(problem)
                if lost:
                    return lost

    async def send(self, request: Request) -> None:
        """Send a request, or drop it if the link is down."""
        link = self.welcomed_link
        if link:
            await link.send(request)

    def wait_for_host(self) -> None:
        """Keep trying to connect, however long it takes a stopped host to start again."""
        self._awaits_host = True
        self._may_exit = False
        self._lost_at = trio.current_time()

    async def move_to(self, table: str) -> None:
        """Leave this table, if any. `receive` then connects to the other."""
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
        with trio.move_on_after(_LEAVE_SECONDS), suppress(LinkError, ProtocolError):
            while self.welcomed_link:
                message = await self.welcomed_link.receive()
                if isinstance(message, Standings):
                    standings = message
        return standings

    async def hang_up(self) -> None:
        link = self._link
        self._link = None
        self._is_welcomed = False
        if link:
            await link.close()

    async def _connect(self) -> Link:
        """Wait out the backoff, open a link, and send `hello` on it."""
        jitter = random.uniform(0.5, 1)  # so that a table's clients do not all come back at once
        await trio.sleep(self._backoff * jitter)
        self._backoff = min(max(self._backoff * 2, _FIRST_BACKOFF), _LONGEST_BACKOFF)
        if isinstance(self.address, Address):
            link = await self._find_host(self.address)
        else:
            link = Link(await self.address())
        link.trace = self._trace
        self._link = link
        if link.fingerprint:
            self.fingerprint = link.fingerprint
            self._tokens.open(link.fingerprint, self._hello.table)
        await self._add_password(link.fingerprint)
        await self._send_hello(link)
        return link

    async def _add_password(self, fingerprint: str | None) -> None:
        """Put any password into the hello. Across a network, only a proof of it is sent."""
        if not self._password:
            return
        if not fingerprint:  # a link with no certificate never leaves this computer
            self._hello = replace(self._hello, password=self._password)
        elif not self._hello.proof:
            # The proof is slow to make, and stays good because the certificate cannot change.
            proof = await trio.to_thread.run_sync(password_proof, self._password, fingerprint)
            self._hello = replace(self._hello, proof=proof)

    async def _send_hello(self, link: Link) -> None:
        """Send `hello`, and ask the host to adopt our token if it does not know it.

        If we name no table but have sat at others, the latest token may belong to the wrong table,
        and adopting it would give us a second seat. So we *probe* first: we offer it as a
        spectator, and `_follow_probe` acts on whether the host knew it.
        """
        hello = replace(self._hello, missed=self.missed_hand())
        token = self._tokens.token_for(hello.table)
        # A probe leads to the first table even if it is full, so a bot makes as few as it can.
        may_be_wrong = self._tokens.has_several if hello.bot else self._tokens.needs_table
        if may_be_wrong and not hello.table:
            self._probe_token = token
            await link.send(replace(hello, token=token, watch=True, adopt=False))
        else:
            self._probe_token = None
            is_adoptable = limits.SHORTEST_TOKEN <= len(token) <= limits.LONGEST_TOKEN
            await link.send(replace(hello, token=token, adopt=is_adoptable))

    async def _follow_probe(self, token: str, message: Message) -> bool:
        """Sit down if the host knew the probe's token, or else leave and try this table's own.

        Returns True if it has hung up, and the message is not to be handed on.
        """
        match message:
            case Welcome() if message.token != token:
                self._hello = replace(self._hello, table=message.table, browse=False)
                self._is_welcomed = True
                await self.leave()
                await self.hang_up()
                return True
            case State(you=you):
                self._probe_token = None
                if you is None and not self._hello.watch:
                    await self.send(Sit())
        return False

    async def _find_host(self, address: Address) -> Link:
        """Open a link to the host. If it has been gone for a while, look for it nearby too."""
        try:
            return await self._open_pinned(address)
        except LinkError:
            if not self.fingerprint or self._seconds_lost() <= _LONGEST_BACKOFF:
                raise
            moved = await discovery.find(self.fingerprint, address)
            if moved is None:
                raise
        link = await self._open_pinned(moved)
        self.address = moved
        return link

    def _seconds_lost(self) -> float:
        """How long we have been without a link, after having had one."""
        if self._lost_at is None:
            return 0.0
        return trio.current_time() - self._lost_at

    async def _open_pinned(self, address: Address) -> Link:
        """Open a link only if the certificate is the one seen before, which issued our tokens."""
        link = await open_link(address)
        if self.fingerprint not in (None, link.fingerprint):
            await link.close()
            raise _TryAgain(
                Phrase(
                    "A different host now answers at {address}: join again to play there.",
                    address=address,
                )
            )
        return link

    async def _receive_or_ping(self, link: Link) -> Message:
        """Return the next message, and ping a quiet host. Raises LinkError if it stays quiet."""
        pinged = False
        while True:
            if not self._is_welcomed:
                wait = WELCOME_SECONDS
            elif pinged:
                wait = ANSWER_SECONDS
            else:
                wait = QUIET_SECONDS
            with trio.move_on_after(wait):
                message = await link.receive()
                if not isinstance(message, Pong):
                    return message
                pinged = False
                continue
            if pinged or not self._is_welcomed:
                raise LinkError(Phrase("The host has stopped answering: check the network."))
            pinged = True
            await link.send(Ping())

    def _track(self, message: Message) -> None:
        """Keep what the next hello will need. Raises if this message ends the link."""
        match message:
            case Welcome():
                self._on_welcome(message)
            case Error(closing=True) if message.code in RETRY_CODES:
                raise _TryAgain(message.text)
            case Error(code="host_closed") if self._awaits_host:
                raise LinkError(message.text)
            case Error(code="no_table") if self._last_welcome:  # the host has begun a new game
                self._hello = replace(self._hello, table=None)
                raise _TryAgain(Phrase("Your table has closed."))
            case Error() if message.closing or not self._is_welcomed:
                raise SessionEnded(message.code, message.text)
            case Tables() if not self._is_welcomed:
                self._table_choice = trio.Event()
            case _ if not self._is_welcomed:
                raise ProtocolError("bad_message", "It must begin with `welcome`.")
            case State() if self._last_welcome:
                self._on_state(message, self._last_welcome.name)
            case Over() if self._last_welcome:
                self._may_exit = self._last_welcome.rules.hands is not None

    def _on_welcome(self, welcome: Welcome) -> None:
        self._last_welcome = welcome
        self._is_welcomed = True
        self._awaits_host = False
        self._lost_at = None
        self._backoff = _FIRST_BACKOFF
        self._hello = replace(self._hello, table=welcome.table, browse=False)
        self._tokens.keep(welcome.table, welcome.token, welcome.name)

    def _on_state(self, state: State, my_name: str) -> None:
        """Note whether we have or await a seat, so that a new link asks for the same."""
        table = state.table
        is_queued = any(each.queued and each.name == my_name for each in table.spectators)
        wants_seat = state.you is not None or is_queued
        self._hello = replace(self._hello, watch=not wants_seat)
        if table.stage != "over":
            self._may_exit = False
        self._tokens.note_game(table.game, wants_seat=wants_seat)

    def _handle_failure(self, problem: LinkError) -> LinkLost | None:
        """Decide what follows a failed link: a `LinkLost` to report, or None for a quiet retry.

        Raises SessionEnded to give up.
        """
        if self._may_exit and isinstance(problem, HostGone):
            raise SessionEnded("game_over", Phrase("The game is over."))
        is_refusal = isinstance(problem, _TryAgain)
        if self._awaits_host:
            return LinkLost(tidy_phrase(str(problem))) if is_refusal else None
        if self._last_welcome is None:
            # A wrong address is reported at once. A busy host gets a few more tries, and one in
            # this process gets as many as it takes.
            is_last_try = self._backoff == _LONGEST_BACKOFF and isinstance(self.address, Address)
            if is_last_try or not is_refusal:
                raise SessionEnded("unreachable", str(problem))
            return None
        is_first_failure = self._lost_at is None
        if is_first_failure:
            self._lost_at = trio.current_time()
        if self._seconds_lost() >= self._patience:
            raise SessionEnded("unreachable", str(problem))
        if is_refusal:
            return LinkLost(tidy_phrase(str(problem)))
        if is_first_failure:
            return LinkLost(Phrase("The connection to the host is lost."))
        return None


def _ending_for(problem: ProtocolError) -> SessionEnded:
    """How the session ends when a message from the host cannot be read."""
    if problem.code == "version":
        return SessionEnded(problem.code, str(problem))
    text = Phrase(
        "The host sent something that this client cannot read. {details}", details=str(problem)
    )
    return SessionEnded("broken_host", text)
