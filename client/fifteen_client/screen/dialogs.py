"""What has been typed or marked so far in answer to the open question, and what a key does there.

`press` returns the dialog after a key, and the inputs that the key means. It raises UnhandledKey
for a key that means nothing.
"""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from fifteen_client.languages import Language
from fifteen_client.model.inputs import Answer, Cancel, Input, SetField, StepField
from fifteen_client.screen.field import TextField
from fifteen_client.screen.mark import Mark
from fifteen_client.view import controls as words
from fifteen_client.view.keys import latin_key
from fifteen_client.view.typed import find_option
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
_ERASING_KEYS = ("backspace", "c-u", "delete")
_LONGEST_VALUE = 40


class UnhandledKey(Exception):
    """Raised for a key that means nothing here. Its text says what to press instead."""


class FieldClick(NamedTuple):
    """A click on a field of a form: on one of its words, on an arrow, or on the field itself."""

    name: str
    word: str = ""
    by: int = 0


class ListDialog(Struct, frozen=True):
    """Chooses from a list, or answers a confirmation, which any other letter cancels."""

    question: ListQuestion | Confirmation
    mark: Mark = Mark()

    @property
    def marked(self) -> Button | None:
        default = self.question.default if isinstance(self.question, ListQuestion) else None
        return self.mark.among(self.question.options, default)

    def press(self, key: str, language: Language) -> tuple[Self, list[Input]]:
        mark, chosen = self.mark.press(key, self.question.options, self.marked, language)
        if chosen:
            return self, [chosen.input]
        if len(key) > 1:
            return replace(self, mark=mark), []
        if isinstance(self.question, Confirmation):
            return self, [Cancel()]
        unlisted = find_option(self.question.unlisted, key, language)
        if unlisted:
            return self, [unlisted.input]
        if latin_key(key, language) == "m":  # the menu's own key closes it
            return self, [Cancel()]
        raise UnhandledKey(words.NOT_IN_LIST)

    def paste(self, text: str) -> Self:
        return self


class TextDialog(Struct, frozen=True):
    """Takes one line of text."""

    question: TextQuestion
    field: TextField

    def press(self, key: str, language: Language) -> tuple[Self, list[Input]]:
        if key == "enter":
            # If the answer is refused, typing begins another.
            return replace(self, field=self.field.as_suggestion()), [Answer(self.field.text)]
        return replace(self, field=self.field.press(key)), []

    def paste(self, text: str) -> Self:
        return replace(self, field=self.field.paste(text))


class AmountDialog(Struct, frozen=True):
    """The bet box. A preset's letter is typed like a number, so no word can turn into a bet."""

    question: AmountQuestion
    field: TextField

    def amount(self, language: Language) -> str:
        """The text in the box, with a preset's letter turned into its number."""
        key = latin_key(self.field.text.strip(), language)
        for preset in self.question.presets:
            if preset.key == key:
                return str(preset.amount)
        return self.field.text

    def press(self, key: str, language: Language) -> tuple[Self, list[Input]]:
        if key == "enter":
            # If the answer is refused, typing begins another.
            return replace(self, field=self.field.as_suggestion()), [Answer(self.amount(language))]
        if key in _BET_STEPS:
            digits = self.amount(language).replace(",", "")
            if digits.isdecimal():
                return self.suggesting(int(digits) + _BET_STEPS[key]), []
            return self.suggesting(self.question.least), []
        if key == " " and self.field.is_suggestion:
            return self, []
        return replace(self, field=self.field.press(key)), []

    def paste(self, text: str) -> Self:
        return replace(self, field=self.field.paste(text))

    def suggesting(self, amount: int) -> Self:
        """The box with the nearest legal amount in it."""
        legal = max(self.question.least, min(amount, self.question.most))
        return replace(self, field=self.field.suggesting(str(legal)))


class FormDialog(Struct, frozen=True):
    """Moves a mark through the fields of the set-up form, and edits the marked one."""

    question: FormQuestion
    marked_name: str
    editor: TextField | None = None  # for the marked field

    @property
    def marked(self) -> FieldView:
        fields = self.question.fields
        return next((field for field in fields if field.name == self.marked_name), fields[0])

    @property
    def is_editing(self) -> bool:
        """Whether keys go to a field's editor.

        A password's editor is always open, but until it is typed in, the form has the keys.
        """
        if self.editor is None:
            return False
        return not (self.marked.is_secret and self.editor.is_suggestion)

    def press(self, key: str, language: Language) -> tuple[Self, list[Input]]:
        if key in _MARK_STEPS:
            fields = self.question.fields
            index = (fields.index(self.marked) + _MARK_STEPS[key]) % len(fields)
            return self._mark(fields[index])
        if self.editor and (self.is_editing or key not in ("enter", "escape")):
            return self._press_in_editor(self.editor, key)
        return self._press_on_form(key, language)

    def click(self, click: FieldClick) -> tuple[Self, list[Input]]:
        field = next(field for field in self.question.all_fields if field.name == click.name)
        form, inputs = self._mark(field)
        if click.word:
            return form, [*inputs, SetField(field.name, click.word)]
        if click.by:
            return form, [*inputs, StepField(field.name, click.by)]
        if field.choices:
            return form, inputs
        return replace(form, editor=form._new_editor()), inputs

    def paste(self, text: str) -> Self:
        if self.marked.choices:
            return self
        editor = self.editor or self._new_editor()
        return replace(self, editor=editor.paste(text))

    def _press_on_form(self, key: str, language: Language) -> tuple[Self, list[Input]]:
        """Take a key while no field is being edited."""
        marked = self.marked
        if key == "enter":
            return self._submit()
        if key == "escape":
            return self, [Cancel()]
        if key in _FIELD_STEPS:
            return self, [StepField(marked.name, _FIELD_STEPS[key])]
        if len(key) == 1:
            return self._press_character(key, language)
        if key in _ERASING_KEYS and not marked.choices:
            return self._press_in_editor(self._new_editor(), key)
        return self, []

    def _press_character(self, key: str, language: Language) -> tuple[Self, list[Input]]:
        """Take a choice's number, the key of a button or a field, or the start of a new value."""
        marked = self.marked
        more = self.question.more
        choices_by_number = dict(zip("123", marked.choices, strict=False))
        letter = latin_key(key, language)
        if key in choices_by_number:
            return self, [SetField(marked.name, choices_by_number[key].word)]
        if more and letter == more.key:
            return self, [more.input]
        for field in self.question.fields:
            if field.key == letter:
                return self.click(FieldClick(field.name, by=1 if field.choices else 0))
        if marked.choices:
            raise UnhandledKey(words.NOT_A_SETTING)
        return self._press_in_editor(self._new_editor(), key)

    def _press_in_editor(self, editor: TextField, key: str) -> tuple[Self, list[Input]]:
        if key == "enter":
            return self._close_editor()
        if key == "escape":
            return replace(self, editor=None), []
        if key in ("left", "right") and editor.is_suggestion and not self.marked.is_secret:
            return replace(self, editor=None), [StepField(self.marked.name, _FIELD_STEPS[key])]
        return replace(self, editor=editor.press(key)), []

    def _submit(self) -> tuple[Self, list[Input]]:
        """Submit the form, or else go to the first field that is wrong."""
        for field in self.question.fields:
            if field.problem:
                return self.click(FieldClick(field.name))
        return self, [self.question.submit.input]

    def _mark(self, field: FieldView) -> tuple[Self, list[Input]]:
        form, inputs = self._close_editor()
        form = replace(form, marked_name=field.name)
        if field.is_secret:  # every letter may be a part of it, so none is a key here
            form = replace(form, editor=form._new_editor())
        return form, inputs

    def _new_editor(self) -> TextField:
        empty = _empty_field(_LONGEST_VALUE, is_secret=self.marked.is_secret)
        return empty.suggesting(self.marked.text)

    def _close_editor(self) -> tuple[Self, list[Input]]:
        if self.editor is None:
            return self, []
        return replace(self, editor=None), [SetField(self.marked.name, self.editor.text)]


Dialog = ListDialog | TextDialog | AmountDialog | FormDialog


def open_dialog(question: QuestionView, draft: str) -> Dialog:
    """A new dialog for this question. `draft` is chat that was put aside."""
    match question:
        case ListQuestion() | Confirmation():
            return ListDialog(question)
        case TextQuestion():
            empty = _empty_field(limits.CHAT_LENGTH, is_secret=question.is_secret)
            if question.is_chat and draft:
                return TextDialog(question, empty.holding(draft))
            return TextDialog(question, empty.suggesting(question.suggestion))
        case AmountQuestion():
            box = AmountDialog(question, TextField(limit=_LONGEST_VALUE))
            return box.suggesting(question.least)
        case FormQuestion():
            return FormDialog(question, marked_name=question.fields[0].name)


def _empty_field(limit: int, *, is_secret: bool) -> TextField:
    if is_secret:
        # One more than a password may have, so that a longer one is refused and never cut.
        return TextField(limit=limits.PASSWORD_LENGTH + 1, is_secret=True)
    return TextField(limit=limit)
