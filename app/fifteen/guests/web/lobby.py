"""All the guests in browsers, and how many may be here."""

import trio

from fifteen.guests.process import HostPipes
from fifteen.guests.web.entry import Join
from fifteen.guests.web.guest import Guest
from fifteen_client.address import Invitation
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.text import checked_name
from fifteen_server.net.rate_limits import RateLimit

MOST_GUESTS, GUESTS_FROM_ONE_ADDRESS = 48, 16
JOIN_BURST, JOINS_PER_SECOND = 30, 1.0  # from one address


class Lobby:
    """The guests' clients run in `nursery`."""

    invitation: Invitation  # as of the latest connection

    def __init__(self, host: HostPipes, nursery: trio.Nursery) -> None:
        self._host, self._nursery = host, nursery
        self._guests: dict[str, Guest] = {}  # by token, the oldest first
        self._joins = RateLimit(JOIN_BURST, JOINS_PER_SECOND)

    def join(self, join: Join, address: str) -> Guest:
        """This browser's guest, who is started if need be. Raises ProtocolError."""
        guest = self._guests.get(join.token)
        if guest and (guest.is_admitted or join.intent == "resume" or join == guest.join):
            return guest
        checked_name(join.asked_name)
        if not self._joins.allows(address):
            raise ProtocolError("busy", "You have joined too often: try again in a moment.")
        if guest:  # who had asked for something else, and is still waiting for it
            self._stop(guest)
        self._make_room(address)
        guest = self._guests[join.token] = Guest(self._host, join, address, lambda: self.invitation)
        self._nursery.start_soon(self._run, guest)
        return guest

    async def _run(self, guest: Guest) -> None:
        await guest.run()
        if self._guests.get(guest.join.token) is guest:
            del self._guests[guest.join.token]

    def _stop(self, guest: Guest) -> None:
        self._guests.pop(guest.join.token).stop()

    def _make_room(self, address: str) -> None:
        """At a limit, end the client of a guest who loses no seat or turn by it."""
        rivals = [guest for guest in self._guests.values() if guest.address == address]
        crowd = f"{GUESTS_FROM_ONE_ADDRESS} browsers are here from your address"
        if len(rivals) < GUESTS_FROM_ONE_ADDRESS:
            rivals, crowd = list(self._guests.values()), f"{MOST_GUESTS} browsers are here"
            if len(rivals) < MOST_GUESTS:
                return None
        for guest in sorted(rivals, key=lambda guest: guest.heard_at):
            # One who guesses passwords waits long for each answer, and must not keep others out.
            if guest.is_silent or not (guest.is_admitted or guest.address == address):
                return self._stop(guest)
        raise ProtocolError("full", f"{crowd} already: try again later.")
