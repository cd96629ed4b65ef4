"""Plain mode: a line for each event, cards in words, typed commands, and no cursor movement."""

import math
import signal
from collections.abc import Sequence
from contextlib import aclosing, suppress

import trio

from fifteen_client.text.words import Line, Page, listing
from fifteen_client.ui import commands, pages, prompts, status
from fifteen_client.ui.actions import Actions
from fifteen_client.ui.plain.parser import parse
from fifteen_client.ui.plain.stdio import Stdio
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.questions import (
    Amount,
    Choice,
    Confirmation,
    Entry,
    Misunderstood,
    Option,
    Question,
    turn_of,
)
from fifteen_client.ui.situation import SETTLE_SECONDS
from fifteen_client.ui.typed import is_named_amount
from fifteen_client.ui.waits import countdown, is_brief_wait
from fifteen_protocol.messages import TableState
from fifteen_protocol.text import name_key, printable

_WARNING_SECONDS = 10
_BRIEF_SECONDS = 1.0  # a wait for the sealed deal that is not worth a word
_LAST_ANSWERS_SECONDS = 0.2  # after the input has ended


class PlainConsole:
    def __init__(self, presenter: Presenter, stdio: Stdio) -> None:
        self._presenter, self._situation, self._stdio = presenter, presenter.situation, stdio
        self._actions = Actions(presenter, self)
        self._question: Question | None = None
        self._said: dict[str, object] = {}  # by topic, so that nothing is said twice running
        self._listening = trio.Event()  # set once there is something to answer
        self._reminder = trio.CancelScope()

    async def run(self) -> None:
        """Returns when the person quits, the input ends, or the session does."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._read_input)
            nursery.start_soon(self._remind)
            await self._presenter.run(self)
            nursery.cancel_scope.cancel()

    async def run_with_signals(self) -> None:
        """For the process's own terminal."""
        endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

        async def obey_signals() -> None:
            async for number in signals:
                if number == signal.SIGINT:
                    self._presenter.interrupt()
                else:
                    nursery.cancel_scope.cancel()

        with trio.open_signal_receiver(signal.SIGINT, *endings) as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(obey_signals)
                await self.run()
                nursery.cancel_scope.cancel()

    # What the presenter and the actions show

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
        self._listening.set()
        match question:
            case Amount():
                least, most = self._situation.bet_range()
                top = "all" if self._situation.may_bet_all else "most"
                self._print(
                    f"{question.text} how much? Type {least} to {most}, least, pot or {top}."
                )
            case Entry():
                self._print(f"{question.text}: type it, or cancel.")
            case Confirmation():
                answers = (f"{o.label} ({o.note})" if o.note else o.label for o in question.options)
                self._print(f"{question.text} Type {listing(answers, 'or')}.")
            case Choice():
                self._print(f"{question.text} Type one of these, or cancel:")
                for option in question.options:
                    self._print(f"{option.key}: {option.text}")

    def changed(self) -> None:
        situation = self._situation
        table, you = situation.table, situation.you
        if self._question and turn_of(self._question) not in (None, situation.my_turn_id):
            self._question = None
        if situation.welcome and self._is_new("welcome", True):
            for direction in self._presenter.directions():
                self._print(str(direction))
            self._print("Type help for the rules, menu for commands, or state to hear the table.")
        if table is None:
            return
        if self._is_new("table", situation.welcome and situation.welcome.table):
            self._listening.set()
            self._print(f"Seated: {situation.voice.names(seat.name for seat in table.seats)}.")
            for line in status.finishing_time(situation):
                self._print(line)
        for term in status.terms(situation):
            if self._is_new(term, True):
                self._print(term)
        if self._is_new("aside", aside := situation.busy_with or situation.hint) and aside:
            self._print(aside)
        card = you.card if you and not situation.hidden else None
        new_total = self._is_new("total", card and you and you.total)
        if self._is_new("card", card and (card, situation.deal)) and card:
            self._print(pages.my_card(situation) or "")
        elif new_total and card:
            self._print(pages.my_total(situation))
        self._prompt(table)

    # Prompts

    def _prompt(self, table: TableState, *, again: bool = False) -> None:
        situation = self._situation
        turn, seconds = situation.my_turn_id, situation.seconds_left
        if situation.lesson and not situation.trouble:
            if (self._is_new("step", situation.lesson_step) or again) and situation.lesson_step:
                self._print(prompts.advice(situation), bell=not again)
            return
        if turn is not None and seconds is not None and seconds > _WARNING_SECONDS + 2:
            self._reminder.deadline = trio.current_time() + seconds - _WARNING_SECONDS
        elif is_brief_wait(situation):
            self._reminder.deadline = trio.current_time() + _BRIEF_SECONDS
        if (self._is_new("turn", turn) or again) and turn is not None:
            is_over = not situation.hidden and situation.is_over_the_limit
            if self._is_new(f"advice on {table.phase}, over: {is_over}", True):
                self._print(status.guidance(situation))
            self._print(self._my_turn(table), bell=not again)
        self._tell_news(table, again=again)

    def _tell_news(self, table: TableState, *, again: bool) -> None:
        """While others move, their moves are the only news."""
        situation, news = self._situation, []
        is_busy = situation.mover or table.phase == "result" or is_brief_wait(situation)
        if situation.trouble:
            news.append(situation.trouble)
        elif not situation.legal and (again or not is_busy):
            news.append(f"{status.headline(situation)}.")
            news.append(prompts.advice(situation))
        if extras := [commands.label(c, situation) for c in commands.timely(situation)]:
            news.append(f"You can type {listing(extras, 'or')}.")
        # A countdown is said once, and not again each time that its figure has changed.
        gist = (news[:1], extras) if countdown(situation) is not None else news
        if (self._is_new("news", gist) or again) and news:
            self._print(" ".join(filter(None, news)))

    def _my_turn(self, table: TableState) -> str:
        situation, me = self._situation, self._situation.me
        seconds, chance = situation.seconds_left, situation.chance_of_going_over()
        clock = f", {math.ceil(seconds)} seconds" if seconds is not None else ""
        facts = []
        if table.phase != "draw":
            facts.append(f"The pot is {table.pot}, and you have {me.chips if me else 0}.")
        elif not (situation.hidden or (me and me.open)):  # after a draw, it has just been said
            facts.append(pages.my_total(situation))
        if chance is not None:
            facts.append(f"The chance that a card takes you over is {chance:.0%}.")
        moves = [commands.label(command, situation) for command in commands.moves(situation)]
        return " ".join([f"Your turn{clock}.", *facts, f"Type {listing(moves, 'or')}."])

    async def _remind(self) -> None:
        situation = self._situation
        while True:
            with self._reminder:
                await trio.sleep_forever()
            self._reminder, seconds = trio.CancelScope(), situation.seconds_left
            if situation.legal and seconds and seconds <= _WARNING_SECONDS + 1:
                self._print(f"{round(seconds)} seconds left.", bell=True)
            elif is_brief_wait(situation):
                self._print(f"{status.headline(situation)}.")

    # Typed lines

    async def _read_input(self) -> None:
        await self._listening.wait()  # until then, a password prompt may need the input
        async with aclosing(self._stdio.lines()) as reads:
            async for lines in reads:
                typed_at = self._situation.now()
                for line in lines:
                    self._hear(line, typed_at)
                    await trio.lowlevel.checkpoint()
        if self._situation.you or not self._situation.table:  # a spectator needs no input
            await trio.sleep(_LAST_ANSWERS_SECONDS)
            if self._situation.leaving is None:
                self._presenter.quit()

    def _hear(self, line: str, typed_at: float) -> None:
        question, self._question = self._question, None
        options = question.options if isinstance(question, Choice | Confirmation) else ()
        try:
            if option := _chosen(options, line):
                option.choose()
            elif isinstance(question, Choice) and question.marks_first and not name_key(line):
                options[0].choose()
            elif question and name_key(line) in ("", "cancel"):
                self._print("Cancelled.")
            elif isinstance(question, Entry | Amount) and not self._changes_mind(question, line):
                question.submit(line)
            else:
                self._obey(line, typed_at)
        except Misunderstood as problem:
            self.warn(str(problem))
        self.changed()

    def _changes_mind(self, question: Question, line: str) -> bool:
        """Asked for an amount, a person may type a command instead."""
        if isinstance(question, Amount) and not is_named_amount(line):
            with suppress(Misunderstood):
                return bool(parse(line, self._situation))
        return False

    def _obey(self, line: str, typed_at: float) -> None:
        situation = self._situation
        command, text = parse(line, situation)
        # A person cannot have read the question yet. A program can.
        settle = SETTLE_SECONDS if self._stdio.is_terminal else 0
        if command in commands.MOVES and typed_at < situation.asked_at + settle:
            raise Misunderstood("That came before your turn began: type your move again.")
        self._actions.do(command, text)
        if command is commands.STATE and situation.table:
            self._prompt(situation.table, again=True)
        elif command is commands.HIDE and situation.hidden:
            self._print("Your card will not be read out. Type show to hear it again.")

    def _is_new(self, topic: str, value: object) -> bool:
        before, self._said[topic] = self._said.get(topic), value
        return value != before

    def _print(self, text: str, *, bell: bool = False) -> None:
        ending = "\a\n" if bell and self._stdio.is_terminal else "\n"
        try:
            self._stdio.write(printable(text) + ending)
        except OSError:  # nobody is reading any more
            self._presenter.quit()


def _chosen(options: Sequence[Option], line: str) -> Option | None:
    """Letters count as typed, and not by their keys: the Russian "н" for no is on the Y key."""
    typed = name_key(line)
    spellings = {typed, typed.strip(".!")}
    return next((o for o in options if spellings & {o.key, name_key(o.label), *o.also}), None)
