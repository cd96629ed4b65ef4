"""What each command does. Anything costly or hard to undo asks once more."""

import time
from functools import partial
from typing import cast

from fifteen_client.strategy import View
from fifteen_client.text.words import counted
from fifteen_client.ui import commands, pages
from fifteen_client.ui.commands import Command
from fifteen_client.ui.leaving import question_before_quitting
from fifteen_client.ui.lesson import LARGEST_BET
from fifteen_client.ui.orders import Orders
from fifteen_client.ui.presenter import Console, Presenter
from fifteen_client.ui.questions import (
    Amount,
    Choice,
    Entry,
    Misunderstood,
    Option,
    confirm,
)
from fifteen_client.ui.table_picker import TablePicker
from fifteen_client.ui.typed import parse_amount
from fifteen_protocol import limits, requests
from fifteen_protocol.fields import Action
from fifteen_protocol.text import tidy

_SIMPLE_REQUESTS: dict[Command, requests.Request] = {
    commands.HURRY: requests.Hurry(),
    commands.STANDINGS: requests.GetStandings(),
    commands.SIT: requests.Sit(),
    commands.SIT_OUT: requests.SitOut(),
    commands.STAND_UP: requests.Stand(),
    commands.REBUY: requests.Rebuy(),
    commands.START: requests.Start(),
    commands.PAUSE: requests.Pause(),
    commands.RESUME: requests.Resume(),
}
_NOT_SENT = "That was not sent: wait until the host is back."


class Actions:
    """Its methods, and the answers to its questions, may raise Misunderstood."""

    def __init__(self, presenter: Presenter, console: Console) -> None:
        self.chat_line = Entry("Say", self._say)
        self._presenter, self._console, self._situation = presenter, console, presenter.situation
        self._orders = Orders(presenter, console)
        self._table_picker = TablePicker(presenter, console)

    def do(self, command: Command, text: str = "") -> None:
        presenter, console, situation = self._presenter, self._console, self._situation
        table, welcome = situation.table, situation.welcome
        if not commands.is_possible(command, situation):
            raise Misunderstood("That is no longer possible.")
        match command:
            case commands.QUIT:
                if question := question_before_quitting(presenter):
                    console.ask(question)
                else:
                    presenter.quit()
            case commands.TABLES:
                self._table_picker.open(text)
            case _ if table is None or welcome is None:
                pass
            case commands.HELP:
                console.show(pages.help_page(situation))
            case commands.STATE:
                console.show(pages.state_page(situation, presenter.directions()))
            case commands.RESULT:
                console.show(pages.result_page(situation))
            case commands.STANDINGS if presenter.final_page:
                console.show(presenter.final_page)
            case commands.HIDE:
                situation.hidden = not situation.hidden
            case commands.MENU:
                console.ask(self._menu())
            case commands.HINT:
                self._hint()
            case commands.REVIEW:
                self._review()
            case commands.HURRY if situation.is_reading:
                presenter.go_on_with_lesson()
            case _ if situation.trouble:
                raise Misunderstood(_NOT_SENT)
            case _ if command in commands.MOVES:
                self._move(command, text)
            case _ if command in _SIMPLE_REQUESTS:
                presenter.send(_SIMPLE_REQUESTS[command])
            case commands.CHAT if text:
                self._say(text)
            case commands.CHAT:
                console.ask(self.chat_line)
            case _:
                self._orders.give(command, text, table)

    def _move(self, command: Command, text: str) -> None:
        situation, turn = self._situation, self._situation.my_turn_id
        call, step = situation.legal.get("call"), situation.lesson_step
        assert turn is not None
        if step and step.action != command.word:
            raise Misunderstood(f"In a real game you may. The lesson needs you to {step.action}.")
        if command is commands.BET and not text:
            self._console.ask(Amount("Raise to" if call else "Bet", self._bet, turn))
        elif command is commands.BET or (command is commands.ALL_IN and situation.may_bet_all):
            self._bet(text or "all")
        elif call and command in (commands.CALL, commands.ALL_IN):
            if text not in ("", str(call.cost)):
                raise Misunderstood(f'A call costs {call.cost}: type "call", or bet an amount.')
            self._act("call", None, all_in=situation.call_takes_all)
        elif command is commands.PASS and "play" in situation.legal and situation.is_all_in:
            question = "You are all-in, and playing is free. Pass anyway?"
            self._console.ask(confirm(question, partial(self._send_move, turn, "pass"), turn))
        else:
            self._act(cast(Action, command.word), None, all_in=False)

    def _bet(self, text: str) -> None:
        situation = self._situation
        amount = parse_amount(text, situation)
        if situation.lesson and amount > LARGEST_BET:
            raise Misunderstood(f"In a real game you may. Here, bet {LARGEST_BET} or less.")
        is_most = amount == situation.bet_range()[1]
        self._act("bet", amount, all_in=is_most and situation.may_bet_all)

    def _act(self, action: Action, amount: int | None, *, all_in: bool) -> None:
        me, turn = self._situation.me, self._situation.my_turn_id
        assert turn is not None and me is not None
        send = partial(self._send_move, turn, action, amount)
        if all_in:
            question = f"Go all-in with your last {counted(me.chips, 'chip')}?"
            self._console.ask(confirm(question, send, turn))
        else:
            send()

    def _send_move(self, turn: int, action: Action, amount: int | None = None) -> None:
        self._situation.answered = turn
        self._presenter.send(requests.Act(turn, action, amount))

    def _hint(self) -> None:
        view, turn = self._situation.view(), self._situation.my_turn_id
        if view is None or self._situation.busy_with:
            return

        def keep(hint: str) -> None:
            if turn == self._situation.my_turn_id:
                self._situation.hint = hint

        self._situation.hint = None
        self._presenter.in_background("Thinking...", partial(_hint_for, view), keep)

    def _review(self) -> None:
        presenter, told_at = self._presenter, time.monotonic()
        # A screen reader would say every figure aloud.
        interval = 10 if self._situation.voice.spoken else 1

        def progress(done: int, total: int) -> None:
            nonlocal told_at
            if time.monotonic() - told_at >= interval:
                told_at = time.monotonic()
                presenter.report_progress(f"Going over your hands: {done} of {total}.")

        if presenter.review and not self._situation.busy_with:
            work = partial(presenter.review, progress)
            presenter.in_background("Going over your hands...", work, self._console.show)

    def _say(self, text: str) -> None:
        if len(text := tidy(text)) > limits.CHAT_LENGTH:
            raise Misunderstood(f"Chat takes {limits.CHAT_LENGTH} characters, not {len(text)}.")
        if self._situation.trouble:
            raise Misunderstood(_NOT_SENT)
        if text:
            self._presenter.send(requests.Say(text))

    def _menu(self) -> Choice:
        options = [
            Option(
                command.key,
                commands.label(command, self._situation),
                partial(self.do, command),
                commands.EXPLANATIONS.get(command, ""),
            )
            for command in commands.available(self._situation)
            if command not in (*commands.MOVES, commands.MENU, commands.HURRY)
        ]
        return Choice("What would you like to do?", options)


def _hint_for(view: View) -> str:
    from fifteen_client.bots import hint  # not needed for the first screen

    try:
        return f"Hint. {hint(view)}"
    except Exception:  # a foreign host can describe a table that no rules allow
        return "There is no hint for a table like this one."
