"""How the set-up screen looks."""

from collections.abc import Sequence

from fifteen_client.ui.form import PASSWORD, STYLE, Field, Form
from fifteen_client.ui.screen.field import TextField
from fifteen_client.ui.screen.menu import button
from fifteen_client.ui.screen.rows import (
    Row,
    box,
    clickable,
    fit,
    joined,
    paragraph,
    spread,
    width_of,
)
from fifteen_client.ui.start import Unfinished

_LABEL_WIDTH = 15
_VALUE_WIDTH = 13
_WIDE = 70  # inside the box: from here each note stands beside its field
_GROUPS_BEGIN = ("bots", "chips", "clock")


def form_box(
    title: str,
    form: Form,
    fields: Sequence[Field],
    marked: Field,
    editor: TextField | None,
    width: int,
    height: int,
) -> list[Row]:
    inner, room = width - 4, height - 2
    is_wide = inner >= _WIDE
    refused = marked if form.problem(marked) else form.first_problem()
    indent = _LABEL_WIDTH if is_wide else 2
    reason = paragraph("warning", (refused and form.problem(refused)) or "", inner - indent)

    blocks = []
    for field in fields:
        rows = _field_rows(form, field, field is marked, editor if field is marked else None, inner)
        if field is refused:
            rows += [[("", " " * indent), *row] for row in reason]
        blocks.append(rows)
    note = [] if is_wide else [[], *paragraph("quiet", form.note(marked), inner), [], []][:3]
    spare = room - sum(map(len, blocks)) - len(note)
    if spare < 0:
        note = []

    lines: list[Row] = []
    for field, rows in zip(fields, blocks, strict=True):
        # The rows of a refusal count as spare, or the blank lines would come and go with it.
        if field.name in _GROUPS_BEGIN and spare + len(reason) >= len(_GROUPS_BEGIN) + 2:
            lines.append([])
        lines += rows
    return box([("strong", title)], [], [*lines, *note][-room:], width, "")


def unfinished_box(title: str, game: Unfinished, width: int, height: int) -> list[Row]:
    inner = width - 4
    rows: list[Row] = [[("strong", "You have an unfinished game.")]]
    rows += [*paragraph("quiet", game.summary, inner), []]
    room = height - 2 - len(rows)
    shown = game.standings if len(game.standings) <= room else game.standings[: room - 1]
    for row in shown:
        name: Row = [("", row.name), ("quiet", " (bot)" if row.bot else "")]
        tone = "good" if row.net > 0 else "bad" if row.net else "quiet"
        figures = [("strong", f" {row.chips}"), ("quiet", " chips"), (tone, f" {row.net:>+5}")]
        rows.append(spread(name, figures, min(inner, 46)))
    if more := len(game.standings) - len(shown):
        rows.append([("quiet", f"and {more} more")])
    return box([("strong", title)], [], rows, width, "")


def _field_rows(
    form: Form, field: Field, is_marked: bool, editor: TextField | None, width: int
) -> list[Row]:
    label = [
        ("turn", "▶ " if is_marked else "  "),
        *button(field.key, field.label, "selected" if is_marked else ""),
    ]
    label = clickable(fit(label, _LABEL_WIDTH), field.name)
    if field is STYLE:
        return _styles(form, label, width)
    if editor:
        value = editor.row("", width - _LABEL_WIDTH)[1:]
        value = [("key", "> "), *value]
    else:
        value = _value(form, field, is_marked)
    if width < _WIDE:
        return [[*label, *value]]
    gap = " " * max(_VALUE_WIDTH + 2 - width_of(value), 2)
    return [[*label, *value, ("", gap), *clickable([("quiet", form.note(field))], field.name)]]


def _value(form: Form, field: Field, is_marked: bool) -> Row:
    text = "*" * min(len(form.text(field)), 9) or "none" if field is PASSWORD else form.shown(field)
    value = clickable([("bad" if form.problem(field) else "strong", text or " ")], field.name)
    if field is PASSWORD:
        return [("", "  "), *value]
    style = "key" if is_marked else "quiet"
    less = clickable([(style, "‹ ")], f"{field.name}<")
    return [*less, *value, *clickable([(style, " ›")], f"{field.name}>")]


def _styles(form: Form, label: Row, width: int) -> list[Row]:
    """A row for each style of game. A narrow screen shows only the first sentence of its note."""
    rows = []
    for name, note in STYLE.options.items():
        is_chosen = name == form.text(STYLE)
        choice = [("good", f"● {name:<11}") if is_chosen else ("", f"○ {name:<11}")]
        if width >= _WIDE:
            line = joined([choice, [("" if is_chosen else "quiet", note)]])
        else:
            line = [*choice, ("" if is_chosen else "quiet", f" {note.partition('.')[0]}")]
        rows.append(clickable(line, f"{STYLE.name}={name}"))
    if width < _WIDE:
        indent = "  " if width >= 2 + max(map(width_of, rows)) else ""
        return [label, *([("", indent), *row] for row in rows)]
    blank = [("", " " * _LABEL_WIDTH)]
    return [[*(blank if number else label), *row] for number, row in enumerate(rows)]
