"""The game's screen: what each key and click does. burst.py decides which keys were meant."""

import math
from collections.abc import Callable
from functools import partial

import trio

from fifteen_client.text.words import Line, Page
from fifteen_client.ui import commands
from fifteen_client.ui.actions import Actions
from fifteen_client.ui.commands import Command, key_name
from fifteen_client.ui.layouts import latin_key, layout_trouble
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.prompts import what_now, why_not
from fifteen_client.ui.questions import Misunderstood, Option, Question, turn_of
from fifteen_client.ui.screen.burst import Burst
from fifteen_client.ui.screen.buttons import main_buttons, marked_button, other_buttons
from fifteen_client.ui.screen.dialog import (
    BetDialog,
    ConfirmDialog,
    Dialog,
    ListDialog,
    TextDialog,
    open_dialog,
)
from fifteen_client.ui.screen.display import Display
from fifteen_client.ui.screen.keyboard import NOT_ESCAPE
from fifteen_client.ui.screen.layout import draw_game
from fifteen_client.ui.screen.menu import STEPS
from fifteen_client.ui.screen.motion import is_revealing
from fifteen_client.ui.screen.rows import Frame, Row
from fifteen_client.ui.screen.sheet import turned
from fifteen_client.ui.screen.terminal import Terminal
from fifteen_client.ui.situation import SETTLE_SECONDS
from fifteen_protocol import limits
from fifteen_protocol.messages import Tables

# These only open something, which words can close again, so they need not wait.
_AT_ONCE = (
    *(commands.BET, commands.ALL_IN, commands.CHAT, commands.MENU, commands.ADD_BOT),
    *(commands.HELP, commands.RESULT, commands.STATE, commands.HURRY, *commands.SETTINGS),
)
# These ask no question, and a stray key should not cost anyone a seat or a turn.
_ONLY_FROM_MENU = (commands.SIT_OUT, commands.STAND_UP, commands.SKIP)
# T opens the chat line, and is no part of it, unless it turns out to have begun one of these.
_T_WORDS = (
    "thanks thank thx ty the that this then there these those think though three to too two "
    "ten time try take tell told tough true turn tie today tonight tomorrow typical terrible "
    "ещё еще если есть его"
)
_NOTICE_SECONDS = 3.0
_CLICK = "click"


class GameScreen:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter, self._situation = presenter, presenter.situation
        self._actions = Actions(presenter, self)
        self._display = Display()
        self._burst = Burst()
        self._terminal: Terminal
        self._drafts: dict[str, str] = {}
        self._before_escape: tuple[Dialog | None, Page | None] = None, None
        self._open_before_burst: Dialog | None = None
        self._turn: int | None = None
        self._rung_for: int | None = None
        self._warned_at = -math.inf
        self._was_over = False

    async def run(self, terminal: Terminal) -> None:
        self._terminal = terminal
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._burst.run)
            await self._presenter.run(self)
            nursery.cancel_scope.cancel()

    def draw(self, width: int, height: int) -> Frame:
        rows, stale_in = draw_game(self._presenter, self._display, width, height)
        if seconds := self._situation.seconds_left:
            stale_in = min(seconds % 1 + 0.01, stale_in or 1)
        return Frame(rows, stale_in)

    # What the presenter and the actions show

    def tell(self, line: Line) -> None:
        self._display.log.append(line)

    def warn(self, text: str) -> None:
        self._display.notice, self._warned_at = text, self._situation.now()

    def show(self, page: Page) -> None:
        self._display.page, self._display.leaf = page, 0

    def ask(self, question: Question) -> None:
        draft = self._drafts.pop(question.text, "")
        self._display.dialog = open_dialog(question, self._situation, draft)

    def offer_tables(self, tables: Tables) -> None:
        self._attempt(partial(self._actions.offer_tables, tables))

    def changed(self) -> None:
        display, turn = self._display, self._situation.my_turn_id
        if display.dialog and turn_of(display.dialog.question) not in (None, turn):
            display.dialog = None
        if self._situation.now() - self._warned_at > _NOTICE_SECONDS:
            display.notice = ""
        is_over = self._presenter.final_page is not None
        if self._was_over and not is_over:
            display.page = None
        self._was_over = is_over
        if turn != self._turn:
            self._turn, display.marked = turn, None
        if turn not in (None, self._rung_for):
            self._rung_for, display.notice = turn, ""
            self._terminal.ring()
        self._terminal.redraw()

    # Keys and clicks

    def press(self, key: str) -> None:
        display, burst, word = self._display, self._burst, self._burst.text
        held = burst.add(key)
        if len(burst.text) == 1:
            self._open_before_burst = display.dialog
        lit, display.lit, display.notice = display.lit, None, ""
        # With nobody to talk to, a space after a key is no sentence, but a wish to hurry on.
        ends_key = key == "enter" or (key == " " and self._situation.role == "solo")
        if key == "interrupt":
            self._presenter.interrupt()
        elif key == NOT_ESCAPE:
            self._undo_escape()
        elif key == "escape":
            self._escape()
        elif isinstance(display.dialog, TextDialog):
            self._type(display.dialog, key, word)
        elif held and ends_key:
            held()
            burst.end_word()
            if key == " " and commands.is_possible(commands.HURRY, self._situation):
                self._actions.do(commands.HURRY)
        elif burst.is_words and not self._is_pick_from_new_list(key):
            self._take_as_words()
        elif held and key == burst.previous:
            if not burst.is_held_down:
                display.lit = lit
                burst.hold(held)
        elif burst.is_held_down and not burst.is_amount:
            pass
        elif display.dialog:
            self._answer(display.dialog, key, clicked=False)
        else:
            self._at_table(key, clicked=False)

    def click(self, key: str) -> None:
        display = self._display
        self._burst.add(_CLICK)
        display.lit, display.notice = None, ""
        if key == "escape":
            self._escape()
        elif isinstance(display.dialog, TextDialog):
            if key == "enter":
                self._submit(display.dialog)
        elif display.dialog:
            self._answer(display.dialog, key, clicked=True)
        else:
            self._at_table(key, clicked=True)

    def paste(self, text: str) -> None:
        display = self._display
        self._burst.add("paste")
        display.lit = None
        if isinstance(display.dialog, BetDialog):
            display.dialog.paste(text)
            return
        if not isinstance(display.dialog, TextDialog) and self._can_chat():
            self.ask(self._actions.chat_line)
        if isinstance(display.dialog, TextDialog):
            display.dialog.field.paste(text)
            self._warn_if_full(display.dialog)

    # With no question open

    def _at_table(self, key: str, *, clicked: bool) -> None:
        display, situation = self._display, self._situation
        if display.page and (leaf := turned(display.leaf, key, self._shown())) is not None:
            display.leaf = leaf
        elif key in STEPS:
            self._move_mark(STEPS[key])
        elif key == "enter":
            self._enter()
        elif key == " " and (display.page or not commands.is_possible(commands.HURRY, situation)):
            display.page = None
        elif command := commands.BET if key.isdecimal() else commands.BY_KEY.get(latin_key(key)):
            self._command(command, at_once=clicked)
            if key.isdecimal() and isinstance(display.dialog, BetDialog):
                display.dialog.press(key)
        elif len(key) == 1:
            otherwise = what_now(situation) if situation.legal else "Press M for the menu."
            self.warn(layout_trouble(key) or otherwise)

    def _move_mark(self, step: int) -> None:
        situation = self._situation
        main = main_buttons(situation)
        buttons = main + other_buttons(situation)
        if marked := marked_button(situation, self._display):
            self._display.marked = buttons[(buttons.index(marked) + step) % len(buttons)]
        else:
            self._display.marked = (main or buttons)[0 if step > 0 else -1]

    def _enter(self) -> None:
        if self._follows_typing():
            return
        if marked := marked_button(self._situation, self._display):
            self._command(marked, at_once=True)
        elif self._display.page:
            self._display.page = None
        elif self._situation.legal:
            self.warn("Choose with ← and →, then Enter, or press a move's key.")

    def _command(self, command: Command, *, at_once: bool) -> None:
        situation, turn = self._situation, self._situation.my_turn_id
        is_new_turn = situation.now() - situation.asked_at < SETTLE_SECONDS
        is_sudden = is_new_turn or self._follows_typing()

        def do() -> None:
            if command in commands.MOVES and turn != situation.my_turn_id:
                return
            page, self._display.page, self._display.marked = self._display.page, None, None
            self._attempt(partial(self._actions.do, command))
            if page and self._display.page == page:  # the key that opened it closes it
                self._display.page = None

        if not commands.is_possible(command, situation):
            reason = why_not(command, situation)
            is_move = command in commands.MOVES and commands.moves(situation)
            self.warn(f"{reason} {what_now(situation)}" if is_move else reason)
        elif command in _ONLY_FROM_MENU:
            self.warn(f"To {command.word}, press M and then {key_name(command.key)}.")
        elif command is commands.HURRY and situation.is_reading and is_revealing(situation):
            pass  # what is to be read has not been shown yet
        elif command in _AT_ONCE:
            do()
        elif is_sudden if command in commands.MOVES else self._follows_typing():
            self.warn(f"That came very fast: press {key_name(command.key)} again if you mean it.")
        elif at_once:
            do()
        else:
            self._hold(command.key, do)

    def _take_as_words(self) -> None:
        display = self._display
        if self._situation.table:
            display.dialog, display.page = None, self._presenter.final_page
        if self._can_chat():
            display.dialog = TextDialog(self._actions.chat_line, self._burst.text)
        else:
            self.warn("That looked like words, so nothing was done. Press one key at a time.")

    # With a question open

    def _answer(self, dialog: Dialog, key: str, *, clicked: bool) -> None:
        if isinstance(dialog, BetDialog | TextDialog):
            self._answer_amount(dialog, key)
            return
        option = dialog.menu.press(key)
        is_confirmation = isinstance(dialog, ConfirmDialog)
        is_hasty = self._follows_typing() and (is_confirmation or key == "enter" or clicked)
        if is_hasty and (option or key == "enter"):
            if is_confirmation and len(key) == 1 and not clicked:
                self.warn(f"That came very fast: press {key_name(key)} again if you mean it.")
        elif option and (clicked or key == "enter"):
            self._choose(dialog, option)
        elif option:
            if not is_confirmation:
                dialog.menu.mark(option)
            self._hold(option.key, partial(self._choose, dialog, option))
        elif (is_confirmation and key not in STEPS) or latin_key(key) == commands.MENU.key:
            self._display.dialog = None
        elif len(key) == 1:
            self.warn(layout_trouble(key) or "That key is not in the list.")

    def _answer_amount(self, dialog: BetDialog | TextDialog, key: str) -> None:
        if key == "enter":
            if self._burst.previous not in ("enter", _CLICK):  # not the one that opened the box
                self._submit(dialog)
        elif isinstance(dialog, BetDialog) and not dialog.press(key):
            self.warn("Type a number, or press Esc.")

    def _type(self, dialog: TextDialog, key: str, word: str) -> None:
        """`word` is what was typed in one burst before this key."""
        ends_word = key == "enter" or (len(key) == 1 and not key.isalpha())
        if ends_word and word.lower() in _T_WORDS.split() and dialog.field.text == word[1:]:
            dialog.field.text = word
        if key == "enter":
            self._submit(dialog)
            return
        if len(key) == 1:
            self._warn_if_full(dialog)
        dialog.field.press(key)

    def _warn_if_full(self, dialog: TextDialog) -> None:
        if dialog.field.is_full:
            self.warn(f"A line takes {limits.CHAT_LENGTH} characters.")

    def _choose(self, dialog: Dialog, option: Option) -> None:
        if self._display.dialog is dialog:  # it may have lapsed while the key was held
            self._display.dialog, self._display.page = None, self._presenter.final_page
            self._attempt(option.choose)

    def _submit(self, dialog: TextDialog | BetDialog) -> None:
        self._display.dialog = None
        if not self._attempt(partial(dialog.question.submit, dialog.field.text)):
            self._display.dialog = dialog

    def _escape(self) -> None:
        display, dialog = self._display, self._display.dialog
        self._before_escape = dialog, display.page
        if isinstance(dialog, TextDialog) and dialog.field.text:
            self._drafts[dialog.question.text] = dialog.field.text
        if dialog is None:
            display.page = display.marked = None
        display.dialog = None

    def _undo_escape(self) -> None:
        dialog, self._display.page = self._before_escape
        if dialog and turn_of(dialog.question) in (None, self._situation.my_turn_id):
            self._display.dialog = dialog
            self._drafts.pop(dialog.question.text, None)

    # Helpers

    def _follows_typing(self) -> bool:
        """Whether this key came in a burst. Only an arrow may lead straight to another key."""
        return self._burst.previous is not None and self._burst.previous not in STEPS

    def _is_pick_from_new_list(self, key: str) -> bool:
        """M and then Z, however fast, pauses the game unless a third key follows."""
        dialog = self._display.dialog
        is_second = len(self._burst.text) == 2 and dialog is not self._open_before_burst
        return is_second and isinstance(dialog, ListDialog) and bool(dialog.menu.find(key))

    def _can_chat(self) -> bool:
        return commands.is_possible(commands.CHAT, self._situation)

    def _shown(self) -> list[Row]:
        return self.draw(*self._terminal.size).rows

    def _hold(self, key: str, action: Callable[[], None]) -> None:
        def release() -> None:
            self._display.lit = None
            action()
            self._terminal.redraw()

        self._display.lit = key
        self._burst.hold(release)

    def _attempt(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except Misunderstood as problem:
            self.warn(str(problem))
            return False
        return True
