"""What each key and click does at the table. burst.py decides which keys were meant."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from fifteen_client.text.words import Page
from fifteen_client.ui import commands
from fifteen_client.ui.actions import Actions
from fifteen_client.ui.commands import Command, key_name
from fifteen_client.ui.keyboard_layouts import latin_key, layout_trouble
from fifteen_client.ui.presenter import Console, Presenter
from fifteen_client.ui.prompts import what_now, why_not
from fifteen_client.ui.questions import Misunderstood, Option, turn_of
from fifteen_client.ui.screen.game.burst import Burst, begins_with_the_chat_key
from fifteen_client.ui.screen.game.buttons import main_buttons, marked_button, other_buttons
from fifteen_client.ui.screen.game.dialog import (
    BetDialog,
    ConfirmDialog,
    Dialog,
    ListDialog,
    TextDialog,
)
from fifteen_client.ui.screen.game.display import Display
from fifteen_client.ui.screen.keyboard import NOT_ESCAPE
from fifteen_client.ui.screen.menu import STEPS
from fifteen_client.ui.screen.paging import leaf_after
from fifteen_client.ui.screen.rows import Row
from fifteen_client.ui.screen.table.motion import is_revealing
from fifteen_client.ui.situation import SETTLE_SECONDS
from fifteen_protocol import limits

# These keys are not held: if one turns out to have begun a word, no harm has been done.
_AT_ONCE = (
    *(commands.BET, commands.ALL_IN, commands.CHAT, commands.MENU, commands.ADD_BOT),
    *(commands.HELP, commands.RESULT, commands.STATE, commands.HURRY, *commands.SETTINGS),
)
# These ask no question, and a stray key should not cost anyone a seat or a turn.
_ONLY_FROM_MENU = (commands.SIT_OUT, commands.STAND_UP, commands.SKIP)
_CLICK = "click"


class ScreenConsole(Console, Protocol):
    def rows_shown(self) -> list[Row]: ...


class Controls:
    def __init__(
        self, presenter: Presenter, actions: Actions, display: Display, console: ScreenConsole
    ) -> None:
        self._presenter, self._situation = presenter, presenter.situation
        self._actions, self._display, self._console = actions, display, console
        self._burst = Burst()
        self._open_before_burst: Dialog | None = None
        self._before_escape: tuple[Dialog | None, Page | None] = None, None

    async def run(self) -> None:
        """Lets each held key count when its time is up."""
        await self._burst.run()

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
        elif held and ends_key:  # the held key need not wait any longer
            held()
            burst.end_word()
            if key == " " and commands.is_possible(commands.HURRY, self._situation):
                self._command(commands.HURRY, at_once=True)
        elif burst.is_words and not self._is_pick_from_new_list(key):
            self._take_as_words()
        elif held and key == burst.previous:  # a double press counts once
            if not burst.is_held_down:
                display.lit = lit
                burst.hold(held)
        elif burst.is_repeat and not self._is_pick_from_new_list(key):
            pass  # it would close whatever the first press opened
        else:
            self._obey(key, clicked=False)

    def click(self, key: str) -> None:
        display = self._display
        self._burst.add(_CLICK)
        display.lit, display.notice = None, ""
        if key == "escape":
            self._escape()
        else:
            self._obey(key, clicked=True)

    def paste(self, text: str) -> None:
        display = self._display
        self._burst.add("paste")
        display.lit = None
        if isinstance(display.dialog, BetDialog):
            display.dialog.paste(text)
            return
        if not isinstance(display.dialog, TextDialog) and self._can_chat():
            self._console.ask(self._actions.chat_line)
        if isinstance(display.dialog, TextDialog):
            display.dialog.field.paste(text)
            self._warn_if_full(display.dialog)

    def _obey(self, key: str, *, clicked: bool) -> None:
        """For a click, or a key that is no part of a word."""
        match dialog := self._display.dialog:
            case None:
                self._at_table(key, clicked=clicked)
            case BetDialog():
                self._answer_amount(dialog, key)
            case ListDialog() | ConfirmDialog():
                self._answer(dialog, key, clicked=clicked)
            case TextDialog() if key == "enter":
                self._submit(dialog)

    # With no question open

    def _at_table(self, key: str, *, clicked: bool) -> None:
        display, situation = self._display, self._situation
        leaf = leaf_after(display.leaf, key, self._console.rows_shown()) if display.page else None
        if leaf is not None:
            display.leaf = leaf
        elif key in STEPS:
            self._move_mark(STEPS[key])
        elif key == "enter":
            self._enter()
        elif key == " " and (display.page or not commands.is_possible(commands.HURRY, situation)):
            display.page = None
        elif key.isdecimal():
            self._begin_amount(key)
        elif command := commands.BY_KEY.get(latin_key(key)):
            self._command(command, at_once=clicked)
        elif len(key) == 1:
            otherwise = what_now(situation) if situation.legal else "Press M for the menu."
            self._console.warn(layout_trouble(key) or otherwise)

    def _begin_amount(self, digit: str) -> None:
        # If the turn came between the 2 and the 5 of "25", the 5 alone must not be bet.
        if len(self._burst.text) > 1 and self._situation.legal:
            self._console.warn("That began before your turn: type the amount again.")
            return
        self._command(commands.BET, at_once=False)
        if isinstance(self._display.dialog, BetDialog):
            self._display.dialog.press(digit)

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
            self._console.warn("Choose with ← and →, then Enter, or press a move's key.")

    def _command(self, command: Command, *, at_once: bool) -> None:
        situation, turn = self._situation, self._situation.my_turn_id
        is_new_turn = situation.now() - situation.asked_at < SETTLE_SECONDS
        is_sudden = self._follows_typing() or (is_new_turn and command in commands.MOVES)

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
            self._console.warn(f"{reason} {what_now(situation)}" if is_move else reason)
        elif command in _ONLY_FROM_MENU:
            self._console.warn(f"To {command.word}, press M and then {key_name(command.key)}.")
        elif command is commands.HURRY and situation.is_reading and is_revealing(situation):
            pass  # what is to be read has not been shown yet
        elif command in _AT_ONCE:
            do()
        elif is_sudden:
            self._ask_to_repeat(command.key)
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
            self._console.warn(
                "That looked like words, so nothing was done. Press one key at a time."
            )

    # With a question open

    def _answer(self, dialog: ListDialog | ConfirmDialog, key: str, *, clicked: bool) -> None:
        option = dialog.menu.press(key)
        is_confirmation = isinstance(dialog, ConfirmDialog)
        is_hasty = self._follows_typing() and (is_confirmation or key == "enter" or clicked)
        if is_hasty and (option or key == "enter"):
            if is_confirmation and len(key) == 1 and not clicked:
                self._ask_to_repeat(key)
        elif option and (clicked or key == "enter"):
            self._choose(dialog, option)
        elif option:
            if not is_confirmation:
                dialog.menu.mark(option)
            self._hold(option.key, partial(self._choose, dialog, option))
        elif (is_confirmation and key not in STEPS) or latin_key(key) == commands.MENU.key:
            self._display.dialog = None
        elif len(key) == 1:
            self._console.warn(layout_trouble(key) or "That key is not in the list.")

    def _answer_amount(self, dialog: BetDialog, key: str) -> None:
        if key == "enter":
            if self._burst.previous not in ("enter", _CLICK):  # not the one that opened the box
                self._submit(dialog)
        elif not dialog.press(key):
            self._console.warn("Type a number, or press Esc.")

    def _type(self, dialog: TextDialog, key: str, word: str) -> None:
        """`word` is what was typed in one burst before this key."""
        ends_word = key == "enter" or (len(key) == 1 and not key.isalpha())
        if ends_word and begins_with_the_chat_key(word) and dialog.field.text == word[1:]:
            dialog.field.text = word
        if key == "enter":
            self._submit(dialog)
            return
        if len(key) == 1:
            self._warn_if_full(dialog)
        dialog.field.press(key)

    def _warn_if_full(self, dialog: TextDialog) -> None:
        if dialog.field.is_full:
            self._console.warn(f"A line takes {limits.CHAT_LENGTH} characters.")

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
            self._display.drafts[dialog.question.text] = dialog.field.text
        if dialog is None:
            display.page = display.marked = None
        display.dialog = None

    def _undo_escape(self) -> None:
        dialog, self._display.page = self._before_escape
        if dialog and turn_of(dialog.question) in (None, self._situation.my_turn_id):
            self._display.dialog = dialog
            self._display.drafts.pop(dialog.question.text, None)

    # Weighing a key against those before it, and holding it

    def _follows_typing(self) -> bool:
        """Whether this key came in a burst. Only an arrow may lead straight to another key."""
        return self._burst.previous is not None and self._burst.previous not in STEPS

    def _is_pick_from_new_list(self, key: str) -> bool:
        """M and then Z, however fast, pauses the game unless a third key follows."""
        dialog = self._display.dialog
        is_second = len(self._burst.text) == 2 and dialog is not self._open_before_burst
        return is_second and isinstance(dialog, ListDialog) and bool(dialog.menu.find(key))

    def _ask_to_repeat(self, key: str) -> None:
        self._console.warn(f"That came very fast: press {key_name(key)} again if you mean it.")

    def _can_chat(self) -> bool:
        return commands.is_possible(commands.CHAT, self._situation)

    def _hold(self, key: str, action: Callable[[], None]) -> None:
        """Light the key up, and act on it unless another follows."""

        def release() -> None:
            self._display.lit = None
            action()
            self._console.changed()

        self._display.lit = key
        self._burst.hold(release)

    def _attempt(self, action: Callable[[], None]) -> bool:
        """Returns whether it was understood. If not, the reason is on the screen."""
        try:
            action()
        except Misunderstood as problem:
            self._console.warn(str(problem))
            return False
        return True
