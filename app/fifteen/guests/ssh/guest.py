"""One guest, from the end of the handshake: their name, password, seat and goodbye."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import asyncssh
import trio

from fifteen.guests.client import guest_session
from fifteen.guests.ssh.client import TerminalClient
from fifteen.guests.ssh.lines import Lines
from fifteen.guests.ssh.login import Login
from fifteen.guests.ssh.preferences import read_preferences
from fifteen.guests.ssh.seat_file import SshSeat
from fifteen.guests.ssh.seats import GuestTokens, Seats
from fifteen_client import SessionEnded
from fifteen_client.model.inputs import Input, Warned
from fifteen_client.view.words import Voice
from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import State, Welcome
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import checked_name, tidy

PROBE_SECONDS = 2.0
_GOODBYE_SECONDS = 2.0
_NOT_SEALED = Phrase("Over SSH the host's computer holds your card: your seat is not sealed.")

DialFrom = Callable[[str], Awaitable[trio.abc.Stream]]
"""Opens a link to the host, on behalf of this address."""


class SshGuest:
    """Talks to one guest, on the asyncio loop. During `play`, their client runs in a thread."""

    def __init__(
        self, connection: asyncssh.SSHServerConnection, login: Login, address: str
    ) -> None:
        self.name: str = connection.get_extra_info("username")
        self.key = login.key
        self.address = address
        self.channel = login.channel
        self.seat: SshSeat | None = None  # as it was when they took it
        self.welcomed = asyncio.Event()  # the host has let them in
        self._connection = connection
        self._lines = Lines(self.channel)
        self._preferences = read_preferences(self.channel.term, self.channel.environment())

    def tell(self, text: str, end: str = "\n") -> None:
        """Write to the guest's terminal. A `Phrase` is put into their language."""
        said = Voice(language=self._preferences.language).say(text)
        self.channel.write(self._preferences.charset.spell(tidy(said)) + end)

    async def ask_name(self, default: str | None) -> str | None:
        """Asks until the name is a valid one. None if they give up."""
        if default:
            prompt = Phrase("Your name (Enter for {name}):", name=default)
        else:
            prompt = Phrase("Your name:")
        while True:
            self.tell(prompt, end="\n" if self.channel.term is None else " ")
            typed = await self._lines.read()
            if typed is None:
                return None
            try:
                return checked_name(typed.strip() or default or "")
            except ProtocolError as refusal:
                self.tell(str(refusal))

    async def ask_password(self) -> str | None:
        """Asks until something is typed. None if they give up."""
        while True:
            if self.channel.term is None:
                self.tell(Phrase("Password (it will show):"))
            else:
                self.tell(Phrase("Password:"), end=" ")
            password = await self._lines.read(secret=True)
            if password is None:
                return None
            if password:
                return password[: limits.PASSWORD_LENGTH]

    async def play(
        self, dial: DialFrom, seat: SshSeat, seats: Seats, password: str | None
    ) -> SessionEnded | None:
        """Run their client to its end. Returns why the session ended, or None if they left."""
        self.seat = seat
        tokens = GuestTokens(seat, seats)
        session = guest_session(partial(dial, self.address), self.name, tokens, password)
        loop = asyncio.get_running_loop()
        watcher = _SeatWatcher(seat, partial(loop.call_soon_threadsafe, self.welcomed.set))
        client = TerminalClient(
            session, self.channel, self._lines, self._preferences, watcher.on_message
        )
        try:
            return await client.run(self.welcomed)
        finally:
            self._preferences = self._preferences._replace(language=client.language)

    async def is_still_there(self) -> bool:
        """Whether their `ssh` answers, asked when a newcomer wants this guest's seat.

        The probe is a quick run of keepalives. asyncssh closes a connection that answers none.
        """
        self._connection.set_keepalive(PROBE_SECONDS / 5, count_max=3)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.channel.closed.wait(), PROBE_SECONDS)
        self._connection.set_keepalive(0)  # off again
        return not self.channel.closed.is_set()

    async def say_goodbye(self, problem: str | None) -> None:
        if problem:
            self.tell(problem)
        self.channel.exit(1 if problem else 0)
        with suppress(TimeoutError):  # `ssh` hangs up by itself, once it has shown everything
            await asyncio.wait_for(self._connection.wait_closed(), _GOODBYE_SECONDS)


class _SeatWatcher:
    """Reports a guest's welcome, and warns one who is new to the game that they are not sealed.

    The client calls `on_message` with each message, in its own thread.
    """

    def __init__(self, seat: SshSeat, on_welcome: Callable[[], object]) -> None:
        self._on_welcome = on_welcome
        self._earlier_games = {saved.game for saved in seat.tables.values()}
        self._has_had_state = False

    def on_message(self, message: object) -> list[Input]:
        if isinstance(message, Welcome):
            self._on_welcome()
        elif isinstance(message, State) and not self._has_had_state:
            # Not at the welcome, or the first state's news would push it out of sight.
            self._has_had_state = True
            if message.table.game not in self._earlier_games:
                return [Warned(_NOT_SEALED)]
        return []
