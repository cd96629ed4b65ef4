"""One guest in a browser: their client, and what it does when their phone goes silent.

               no request for a while                 their turn comes
    heard ───────────────────────────────▶ silent ───────────────────────▶ dropped
      ▲                                       │                               │
      └─────────────── any request ───────────┴───────────────────────────────┘

Phones lock all the time, and the time of a player who has dropped runs from the drop. So a silent
guest's client stays connected, and the host is only told of the silence. At their turn the link is
closed, and the client connects again when the phone is heard.
"""

import logging
import math
import time
from collections.abc import Callable
from typing import Any

import trio

from fifteen.guests.client import guest_session, guest_work
from fifteen.guests.process import HostPipes
from fifteen.guests.seats import GuestTokens, Seat, Seats
from fifteen_client import LinkLost, web
from fifteen_client.address import Invitation
from fifteen_client.model.effects import Work
from fifteen_client.model.inputs import Input
from fifteen_client.model.state import AtTable, Connecting
from fifteen_client.run import Progress, Services, client_for
from fifteen_client.web.console import WebConsole
from fifteen_protocol.errors import ORDERLY_CODES
from fifteen_protocol.messages import State, Tables, Welcome

POLL_SECONDS = 3.0  # the longest that a request waits for a view
SILENT_SECONDS = 6.0
IDLE_SECONDS = 60.0  # of silence, after which a client that is in the way is ended
BEAT_SECONDS = 0.02  # views are sent only at multiples of this
HINT_SECONDS = 1.0
_BUG = "Your screen hit a bug: join again, and you will have your seat back."

log = logging.getLogger(__name__)


class Guest:
    """One browser guest's client, and the link that it holds to the host.

    When `has_ended`, there is a `farewell` if they were let in, or else perhaps a `refusal`. With
    neither, the client was ended for the host's own reasons, and the page joins again.
    """

    def __init__(
        self,
        host: HostPipes,
        seat: Seat,
        seats: Seats,
        *,
        key: str,
        name: str,
        address: str,
        password: str,
        watch: bool,
        invitation: Callable[[], Invitation],
    ) -> None:
        self.key, self.address, self.seat_id = key, address, seat.id
        self.is_admitted = self.has_dropped = self.has_ended = False
        self.farewell: list[str] | None = None
        self.refusal = ""
        self._host, self._needs_password = host, seat.key != key
        self._tokens = GuestTokens(seat, seats)
        self._session = guest_session(self._dial, name, self._tokens, password or None, watch=watch)
        model = Connecting(role="guest", runs_at_host=True, waits_for_host=True)
        services = Services(_work_in_even_time, hear=self._hear, invitation=invitation)
        self._client = client_for(model, web.VOICE, services, self._session)
        self._console = WebConsole(self._client)
        self._link: trio.SocketStream | None = None
        self._heard_at = trio.current_time()
        self._news = trio.Event()  # set, and replaced, whenever any of the above changes
        self._running = trio.CancelScope()

    async def run(self) -> None:
        """Run the client to its end. A fault in it ends nothing else."""
        try:
            with self._running:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._follow_silence)
                    await self._console.run()
                    await self._note_ending()
                    nursery.cancel_scope.cancel()
        except Exception:
            self._report_bug()
        self.has_ended = True
        self._announce()

    def stop(self) -> None:
        """End the client, which the table sees as a drop."""
        self._running.cancel()

    def note_heard(self, address: str) -> None:
        self.address, self._heard_at = address, trio.current_time()
        self._announce()

    async def tap(self, message: dict[str, Any]) -> None:
        """Pass a tap to the client. If that has dropped, wait for it, or the move would be lost."""
        await self._until(lambda: not self.has_dropped, trio.current_time() + POLL_SECONDS)
        if self.is_admitted and not self.has_ended:
            self._console.tap(message)

    async def next_view(self, after: int) -> dict[str, Any] | None:
        """A view above `after`, or the latest after a wait. None if there is nothing to show."""
        deadline = trio.current_time() + POLL_SECONDS
        await self._until(lambda: self.is_admitted and not self.has_dropped, deadline)
        if self.has_ended or not self.is_admitted:
            return None
        try:
            view = await self._console.next_view(after, max(deadline - trio.current_time(), 0))
        except Exception:
            self._report_bug()
            self.stop()
            return None
        if "farewell" in view:
            await self._until(lambda: self.has_ended)
        return view

    async def hide_drawing_time(self) -> None:
        """Wait before sending the view just made, since the time to make it may depend on a card.

        It waits for the first beat that is at least half a beat after the making began.
        """
        beat = math.floor(self._client.model.now / BEAT_SECONDS + 1.5)
        await trio.sleep(max(beat * BEAT_SECONDS - time.monotonic(), 0))

    async def is_still_there(self) -> bool:
        """Whether the browser is heard again before it counts as silent."""
        before = self._heard_at
        await self._until(lambda: self._heard_at > before, before + SILENT_SECONDS)
        return self._heard_at > before

    # The client's side

    async def _dial(self) -> trio.SocketStream:
        await self._until(lambda: not self._is_silent_for(SILENT_SECONDS))
        self._link = await self._host.dial(self.address, self._needs_password)
        return self._link

    def _hear(self, message: object) -> list[Input]:
        if isinstance(message, Welcome):
            self._tokens.reassign(self.key, self.address)
        if isinstance(message, State | Tables):
            self.is_admitted, self.has_dropped = True, False
        elif isinstance(message, LinkLost):  # which can follow a state that was on its way
            self.has_dropped |= self._is_silent_for(SILENT_SECONDS)
        self._announce()
        return []

    async def _note_ending(self) -> None:
        ending = self._client.ending
        if not self.is_admitted:
            self.refusal = str(ending or "")
            return
        self.farewell = list((await self._console.next_view(-1, 0)).get("farewell", ()))
        is_failure = ending and ending.code not in ORDERLY_CODES
        if is_failure and str(ending) not in self.farewell:
            self.farewell.append(str(ending))

    def _report_bug(self) -> None:
        log.exception("A browser guest's client hit a bug")
        self.farewell = [_BUG]

    # Silence

    async def _follow_silence(self) -> None:
        reported: Welcome | None = None  # of the link that the host knows to be silent
        while True:
            news, welcome = self._news, self._session.welcome
            is_silent = self._is_silent_for(SILENT_SECONDS)
            if welcome and reported is not (welcome if is_silent else None):
                reported = welcome if is_silent else None
                await self._host.report_silence(welcome.token, is_silent)
                continue
            is_idle = self._is_silent_for(IDLE_SECONDS)
            if is_idle and self._is_in_the_way():
                self.stop()
            elif is_silent and self._is_asked() and self._link:
                self.has_dropped = True
                await self._link.aclose()
            wait = math.inf if is_idle else IDLE_SECONDS if is_silent else SILENT_SECONDS
            with trio.move_on_at(self._heard_at + wait):
                await news.wait()

    def _is_silent_for(self, seconds: float) -> bool:
        return trio.current_time() >= self._heard_at + seconds

    def _is_asked(self) -> bool:
        model = self._client.model
        return isinstance(model, AtTable) and model.my_turn is not None

    def _is_in_the_way(self) -> bool:
        """Whether no turn will come to drop them: they are not dealt in, or play waits for them."""
        model = self._client.model
        if not isinstance(model, AtTable):
            return True
        if model.is_owner and (model.is_over or model.table.paused == "owner"):
            return True
        if me := model.me:
            return me.status == "waiting" and (me.sitting_out or model.is_broke(me))
        return not model.is_queued

    def _announce(self) -> None:
        self._news.set()
        self._news = trio.Event()

    async def _until(self, is_so: Callable[[], bool], deadline: float = math.inf) -> None:
        """Wait for a condition, the deadline, or the client's end."""
        with trio.move_on_at(deadline):
            while not (is_so() or self.has_ended):
                await self._news.wait()


def _work_in_even_time(work: Work, progress: Progress) -> Input:
    """Find a hint in a whole number of seconds, since the true time depends on the card."""
    began = time.monotonic()
    hint = guest_work(work, progress)
    time.sleep(HINT_SECONDS - (time.monotonic() - began) % HINT_SECONDS)
    return hint
