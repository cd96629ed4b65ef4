"""Which input each key, click and paste means. It keeps only what is half typed or marked.

    where                          a key
    a question is open             goes to its dialog (dialogs.py)
    a yes-or-no question is open   answers it; but a word, or any answer to an all-in, is typed
    a table with other people      goes into the line, and Enter sends what that means (line.py)
    solo play, the start screen    acts at once

It needs no terminal and no clock, since the view has the time.
"""

from collections.abc import Callable

from fifteen_client.model import commands
from fifteen_client.model.inputs import (
    Answer,
    Cancel,
    Do,
    Input,
    Interrupt,
    Pick,
    Touched,
    UndoCancel,
)
from fifteen_client.screen.dialogs import (
    AmountDialog,
    Dialog,
    FieldClick,
    FormDialog,
    ListDialog,
    Stray,
    TextDialog,
    open_dialog,
)
from fifteen_client.screen.guard import SETTLE_SECONDS, Guard, Position
from fifteen_client.screen.keyboard import FOCUS_KEYS, NOT_ESCAPE
from fifteen_client.screen.line import TypedLine
from fifteen_client.screen.menu import PAGE_STEPS, STEPS, Menu, find_option
from fifteen_client.screen.rows import Row, targets_in
from fifteen_client.view import controls as words
from fifteen_client.view.commands import BY_KEY
from fifteen_client.view.keys import is_from_unknown_layout, latin_key
from fifteen_client.view.types import Button, Confirmation, GameView, Preset, StartView, View


class Controls:
    """Turns gestures into inputs. The layouts read `line`, `menu` and `dialog` to draw them."""

    def __init__(self, view: Callable[[], View], dispatch: Callable[[Input], None]) -> None:
        self.line = TypedLine()
        self.menu = Menu()  # the mark on the start screen's menu, or on a table's buttons
        self.dialog: Dialog | None = None
        self.page_number = 0
        self.remark = ""  # about the last key, where the model has nothing to say
        self._view, self._dispatch, self._guard = view, dispatch, Guard()
        self._dialogs: dict[tuple[int, type], Dialog] = {}  # the latest one, even after an Esc
        self._draft = ""  # chat that Esc has put aside
        # On a slow link, an Esc may turn out to be the start of an arrow key's sequence.
        self._undo_escape: Callable[[], object] = lambda: None
        self._shown: tuple[object, object] = None, None  # the page's title, and the turn
        self._has_next_page = False

    def follow(self, view: View) -> None:
        """Catch up with a view: open or close the dialog, and forget what it has outdated."""
        if view.asked is None:
            self.dialog = None
        else:
            question = view.asked.question
            identity = view.asked.number, type(question)
            self.dialog = self._dialogs.get(identity) or open_dialog(question, self._draft)
            self.dialog.question = question
            self._dialogs = {identity: self.dialog}
        page = view.page.title if view.page else None
        turn = view.turn.id if isinstance(view, GameView) and view.turn else None
        if page != self._shown[0]:
            self.page_number = 0
        if turn != self._shown[1]:
            self.menu, self.remark = Menu(), ""
        self._shown = page, turn

    def note_drawn(self, rows: list[Row]) -> None:
        """Note whether the open page has more to come, which only the drawing knows."""
        self._has_next_page = bool(self._shown[0]) and "pagedown" in targets_in(rows)

    def marked_button(self, view: GameView) -> Button | None:
        """What Enter on an empty line chooses. With a page open, it closes that instead."""
        buttons = (*view.buttons, *view.shortcuts)
        return self.menu.marked(buttons, None if view.page else view.default)

    # Gestures

    def press(self, key: str) -> None:
        """Take a key: one character, or a name from keyboard.py."""
        view = self._current_view()
        if key in FOCUS_KEYS:
            return self._guard.note_focus(view.now, has_focus=FOCUS_KEYS[key])
        self._guard.note_key(key, view.now)
        self._dispatch(Touched())
        if key == "enter" and (self._guard.is_habit or self._guard.is_repeat):
            return None
        self.remark = ""
        if key == "interrupt":
            self._dispatch(Interrupt())
        elif key == NOT_ESCAPE:
            self._undo_escape()
        else:
            self._route_key(key, view)

    def click(self, target: object, position: Position) -> None:
        """Take a click on `target`: a button, the name of a key, or a part of a dialog."""
        view, self.remark = self._current_view(), ""
        self._dispatch(Touched())
        is_meant = self._guard.is_meant_click(position, view.now)
        match target, self.dialog:
            case Button(), _ if is_meant:
                self._send(target.input, view)
            case FieldClick(), FormDialog() as form:
                self._send_all(form.click(target), view)
            case Preset(), AmountDialog() as box:
                box.suggest(target.amount)
            case str(key), _ if is_meant or key not in ("enter", "escape"):
                self._route_key(key, view)

    def paste(self, text: str) -> None:
        """Put pasted text where typing would go. At the start screen, it is an address."""
        view = self._current_view()
        if isinstance(view, StartView) and self.dialog is None:
            self._dispatch(Pick("join"))
            view = self._current_view()
        if isinstance(self.dialog, FormDialog):
            self.dialog.paste(text)
        elif isinstance(self.dialog, TextDialog | AmountDialog):
            self.dialog.field.paste(text)
        elif isinstance(view, GameView) and view.can_chat and self._is_line_open():
            self.line.paste(text, view)

    def _current_view(self) -> View:
        self.follow(view := self._view())
        return view

    def _route_key(self, key: str, view: View) -> None:
        if len(key) == 1 and self._is_line_open():
            self.line.make_way_for(key)
        try:
            if key == "escape" and not isinstance(self.dialog, FormDialog):
                self._escape(view)
            elif isinstance(view, GameView) and self._is_for_the_line(key, view):
                self._type(key, view)
            elif self.dialog:
                self._press_in_dialog(self.dialog, key, view)
            elif view.page and key in PAGE_STEPS:
                step = PAGE_STEPS[key]
                self.page_number = max(self.page_number + min(step, self._has_next_page), 0)
            elif isinstance(view, GameView):
                self._press_at_table(key, view)
            elif view.page:
                self._dispatch(Cancel())
            elif option := self.menu.press(key, view.options, view.options[0]):
                self._send(option.input, view)
            elif len(key) == 1:
                raise Stray("")
        except Stray as stray:
            self.remark = words.unknown_layout(key) if is_from_unknown_layout(key) else str(stray)

    # The line

    def _is_line_open(self) -> bool:
        """Whether the line is on the screen. Any dialog but a confirmation takes its place."""
        return self.dialog is None or isinstance(self.dialog.question, Confirmation)

    def _is_for_the_line(self, key: str, view: GameView) -> bool:
        if not self._is_line_open() or key in ("up", "down", *PAGE_STEPS):
            return False
        if self.line:
            return True
        if len(key) > 1 or key in " ?":
            return False
        if self.dialog and isinstance(question := self.dialog.question, Confirmation):
            # A Russian letter waits for Enter, since "нет" begins on the Y key.
            is_answer = any(option.key == key.lower() for option in question.options)
            return question.is_all_in or not key.isascii() or (view.can_chat and not is_answer)
        return view.can_chat or key.isdecimal()

    def _type(self, key: str, view: GameView) -> None:
        if key == "enter":
            return self._submit_line(view)
        # In solo play, the A that opened the all-in question may still be down.
        if self.line or view.can_chat or key.isdecimal() or not self._guard.is_repeat:
            self.line.press(key, view)
        if len(key) == 1 and self.line.field.is_full:
            self.remark = words.LINE_IS_FULL

    def _submit_line(self, view: GameView) -> None:
        """Send what the line means. It is then cleared, unless it is worth another try."""
        meaning = self.line.meaning(view)
        if meaning.input is None:
            self.remark = "" if meaning.is_possible else meaning.hint
            self.line.clear()
            return
        was_too_fast = not self._send(meaning.input, view)
        if was_too_fast or (meaning.can_be_mended and self._view().notice is not None):
            self.line.keep_to_mend()
        else:
            self.line.clear()

    # With an empty line

    def _press_at_table(self, key: str, view: GameView) -> None:
        hurry = view.button_for(commands.HURRY)
        if key in STEPS:
            buttons = (*view.buttons, *view.shortcuts)
            self.menu.step(STEPS[key], buttons, self.marked_button(view), len(view.buttons))
        elif key == "enter" and (marked := self.marked_button(view)):
            self._send(marked.input, view)
        elif key in ("enter", " ") and view.page:
            self._dispatch(Cancel())
        elif key == "enter" and view.turn:
            raise Stray(words.NOTHING_MARKED)
        elif key == " " and hurry:
            self._send(hurry.input, view)
        elif len(key) > 1 or key == " " or self._guard.is_repeat:
            pass
        elif command := BY_KEY.get(latin_key(key)):
            turn = view.turn.id if view.turn and command.kind == "move" else None
            self._send(Do(command, turn=turn), view)
        else:
            raise Stray(words.TO_THE_MENU)

    def _press_in_dialog(self, dialog: Dialog, key: str, view: View) -> None:
        if isinstance(dialog, ListDialog) and len(key) == 1 and self._guard.is_repeat:
            return  # the key that opened it is still down
        inputs = dialog.press(key)
        if isinstance(dialog, TextDialog) and dialog.question.is_chat:
            self._draft = "" if inputs else dialog.field.text
        if isinstance(dialog, TextDialog) and len(key) == 1 and dialog.field.is_full:
            self.remark = words.LINE_IS_FULL
        if key == "escape":
            self._undo_escape = lambda: self._dispatch(UndoCancel()) if inputs else None
        self._send_all(inputs, view)
        if isinstance(dialog.question, Confirmation) and len(key) == 1:
            answer = find_option(dialog.question.options, key)
            self.line.rest_of_answer = answer.label[1:] if answer else ""

    def _escape(self, view: View) -> None:
        """Close the nearest thing: the line, a question or a page. With none, open the menu."""
        text, menu = self.line.field.text, self.menu
        if text and self._is_line_open():
            self._draft = text if len(text) > 1 else self._draft
            self.line.clear()
            self._undo_escape = lambda: setattr(self.line.field, "text", text)
        elif view.asked or view.page:
            self._dispatch(Cancel())
            self._undo_escape = lambda: self._dispatch(UndoCancel())
        elif isinstance(view, GameView) and view.table:
            self.menu = Menu()
            self._dispatch(Do(commands.MENU))

            def close_menu() -> None:
                self.menu = menu
                self._dispatch(Cancel())

            self._undo_escape = close_menu
        else:
            self._undo_escape = lambda: None

    # Sending

    def _send_all(self, inputs: list[Input], view: View) -> None:
        for given in inputs:
            self._send(given, view)

    def _send(self, given: Input, view: View) -> bool:
        """Dispatch an input, unless it is a move that came too fast. Returns whether it went."""
        is_move = isinstance(given, Do) and given.command.kind == "move"
        is_answer_about_turn = isinstance(given, Answer) and view.asked and view.asked.is_about_turn
        turn = view.turn if isinstance(view, GameView) else None
        is_hasty = turn and (self._guard.may_be_repeat or turn.seconds_open < SETTLE_SECONDS)
        if is_hasty and (is_move or is_answer_about_turn):
            self.remark = "" if self._guard.is_repeat else words.TOO_FAST
            return False
        if isinstance(given, Do | Answer | Pick):
            self._guard.note_action()
        if isinstance(given, Do):
            self.menu = Menu()
        self._dispatch(given)
        return True
