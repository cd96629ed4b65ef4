"""Each load of the page, which is called a tab here: what it may ask, and what it is told.

A tab posts its public key to `/hello`, and then boxes to `/box`. Every reply has a `stage`:

    ask          there is no guest yet, or the host has refused them; with `problem`
    claim        the name is someone's in the game; with `text`, `offers` and `isOpen`
    connecting   the host has not answered yet
    playing      with `view`, except in reply to a tap
    gone         the guest has left or was sent away; with `lines`, and `isOutdated` to reload
"""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import msgspec

from fifteen.guests.crowd import oldest_of_busiest
from fifteen.guests.web.box import KEY_BYTES, BadBox, HostBox
from fifteen.guests.web.entry import Join
from fifteen.guests.web.guest import Guest
from fifteen.guests.web.http import HTTPError
from fifteen.guests.web.lobby import Lobby
from fifteen_client.view.door import ClaimPrompt
from fifteen_client.view.words import Voice
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.phrases import plain
from fifteen_server.net.rate_limits import RateLimit

MOST_TABS = 512
TAP_BURST, TAPS_PER_SECOND = 60, 20.0  # from one guest

Reply = dict[str, Any]


class Poll(msgspec.Struct, tag="poll"):
    """Asks for a view whose number is above `after`."""

    after: int


class Tap(msgspec.Struct, tag="tap"):
    """A tap that is sent again, because its reply was lost, has the same `serial`."""

    serial: int
    tap: dict[str, Any]


class Withdraw(msgspec.Struct, tag="withdraw"):
    """Gives up a claim to a seat."""


Message = Join | Poll | Tap | Withdraw


@dataclass
class _Tab:
    box: HostBox
    address: str
    guest: Guest | None = None
    last_tap: int = 0


class Tabs:
    def __init__(self, lobby: Lobby, page_version: str, *, has_password: bool) -> None:
        self._page_version = page_version
        self._lobby = lobby
        self._has_password = has_password
        self._tabs: dict[bytes, _Tab] = {}  # by the host's key, the longest unused first
        self._taps = RateLimit(TAP_BURST, TAPS_PER_SECOND)

    def greet(self, page_key: bytes, address: str) -> bytes:
        """Returns the host's key for a new tab. Raises HTTPError."""
        try:
            box = HostBox(page_key)
        except BadBox:
            raise HTTPError(HTTPStatus.BAD_REQUEST, "That is not a public key.") from None
        self._tabs[box.public_key] = _Tab(box, address)
        if len(self._tabs) > MOST_TABS:
            addresses = {key: tab.address for key, tab in self._tabs.items()}
            del self._tabs[oldest_of_busiest(addresses)]
        return box.public_key

    async def answer(self, request: bytes, address: str) -> bytes:
        """Returns the boxed reply. Raises HTTPError."""
        key = request[:KEY_BYTES]
        tab = self._tabs.get(key)
        if tab is None:
            raise HTTPError(HTTPStatus.GONE, "The host does not know this page: load it again.")
        try:
            counter, text = tab.box.open(request)
            message = msgspec.json.decode(text, type=Message)
        except BadBox:
            raise HTTPError(HTTPStatus.CONFLICT, "That request was altered or repeated.") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise HTTPError(HTTPStatus.BAD_REQUEST, "The host cannot read that request.") from None
        self._tabs[key] = self._tabs.pop(key)  # which makes it the latest used
        tab.address = address
        reply = await self._reply_to(message, tab)
        # With `plain`, a phrase that was never translated shows in English, and ends no game.
        sealed = tab.box.seal(counter, msgspec.json.encode(reply, enc_hook=plain))
        if tab.guest and "view" in reply:
            await tab.guest.hide_drawing_time()
        return sealed

    async def _reply_to(self, message: Message, tab: _Tab) -> Reply:
        if isinstance(message, Join):
            refusal = self._join(message, tab)
            if refusal:
                return refusal
        guest = tab.guest
        if guest is None:
            return self._ask()
        guest.note_heard(tab.address)
        if isinstance(message, Tap):
            self._take_tap(message, tab, guest)
            return {"stage": "playing"}
        if isinstance(message, Withdraw) and not guest.is_admitted:
            guest.stop()
        after = message.after if isinstance(message, Poll) else -1
        return await self._next_news(guest, after)

    def _join(self, join: Join, tab: _Tab) -> Reply | None:
        """Give the tab its guest, or else return the reply that says why not."""
        voice = Voice(language=join.language)
        if join.page != self._page_version:
            why = voice.say("The host has another version of the game: load this page again.")
            return {"stage": "gone", "lines": [why], "isOutdated": True}
        try:
            tab.guest = self._lobby.join(join, tab.address)
        except ProtocolError as refusal:
            return self._ask(voice.say(str(refusal)))
        return None

    def _take_tap(self, message: Tap, tab: _Tab, guest: Guest) -> None:
        if not self._taps.allows(guest.join.token):
            raise HTTPError(HTTPStatus.TOO_MANY_REQUESTS, "That is too many taps at once.")
        if message.serial > tab.last_tap:
            tab.last_tap = message.serial
            guest.tap(message.tap)

    async def _next_news(self, guest: Guest, after: int) -> Reply:
        """Wait for a view whose number is above `after`, or for the guest to reach a new stage."""
        view = await guest.next_view(after)
        if guest.farewell is not None:
            return {"stage": "gone", "lines": guest.farewell}
        prompt = guest.claim_prompt
        if prompt:
            return _claim_reply(prompt)
        if guest.has_ended:
            return self._ask(guest.refusal)
        if view is None:
            return {"stage": "connecting"}
        return {"stage": "playing", "view": view}

    def _ask(self, problem: str = "") -> Reply:
        return {"stage": "ask", "needsPassword": self._has_password, "problem": problem}


def _claim_reply(prompt: ClaimPrompt) -> Reply:
    offers = [offer._asdict() for offer in prompt.offers]
    return {"stage": "claim", "text": prompt.text, "offers": offers, "isOpen": prompt.is_open}
