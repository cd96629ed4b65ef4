"""Plain mode: a line for each piece of news, cards in words, and no cursor movement."""

import math
import signal
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any

import trio

from fifteen_client.model.inputs import Cancel, ClosePage, InputEnded, Interrupt, Touched
from fifteen_client.plain.reading import Misread, Repeat, read_line
from fifteen_client.plain.stdio import Stdio
from fifteen_client.run import Client
from fifteen_client.view.typed import is_too_soon
from fifteen_client.view.types import (
    Announcement,
    Asked,
    ConsoleView,
    FormQuestion,
    GameView,
    ListQuestion,
    NoticeView,
    StartView,
    TextQuestion,
)
from fifteen_client.view.words import Page
from fifteen_protocol.text import printable

_LAST_ANSWERS_SECONDS = 0.2  # after the input has ended


class PlainConsole:
    """Joins a client to two streams: it prints what is new in the view, and reads typed lines."""

    def __init__(self, client: Client[Any], stdio: Stdio) -> None:
        self._client = client
        self._stdio = stdio
        self._said: dict[str, object] = {}  # by topic, so that nothing is said twice running
        self._last_log_number = -1
        self._ready_for_input = trio.Event()  # set once there is something to answer
        self._until_view_expires = trio.CancelScope()
        self._is_output_closed = False

    async def run(self) -> None:
        """Read and speak until the person quits, the input ends, or the session does."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._read_input)
            nursery.start_soon(self._speak_when_due)
            await self._client.run(self._speak)
            nursery.cancel_scope.cancel()

    async def run_with_signals(self) -> None:
        """Run on the process's own terminal, obeying its signals."""
        endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        with trio.open_signal_receiver(signal.SIGINT, *endings) as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._obey_signals, signals, nursery.cancel_scope)
                await self.run()
                nursery.cancel_scope.cancel()

    async def _obey_signals(self, signals: AsyncIterator[int], running: trio.CancelScope) -> None:
        async for number in signals:
            if number == signal.SIGINT:
                self._client.dispatch(Interrupt())
            else:
                running.cancel()

    # A view as lines

    def _speak(self) -> None:
        """Print whatever is new in the view."""
        view = self._client.view()
        if isinstance(view, GameView):
            self._speak_log(view)
        self._speak_notice(view.notice)
        if view.page:
            self._speak_page(view.page)
            self._client.dispatch(ClosePage())  # this calls us again, to say the rest of the view
            return
        if view.has_quit:
            return
        for announcement in view.announcements:
            self._announce(announcement)
        self._speak_question(view.asked)
        self._speak_prompt(view)
        if _can_be_answered(view):
            self._ready_for_input.set()
        self._until_view_expires.deadline = trio.current_time() + (view.expires_in or math.inf)

    def _speak_log(self, view: GameView) -> None:
        # They are all found first, since the lines of one event share a number.
        new_entries = [entry for entry in view.log if entry.number > self._last_log_number]
        for entry in new_entries:
            self._last_log_number = entry.number
            self._print(entry.line.text)

    def _speak_notice(self, notice: NoticeView | None) -> None:
        if notice is None:
            self._forget("notice")
        elif self._remember("notice", notice.identity):
            self._print(notice.text)

    def _announce(self, announcement: Announcement) -> None:
        is_new = self._remember(announcement.topic, announcement.gist)
        if is_new and announcement.text:
            self._print(announcement.text, rings=announcement.rings)

    def _speak_page(self, page: Page) -> None:
        for text in (f"{page.title}:", page.banner, *page.lines):
            if text:
                self._print(text)
        self._forget("prompt")

    def _speak_question(self, asked: Asked | None) -> None:
        """Say a question when it is asked, and again whenever a field of its form changes."""
        if asked is None:
            self._forget("question", "form")
            return
        question = asked.question
        is_new = self._remember("question", (asked.number, type(question)))
        if isinstance(question, FormQuestion):
            if self._speak_fields(question):
                is_new = True
        elif not isinstance(question, TextQuestion):  # a text question may be part of the form
            self._forget("form")
        if not is_new:
            return
        self._print(question.prompt)
        if isinstance(question, ListQuestion):
            for option in question.options:
                self._print(f"{option.key}: {option.text}")

    def _speak_fields(self, form: FormQuestion) -> bool:
        """Say the fields that are new or have changed. Returns whether there were any."""
        if self._remember("form", form.text):
            self._forget("field")
            self._print(f"{form.text}.")
        has_news = False
        for field in form.all_fields:
            if self._remember(f"field {field.name}", (field.text, field.problem)):
                has_news = True
                for text in (field.description, *field.other_choices):
                    self._print(text)
        return has_news

    def _speak_prompt(self, view: ConsoleView) -> None:
        prompt = ""
        if isinstance(view, StartView) and view.is_ready and not view.asked:
            prompt = view.prompt
        is_new = self._remember("prompt", prompt)
        if is_new and prompt:
            self._print(prompt)

    async def _speak_when_due(self) -> None:
        """Some things are said only because time has passed, such as that a turn is nearly up."""
        while True:
            self._speak()
            with self._until_view_expires:
                await trio.sleep_forever()
            self._until_view_expires = trio.CancelScope()

    # Lines as inputs

    async def _read_input(self) -> None:
        await self._ready_for_input.wait()  # until then, a password prompt may need the input
        async with aclosing(self._stdio.lines(self._wants_a_secret)) as reads:
            async for lines in reads:
                turn = self._open_turn()  # lines that came together were all typed in this one
                for line in lines:
                    self._take_line(line, turn)
                    await trio.lowlevel.checkpoint()
                if self._client.view().has_quit:
                    return  # and leave the rest of the input for whatever comes next
        await trio.sleep(_LAST_ANSWERS_SECONDS)
        self._client.dispatch(InputEnded())

    def _wants_a_secret(self) -> bool:
        asked = self._client.view().asked
        if asked and isinstance(asked.question, TextQuestion):
            return asked.question.is_secret
        return False

    def _open_turn(self) -> int | None:
        """The turn that a line can be meant for. Only a program can answer one at once."""
        view = self._client.view()
        if not isinstance(view, GameView) or view.turn is None:
            return None
        if self._stdio.is_terminal and is_too_soon(view.turn):
            return None
        return view.turn.id

    def _take_line(self, line: str, turn: int | None) -> None:
        self._client.dispatch(Touched())
        view = self._client.view()
        try:
            given = read_line(line, view, turn)
        except Misread as problem:
            self._print(str(problem))
            return
        if isinstance(given, Repeat):
            self._forget("form", "game", "prompt")
            self._speak()
            return
        if isinstance(given, Cancel):
            self._print(view.voice.say("Cancelled."))
        self._client.dispatch(given)

    def _remember(self, topic: str, gist: object) -> bool:
        """Note this as the last thing said on the topic. Returns whether it is new."""
        is_new = self._said.get(topic) != gist
        self._said[topic] = gist
        return is_new

    def _forget(self, *prefixes: str) -> None:
        """Have the topics that begin like this said again."""
        self._said = {
            topic: gist for topic, gist in self._said.items() if not topic.startswith(prefixes)
        }

    def _print(self, text: str, *, rings: bool = False) -> None:
        if self._is_output_closed:
            return
        bell = "\a" if rings and self._stdio.is_terminal else ""
        try:
            self._stdio.write(f"{printable(text)}{bell}\n")
        except OSError:
            self._is_output_closed = True
            self._client.dispatch(Interrupt())


def _can_be_answered(view: ConsoleView) -> bool:
    if view.asked:
        return True
    if isinstance(view, GameView):
        return view.table is not None
    return view.is_ready
