"""The foot of the game screen: where the game stands, and what can be done about it."""

import math

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do
from fifteen_client.screen.controls import Controls
from fifteen_client.screen.dialogs import AmountDialog, Dialog, FormDialog, ListDialog, TextDialog
from fifteen_client.screen.form_rows import form_buttons
from fifteen_client.screen.menu import draw_button, draw_key
from fifteen_client.screen.rows import Row, clickable, flowed, joined, paragraph, spread, width_of
from fifteen_client.view import controls as words
from fifteen_client.view.keys import key_name
from fifteen_client.view.types import Button, Confirmation, GameView

_WIDE = 70  # columns
_URGENT_SECONDS = 10
_LINE_PROMPT = "› "
_LEAST_LINE = 20  # columns for what is typed, beside what Enter will do
# Where the last row is too narrow, these leave it in this order. The menu still has them.
_GIVE_WAY = (
    *(commands.RESULT, commands.HIDE, commands.SETTINGS),
    *(commands.HINT, commands.INVITE, commands.HELP, commands.QUIT),
)


def draw_footer(view: GameView, controls: Controls, width: int) -> list[Row]:
    """Three rows where there is room, and more on a narrow screen."""
    dialog = controls.dialog
    rows = _question(view, controls, dialog, width) if dialog else _choices(view, controls, width)
    if dialog and covers_table(dialog) and width < _WIDE:
        return rows  # it needs the room
    # Most texts fit in this many, so the table does not jump as they come and go.
    least = (3 if width >= _WIDE else 5) + (view.advice.tone == "lesson")
    return [*([] for _ in range(least - len(rows))), *rows]


def covers_table(dialog: Dialog) -> bool:
    """Whether the dialog is drawn on a sheet over the table, and not in the footer."""
    is_list = isinstance(dialog, ListDialog) and not isinstance(dialog.question, Confirmation)
    return is_list or isinstance(dialog, FormDialog)


def _choices(view: GameView, controls: Controls, width: int) -> list[Row]:
    marked = None if controls.line else controls.marked_button(view)
    typed = controls.line.meaning(view).input if controls.line else None

    def style(button: Button) -> str:
        return "lit" if button.input == typed else "selected" if button == marked else ""

    buttons = [draw_button(each, style(each), _label(each, width)) for each in view.buttons]
    action = [joined([_headline(view), joined(buttons)], "   ")]
    if width_of(action[0]) > width:
        action = _flowed_after_headline([_headline(view), *buttons], width)
    last = _line(view, controls, width) or _shortcuts(view, marked, width)
    return [*_advice(view, controls, width), *action, *last]


def _shortcuts(view: GameView, marked: Button | None, width: int) -> list[Row]:
    """The last row while the line is empty: where to type, and the commands that are at hand."""
    small: dict[object, Row] = {}
    if view.page:
        small["escape"] = _small_button("escape", words.CLOSE, "", "escape")
    for button in sorted(view.shortcuts, key=lambda each: each.input != Do(commands.CHAT)):
        style = "selected" if button == marked else ""
        small[button.input] = _small_button(button.key, _label(button, width), style, button)
        if button.input == Do(commands.CHAT):
            invitation = words.EMPTY_LINE if width >= _WIDE else words.EMPTY_LINE_IN_BRIEF
            empty_line = [("key", _LINE_PROMPT), (style or "quiet", invitation)]
            small[button.input] = clickable(empty_line, button)
    for command in _GIVE_WAY:
        is_marked = marked is not None and marked.input == Do(command)
        if not is_marked and width_of(joined(small.values())) > width:
            small.pop(Do(command), None)
    return flowed(small.values(), width)


def _line(view: GameView, controls: Controls, width: int) -> list[Row]:
    """What has been typed, and what Enter will do with it. No rows if nothing has."""
    if not controls.line:
        return []
    meaning = controls.line.meaning(view)
    hint = paragraph("turn" if meaning.is_possible else "warning", meaning.hint, width) or [[]]
    hint = [clickable(row, "enter") for row in hint]
    room = width - width_of(hint[0]) - 2
    if len(hint) == 1 and room >= _LEAST_LINE:
        return [joined([controls.line.field.row(_LINE_PROMPT, room, "key"), hint[0]])]
    return [controls.line.field.row(_LINE_PROMPT, width, "key"), *hint]


def _advice(view: GameView, controls: Controls, width: int) -> list[Row]:
    """The last of these rows ends in a rule, which parts the log from the question."""
    text, tone = view.advice
    rows = paragraph("warning", _warning(view, controls), width)
    if not rows or tone == "lesson":
        rows += paragraph(tone, text, width)
    *rows, last = rows or [[]]
    gap = " " if 0 < width_of(last) < width else ""
    return [*rows, spread([*last, ("", gap)], [], width, ("quiet", "─"))]


def _question(view: GameView, controls: Controls, dialog: Dialog, width: int) -> list[Row]:
    remark = dialog.question.remark if isinstance(dialog, AmountDialog) else ""
    if view.turn and not (view.asked and view.asked.is_about_turn):
        remark = words.ESCAPE_FIRST
    top = flowed([_headline(view), [("", remark)] if remark else []], width, " · ")
    if warning := _warning(view, controls):
        top = flowed([_headline(view), *paragraph("warning", warning, width)], width)
    back = draw_key("escape", words.BACK)
    match dialog:
        case FormDialog():
            return [*top, *flowed(form_buttons(dialog), width)]
        case ListDialog(question=Confirmation() as question):
            marked = dialog.marked
            answers = [draw_button(o, "selected" if o == marked else "") for o in question.options]
            last = _line(view, controls, width) or flowed(answers, width)
            return [*top, *paragraph("warning", question.text, width), *last]
        case ListDialog():
            keys = [[("quiet", words.HOW_TO_CHOOSE)], back] if width >= _WIDE else [back]
            return [*top, *flowed(keys, width)]
        case TextDialog(question=question, field=field):
            keys = [draw_key("enter", question.submit_label), back]
            return [*top, field.row(f"{question.text}: ", width), *flowed(keys, width)]
        case AmountDialog():
            return [*top, *_amount(dialog, width)]


def _amount(dialog: AmountDialog, width: int) -> list[Row]:
    question = dialog.question
    span: Row = [("quiet", words.amount_range(question.least, question.most))]
    if dialog.amount != dialog.field.text:  # a preset's letter was typed
        span = [("turn", f"= {dialog.amount}")]
    keys = [
        draw_key("enter", words.BET),
        draw_key("left", words.LESS),
        draw_key("right", words.MORE),
        *(draw_key(preset.key, preset.label, target=preset) for preset in question.presets),
        draw_key("escape", words.BACK),
    ]
    typed = flowed([dialog.field.row(f"{question.text}: ", width), span], width)
    return [*typed, *flowed(keys, width, " ")]


def _warning(view: GameView, controls: Controls) -> str:
    return controls.remark or (view.notice.text if view.notice else "")


def _headline(view: GameView) -> Row:
    row: Row = [("turn", f"▶ {view.headline}") if view.turn else ("strong", view.headline)]
    if (seconds := view.seconds_left) is not None:
        minutes, rest = divmod(math.ceil(seconds), 60)
        row.append(("bad" if seconds <= _URGENT_SECONDS else "", f" {minutes}:{rest:02}"))
    return row


def _label(button: Button, width: int) -> str:
    return (width >= _WIDE and button.long_label) or button.label


def _small_button(key: str, label: str, style: str, target: object) -> Row:
    return clickable([(style or "key", key_name(key)), (style or "quiet", f" {label}")], target)


def _flowed_after_headline(items: list[Row], width: int) -> list[Row]:
    """Like `flowed`, but the first item is wrapped if it is too long for one row."""
    first, *rest = items
    if width_of(first) <= width:
        return flowed(items, width)
    lines = paragraph(first[0][0], "".join(text for _, text in first), width)
    return [*lines[:-1], *flowed([lines[-1], *rest], width)]
