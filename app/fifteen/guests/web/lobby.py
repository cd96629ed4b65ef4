"""All the guests in browsers, and how many may be here."""

import trio

from fifteen.guests.process import HostPipes
from fifteen.guests.web.entry import Join
from fifteen.guests.web.guest import Guest
from fifteen_client.address import Invitation
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import checked_name
from fifteen_server.net.rate_limits import RateLimit

MOST_GUESTS = 48
GUESTS_FROM_ONE_ADDRESS = 16
JOIN_BURST, JOINS_PER_SECOND = 30, 1.0  # from one address


class Lobby:
    """The guests' clients run in `nursery`."""

    invitation: Invitation  # as of the latest connection

    def __init__(self, host: HostPipes, nursery: trio.Nursery) -> None:
        self._host = host
        self._nursery = nursery
        self._guests: dict[str, Guest] = {}  # by token, the oldest first
        self._joins = RateLimit(JOIN_BURST, JOINS_PER_SECOND)

    def join(self, join: Join, address: str) -> Guest:
        """This browser's guest, who is started if need be. Raises ProtocolError."""
        guest = self._guests.get(join.token)
        if guest and (guest.is_admitted or join.intent == "resume" or join == guest.join):
            guest.set_language(join.language)
            return guest
        checked_name(join.asked_name)
        if not self._joins.allows(address):
            raise ProtocolError("busy", Phrase("You have joined too often: try again in a moment."))
        if guest:  # this browser's earlier, different request is still waiting
            self._stop(guest)
        self._make_room(address)
        guest = Guest(self._host, join, address, lambda: self.invitation)
        self._guests[join.token] = guest
        self._nursery.start_soon(self._run, guest)
        return guest

    async def _run(self, guest: Guest) -> None:
        await guest.run()
        if self._guests.get(guest.join.token) is guest:
            del self._guests[guest.join.token]

    def _stop(self, guest: Guest) -> None:
        self._guests.pop(guest.join.token).stop()

    def _make_room(self, address: str) -> None:
        """Make room for one more guest from this address. Raises ProtocolError."""
        everyone = list(self._guests.values())
        from_there = [guest for guest in everyone if guest.address == address]
        if len(from_there) >= GUESTS_FROM_ONE_ADDRESS:
            rivals = from_there
            refusal = Phrase(
                "{most} browsers are here from your address already: try again later.",
                most=GUESTS_FROM_ONE_ADDRESS,
            )
        elif len(everyone) >= MOST_GUESTS:
            rivals = everyone
            refusal = Phrase("{most} browsers are here already: try again later.", most=MOST_GUESTS)
        else:
            return
        spare = _spare_guest(rivals, address)
        if spare is None:
            raise ProtocolError("full", refusal)
        self._stop(spare)


def _spare_guest(guests: list[Guest], newcomers_address: str) -> Guest | None:
    """The longest unheard of those who lose no seat or turn if their client is ended."""
    for guest in sorted(guests, key=lambda guest: guest.heard_at):
        # One who guesses passwords waits long for each answer, and must not keep others out.
        waits_elsewhere = not guest.is_admitted and guest.address != newcomers_address
        if guest.is_silent or waits_elsewhere:
            return guest
    return None
