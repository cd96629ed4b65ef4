"""Plain mode: a line for each event, cards in words, typed commands, and no cursor movement."""

import math
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

import trio

from fifteen_client.text.words import Line, Page, listing
from fifteen_client.ui import commands, pages, status
from fifteen_client.ui.actions import Actions
from fifteen_client.ui.parser import Misunderstood, is_named_amount, parse
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.questions import Choice, Entry, Option, Question
from fifteen_client.ui.situation import SETTLE_SECONDS
from fifteen_protocol.messages import Tables, TableState
from fifteen_protocol.text import name_key, printable

_WARNING_SECONDS = 10
_LONGEST_LINE = 4096


class PlainConsole:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter, self._situation = presenter, presenter.situation
        self._actions = Actions(presenter, self)
        self._question: Question | None = None
        self._said: dict[str, object] = {}  # by topic, so that nothing is said twice running
        self._listening = trio.Event()
        self._hurry = trio.CancelScope()

    def run(self) -> None:
        trio.run(self._run)

    def tell(self, line: Line) -> None:
        self._print(line.text)

    def warn(self, text: str) -> None:
        if text != self._situation.trouble:  # the prompt says that
            self._print(text)

    def show(self, page: Page) -> None:
        for line in filter(None, [f"{page.title}:", *page.lines]):
            self._print(line)

    def ask(self, question: Question) -> None:
        self._question = question
        if isinstance(question, Entry):
            least, most = self._situation.bet_range()
            choices = f" how much? Type {least} to {most}, least, pot or all"
            self._print(f"{question.text}{choices if question.turn else ' what? Type it'}.")
        elif question.is_yes_or_no:
            self._print(f"{question.text} Type yes or no.")
        else:
            self._print(f"{question.text} Type one of these, or cancel:")
            for option in question.options:
                self._print(f"{option.key}: {option.label}")

    def offer_tables(self, tables: Tables) -> None:
        self._listening.set()
        try:
            self._actions.offer_tables(tables)
        except Misunderstood as problem:
            self.warn(str(problem))

    def changed(self) -> None:
        situation = self._situation
        table, you = situation.table, situation.you
        if self._question and self._question.turn not in (None, situation.my_turn_id):
            self._question = None
        if situation.welcome and self._is_new("welcome", True):
            for line in self._presenter.directions():
                self._print(line)
            self._print("Type help for the rules, menu for commands, or state to hear the table.")
        if table is None:
            return
        if self._is_new("table", situation.welcome and situation.welcome.table):
            self._listening.set()
            self._print(f"Seated: {situation.voice.names(seat.name for seat in table.seats)}.")
        card = you.card if you and not situation.hidden else None
        new_total = self._is_new("total", card and you and you.total)
        if self._is_new("card", card and (card, situation.deal)) and card:
            self._print(pages.my_card(situation) or "")
        elif new_total and card:
            self._print(pages.my_total(situation))
        self._prompt(table)

    def _prompt(self, table: TableState, *, again: bool = False) -> None:
        situation = self._situation
        turn, seconds = situation.my_turn_id, situation.seconds_left
        if turn is not None and seconds is not None and seconds > _WARNING_SECONDS + 2:
            self._hurry.deadline = trio.current_time() + seconds - _WARNING_SECONDS
        if (self._is_new("turn", turn) or again) and turn is not None:
            if self._is_new(f"advice on {table.phase}", True):
                self._print(status.guidance(situation))
            self._print(self._my_turn(table), bell=not again)
        news = []
        if situation.trouble:
            news = [situation.trouble]
        elif turn is None and (again or not (situation.mover or table.phase == "result")):
            # While others move, their moves are the news.
            news = [f"{status.headline(situation)}.", status.guidance(situation)]
        if extras := [commands.label(c, situation) for c in commands.pressing(situation)]:
            news += [f"You can type {listing(extras, 'or')}."] * (not situation.trouble)
        if (self._is_new("news", news) or again) and news:
            self._print(" ".join(filter(None, news)))

    def _my_turn(self, table: TableState) -> str:
        situation, me = self._situation, self._situation.me
        seconds = situation.seconds_left
        clock = f", {math.ceil(seconds)} seconds" if seconds is not None else ""
        facts = f"The pot is {table.pot}, and you have {me.chips if me else 0}. "
        if table.phase == "draw":  # after a draw, the total has just been said
            said = situation.hidden or (me and me.open)
            facts = "" if said else f"{pages.my_total(situation)} "
        moves = [commands.label(command, situation) for command in commands.moves(situation)]
        return f"Your turn{clock}. {facts}Type {listing(moves, 'or')}."

    def _hear(self, line: str, typed_at: float) -> None:
        question, self._question = self._question, None
        try:
            if isinstance(question, Choice) and (option := _chosen(question, line)):
                option.choose()
            elif question and name_key(line) in ("", "cancel"):
                self._print("Cancelled.")
            elif isinstance(question, Entry) and not (question.turn and self._is_command(line)):
                question.submit(line)
            else:
                self._obey(line, typed_at)
        except Misunderstood as problem:
            self.warn(str(problem))
        self.changed()

    def _is_command(self, line: str) -> bool:
        """Asked for an amount, a person may change their mind and type a command instead."""
        with suppress(Misunderstood):
            return not is_named_amount(line) and bool(parse(line, self._situation))
        return False

    def _obey(self, line: str, typed_at: float) -> None:
        situation = self._situation
        command, text = parse(line, situation)
        # A person cannot have read the question yet. A program can.
        settle = SETTLE_SECONDS if sys.stdin.isatty() else 0
        if command in commands.MOVES and typed_at < situation.asked_at + settle:
            raise Misunderstood("That came before your turn began: type your move again.")
        self._actions.do(command, text)
        if command is commands.STATE and situation.table:
            self._prompt(situation.table, again=True)
        elif command is commands.HIDE and situation.hidden:
            self._print("Your card will not be read out. Type show to hear it again.")

    async def _run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._read_input)
            nursery.start_soon(self._warn_of_the_clock)
            nursery.start_soon(self._obey_signals, nursery.cancel_scope)
            await self._presenter.run(self)
            nursery.cancel_scope.cancel()

    async def _read_input(self) -> None:
        await self._listening.wait()  # until then, a password prompt may need the input
        loop = trio.lowlevel.current_trio_token()
        sender, lines = trio.open_memory_channel[tuple[str, float]](100)

        def read() -> None:
            with suppress(trio.RunFinishedError, trio.BrokenResourceError, trio.Cancelled):
                for item in _timed_lines():
                    trio.from_thread.run(sender.send, item, trio_token=loop)
                loop.run_sync_soon(sender.close)

        threading.Thread(target=read, daemon=True).start()
        with lines:
            async for line, typed_at in lines:
                self._hear(line, typed_at)
        if self._situation.you or not self._situation.table:  # a spectator needs no input
            await trio.sleep(0.2)  # for the answers to the last commands
            self._presenter.quit()

    async def _warn_of_the_clock(self) -> None:
        while True:
            with trio.CancelScope() as self._hurry:
                await trio.sleep_forever()
            seconds = self._situation.seconds_left
            if self._situation.legal and seconds and seconds <= _WARNING_SECONDS + 1:
                self._print(f"{round(seconds)} seconds left.", bell=True)

    async def _obey_signals(self, everything: trio.CancelScope) -> None:
        endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        with trio.open_signal_receiver(signal.SIGINT, *endings) as signals:
            async for number in signals:
                if number == signal.SIGINT:
                    self._presenter.quit()
                else:
                    everything.cancel()

    def _is_new(self, topic: str, value: object) -> bool:
        before, self._said[topic] = self._said.get(topic), value
        return value != before

    def _print(self, text: str, *, bell: bool = False) -> None:
        try:
            print(printable(text) + "\a" * (bell and sys.stdout.isatty()), flush=True)
        except OSError:  # nobody is reading any more
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._presenter.quit()


def read_input(size: int = _LONGEST_LINE) -> bytes:
    """Unbuffered: a thread that waits inside the buffered reader would stop Python from exiting."""
    try:
        return sys.stdin.buffer.raw.read(size) or b""  # type: ignore[union-attr]
    except OSError:
        return b""


def _timed_lines() -> Iterator[tuple[str, float]]:
    pending = b""
    while chunk := read_input():
        arrived = time.monotonic()
        *lines, pending = (pending[:_LONGEST_LINE] + chunk).split(b"\n")
        yield from ((line.decode(errors="replace"), arrived) for line in lines)
    if pending:
        yield pending.decode(errors="replace"), time.monotonic()


def _chosen(choice: Choice, line: str) -> Option | None:
    typed = name_key(line).strip(".!")
    names = ((o, (o.key, name_key(o.label.partition(":")[0]))) for o in choice.options)
    return next((option for option, spellings in names if typed in spellings), None)
