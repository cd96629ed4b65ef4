"""What has been typed or marked so far in answer to the open question, and what a key does there.

`press` returns the inputs that a key means. It raises Stray for a key that means nothing.
"""

from typing import NamedTuple

from fifteen_client.model.inputs import Answer, Cancel, Input, SetField, StepField
from fifteen_client.screen.field import TextField
from fifteen_client.screen.menu import Menu, find_option
from fifteen_client.view import controls as words
from fifteen_client.view.keys import latin_key
from fifteen_client.view.types import (
    AmountQuestion,
    Button,
    Confirmation,
    FieldView,
    FormQuestion,
    ListQuestion,
    QuestionView,
    TextQuestion,
)
from fifteen_protocol import limits

_BET_STEPS = {"right": 1, "left": -1, "up": 5, "down": -5}
_MARK_STEPS = {"up": -1, "s-tab": -1, "wheel-up": -1, "down": 1, "tab": 1, "wheel-down": 1}
_FIELD_STEPS = {"left": -1, "right": 1, " ": 1}
_LONGEST_VALUE = 40


class Stray(Exception):
    """Raised for a key that means nothing here. Its text says what to press instead."""


class FieldClick(NamedTuple):
    """A click on a field of a form: on one of its words, on an arrow, or on the field itself."""

    name: str
    word: str = ""
    by: int = 0


class ListDialog:
    """Chooses from a list, or answers a confirmation, which any other letter cancels."""

    def __init__(self, question: ListQuestion | Confirmation) -> None:
        self.question, self.menu = question, Menu()

    @property
    def marked(self) -> Button | None:
        default = self.question.default if isinstance(self.question, ListQuestion) else None
        return self.menu.marked(self.question.options, default)

    def press(self, key: str) -> list[Input]:
        question = self.question
        if option := self.menu.press(key, question.options, self.marked):
            return [option.input]
        if len(key) > 1:
            return []
        if isinstance(question, ListQuestion) and (option := find_option(question.unlisted, key)):
            return [option.input]
        if isinstance(question, Confirmation) or latin_key(key) == "m":
            return [Cancel()]
        raise Stray(words.NOT_IN_LIST)


class TextDialog:
    """Takes one line of text."""

    def __init__(self, question: TextQuestion, draft: str) -> None:
        self.question = question
        self.field = _editor(draft or question.suggestion, limits.CHAT_LENGTH, question.is_secret)
        self.field.is_suggestion = not draft

    def press(self, key: str) -> list[Input]:
        if key == "enter":
            self.field.is_suggestion = True  # if the answer is refused, typing begins another
            return [Answer(self.field.text)]
        self.field.press(key)
        return []


class AmountDialog:
    """The bet box. A preset's letter is typed like a number, so no word can turn into a bet."""

    def __init__(self, question: AmountQuestion) -> None:
        self.question = question
        self.field = TextField(str(question.least), limit=_LONGEST_VALUE, is_suggestion=True)

    @property
    def amount(self) -> str:
        """The text in the box, with a preset's letter turned into its number."""
        typed = latin_key(self.field.text.strip())
        presets = (str(preset.amount) for preset in self.question.presets if preset.key == typed)
        return next(presets, self.field.text)

    def press(self, key: str) -> list[Input]:
        if key == "enter":
            self.field.is_suggestion = True  # if the answer is refused, typing begins another
            return [Answer(self.amount)]
        if key in _BET_STEPS:
            digits = self.amount.replace(",", "")
            self.suggest(int(digits) + _BET_STEPS[key] if digits.isdecimal() else 0)
        elif not (key == " " and self.field.is_suggestion):
            self.field.press(key)
        return []

    def suggest(self, amount: int) -> None:
        self.field.text = str(max(self.question.least, min(amount, self.question.most)))
        self.field.is_suggestion = True


class FormDialog:
    """Moves a mark through the fields of the set-up form, and edits the marked one."""

    def __init__(self, question: FormQuestion) -> None:
        self.question = question
        self.editor: TextField | None = None  # for the marked field
        self._marked = question.fields[0].name

    @property
    def marked(self) -> FieldView:
        fields = self.question.fields
        return next((field for field in fields if field.name == self._marked), fields[0])

    @property
    def is_editing(self) -> bool:
        """Whether keys go to a field's editor.

        A password's editor is always open, but until it is typed in, the form has the keys.
        """
        return bool(self.editor and not (self.marked.is_secret and self.editor.is_suggestion))

    def press(self, key: str) -> list[Input]:
        if key in _MARK_STEPS:
            fields = self.question.fields
            return self._mark(fields[(fields.index(self.marked) + _MARK_STEPS[key]) % len(fields)])
        if self.editor and (self.is_editing or key not in ("enter", "escape")):
            return self._edit(self.editor, key)
        return self._on_form(key)

    def click(self, click: FieldClick) -> list[Input]:
        field = next(field for field in self.question.all_fields if field.name == click.name)
        inputs = self._mark(field)
        if click.word:
            return [*inputs, SetField(field.name, click.word)]
        if click.by:
            return [*inputs, StepField(field.name, click.by)]
        if not field.choices:
            self._open_editor()
        return inputs

    def paste(self, text: str) -> None:
        if not self.marked.choices:
            (self.editor or self._open_editor()).paste(text)

    def _on_form(self, key: str) -> list[Input]:
        question, marked = self.question, self.marked
        numbered = dict(zip("123", marked.choices, strict=False))
        if key == "enter":
            return self._submit()
        if key == "escape":
            return [Cancel()]
        if key in _FIELD_STEPS:
            return [StepField(marked.name, _FIELD_STEPS[key])]
        if key in numbered:
            return [SetField(marked.name, numbered[key].word)]
        if question.more and latin_key(key) == question.more.key:
            return [question.more.input]
        if field := next((f for f in question.fields if f.key == latin_key(key)), None):
            return self.click(FieldClick(field.name, by=1 if field.choices else 0))
        if not marked.choices and (len(key) == 1 or key in ("backspace", "c-u", "delete")):
            return self._edit(self._open_editor(), key)
        if len(key) == 1:
            raise Stray(words.NOT_A_SETTING)
        return []

    def _edit(self, editor: TextField, key: str) -> list[Input]:
        if key == "enter":
            return self._close_editor()
        if key == "escape":
            self.editor = None
        elif key in ("left", "right") and editor.is_suggestion and not self.marked.is_secret:
            self.editor = None
            return [StepField(self.marked.name, _FIELD_STEPS[key])]
        else:
            editor.press(key)
        return []

    def _submit(self) -> list[Input]:
        wrong = next((field for field in self.question.fields if field.problem), None)
        return self.click(FieldClick(wrong.name)) if wrong else [self.question.submit.input]

    def _mark(self, field: FieldView) -> list[Input]:
        inputs = self._close_editor()
        self._marked = field.name
        if field.is_secret:  # every letter may be a part of it, so none is a key here
            self._open_editor()
        return inputs

    def _open_editor(self) -> TextField:
        self.editor = _editor(self.marked.text, _LONGEST_VALUE, self.marked.is_secret)
        return self.editor

    def _close_editor(self) -> list[Input]:
        editor, self.editor = self.editor, None
        return [SetField(self.marked.name, editor.text)] if editor else []


Dialog = ListDialog | TextDialog | AmountDialog | FormDialog


def open_dialog(question: QuestionView, draft: str) -> Dialog:
    """A new dialog for this question. `draft` is chat that was put aside."""
    match question:
        case ListQuestion() | Confirmation():
            return ListDialog(question)
        case TextQuestion():
            return TextDialog(question, draft if question.is_chat else "")
        case AmountQuestion():
            return AmountDialog(question)
        case FormQuestion():
            return FormDialog(question)


def _editor(text: str, limit: int, is_secret: bool) -> TextField:
    # One more than a password may have, so that a longer one is refused and never cut.
    limit = limits.PASSWORD_LENGTH + 1 if is_secret else limit
    return TextField(text, limit=limit, secret=is_secret, is_suggestion=True)
