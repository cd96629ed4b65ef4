"""How the set-up form looks, on the start screen and over a table."""

from fifteen_client.screen.dialogs import FieldClick, FormDialog
from fifteen_client.screen.menu import draw_button, draw_key
from fifteen_client.screen.rows import (
    BOX_ENDS,
    BOX_SIDES,
    Row,
    box,
    clickable,
    fit,
    indented,
    padded,
    paragraph,
    width_of,
)
from fifteen_client.view import controls as words
from fifteen_client.view.types import FieldView
from fifteen_client.view.words import Voice

_LEAST_LABEL_WIDTH = 15
_AROUND_A_LABEL = len("▶ [K]  ")
_VALUE_WIDTH = 13
_CHOICE_WIDTH = 11
_WIDE = 70  # inside the box: from here each note stands beside its field
_NOTE_ROWS = 3
_USUAL_REASON_ROWS = 2


def draw_form(dialog: FormDialog, voice: Voice, width: int, height: int) -> list[Row]:
    """Draw the form in at most `height` rows, with the marked field among them."""
    room = height - BOX_ENDS
    lines, end_of_marked = _contents(dialog, voice, width - BOX_SIDES, room)
    # Scroll just far enough to show the marked field, and one row after it.
    end = min(end_of_marked + 1, len(lines))
    first = max(end - room, 0)
    return box([("strong", dialog.question.text)], lines[first : first + room], width)


def _contents(dialog: FormDialog, voice: Voice, width: int, height: int) -> tuple[list[Row], int]:
    """All the form's rows, and the index just past those of the marked field.

    Blank rows between groups, and the note at the foot, are added only if `height` has room.
    """
    fields = dialog.question.fields
    blocks = [_field_rows(dialog, field, voice, width) for field in fields]
    note = _note_rows(dialog.marked, width)
    refused = _refused_field(dialog)
    reason = _reason_rows(dialog, refused.problem, width) if refused else []

    # The rows of a refusal count as spare, or the blank lines would come and go with it.
    spare = height - sum(map(len, blocks)) - len(note)
    gap_count = sum(field.begins_group for field in fields)
    has_gaps = spare >= gap_count + _USUAL_REASON_ROWS

    lines: list[Row] = []
    for field, rows in zip(fields, blocks, strict=True):
        if field.begins_group and has_gaps and lines:
            lines.append([])
        lines += rows
        if field is refused:
            lines += reason
        if field is dialog.marked:
            end_of_marked = len(lines)
    if spare >= len(reason):
        lines += note
    return lines, end_of_marked


def _note_rows(marked: FieldView, width: int) -> list[Row]:
    """The marked field's note, for the foot of a form that is too narrow to have it beside."""
    if width >= _WIDE:
        return []
    return padded([[], *paragraph("quiet", marked.note, width)], _NOTE_ROWS)


def form_buttons(dialog: FormDialog, voice: Voice) -> list[Row]:
    if dialog.is_editing:
        return [draw_key("enter", words.DONE, voice), draw_key("escape", words.UNDO, voice)]
    more = dialog.question.more
    return [
        draw_key("enter", dialog.question.submit.label, voice),
        [("key", "↑↓←→"), ("", f" {voice.say(words.CHOOSE)}")],
        draw_button(more, voice) if more else [],
        draw_key("escape", words.BACK, voice),
    ]


def _label_width(dialog: FormDialog) -> int:
    """The columns before the values, which are enough for the longest label."""
    longest = max(width_of([("", field.label)]) for field in dialog.question.all_fields)
    return max(longest + _AROUND_A_LABEL, _LEAST_LABEL_WIDTH)


def _refused_field(dialog: FormDialog) -> FieldView | None:
    """The one whose problem is shown: the marked field if it has one, or else the first."""
    fields = (dialog.marked, *dialog.question.fields)
    return next((field for field in fields if field.problem), None)


def _reason_rows(dialog: FormDialog, problem: str, width: int) -> list[Row]:
    indent = _label_width(dialog) if width >= _WIDE else 2
    return indented(paragraph("warning", problem, width - indent), indent)


def _field_rows(dialog: FormDialog, field: FieldView, voice: Voice, width: int) -> list[Row]:
    is_marked = field is dialog.marked
    key = draw_key(field.key, field.label, voice, "selected" if is_marked else "")
    label = fit([("turn", "▶ " if is_marked else "  "), *key], _label_width(dialog))
    label = clickable(label, FieldClick(field.name))
    if field.lists_choices:
        return _choices(field, label, width)
    if is_marked and dialog.editor:
        value = dialog.editor.row("> ", width - width_of(label), "key")
    else:
        value = _value(field, is_marked)
    if width < _WIDE:
        return [[*label, *value]]
    gap = " " * max(_VALUE_WIDTH + 2 - width_of(value), 2)
    note = clickable([("quiet", field.note)], FieldClick(field.name))
    return [[*label, *value, ("", gap), *note]]


def _value(field: FieldView, is_marked: bool) -> Row:
    text = field.shown
    if field.is_secret and field.text:
        text = "*" * min(len(field.text), 9)
    style = "bad" if field.problem else "strong"
    value = clickable([(style, text or " ")], FieldClick(field.name))
    if field.is_secret:
        return [("", "  "), *value]
    arrow_style = "key" if is_marked else "quiet"
    less = clickable([(arrow_style, "‹ ")], FieldClick(field.name, by=-1))
    more = clickable([(arrow_style, " ›")], FieldClick(field.name, by=1))
    return [*less, *value, *more]


def _choices(field: FieldView, label: Row, width: int) -> list[Row]:
    """A row for each word that the field takes."""
    rows = []
    for choice in field.choices:
        name = choice.word.ljust(_CHOICE_WIDTH)
        note = f"  {choice.note}" if width >= _WIDE else f" {choice.summary}"
        if choice.word == field.text:
            row = [("good", f"● {name}"), ("", note)]
        else:
            row = [("", f"○ {name}"), ("quiet", note)]
        rows.append(clickable(row, FieldClick(field.name, choice.word)))
    if width < _WIDE:
        widest = max(map(width_of, rows))
        indent = 2 if widest + 2 <= width else 0
        return [label, *indented(rows, indent)]
    first, *rest = rows
    return [[*label, *first], *indented(rest, width_of(label))]
