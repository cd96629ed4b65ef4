"""A person's client: it keeps the situation current, and tells a console what to show."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import trio

from fifteen_client.net.address import Address
from fifteen_client.net.session import LinkLost, Session, SessionEnded
from fifteen_client.text.narration import narrate
from fifteen_client.text.words import Line, Page, sentence
from fifteen_client.ui import pages
from fifteen_client.ui.questions import Question
from fifteen_client.ui.situation import Role, Situation
from fifteen_protocol import messages
from fifteen_protocol.events import gains
from fifteen_protocol.requests import Request
from fifteen_protocol.trust import short_code


class Console(Protocol):
    """The full screen, or plain mode."""

    def tell(self, line: Line) -> None: ...
    def warn(self, text: str) -> None: ...
    def show(self, page: Page) -> None: ...
    def ask(self, question: Question) -> None: ...
    def offer_tables(self, tables: messages.Tables) -> None: ...
    def changed(self) -> None: ...


class Invitation(NamedTuple):
    """How others reach this game: labelled addresses, the likeliest first."""

    addresses: Sequence[tuple[Address, str]]
    fingerprint: str


class Presenter:
    def __init__(
        self, session: Session, role: Role, *, spoken: bool, invitation: Invitation | None = None
    ) -> None:
        self.situation = Situation(role, spoken=spoken)
        self.final_page: Page | None = None
        self.ending: SessionEnded | None = None  # stays None if the person quit
        self._session, self._invitation = session, invitation
        self._outgoing, self._to_send = trio.open_memory_channel[Request | str](math.inf)
        self._playing = trio.CancelScope()

    @property
    def invitation(self) -> Invitation | None:
        session = self._session
        if isinstance(session.address, Address) and session.fingerprint:
            return Invitation([(session.address, "")], session.fingerprint)
        return self._invitation

    def directions(self) -> list[str]:
        if not (invitation := self.invitation):
            return []
        (first, _), *others = invitation.addresses
        return [
            f"Friends join with: fifteen join {first.short()}",
            *(f"Or, on another network: {other.short()} ({label})" for other, label in others),
            f"Everyone should see the same code: {short_code(invitation.fingerprint)}",
        ]

    def send(self, request: Request) -> None:
        self._outgoing.send_nowait(request)

    def move_to(self, table: str) -> None:
        self._outgoing.send_nowait(table)

    def quit(self) -> None:
        self._playing.cancel()

    async def run(self, console: Console) -> None:
        """Returns when the person quits or the session ends. Cancelling it counts as a drop."""
        async with self._session:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._send_forever)
                with self._playing:
                    try:
                        while True:
                            self._take(await self._session.receive(), console)
                            console.changed()
                    except SessionEnded as ending:
                        self.ending = ending
                nursery.cancel_scope.cancel()
            # Whoever runs the host stops it instead, and the hand is saved as it stands.
            if self.situation.role == "guest":
                await self._session.leave()

    async def _send_forever(self) -> None:
        async for item in self._to_send:
            await (
                self._session.move_to(item) if isinstance(item, str) else self._session.send(item)
            )

    def _take(self, message: messages.Message | LinkLost, console: Console) -> None:
        situation = self.situation
        match message:
            case messages.Welcome():
                self._take_welcome(message, console)
            case messages.State():
                first = situation.table is None
                situation.take_state(message)
                if first and message.table.resumed:
                    hand, name = message.table.hand, situation.voice.me
                    text = f"Resumed the saved game at hand {hand}, as {name}."
                    console.tell(Line(text, "warning"))
                if message.table.stage != "over":
                    self.final_page = None
                for event in message.events:
                    for line in narrate(event, situation.voice):
                        console.tell(line)
                if message.table.phase == "result":
                    for name in _newly_broke(message):
                        text = f"{situation.voice.does(name, 'have')} no chips left."
                        console.tell(Line(sentence(text), "result"))
            case messages.Over(standings):
                self.final_page = pages.standings_page(standings, situation.voice, final=True)
                if standings and situation.me and not situation.me.chips:
                    self.final_page.lines[0] = f"You have no chips left. {self.final_page.lines[0]}"
                console.show(self.final_page)
            case messages.Standings(standings):
                console.show(pages.standings_page(standings, situation.voice, final=False))
            case messages.Tables():
                console.offer_tables(message)
            case messages.Chat(name, text):
                speaker = "You say" if name == situation.voice.me else f"{name} says"
                console.tell(Line(f'{speaker}: "{text}"', "chat"))
            case messages.Error(code, text):
                situation.answered = None  # if it was a move, the turn is still open
                if code == "cannot_save":
                    situation.trouble = text
                console.warn(text)
            case LinkLost(reason):
                situation.trouble = f"{reason} Reconnecting: just wait."

    def _take_welcome(self, welcome: messages.Welcome, console: Console) -> None:
        before, was_seated = self.situation.welcome, self.situation.you is not None
        self.situation.take_welcome(welcome)
        if before and (before.name, before.table) == (welcome.name, welcome.table):
            forgotten = was_seated and before.token != welcome.token
            text = "Connected again." + " This is a new game, with new stacks." * forgotten
            console.tell(Line(text, "warning"))
        elif welcome.tables > 1 and self.situation.role == "guest":
            text = f"You are {welcome.name}, at table {welcome.table}. The menu lists the others."
            console.tell(Line(text, "news"))
        elif self.situation.role != "solo":
            console.tell(Line(f"You are {welcome.name}, at table {welcome.table}.", "news"))


def _newly_broke(state: messages.State) -> list[str]:
    losers = [name for name, net in gains(state.events).items() if net < 0]
    return [seat.name for seat in state.table.seats if seat.name in losers and not seat.chips]
