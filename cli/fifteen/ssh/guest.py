"""One guest, from the end of the handshake: their password, their seat, and their goodbye."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import asyncssh
import trio
from msgspec.structs import replace

from fifteen.ssh.client import Client
from fifteen.ssh.lines import Lines
from fifteen.ssh.login import Login
from fifteen.ssh.seats import Seat, Seats
from fifteen_client import Session, SessionEnded
from fifteen_client.text.words import Line
from fifteen_protocol import limits
from fifteen_protocol.messages import State, Welcome
from fifteen_protocol.text import tidy

PROBE_SECONDS = 2.0
_GOODBYE_SECONDS = 2.0
_NOT_SEALED = (
    "Over SSH the host's computer holds your card: your seat is not sealed.",
    "To seal it, copy the game's folder and: uv tool install ./fifteen",
)

DialFrom = Callable[[str], Awaitable[trio.abc.Stream]]
"""Opens a link to the host, on behalf of this address."""


class Guest:
    def __init__(
        self, connection: asyncssh.SSHServerConnection, login: Login, address: str
    ) -> None:
        self.name: str = connection.get_extra_info("username")
        self.key, self.address, self.channel = login.key, address, login.channel
        self.seat: Seat | None = None
        self.welcomed = asyncio.Event()
        self._connection, self._lines = connection, Lines(login.channel)

    async def ask_password(self) -> str | None:
        """None if they give up."""
        password: str | None = ""
        while password == "":
            has_terminal = self.channel.term is not None
            self.channel.write("Password: " if has_terminal else "Password (it will show):\n")
            password = await self._lines.read(secret=True)
        return password and password[: limits.PASSWORD_LENGTH]

    async def play(
        self, dial: DialFrom, seat: Seat, seats: Seats, password: str | None
    ) -> SessionEnded | None:
        loop, self.seat = asyncio.get_running_loop(), seat
        session = Session(
            partial(dial, self.address),
            self.name,
            password=password,
            token=seat.token,
            browse=True,
            keeper=False,
        )
        client = Client(session, self.channel, self._lines)
        is_new = told = False

        def hear(message: object) -> None:
            nonlocal seat, is_new, told
            if isinstance(message, Welcome):
                is_new |= seat.token != message.token
                if seat != (seat := replace(seat, name=message.name, token=message.token)):
                    seats.keep(seat)
            elif isinstance(message, State) and is_new and not told:  # below the news of arriving
                told = True
                for text in _NOT_SEALED:
                    client.presenter.tell(Line(text, "warning"))
            if not self.welcomed.is_set():
                loop.call_soon_threadsafe(self.welcomed.set)

        client.presenter.listeners.append(hear)
        return await client.run(self.welcomed)

    async def answers_probe(self) -> bool:
        """One who does not is cut off."""
        self._connection.set_keepalive(PROBE_SECONDS / 5, count_max=3)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.channel.closed.wait(), PROBE_SECONDS)
        self._connection.set_keepalive(0)
        return not self.channel.closed.is_set()

    async def part(self, problem: str | None) -> None:
        if problem:
            self.channel.write(f"{tidy(problem)}\n")
        self.channel.exit(1 if problem else 0)
        with suppress(TimeoutError):  # `ssh` hangs up by itself, once it has shown everything
            await asyncio.wait_for(self._connection.wait_closed(), _GOODBYE_SECONDS)
