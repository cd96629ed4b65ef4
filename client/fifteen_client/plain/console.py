"""Plain mode: a line for each piece of news, cards in words, and no cursor movement."""

import math
import signal
from collections.abc import Iterator
from contextlib import aclosing
from typing import Any

import trio

from fifteen_client.model.inputs import Cancel, ClosePage, InputEnded, Interrupt, Touched
from fifteen_client.plain.reading import Misread, Repeat, read_line
from fifteen_client.plain.stdio import Stdio
from fifteen_client.run import Client
from fifteen_client.view import controls as words
from fifteen_client.view.types import (
    Asked,
    FormQuestion,
    GameView,
    ListQuestion,
    StartView,
    TextQuestion,
)
from fifteen_protocol.text import printable

_SETTLE_SECONDS = 0.3  # a person cannot have read a new turn sooner. A program can
_LAST_ANSWERS_SECONDS = 0.2  # after the input has ended


class PlainConsole:
    def __init__(self, client: Client[Any], stdio: Stdio) -> None:
        self._client, self._stdio = client, stdio
        self._said: dict[str, object] = {}  # by topic, so that nothing is said twice running
        self._last_logged = -1
        self._listening = trio.Event()  # set once there is something to answer
        self._alarm = trio.CancelScope()
        self._has_reader = True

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

        async def obey_signals() -> None:
            async for number in signals:
                if number == signal.SIGINT:
                    self._client.dispatch(Interrupt())
                else:
                    nursery.cancel_scope.cancel()

        with trio.open_signal_receiver(signal.SIGINT, *endings) as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(obey_signals)
                await self.run()
                nursery.cancel_scope.cancel()

    # A view as lines

    def _speak(self) -> None:
        """Print whatever is new in the view."""
        view = self._client.view()
        if isinstance(view, GameView):
            for number, line, _ in [each for each in view.log if each.number > self._last_logged]:
                self._last_logged = number
                self._print(line.text)
        if self._is_new("notice", view.notice and view.notice.identity) and view.notice:
            self._print(view.notice.text)
        if view.page:
            for text in filter(None, [f"{view.page.title}:", view.page.banner, *view.page.lines]):
                self._print(text)
            self._said.pop("prompt", None)
            return self._client.dispatch(ClosePage())  # which comes back here for the rest
        if view.has_quit:
            return None
        for topic, gist, text, rings in view.announcements:
            if self._is_new(topic, gist) and text:
                self._print(text, rings=rings)
        for text in self._question(view.asked):
            self._print(text)
        prompt = ""
        if isinstance(view, StartView) and view.is_ready and not view.asked:
            prompt = view.prompt
        if self._is_new("prompt", prompt) and prompt:
            self._print(prompt)
        if view.asked or (view.table if isinstance(view, GameView) else view.is_ready):
            self._listening.set()
        self._alarm.deadline = trio.current_time() + (view.expires_in or math.inf)

    def _question(self, asked: Asked | None) -> Iterator[str]:
        """A question when it is asked. For a form, also each field whenever that changes."""
        question = asked.question if asked else None
        is_new = self._is_new("question", asked and (asked.number, type(question)))
        if isinstance(question, FormQuestion):
            if self._is_new("form", question.text):
                self._forget("field")
                yield f"{question.text}."
            for field in question.all_fields:
                if self._is_new(f"field {field.name}", (field.text, field.problem)):
                    is_new = True
                    yield field.description
                    yield from field.other_choices
        elif not isinstance(question, TextQuestion):  # which may be about a field of the form
            self._said.pop("form", None)
        if question and is_new:
            yield question.prompt
            if isinstance(question, ListQuestion):
                yield from (f"{option.key}: {option.text}" for option in question.options)

    async def _speak_when_due(self) -> None:
        """Some things are said only because time has passed, such as that a turn is nearly up."""
        while True:
            self._speak()
            with self._alarm:
                await trio.sleep_forever()
            self._alarm = trio.CancelScope()

    # Lines as inputs

    async def _read_input(self) -> None:
        await self._listening.wait()  # until then, a password prompt may need the input
        async with aclosing(self._stdio.lines(self._wants_a_secret)) as reads:
            async for lines in reads:
                turn = self._open_turn()  # lines that came together were all typed in this one
                for line in lines:
                    self._hear(line, turn)
                    await trio.lowlevel.checkpoint()
                if self._client.view().has_quit:
                    return  # and leave the rest of the input for whatever comes next
        await trio.sleep(_LAST_ANSWERS_SECONDS)
        self._client.dispatch(InputEnded())

    def _wants_a_secret(self) -> bool:
        asked = self._client.view().asked
        return bool(asked and isinstance(asked.question, TextQuestion) and asked.question.is_secret)

    def _open_turn(self) -> int | None:
        view = self._client.view()
        turn = view.turn if isinstance(view, GameView) else None
        settle = _SETTLE_SECONDS if self._stdio.is_terminal else 0
        return turn.id if turn and turn.seconds_open >= settle else None

    def _hear(self, line: str, turn: int | None) -> None:
        self._client.dispatch(Touched())
        try:
            given = read_line(line, self._client.view(), turn)
        except Misread as problem:
            return self._print(str(problem))
        if isinstance(given, Repeat):
            self._forget("form", "game", "prompt")
            return self._speak()
        if isinstance(given, Cancel):
            self._print(words.CANCELLED)
        self._client.dispatch(given)

    def _is_new(self, topic: str, value: object) -> bool:
        before, self._said[topic] = self._said.get(topic), value
        return value != before

    def _forget(self, *prefixes: str) -> None:
        self._said = {t: gist for t, gist in self._said.items() if not t.startswith(prefixes)}

    def _print(self, text: str, *, rings: bool = False) -> None:
        ending = "\a\n" if rings and self._stdio.is_terminal else "\n"
        try:
            if self._has_reader:
                self._stdio.write(printable(text) + ending)
        except OSError:
            self._has_reader = False
            self._client.dispatch(Interrupt())
