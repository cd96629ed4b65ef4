"""The client's one loop: inputs go in to `update`, and its effects are carried out.

a console, the session, the clock ──inputs──▶ update ──effects──▶ the session, threads, files
                    a console ◀──view────────── model
"""

import math
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import trio

from fifteen_client.address import Address, Invitation
from fifteen_client.model import effects, inputs
from fifteen_client.model.effects import Effect
from fifteen_client.model.inputs import Input
from fifteen_client.model.state import Model
from fifteen_client.model.update import update
from fifteen_client.net import discovery
from fifteen_client.net.endings import SessionEnded
from fifteen_client.net.reconnector import LinkLost
from fifteen_client.net.session import Session
from fifteen_client.view.types import ConsoleView
from fifteen_client.view.view import view
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Message, Welcome

_ADDRESS_SECONDS = 1.0  # between looks at this computer's addresses
_WARNING_SECONDS = 0.5  # between looks for the host's warnings
_NEARBY_SECONDS = 0.2  # between looks at the list of games nearby
_LAST_SEND_SECONDS = 1.0  # for requests that were made just before quitting

M = TypeVar("M")
Progress = Callable[[int, int], None]
"""Is called with the number of steps that are done, and the number in all."""


class Services(NamedTuple):
    """What the program around the client does for it. The client knows no bots and no files.

    work            does a slow job in a thread, such as finding a hint, and returns its result
    store           reads or writes this person's own files, and returns anything that it read
    on_message      is given each message from the host, to record it, and returns any warnings
    invitation      for a host: gives its addresses, which can change
    take_warnings   for a host: gives what is new in its log
    """

    work: Callable[[effects.Work, Progress], Input] | None = None
    store: Callable[[effects.Storage], Input | None] | None = None
    on_message: Callable[[Message | LinkLost], Iterable[Input]] | None = None
    invitation: Callable[[], Invitation] | None = None
    take_warnings: Callable[[], Iterable[str]] | None = None


class Client(Generic[M]):
    """Holds the model. A console calls `dispatch` with each input, and draws `view`.

    With no session, it is the start screen, and looks for games nearby.
    """

    def __init__(
        self,
        model: M,
        update: Callable[[M, Input], tuple[M, list[Effect]]],
        view: Callable[[M], ConsoleView],
        services: Services,
        session: Session | None = None,
    ) -> None:
        self.model = model
        self.ending: SessionEnded | None = None  # why the session ended, unless the person quit
        self._update = update
        self._view = view
        self._services = services
        self._session = session
        self._queue, self._queued = trio.open_memory_channel[Effect](math.inf)
        self._running = trio.CancelScope()
        self._gives_up_seat = False
        self._on_change: Callable[[], None] = lambda: None

    def view(self) -> ConsoleView:
        """What to show at this moment."""
        self._tick()
        return self._view(self.model)

    def dispatch(self, given: Input) -> None:
        """Take one input. It never blocks: any effect that could is queued for `run`."""
        self._tick()
        self.model, wanted = self._update(self.model, given)
        for effect in wanted:
            if isinstance(effect, effects.Quit):
                self._gives_up_seat = effect.gives_up_seat
                self._running.cancel()
            if isinstance(effect, effects.Storage):
                self._store(effect)
            else:
                self._queue.send_nowait(effect)
        self._on_change()

    def start(self, work: effects.Work) -> None:
        """Have `run` begin with some slow work."""
        self._queue.send_nowait(work)

    async def run(self, on_change: Callable[[], None]) -> None:
        """Run until the person quits or the session ends. Cancelling it counts as a drop."""
        self._on_change = on_change
        if self._session is None:
            return await self._run_until_quit(self._follow_games)
        async with self._session as session:
            session.follow_standings()
            listen = partial(self._listen, session)
            await self._run_until_quit(listen, self._follow_addresses, self._follow_warnings)
            if self._gives_up_seat:
                await self._leave(session)

    async def _run_until_quit(self, *sources: Callable[[], Awaitable[None]]) -> None:
        """The sources of inputs stop at once. Requests that were made before then still go out."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._carry_out_effects)
            with self._running:
                async with trio.open_nursery() as listeners:
                    for source in sources:
                        listeners.start_soon(source)
                    await trio.sleep_forever()
            nursery.cancel_scope.deadline = trio.current_time() + _LAST_SEND_SECONDS

    async def _carry_out_effects(self) -> None:
        async with trio.open_nursery() as workers:
            async for effect in self._queued:
                if isinstance(effect, effects.Quit):
                    workers.cancel_scope.cancel()
                elif isinstance(effect, effects.Work):
                    workers.start_soon(self._work, effect)
                elif isinstance(effect, effects.Send) and self._session:
                    await self._session.send(effect.request)
                elif isinstance(effect, effects.MoveTo) and self._session:
                    await self._session.move_to(effect.table)

    def _store(self, effect: effects.Storage) -> None:
        if self._services.store is None:
            return
        loaded = self._services.store(effect)
        if loaded:
            self.dispatch(loaded)

    def _tick(self) -> None:
        self.model, _ = self._update(self.model, inputs.Tick(time.monotonic(), time.time()))

    async def _work(self, work: effects.Work) -> None:
        def report(done: int, total: int) -> None:
            trio.from_thread.check_cancelled()  # so that the thread stops if the person has quit
            trio.from_thread.run_sync(self.dispatch, inputs.ReportProgress(done, total))

        do_work = self._services.work
        if do_work:
            result = await trio.to_thread.run_sync(do_work, work, report, abandon_on_cancel=True)
            self.dispatch(result)

    async def _listen(self, session: Session) -> None:
        while True:
            try:
                message = await session.receive()
            except SessionEnded as ending:
                self.ending = ending
                self._pass_on_notices(session)
                self.dispatch(inputs.Ended(ending.code, str(ending)))
                await trio.lowlevel.checkpoint()  # where this is cancelled, if the model has quit
                self.ending = None
                session.wait_for_host()
            else:
                self._receive(session, message)

    def _receive(self, session: Session, message: Message | LinkLost) -> None:
        is_welcome = isinstance(message, Welcome)
        if is_welcome and isinstance(session.address, Address) and session.fingerprint:
            invitation = Invitation(((session.address, ""),), session.fingerprint)
            self.dispatch(inputs.InvitationChanged(invitation))
        if isinstance(message, LinkLost):
            self.dispatch(inputs.LinkDown(message.reason))
        else:
            self.dispatch(inputs.FromHost(message))
        # After a welcome the notices wait, or the first state's lines would push them out of sight.
        if not is_welcome:
            self._pass_on_notices(session)
        if self._services.on_message:
            for given in self._services.on_message(message):
                self.dispatch(given)

    def _pass_on_notices(self, session: Session) -> None:
        for notice in session.take_notices():
            self.dispatch(inputs.Warned(notice.text, notice.kind))

    async def _leave(self, session: Session) -> None:
        """Give up the seat. The host's last word is the standings, which the record wants."""
        standings = await session.leave()
        if standings and self._services.on_message:
            self._services.on_message(standings)

    async def _follow_addresses(self) -> None:
        shown = None
        while self._services.invitation:
            invitation = self._services.invitation()
            if invitation != shown:
                shown = invitation
                self.dispatch(inputs.InvitationChanged(invitation))
            await trio.sleep(_ADDRESS_SECONDS)

    async def _follow_warnings(self) -> None:
        while self._services.take_warnings:
            # It waits first, or the first state's lines would push a warning out of sight.
            await trio.sleep(_WARNING_SECONDS)
            for text in self._services.take_warnings():
                self.dispatch(inputs.Warned(text))

    async def _follow_games(self) -> None:
        if not discovery.is_enabled():
            return
        shown = None
        first_look_ends = trio.current_time() + discovery.LOOK_SECONDS
        async with discovery.watch() as found:
            while True:
                games = tuple(found.copy().values())
                if games != shown and (games or trio.current_time() >= first_look_ends):
                    shown = games
                    self.dispatch(inputs.GamesFound(games))
                await trio.sleep(_NEARBY_SECONDS)


def client_for(
    model: Model, voice: Voice, services: Services, session: Session | None = None
) -> Client[Model]:
    """The ordinary client, with no layer such as the lesson over it."""
    return Client(model, update, partial(view, voice=voice), services, session)
