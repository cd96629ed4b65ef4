"""The set-up screen: an unfinished game to resume, if there is one, and then the form."""

from collections.abc import Callable

from fifteen_client.ui.form import PASSWORD, STYLE, Field
from fifteen_client.ui.keyboard_layouts import latin_key, layout_trouble
from fifteen_client.ui.questions import Option
from fifteen_client.ui.screen.field import TextField
from fifteen_client.ui.screen.menu import Menu, button
from fifteen_client.ui.screen.rows import Row, flowed, paragraph
from fifteen_client.ui.screen.start.form_rows import form_box, unfinished_box
from fifteen_client.ui.start import PASSWORD_AGAIN, TITLES, GamePlan, SetUp
from fifteen_protocol import limits

_MARK_STEPS = {"up": -1, "s-tab": -1, "wheel-up": -1, "down": 1, "tab": 1, "wheel-down": 1}
_CHANGES = {"left": -1, "right": 1, " ": 1}
_LONGEST_TEXT = 40


class SetUpPage:
    """A part of the start screen. It calls `finish` with the plan, or with None to go back."""

    def __init__(self, set_up: SetUp, finish: Callable[[GamePlan | None], None]) -> None:
        self._set_up, self._form, self._finish = set_up, set_up.form, finish
        self._notice = set_up.notice
        self._menu: Menu | None = None  # while the unfinished game is on show
        self._is_resuming = False  # the unfinished game was chosen, and needs its password
        self._marked = STYLE
        self._editor: TextField | None = None
        if set_up.unfinished:
            self._offer_to_resume()

    def press(self, key: str) -> None:
        self._notice = ""
        if self._menu:
            if key == "escape":
                self._finish(None)
            elif option := self._menu.press(key):
                option.choose()
        elif self._is_resuming:
            self._type_password_to_resume(key)
        elif key in _MARK_STEPS:
            fields = self._form.fields
            self._mark(fields[(fields.index(self._marked) + _MARK_STEPS[key]) % len(fields)])
        elif self._editor:
            self._edit(self._editor, key)
        else:
            self._on_form(key)

    def click(self, key: str) -> None:
        """`key` is a button's key, or from form_rows.py: "ante", "ante<", "ante>", "style=club"."""
        name, _, option = key.rstrip("<>").partition("=")
        field = next((field for field in self._form.fields if field.name == name), None)
        if field is None:
            self.press(key)
        elif not self._is_resuming:
            self._notice = ""
            self._mark(field)
            if option:
                self._form.set(field, option)
            elif key.endswith(("<", ">")):
                self._form.step(field, -1 if key.endswith("<") else 1)
            elif not field.options:
                self._open_editor()

    def paste(self, text: str) -> None:
        if not self._menu and not self._marked.options:
            editor = self._editor or self._open_editor()
            editor.paste(text)

    def rows(self, width: int, height: int) -> list[Row]:
        title, unfinished = TITLES[self._set_up.command], self._set_up.unfinished
        below = [*flowed(self._buttons(), width), *paragraph("warning", self._notice, width)[:4]]
        if self._menu and unfinished:
            menu = self._menu.rows(width, 2, columns=False)
            return [*unfinished_box(title, unfinished, width, height - 5), [], *menu, [], *below]
        fields = [PASSWORD] if self._is_resuming else self._form.fields
        room = height - len(below)
        return form_box(title, self._form, fields, self._marked, self._editor, width, room) + below

    def _buttons(self) -> list[Row]:
        if self._menu:
            return [button("escape", "back")]
        if self._is_resuming:
            return [button("enter", "resume"), button("escape", "back")]
        if self._editor and not (self._marked is PASSWORD and self._editor.is_suggestion):
            return [button("enter", "done"), button("escape", "undo")]
        arrows = [("key", "↑↓←→"), ("", " choose")]
        return [button("enter", "begin"), arrows, button("escape", "back")]

    # An unfinished game

    def _offer_to_resume(self) -> None:
        options = [
            Option("r", "Resume it", self._resume),
            Option("n", "New game; this one stays saved", self._show_form),
        ]
        self._menu, self._editor, self._is_resuming = Menu(options, mark_first=True), None, False

    def _resume(self) -> None:
        unfinished = self._set_up.unfinished
        assert unfinished is not None
        has_password = self._form.text(PASSWORD) and not self._form.problem(PASSWORD)
        if unfinished.has_password and not has_password:
            self._menu, self._is_resuming = None, True
            self._mark(PASSWORD)
            self._notice = PASSWORD_AGAIN
        else:
            self._finish(self._set_up.plan_to_resume())

    def _type_password_to_resume(self, key: str) -> None:
        if key == "escape":
            self._offer_to_resume()
        elif key == "enter":
            self._close_editor()
            self._resume()
        elif self._editor:
            self._edit(self._editor, key)

    def _show_form(self) -> None:
        self._menu = None
        self._mark(STYLE)

    # The form

    def _on_form(self, key: str) -> None:
        form, marked = self._form, self._marked
        options = dict(zip("123", marked.options, strict=False))
        if key == "enter":
            self._begin()
        elif key == "escape":
            self._go_back()
        elif key in _CHANGES and marked is not PASSWORD:
            form.step(marked, _CHANGES[key])
        elif key in options:
            form.set(marked, options[key])
        elif field := next((f for f in form.fields if f.key == latin_key(key)), None):
            self._mark(field)
            if field.options:
                form.step(field, 1)
            else:
                self._open_editor()
        elif not marked.options and (len(key) == 1 or key in ("backspace", "c-u", "delete")):
            self._edit(self._open_editor(), key)
        elif len(key) == 1:
            self._notice = layout_trouble(key) or "Press a setting's key, or use the arrows."

    def _edit(self, editor: TextField, key: str) -> None:
        is_idle_password = self._marked is PASSWORD and editor.is_suggestion
        if is_idle_password and key in ("enter", "escape"):
            self._editor = None
            self._on_form(key)
        elif key == "enter":
            self._close_editor()
        elif key == "escape":
            self._editor = None
        elif key in ("left", "right") and editor.is_suggestion and self._marked.steps:
            self._editor = None
            self._form.step(self._marked, _CHANGES[key])
        else:
            editor.press(key)

    def _begin(self) -> None:
        if field := self._form.first_problem():
            self._mark(field)
            self._open_editor()
        else:
            self._finish(GamePlan(self._set_up.command, self._form.choices()))

    def _go_back(self) -> None:
        if self._set_up.unfinished:
            self._offer_to_resume()
        else:
            self._finish(None)

    def _mark(self, field: Field) -> None:
        self._close_editor()
        self._marked = field
        if field is PASSWORD:  # every letter may be a part of it, so none is a key here
            self._open_editor()

    def _open_editor(self) -> TextField:
        is_secret = self._marked is PASSWORD
        # One more than a password may have, so that a longer one is refused and never cut.
        limit = limits.PASSWORD_LENGTH + 1 if is_secret else _LONGEST_TEXT
        self._editor = TextField(
            self._form.text(self._marked), limit=limit, secret=is_secret, is_suggestion=True
        )
        return self._editor

    def _close_editor(self) -> None:
        if self._editor:
            self._form.set(self._marked, self._editor.text)
        self._editor = None
