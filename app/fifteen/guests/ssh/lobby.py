"""All the SSH guests: how many may be here, and which seat each comes back to."""

import asyncio
import logging
import socket
from contextlib import closing, suppress

import asyncssh

from fifteen.guests.crowd import oldest_of_busiest
from fifteen.guests.ssh.guest import DialFrom, SshGuest
from fifteen.guests.ssh.login import Login
from fifteen.guests.ssh.seat_file import SshSeat
from fifteen.guests.ssh.seats import Seats
from fifteen.guests.ssh.wire import metered
from fifteen_client.view.invitation import SSH_USER
from fifteen_protocol.errors import ORDERLY_CODES, ProtocolError
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import checked_name

MOST_GUESTS = 24
MOST_CLIENTS = 2 * MOST_GUESTS  # counting those of guests who have gone, which are still ending
MOST_ARRIVING = 48  # in the handshake, or at the name or the password
LOGIN_SECONDS = 120  # a person may be reading what `ssh` asks about a new host
PASSWORD_TRIES = 3
_LAST_WORDS_SECONDS = 1.0
_NOT_NAMES = (SSH_USER, "yourname")  # the second is a placeholder that people type as it stands

log = logging.getLogger(__name__)


class SshLobby:
    """Lets SSH guests in, and finds their seats.

    Each connection is a *visit*: one task, which goes through the handshake, the name and the
    password, play, and the goodbye.
    """

    def __init__(
        self, host_key: asyncssh.SSHKey, seats: Seats, dial: DialFrom, *, has_password: bool
    ) -> None:
        self._host_key = host_key
        self._seats = seats
        self._dial = dial
        self._has_password = has_password
        self._visits: dict[asyncio.Task[None], str] = {}  # to the address, oldest first
        self._guests: dict[asyncio.Task[None], SshGuest] = {}  # those past the handshake
        self._playing: dict[asyncio.Task[None], SshGuest] = {}  # those whose client is running

    def let_in(self, peer: socket.socket, address: str) -> None:
        visit = asyncio.create_task(self._visit(peer, address))
        self._visits[visit] = address
        visit.add_done_callback(self._visits.pop)
        arriving = self._arriving()
        if len(arriving) > MOST_ARRIVING:
            oldest_of_busiest(arriving).cancel()

    async def close(self) -> None:
        """End every visit. If the host stopped in good order, the clients end by themselves.

        Only a handshake is cancelled, since that drops any output that is still on its way.
        """
        if self._playing:
            await asyncio.wait(self._playing, timeout=_LAST_WORDS_SECONDS)
        for visit in self._visits:
            if guest := self._guests.get(visit):  # a goodbye that has begun is not changed by this
                guest.channel.refuse(Phrase("The host has stopped: connect again when it is back."))
            else:
                visit.cancel()
        if self._visits:
            await asyncio.wait(self._visits)

    def _arriving(self) -> dict[asyncio.Task[None], str]:
        return {
            visit: address
            for visit, address in self._visits.items()
            if visit not in self._playing and not visit.cancelling()
        }

    async def _visit(self, peer: socket.socket, address: str) -> None:
        visit = asyncio.current_task()
        assert visit
        login = Login()
        # Whatever goes wrong with a stranger's connection is not worth a line in the log.
        with suppress(Exception):
            async with metered(peer) as wire:
                async with asyncio.timeout(LOGIN_SECONDS):
                    connection = await login.run(wire, self._host_key)
                    await login.channel.opened()
                with closing(connection):
                    guest = SshGuest(connection, login, address)
                    self._guests[visit] = guest
                    visit.add_done_callback(self._guests.pop)
                    problem = await self._attend(guest)
                    await guest.say_goodbye(guest.channel.refusal or problem)

    async def _attend(self, guest: SshGuest) -> str | None:
        """Get the guest's name, and let them play. Returns what went wrong, if anything did."""
        try:
            if guest.name.casefold() in _NOT_NAMES and not guest.channel.closed.is_set():
                default = self._seats.name_of(guest.key) if guest.key else None
                name = await asyncio.wait_for(guest.ask_name(default), LOGIN_SECONDS)
                if name is None:
                    return Phrase("You need a name to play: connect again, and type one.")
                guest.name = name
            checked_name(guest.name)
            return await self._admit(guest)
        except ProtocolError as refusal:
            return str(refusal)
        except TimeoutError:
            return Phrase("No answer came in time: connect again.")
        except Exception:
            log.exception("An SSH guest's client hit a bug")
            return Phrase("Your screen hit a bug: connect again, and you will have your seat back.")

    async def _admit(self, guest: SshGuest) -> str | None:
        """Ask for the password, find a seat, and play. After a wrong password, begin again."""
        visit = asyncio.current_task()
        assert visit
        password = None
        for tries_left in reversed(range(PASSWORD_TRIES)):
            if self._has_password and not guest.channel.closed.is_set():
                password = await asyncio.wait_for(guest.ask_password(), LOGIN_SECONDS)
                if password is None:
                    return Phrase("This game has a password: ask the host for it.")
            seat = await self._seat_for(guest)
            if guest.channel.closed.is_set():
                break
            if not self._make_room(guest, seat):
                return Phrase(
                    "{most} people are here by SSH already: try again later.", most=MOST_GUESTS
                )
            self._playing[visit] = guest
            try:
                ending = await guest.play(self._dial, seat, self._seats, password)
            finally:
                del self._playing[visit]
            if ending is None or ending.code in ORDERLY_CODES:
                break
            if ending.code != "wrong_password" or not tries_left:
                return str(ending)
            guest.tell(str(ending))
        return None

    async def _seat_for(self, guest: SshGuest) -> SshSeat:
        """The seat that they had before, or else a new one.

        A key takes its seat over at once. Two people can share an address and a name, so a seat
        with no key is taken over only if whoever holds it has gone.
        """
        for seat in self._seats.open_to(guest.name, guest.key, guest.address):
            if seat.key or await self._is_free(seat):
                return seat
        return SshSeat(guest.key, guest.address, guest.name)

    async def _is_free(self, seat: SshSeat) -> bool:
        # Look again after each probe, since someone else may have taken the seat meanwhile.
        while holder := self._holder_of(seat):
            if await holder.is_still_there():
                return False
        return True

    def _holder_of(self, seat: SshSeat) -> SshGuest | None:
        """The guest who holds this seat, if any.

        A password guesser does not hold a seat that someone has played in.
        """
        for guest in self._present():
            if guest.seat is None or guest.seat.id != seat.id:
                continue
            may_be_guessing = self._has_password and not guest.welcomed.is_set()
            took_a_new_seat = not guest.seat.name
            if took_a_new_seat or not may_be_guessing:
                return guest
        return None

    def _make_room(self, newcomer: SshGuest, seat: SshSeat) -> bool:
        """Whether the newcomer's client may start."""
        if len(self._playing) >= MOST_CLIENTS:
            return False
        present = self._present()
        replaces_someone = self._holder_of(seat) is not None
        if len(present) < MOST_GUESTS or replaces_someone:
            return True
        # Someone who guesses passwords waits long for each answer, and must not keep others out.
        for guest in present:
            if not guest.welcomed.is_set() and guest.address != newcomer.address:
                guest.channel.refuse(Phrase("Too many connections: try again."))
                return True
        return False

    def _present(self) -> list[SshGuest]:
        return [guest for guest in self._playing.values() if not guest.channel.closed.is_set()]
