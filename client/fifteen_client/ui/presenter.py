"""Between a session and a console: keeps the situation current, and says what to show."""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

import trio

from fifteen_client.net.address import Address
from fifteen_client.net.endings import SessionEnded
from fifteen_client.net.reconnector import LinkLost
from fifteen_client.net.session import Session
from fifteen_client.text.standings import standings_page
from fifteen_client.text.words import Line, Page
from fifteen_client.ui import news
from fifteen_client.ui.invitation import Direction, Invitation, Invite
from fifteen_client.ui.lesson import Lesson
from fifteen_client.ui.questions import Question
from fifteen_client.ui.situation import Leaving, Role, Situation
from fifteen_protocol import messages, requests
from fifteen_protocol.requests import Request

_ADDRESS_SECONDS = 1.0  # between looks at the invitation

T = TypeVar("T")
Listener = Callable[[messages.Message | LinkLost], None]
Review = Callable[[Callable[[int, int], None]], Page]
"""Goes over the hands played, slowly, and reports how many of how many are done."""


class Console(Protocol):
    """The full screen, or plain mode."""

    def tell(self, line: Line) -> None: ...
    def warn(self, text: str) -> None: ...
    def show(self, page: Page) -> None: ...
    def ask(self, question: Question) -> None: ...
    def changed(self) -> None: ...


class Preferences(NamedTuple):
    """What the program around the presenter decides, and keeps."""

    remember_pace: Callable[[float], None] | None = None
    waits_for_host: bool = False  # after it has saved the game and stopped


class Presenter:
    def __init__(
        self,
        session: Session,
        role: Role,
        *,
        spoken: bool,
        invitation: Invite | None = None,
        preferences: Preferences | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        self.situation = Situation(role, spoken=spoken, lesson=lesson)
        self.preferences = preferences or Preferences()
        self.listeners: list[Listener] = []  # each hears every message, after the situation has
        self.review: Review | None = None
        self.final_page: Page | None = None
        self.ending: SessionEnded | None = None  # stays None if the person quit
        self.has_dropped = False  # gone without giving up the hand
        self._session, self._invitation = session, invitation
        # Requests, and the names of tables to move to.
        self._outgoing, self._to_send = trio.open_memory_channel[Request | str](math.inf)
        self._unread: list[messages.Message | LinkLost] = []  # held back for the lesson
        self._quiet_standings = 0  # asked for, and not to be shown
        self._playing = trio.CancelScope()
        self._console: Console
        self._nursery: trio.Nursery

    @property
    def invitation(self) -> Invitation | None:
        session = self._session
        if isinstance(session.address, Address) and session.fingerprint:
            return Invitation([(session.address, "")], session.fingerprint)
        return self._invitation() if self._invitation else None

    def offer_review(self, review: Review) -> None:
        self.review, self.situation.has_review = review, True

    def directions(self) -> list[Direction]:
        return invitation.directions() if (invitation := self.invitation) else []

    def send(self, request: Request) -> None:
        self._outgoing.send_nowait(request)

    def ask_for_standings_quietly(self) -> None:
        """Only the listeners hear the answer."""
        self._quiet_standings += 1
        self.send(requests.GetStandings())

    def tell(self, line: Line) -> None:
        self._console.tell(line)

    def move_to(self, table: str) -> None:
        self._outgoing.send_nowait(table)

    def quit(self) -> None:
        self._playing.cancel()

    def interrupt(self) -> None:
        """Ctrl-C. With a sealed card, just drop the link: `leave` would forfeit the hand."""
        me = self.situation.me
        # There is a final page in mid-hand if the host has saved the game and stopped.
        is_in_play = self.situation.is_in_hand and self.final_page is None
        self.has_dropped = bool(me and me.sealed and not me.forfeit and is_in_play)
        self.quit()

    def plan_to_leave(self, when: Leaving | None) -> None:
        table, self.situation.leaving = self.situation.table, when
        if when == "with_game" and table:
            if table.stage != "last_hand":
                self.send(requests.LastHand())
            if table.paused:
                self.send(requests.Resume())
        self._leave_if_due()

    def in_background(self, notice: str, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do slow `work` in a thread, so that keys and the link are served meanwhile."""

        async def run() -> None:
            result = await trio.to_thread.run_sync(work, abandon_on_cancel=True)
            self.situation.busy_with = None
            then(result)
            self._console.changed()

        self.situation.busy_with = notice
        self._nursery.start_soon(run)

    def report_progress(self, notice: str) -> None:
        """From the thread of `in_background`, which this stops if the person has quit."""

        def show() -> None:
            self.situation.busy_with = notice
            self._console.changed()

        trio.from_thread.check_cancelled()
        trio.from_thread.run_sync(show)

    def go_on_with_lesson(self) -> None:
        lesson, step = self.situation.lesson, self.situation.lesson_step
        assert lesson and step
        lesson.mark_read(step)
        if lesson.is_finished:
            self.quit()
            return
        unread, self._unread = self._unread, []
        for message in unread:
            self._hear(message)
        if self.situation.is_at_result:
            self.send(requests.Hurry())

    async def run(self, console: Console) -> None:
        """Returns when the person quits or the session ends. Cancelling it counts as a drop."""
        self._console = console
        async with self._session:
            async with trio.open_nursery() as self._nursery:
                self._nursery.start_soon(self._send_forever)
                if self._invitation:
                    self._nursery.start_soon(self._follow_addresses, self._invitation)
                with self._playing:
                    await self._listen()
                self._nursery.cancel_scope.cancel()
            # Only a guest leaves. When the host's own player quits, the hand is saved as it stands.
            if self.situation.role == "guest" and not self.has_dropped:
                await self._session.leave()

    async def _listen(self) -> None:
        message = None
        while True:
            try:
                message = await self._session.receive()
            except SessionEnded as ending:
                # A host that saves its game sends the standings just before it closes.
                if ending.code == "host_closed" and isinstance(message, messages.Standings):
                    voice = self.situation.voice
                    self.final_page = standings_page(message.standings, voice, final=False)
                    if self.preferences.waits_for_host:
                        self._wait_for_host()
                        continue
                self.ending = ending
                return
            else:
                self._hear(message)

    def _wait_for_host(self) -> None:
        self._session.wait_for_host()
        how = "type quit" if self.situation.voice.spoken else "press Q"
        self.situation.trouble = (
            f"The host has saved the game. Wait, to be seated when it is back, or {how}."
        )
        self._console.changed()

    def _hear(self, message: messages.Message | LinkLost) -> None:
        if self.situation.is_reading and self.situation.is_at_result:
            self._unread.append(message)  # the cards stay on the table while they are explained
            return
        self._take(message)
        # A welcome's notices wait for the first state, whose lines would push them out of sight.
        if not isinstance(message, messages.Welcome):
            for notice in self._session.take_notices():
                self._console.tell(Line(notice.text, "warning"))
        for listener in self.listeners:
            listener(message)
        self._console.changed()
        self._leave_if_due()

    def _leave_if_due(self) -> None:
        situation = self.situation
        hand_is_done = situation.leaving == "after_hand" and not situation.is_in_hand
        if hand_is_done or (situation.leaving == "with_game" and self.final_page):
            self.quit()

    async def _follow_addresses(self, invite: Invite) -> None:
        shown = invite()
        while True:
            await trio.sleep(_ADDRESS_SECONDS)
            before, shown = shown, invite()
            if shown.ways_in() != before.ways_in():
                self.tell(Line("This computer's address has changed.", "warning"))
                for way in shown.ways_in():
                    self.tell(Line(way, "news"))
            if shown != before:
                self._console.changed()

    async def _send_forever(self) -> None:
        async for item in self._to_send:
            if isinstance(item, str):
                await self._session.move_to(item)
            else:
                await self._session.send(item)

    def _take(self, message: messages.Message | LinkLost) -> None:
        situation, console = self.situation, self._console
        match message:
            case messages.Welcome():
                for line in news.of_welcome(message, situation):
                    console.tell(line)
                situation.take_welcome(message)
                self._quiet_standings = 0
            case messages.NewRules(rules):
                remember, welcome = self.preferences.remember_pace, situation.welcome
                if remember and welcome and rules.pace != welcome.rules.pace:
                    remember(rules.pace)
                situation.take_rules(rules)
            case messages.State():
                is_first = situation.table is None
                situation.take_state(message)
                if message.table.stage != "over":
                    self.final_page = None
                for line in news.of_state(message, situation, is_first=is_first):
                    console.tell(line)
            case messages.Over(standings):
                self.final_page = standings_page(standings, situation.voice, final=True)
                console.show(self.final_page)
            case messages.Standings() if self._quiet_standings:
                self._quiet_standings -= 1
            case messages.Standings(standings):
                console.show(standings_page(standings, situation.voice, final=False))
            case messages.Chat(name, text):
                speaker = "You say" if name == situation.voice.me else f"{name} says"
                console.tell(Line(f'{speaker}: "{text}"', "chat"))
            case messages.Error(code, text):
                situation.answered = None  # if it was a move, the turn is still open
                self._quiet_standings = 0  # it may be those that were refused
                if code == "cannot_save":
                    situation.trouble = text
                console.warn(text)
            case LinkLost(reason):
                situation.trouble = f"{reason} Reconnecting: just wait."
