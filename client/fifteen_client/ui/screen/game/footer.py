"""The foot of the game screen: where the game stands, and what can be done about it."""

import math

from fifteen_client.ui import commands, prompts, status
from fifteen_client.ui.commands import Command
from fifteen_client.ui.questions import turn_of
from fifteen_client.ui.screen.game.buttons import main_buttons, marked_button, other_buttons
from fifteen_client.ui.screen.game.dialog import (
    BetDialog,
    ConfirmDialog,
    Dialog,
    ListDialog,
    TextDialog,
)
from fifteen_client.ui.screen.game.display import Display
from fifteen_client.ui.screen.menu import button
from fifteen_client.ui.screen.rows import (
    Row,
    clickable,
    flowed,
    joined,
    paragraph,
    spread,
    width_of,
)
from fifteen_client.ui.screen.table.motion import is_revealing
from fifteen_client.ui.situation import Situation

_WIDE = 70  # columns
_URGENT_SECONDS = 10
# Where the last row is too narrow, these leave it in this order. The menu still has them.
_GIVE_WAY = (
    *(commands.RESULT, commands.HIDE, commands.SPEED, commands.CHAT),
    *(commands.HINT, commands.HELP, commands.QUIT),
)


def draw_footer(situation: Situation, display: Display, width: int) -> list[Row]:
    """Three rows where there is room, and more on a narrow screen."""
    if display.dialog:
        rows = _question(situation, display, display.dialog, width)
    else:
        rows = _choices(situation, display, width)
    # Most texts fit in this many, so the table does not jump as they come and go.
    least = 3 if width >= _WIDE else 5
    if isinstance(display.dialog, ListDialog) and width < _WIDE:
        return rows  # the list covers the table, and needs the room
    if situation.lesson:
        least += 1
    return [*([] for _ in range(least - len(rows))), *rows]


def _choices(situation: Situation, display: Display, width: int) -> list[Row]:
    marked = marked_button(situation, display)

    def style(command: Command) -> str:
        return _style(command.key, command is marked, display)

    main, others = main_buttons(situation), other_buttons(situation)
    lit = commands.BY_KEY.get(display.lit or "")
    if lit and lit not in main + others:
        main = [*main, lit]
    buttons = [button(c.key, _label(c, situation, width), style(c)) for c in main]
    headline = _headline(situation)
    action = [joined([headline, joined(buttons)], "   ")]
    if width_of(action[0]) > width:
        action = _flowed_after_headline([headline, *buttons], width)

    small = {c: _small_button(c.key, _label(c, situation, width), style(c)) for c in others}
    close = _small_button("escape", "close") if display.page else []
    for command in _GIVE_WAY:
        is_needed = command in (marked, lit)
        if not is_needed and width_of(joined([close, *small.values()])) > width:
            small.pop(command, None)
    return [
        *_advice_rows(situation, display, width),
        *action,
        *flowed([close, *small.values()], width),
    ]


def _advice_rows(situation: Situation, display: Display, width: int) -> list[Row]:
    """The last row ends in a line, which parts the log from the question."""
    if display.notice and situation.lesson_step and not is_revealing(situation):
        lesson = paragraph("chat", prompts.advice(situation), width)
        rows = [*paragraph("warning", display.notice, width), *lesson]
    elif display.notice or situation.trouble:
        rows = paragraph("warning", display.notice or situation.trouble or "", width)
    elif is_revealing(situation):
        rows = [[]]
    else:
        style = "chat" if situation.lesson or situation.hint else "quiet"
        rows = paragraph(style, prompts.advice(situation), width) or [[]]
    gap = " " if 0 < width_of(rows[-1]) < width else ""
    return [*rows[:-1], spread([*rows[-1], ("", gap)], [], width, ("quiet", "─"))]


def _question(situation: Situation, display: Display, dialog: Dialog, width: int) -> list[Row]:
    headline, call = _headline(situation), situation.legal.get("call")
    remark: Row = []
    if situation.legal and turn_of(dialog.question) is None:
        remark = [("", "press Esc first, to move")]
    elif call:
        remark = [("", f"a call costs {call.cost}")]
    elif situation.lesson and isinstance(dialog, BetDialog):
        remark = [("chat", "type 10, and press Enter")]
    top = flowed([headline, remark], width, " · ")
    if display.notice:
        top = flowed([headline, *paragraph("warning", display.notice, width)], width)

    back = button("escape", "back")
    match dialog:
        case ListDialog():
            keys = [[("quiet", "Press a key, or use the arrows and Enter.")], back]
            return [*top, *flowed(keys if width >= _WIDE else [back], width)]
        case ConfirmDialog(menu=menu):
            answers = [
                button(option.key, option.text, _style(option.key, option is menu.marked, display))
                for option in menu.options
            ]
            return [
                *top,
                *paragraph("warning", dialog.question.text, width),
                *flowed(answers, width),
            ]
        case TextDialog(field=field):
            keys = [button("enter", "send"), back]
            return [*top, field.row(dialog.question.text, width), *flowed(keys, width)]
        case BetDialog(field=field):
            span: Row = [("quiet", f"type {dialog.least} to {dialog.most}")]
            keys = [
                button("enter", "bet"),
                button("left", "less", shown_as="←"),
                button("right", "more", shown_as="→"),
                button("l", "least"),
                button("p", f"pot {dialog.pot}"),
                button("a", "all-in" if situation.may_bet_all else "most"),
                back,
            ]
            typed = flowed([field.row(dialog.question.text, width), span], width)
            return [*top, *typed, *flowed(keys, width, " ")]


def _headline(situation: Situation) -> Row:
    text, seconds = status.headline(situation), situation.seconds_left
    row: Row = [("turn", f"▶ {text}") if commands.moves(situation) else ("strong", text)]
    if situation.is_reading and not situation.is_at_result:
        row = [("strong", "A lesson in three hands")]
    if seconds is not None:
        minutes, rest = divmod(math.ceil(seconds), 60)
        row.append(("bad" if seconds <= _URGENT_SECONDS else "", f" {minutes}:{rest:02}"))
    return row


def _label(command: Command, situation: Situation, width: int) -> str:
    label, is_wide = commands.label(command, situation), width >= _WIDE
    if command is commands.DRAW and (chance := situation.chance_of_going_over()) is not None:
        return f"{label} ({chance:.0%} {'chance of going over' if is_wide else 'go over'})"
    return f"{label} card" if command is commands.HIDE and is_wide else label


def _style(key: str, is_marked: bool, display: Display) -> str:
    if key == display.lit:
        return "lit"
    return "selected" if is_marked else ""


def _small_button(key: str, label: str, style: str = "") -> Row:
    pieces = [(style or "key", commands.key_name(key)), (style or "quiet", f" {label}")]
    return clickable(pieces, key)


def _flowed_after_headline(items: list[Row], width: int) -> list[Row]:
    """Like `flowed`, but the first item is wrapped if it is too long for one row."""
    first, *rest = items
    if width_of(first) <= width:
        return flowed(items, width)
    lines = paragraph(first[0][0], "".join(text for _, text in first), width)
    return [*lines[:-1], *flowed([lines[-1], *rest], width)]
