"""One guest in a browser: their way in, their client, and whether their phone is heard.

The client stays connected while the phone is locked, so that it misses no news. The host is only
told whether the phone is heard, and decides what follows from that.
"""

import logging
import math
import time
from collections.abc import Callable
from typing import Any

import trio

from fifteen.guests.client import guest_session, guest_work
from fifteen.guests.process import HostPipes
from fifteen.guests.web.entry import Join, PhoneToken, ask_host
from fifteen_client import SessionEnded, web
from fifteen_client.address import Invitation
from fifteen_client.languages import Language
from fifteen_client.model.effects import Work
from fifteen_client.model.inputs import Input
from fifteen_client.model.state import Connecting, Model
from fifteen_client.run import Client, Progress, Services, client_for
from fifteen_client.view.door import ClaimPrompt, claim_prompt
from fifteen_client.view.words import Voice
from fifteen_client.web.console import WebConsole
from fifteen_protocol import limits
from fifteen_protocol.errors import ORDERLY_CODES
from fifteen_protocol.messages import ClaimStatus, State, Tables, Welcome
from fifteen_server.game.player import Silence
from fifteen_server.net.connection import Relay

POLL_SECONDS = 3.0  # the longest that a request waits for a view
BEAT_SECONDS = 0.02  # views are sent only at multiples of this
HINT_SECONDS = 1.0
_COUNTDOWN_SECONDS = 1.0  # between replies to a claimant, who may be told how long to wait

log = logging.getLogger(__name__)


class Guest:
    """One browser guest's client, and the link that it holds to the host.

    When `has_ended`, there is a `farewell` if they had a place, or else perhaps a `refusal` or a
    `claim_prompt`. With none of those, the browser was unknown or was cleared away to make room.
    """

    def __init__(
        self, host: HostPipes, join: Join, address: str, invitation: Callable[[], Invitation]
    ) -> None:
        self.join = join
        self.address = address
        self.heard_at = trio.current_time()
        self.is_admitted = False
        self.has_ended = False
        self.farewell: list[str] | None = None
        self.refusal = ""
        self._host = host
        self._invitation = invitation
        self._door_language = join.language  # until the client has one
        self._claim: ClaimStatus | None = None
        self._claim_at = 0.0  # when that came
        self._dialled_from = address
        self._host_hears_at: str | None = None  # as the latest hello or report has told it
        self._news = trio.Event()  # set, and replaced, whenever any of the above changes
        self._running = trio.CancelScope()
        # These come once the host has said who this is.
        self._client: Client[Model]
        self._console: WebConsole

    @property
    def voice(self) -> Voice:
        if self.is_admitted:
            return Voice(language=self._client.model.language)
        return Voice(language=self._door_language)

    @property
    def is_silent(self) -> bool:
        return trio.current_time() >= self.heard_at + Silence.QUIET

    @property
    def claim_prompt(self) -> ClaimPrompt | None:
        """What the door shows, if the name that they gave is someone's in the game."""
        if self._claim is None:
            return None
        return claim_prompt(self._claim, trio.current_time() - self._claim_at, self.voice)

    async def run(self) -> None:
        """Let the guest in, and run their client to its end. A fault in it ends nothing else."""
        try:
            with self._running:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._report_phone)
                    name = await self._enter()
                    if name:
                        await self._play(name)
                    nursery.cancel_scope.cancel()
        except Exception:
            self._report_bug()
        self.has_ended = True
        self._announce()

    def stop(self) -> None:
        """End the client, which the table sees as a silent phone. An open claim ends too."""
        self._claim = None
        self._running.cancel()

    def note_heard(self, address: str) -> None:
        self.address = address
        self.heard_at = trio.current_time()
        self._announce()

    def set_language(self, language: Language) -> None:
        """Follow a page that has been loaded again, perhaps in another language."""
        self._door_language = language
        if self.is_admitted:
            self._console.set_language(language)

    def tap(self, message: dict[str, Any]) -> None:
        if self.is_admitted and not self.has_ended:
            self._console.tap(message)

    async def next_view(self, after: int) -> dict[str, Any] | None:
        """A view above `after`, or the latest after a wait. None if there is nothing to show."""
        deadline = trio.current_time() + POLL_SECONDS
        await self._wait_for_entry(deadline)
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

    # The way in

    async def _enter(self) -> str | None:
        """The name to play under, or None if they are not let in."""
        if self.join.is_room:  # the room's screen is no player, so the host need not be asked
            return self.join.asked_name
        try:
            return await ask_host(await self._dial(), self.join, self._on_claim_status)
        except SessionEnded as ending:
            self._claim = None
            if ending.code == "replaced":
                self.farewell = [self.voice.say(str(ending))]
            elif self.join.intent != "resume":  # a page resumes unasked, so that fails quietly
                self.refusal = self.voice.say(str(ending))
            return None

    def _on_claim_status(self, status: ClaimStatus) -> None:
        self._claim = status
        self._claim_at = trio.current_time()
        self._announce()

    async def _wait_for_entry(self, deadline: float) -> None:
        """Wait until they are in, or until there is more to say about their claim."""
        before = self.claim_prompt
        if before is not None:
            deadline = trio.current_time() + _COUNTDOWN_SECONDS

        def has_news() -> bool:
            if self.is_admitted:
                return True
            prompt = self.claim_prompt
            return prompt is not None and prompt.is_open and prompt != before

        await self._until(has_news, deadline)

    # The client

    async def _play(self, name: str) -> None:
        self._claim = None
        join = self.join
        password = join.password[: limits.PASSWORD_LENGTH] or None
        session = guest_session(
            self._dial, name, PhoneToken(join.token), password, screen=join.is_room
        )
        model = Connecting(
            language=self._door_language,
            role="guest",
            runs_at_host=True,
            waits_for_host=True,
            is_onlooker=join.watch,
            is_room_screen=join.is_room,
        )
        services = Services(
            _work_in_even_time, on_message=self._on_message, invitation=self._invitation
        )
        self._client = client_for(model, web.VOICE, services, session)
        self._console = WebConsole(self._client)
        await self._console.run()
        await self._note_ending()

    async def _dial(self) -> trio.SocketStream:
        await self._until(lambda: not self.is_silent)  # the host takes a hello for a sign of life
        self._dialled_from = self.address
        relay: Relay = "onlooker" if self.join.watch or self.join.is_room else "phone"
        return await self._host.dial(self.address, relay)

    def _on_message(self, message: object) -> list[Input]:
        if isinstance(message, Welcome):
            self._host_hears_at = self._dialled_from
        elif isinstance(message, State | Tables):
            self.is_admitted = True
        self._announce()
        return []

    async def _note_ending(self) -> None:
        """Keep the client's last words, or if it never got in, why."""
        ending = self._client.ending
        reason = self.voice.say(str(ending)) if ending else ""
        if not self.is_admitted:
            self.refusal = reason
            return
        last_view = await self._console.next_view(-1, 0)
        self.farewell = list(last_view.get("farewell", ()))
        is_failure = ending is not None and ending.code not in ORDERLY_CODES
        if is_failure and reason not in self.farewell:
            self.farewell.append(reason)

    def _report_bug(self) -> None:
        log.exception("A browser guest's client hit a bug")
        self.farewell = [
            self.voice.say("Your screen hit a bug: join again, and you will have your seat back.")
        ]

    # Whether the phone is heard

    async def _report_phone(self) -> None:
        """Tell the host each change in where the phone is heard."""
        while True:
            news = self._news
            heard_at = None if self.is_silent else self.address
            if heard_at is None and (self.claim_prompt or self.join.is_room):
                self.stop()  # it holds no place, and the page asks again on waking
            if self.is_admitted and heard_at != self._host_hears_at:
                self._host_hears_at = heard_at
                await self._host.report_phone(self.join.token, heard_at)
                continue
            falls_silent_at = math.inf if heard_at is None else self.heard_at + Silence.QUIET
            with trio.move_on_at(falls_silent_at):
                await news.wait()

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
