"""The foot of the game screen: where the game stands, and what can be done about it."""

import math

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do, Input
from fifteen_client.screen.dialogs import AmountDialog, Dialog, FormDialog, ListDialog, TextDialog
from fifteen_client.screen.form_rows import form_buttons
from fifteen_client.screen.menu import draw_button, draw_key
from fifteen_client.screen.rows import (
    Row,
    blank_rows,
    clickable,
    flowed,
    joined,
    paragraph,
    spread,
    width_of,
)
from fifteen_client.screen.state import ScreenState, warning_for
from fifteen_client.view import controls as words
from fifteen_client.view.keys import key_name
from fifteen_client.view.types import Button, Confirmation, GameView
from fifteen_client.view.words import Voice

_WIDE = 70  # columns
_URGENT_SECONDS = 10
_LINE_PROMPT = "› "
_LEAST_LINE = 20  # columns for what is typed, beside what Enter will do
# Where the last row is too narrow, these leave it in this order. The menu still has them.
_DROP_ORDER = (
    commands.RESULT,
    commands.HIDE,
    commands.SETTINGS,
    commands.HINT,
    commands.INVITE,
    commands.HELP,
    commands.QUIT,
)


def draw_footer(view: GameView, state: ScreenState, width: int) -> list[Row]:
    """Draw the footer: three rows where there is room, and more on a narrow screen."""
    dialog = state.dialog
    if dialog is None:
        rows = _choices(view, state, width)
    else:
        rows = _above_question(view, state, width) + _question(view, state, dialog, width)
        if covers_table(dialog) and width < _WIDE:
            return rows  # it needs the room
    # Most texts fit in this many, so the table does not jump as they come and go.
    least_rows = 3 if width >= _WIDE else 5
    if view.advice.tone == "lesson":
        least_rows += 1
    return blank_rows(least_rows - len(rows)) + rows


def covers_table(dialog: Dialog) -> bool:
    """Whether the dialog is drawn on a sheet over the table, and not in the footer."""
    is_list = isinstance(dialog, ListDialog) and not isinstance(dialog.question, Confirmation)
    return is_list or isinstance(dialog, FormDialog)


# With no question open


def _choices(view: GameView, state: ScreenState, width: int) -> list[Row]:
    """The advice, then the headline with the buttons, and last the line or the shortcuts."""
    if state.line:
        marked = None
        typed = state.line.meaning(view).input
    else:
        marked = state.marked_button(view)
        typed = None
    last = _line(view, state, width) or _shortcuts(view, marked, width)
    return [*_advice(view, state, width), *_buttons(view, marked, typed, width), *last]


def _buttons(view: GameView, marked: Button | None, typed: Input | None, width: int) -> list[Row]:
    """The headline and the main buttons. `typed` is what the line means, and lights its button."""
    buttons = []
    for button in view.buttons:
        if button.input == typed:
            style = "lit"
        elif button == marked:
            style = "selected"
        else:
            style = ""
        buttons.append(draw_button(button, view.voice, style, _label(button, width)))
    in_one_row = joined([_headline(view), joined(buttons)], "   ")
    if width_of(in_one_row) <= width:
        return [in_one_row]
    return _after_headline(view, buttons, width)


def _advice(view: GameView, state: ScreenState, width: int) -> list[Row]:
    """The warning, or else the advice. It ends in a rule, which parts the log from the question."""
    text, tone = view.advice
    rows = paragraph("warning", warning_for(view, state), width)
    if not rows or tone == "lesson":
        rows += paragraph(tone, text, width)
    last = rows.pop() if rows else []
    return [*rows, _with_rule(last, width)]


def _with_rule(row: Row, width: int) -> Row:
    """The row, with a line from its end to the right edge."""
    gap = " " if 0 < width_of(row) < width else ""
    return spread([*row, ("", gap)], [], width, fill=("quiet", "─"))


def _shortcuts(view: GameView, marked: Button | None, width: int) -> list[Row]:
    """The last row while the line is empty: where to type, and the commonest commands."""
    voice = view.voice
    items: dict[Input | str, Row] = {}  # by what each sends, or by its key
    if view.page:
        items["escape"] = _small_button("escape", voice.say(words.CLOSE), voice, "", "escape")
    chat_first = sorted(view.shortcuts, key=lambda button: button.input != Do(commands.CHAT))
    for button in chat_first:
        style = "selected" if button == marked else ""
        if button.input == Do(commands.CHAT):
            item = clickable(_empty_line(voice, style, width), button)
        else:
            item = _small_button(button.key, _label(button, width), voice, style, button)
        items[button.input] = item
    for command in _DROP_ORDER:
        is_marked = marked is not None and marked.input == Do(command)
        if not is_marked and width_of(joined(items.values())) > width:
            items.pop(Do(command), None)
    return flowed(items.values(), width)


def _empty_line(voice: Voice, style: str, width: int) -> Row:
    invitation = words.EMPTY_LINE if width >= _WIDE else words.EMPTY_LINE_IN_BRIEF
    return [("key", _LINE_PROMPT), (style or "quiet", voice.say(invitation))]


def _small_button(key: str, label: str, voice: Voice, style: str, target: object) -> Row:
    name = voice.say(key_name(key))
    return clickable([(style or "key", name), (style or "quiet", f" {label}")], target)


def _label(button: Button, width: int) -> str:
    if width >= _WIDE and button.long_label:
        return button.long_label
    return button.label


# With a question open


def _above_question(view: GameView, state: ScreenState, width: int) -> list[Row]:
    """The headline, and after it a warning or else a remark."""
    warning = warning_for(view, state)
    if warning:
        return _after_headline(view, paragraph("warning", warning, width), width)
    remark = ""
    if view.turn and not (view.asked and view.asked.is_about_turn):
        remark = view.voice.say(words.ESCAPE_FIRST)
    elif isinstance(state.dialog, AmountDialog):
        remark = state.dialog.question.remark
    return _after_headline(view, paragraph("", remark, width), width, gap=" · ")


def _question(view: GameView, state: ScreenState, dialog: Dialog, width: int) -> list[Row]:
    voice = view.voice
    back = draw_key("escape", words.BACK, voice)
    match dialog:
        case FormDialog():
            return flowed(form_buttons(dialog, voice), width)
        case ListDialog(question=Confirmation() as question):
            answers = [
                draw_button(option, voice, "selected" if option == dialog.marked else "")
                for option in question.options
            ]
            last = _line(view, state, width) or flowed(answers, width)
            return [*paragraph("warning", question.text, width), *last]
        case ListDialog():
            if width < _WIDE:
                return [back]
            return flowed([[("quiet", voice.say(words.HOW_TO_CHOOSE))], back], width)
        case TextDialog(question=question, field=field):
            keys = [draw_key("enter", question.submit_label, voice), back]
            return [field.row(f"{question.text}: ", width), *flowed(keys, width)]
        case AmountDialog():
            return _bet_box(dialog, voice, width)


def _bet_box(dialog: AmountDialog, voice: Voice, width: int) -> list[Row]:
    question = dialog.question
    amount = dialog.amount(voice.language)
    if amount == dialog.field.text:
        note: Row = [("quiet", voice.say(words.amount_range(question.least, question.most)))]
    else:  # a preset's letter was typed
        note = [("turn", f"= {amount}")]
    keys = [
        draw_key("enter", words.BET, voice),
        draw_key("left", words.LESS, voice),
        draw_key("right", words.MORE, voice),
        *(draw_key(each.key, each.label, voice, target=each) for each in question.presets),
        draw_key("escape", words.BACK, voice),
    ]
    typed = flowed([dialog.field.row(f"{question.text}: ", width), note], width)
    return [*typed, *flowed(keys, width, " ")]


# With either


def _line(view: GameView, state: ScreenState, width: int) -> list[Row]:
    """What has been typed, and what Enter will do with it. No rows if nothing has."""
    if not state.line:
        return []
    field = state.line.field
    meaning = state.line.meaning(view)
    style = "turn" if meaning.is_possible else "warning"
    hint = paragraph(style, view.voice.say(meaning.hint), width) or [[]]
    hint = [clickable(row, "enter") for row in hint]
    room = width - width_of(hint[0]) - 2
    if len(hint) == 1 and room >= _LEAST_LINE:
        return [joined([field.row(_LINE_PROMPT, room, "key"), hint[0]])]
    return [field.row(_LINE_PROMPT, width, "key"), *hint]


def _headline(view: GameView) -> Row:
    if view.turn:
        row: Row = [("turn", f"▶ {view.headline}")]
    else:
        row = [("strong", view.headline)]
    if view.seconds_left is not None:
        minutes, seconds = divmod(math.ceil(view.seconds_left), 60)
        style = "bad" if view.seconds_left <= _URGENT_SECONDS else ""
        row.append((style, f" {minutes}:{seconds:02}"))
    return row


def _after_headline(view: GameView, items: list[Row], width: int, gap: str = "  ") -> list[Row]:
    """The headline, wrapped if it is too long for one row, and the items flowed after it."""
    headline = _headline(view)
    if width_of(headline) <= width:
        return flowed([headline, *items], width, gap)
    style, _ = headline[0]
    text = "".join(part for _, part in headline)
    *first_rows, last_row = paragraph(style, text, width)
    return [*first_rows, *flowed([last_row, *items], width, gap)]
