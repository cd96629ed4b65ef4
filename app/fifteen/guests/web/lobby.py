"""All the guests in browsers: how many may be here, and which seat each comes back to."""

import hashlib

import trio

from fifteen.guests.process import HostPipes
from fifteen.guests.seats import Seat, Seats
from fifteen.guests.web.guest import Guest
from fifteen_client.address import Invitation
from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.text import checked_name
from fifteen_server.net.rate_limits import RateLimit

MOST_GUESTS, GUESTS_FROM_ONE_ADDRESS = 48, 16
JOIN_BURST, JOINS_PER_SECOND = 30, 1.0  # from one address


class Lobby:
    """The guests' clients run in `nursery`."""

    invitation: Invitation  # as of the latest connection

    def __init__(self, host: HostPipes, seats: Seats, nursery: trio.Nursery) -> None:
        self._host, self._seats, self._nursery = host, seats, nursery
        self._guests: dict[str, Guest] = {}  # by key, the oldest first
        self._joins = RateLimit(JOIN_BURST, JOINS_PER_SECOND)

    async def join(
        self, secret: str, name: str, password: str, address: str, *, watch: bool
    ) -> Guest:
        """This browser's guest, who is started if need be. Raises ProtocolError."""
        key = hashlib.sha256(secret.encode()).hexdigest()
        if guest := self._guests.get(key):
            return guest
        name = checked_name(name)
        if not self._joins.allows(address):
            raise ProtocolError("busy", "You have joined too often: try again in a moment.")
        seat = await self._seat_for(key, name, address)
        if guest := self._guests.get(key):  # another tab was quicker
            return guest
        self._make_room(address)
        guest = self._guests[key] = Guest(
            self._host,
            seat,
            self._seats,
            key=key,
            name=name,
            address=address,
            password=password[: limits.PASSWORD_LENGTH],
            watch=watch,
            invitation=lambda: self.invitation,
        )
        self._nursery.start_soon(self._run, guest)
        return guest

    async def _run(self, guest: Guest) -> None:
        await guest.run()
        if self._guests.get(guest.key) is guest:
            del self._guests[guest.key]

    async def _seat_for(self, key: str, name: str, address: str) -> Seat:
        """The seat that they had before, or else a new one.

        A browser that has lost its secret is known by its name and address. Two people can share
        those, so that seat is taken over only if whoever holds it is silent.
        """
        for seat in self._seats.open_to(name, key, address, keys_get_lost=True):
            holders = [guest for guest in self._guests.values() if guest.seat_id == seat.id]
            if seat.key == key or not any([await guest.is_still_there() for guest in holders]):
                return seat
        return Seat(key, address, name)

    def _make_room(self, address: str) -> None:
        """At a limit, end the client of a guest who loses no seat or turn by it."""
        rivals = [guest for guest in self._guests.values() if guest.address == address]
        crowd = f"{GUESTS_FROM_ONE_ADDRESS} browsers are here from your address"
        if len(rivals) < GUESTS_FROM_ONE_ADDRESS:
            rivals, crowd = list(self._guests.values()), f"{MOST_GUESTS} browsers are here"
            if len(rivals) < MOST_GUESTS:
                return None
        for guest in rivals:
            # One who guesses passwords waits long for each answer, and must not keep others out.
            if guest.has_dropped or not (guest.is_admitted or guest.address == address):
                return self._guests.pop(guest.key).stop()
        raise ProtocolError("full", f"{crowd} already: try again later.")
