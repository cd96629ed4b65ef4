"""How the set-up form looks, on the start screen and over a table."""

from fifteen_client.screen.dialogs import FieldClick, FormDialog
from fifteen_client.screen.field import TextField
from fifteen_client.screen.menu import draw_button, draw_key
from fifteen_client.screen.rows import Row, box, clickable, fit, joined, paragraph, width_of
from fifteen_client.view import controls as words
from fifteen_client.view.types import FieldView

_LABEL_WIDTH = 15
_VALUE_WIDTH = 13
_WIDE = 70  # inside the box: from here each note stands beside its field
_NOTE_ROWS = 3


def draw_form(dialog: FormDialog, width: int, height: int) -> list[Row]:
    """At most `height` rows, with the marked field among them."""
    fields, marked = dialog.question.fields, dialog.marked
    inner, room = width - 4, height - 2
    refused = marked if marked.problem else next((f for f in fields if f.problem), None)
    indent = _LABEL_WIDTH if inner >= _WIDE else 2
    reason = paragraph("warning", refused.problem if refused else "", inner - indent)
    blocks = []
    for field in fields:
        rows = _field_rows(
            field, field is marked, dialog.editor if field is marked else None, inner
        )
        if field is refused:
            rows += [[("", " " * indent), *row] for row in reason]
        blocks.append(rows)

    note = [] if inner >= _WIDE else [[], *paragraph("quiet", marked.note, inner), [], []]
    spare = room - sum(map(len, blocks)) - len(note[:_NOTE_ROWS])
    # The rows of a refusal count as spare, or the blank lines would come and go with it.
    has_gaps = spare + len(reason) >= sum(field.begins_group for field in fields) + 2
    lines: list[Row] = []
    for field, rows in zip(fields, blocks, strict=True):
        lines += [[], *rows] if field.begins_group and has_gaps and lines else rows
        if field is marked:
            end_of_marked = len(lines)
    lines += note[:_NOTE_ROWS] if spare >= 0 else []
    first = max(min(end_of_marked + 1, len(lines)) - room, 0)
    return box([("strong", dialog.question.text)], [], lines[first : first + room], width, "")


def form_buttons(dialog: FormDialog) -> list[Row]:
    if dialog.is_editing:
        return [draw_key("enter", words.DONE), draw_key("escape", words.UNDO)]
    more = dialog.question.more
    return [
        draw_key("enter", dialog.question.submit.label),
        [("key", "↑↓←→"), ("", f" {words.CHOOSE}")],
        draw_button(more) if more else [],
        draw_key("escape", words.BACK),
    ]


def _field_rows(
    field: FieldView, is_marked: bool, editor: TextField | None, width: int
) -> list[Row]:
    key = draw_key(field.key, field.label, "selected" if is_marked else "")
    label = fit([("turn", "▶ " if is_marked else "  "), *key], _LABEL_WIDTH)
    label = clickable(label, FieldClick(field.name))
    if field.lists_choices:
        return _choices(field, label, width)
    value = editor.row("> ", width - _LABEL_WIDTH, "key") if editor else _value(field, is_marked)
    if width < _WIDE:
        return [[*label, *value]]
    gap = " " * max(_VALUE_WIDTH + 2 - width_of(value), 2)
    return [
        [*label, *value, ("", gap), *clickable([("quiet", field.note)], FieldClick(field.name))]
    ]


def _value(field: FieldView, is_marked: bool) -> Row:
    text = "*" * min(len(field.text), 9) if field.is_secret and field.text else field.shown
    value = clickable([("bad" if field.problem else "strong", text or " ")], FieldClick(field.name))
    if field.is_secret:
        return [("", "  "), *value]
    style = "key" if is_marked else "quiet"
    less = clickable([(style, "‹ ")], FieldClick(field.name, by=-1))
    return [*less, *value, *clickable([(style, " ›")], FieldClick(field.name, by=1))]


def _choices(field: FieldView, label: Row, width: int) -> list[Row]:
    """A row for each word that the field takes."""
    rows = []
    for word, note, summary in field.choices:
        is_chosen = word == field.text
        choice = [("good", f"● {word:<11}") if is_chosen else ("", f"○ {word:<11}")]
        style = "" if is_chosen else "quiet"
        line = (
            joined([choice, [(style, note)]])
            if width >= _WIDE
            else [*choice, (style, f" {summary}")]
        )
        rows.append(clickable(line, FieldClick(field.name, word)))
    if width < _WIDE:
        indent = "  " if width >= 2 + max(map(width_of, rows)) else ""
        return [label, *([("", indent), *row] for row in rows)]
    blank = [("", " " * _LABEL_WIDTH)]
    return [[*(blank if number else label), *row] for number, row in enumerate(rows)]
