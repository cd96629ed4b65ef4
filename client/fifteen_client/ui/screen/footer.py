"""The foot of the game screen: where the game stands, and what can be done about it."""

import math

from fifteen_client.ui import commands, status
from fifteen_client.ui.screen.display import Display
from fifteen_client.ui.screen.rows import (
    Row,
    flowed,
    joined,
    key_hint,
    spread,
    width_of,
    wrap,
)
from fifteen_client.ui.situation import Situation

ALWAYS_AT_HAND = (
    *(commands.HINT, commands.HIDE, commands.RESULT, commands.CHAT),
    *(commands.MENU, commands.HELP, commands.QUIT),
)


def draw_footer(situation: Situation, display: Display, width: int) -> list[Row]:
    """Three rows where there is room, and more on a narrow screen."""

    mine, seconds = bool(situation.legal), situation.seconds_left
    headline: Row = [("turn" if mine else "strong", "▶ " * mine + status.headline(situation))]
    if seconds is not None:
        minutes, rest = divmod(math.ceil(seconds), 60)
        headline.append(("bad" if seconds <= 10 else "", f" {minutes}:{rest:02}"))
    notice: Row = [("warning", display.notice)] if display.notice else []

    if display.dialog:
        question, keys = display.dialog.prompt(width)
        if notice:
            return [joined([headline, notice]), question, keys]
        if mine and display.dialog.question.turn is None:
            headline.append(("", " · press Esc first, to move"))
        call = situation.legal.get("call")
        headline += [("", f" · a call costs {call.cost}")] if call else []
        return [headline, question, keys]

    moves, pressing = commands.moves(situation), commands.pressing(situation)
    offered = commands.available(situation)
    at_hand = pressing * bool(moves) + [c for c in ALWAYS_AT_HAND if c in offered]
    close = [("key", "Esc"), ("quiet", " close")] if display.page else []
    others = [
        [("key", c.key.upper()), ("quiet", f" {commands.label(c, situation)}")] for c in at_hand
    ]
    advice: Row = [("warning" if situation.trouble else "quiet", status.guidance(situation))]
    hints = [key_hint(c.key, commands.label(c, situation)) for c in moves or pressing]
    style, text = (notice or advice)[0]
    *above, last = ([(style, line)] for line in wrap(text, width - 1, indent=0))
    action = flowed([[*headline, ("", " ")], *hints], width)
    return [*above, _ruled(last, width), *action, *flowed([close, *others], width)]


def _ruled(row: Row, width: int) -> Row:
    """The rest of the row is a line, which parts the log from the question."""
    return spread([*row, ("", " " if width_of(row) else "")], [], width - 1, ("quiet", "─"))
