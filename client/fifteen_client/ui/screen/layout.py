"""The game screen as rows: a header, the table, the log or a page, and a footer."""

import math
from collections import deque
from dataclasses import dataclass, field

from fifteen_client.text.words import Line, Page
from fifteen_client.ui import commands, status
from fifteen_client.ui.client import Client
from fifteen_client.ui.screen.dialog import Dialog
from fifteen_client.ui.screen.felt import Felt
from fifteen_client.ui.screen.rows import (
    Row,
    beside,
    box,
    fit,
    joined,
    key_hint,
    padded,
    spread,
    width_of,
    with_suits,
    wrap,
)
from fifteen_client.ui.situation import Situation
from fifteen_protocol.trust import short_code

ALWAYS_AT_HAND = (
    *(commands.HINT, commands.HIDE, commands.RESULT, commands.CHAT),
    *(commands.MENU, commands.HELP, commands.QUIT),
)
_FOOTER_ROWS = 3
_LOG_ROWS = 6
_WIDEST_TABLE = 126
_SIDE_LOG_FROM = 150


@dataclass
class Display:
    """What is on the screen besides the table."""

    log: deque[Line] = field(default_factory=lambda: deque(maxlen=200))
    page: Page | None = None
    scroll: int = 0
    dialog: Dialog | None = None
    notice: str = ""


def draw_game(client: Client, display: Display, width: int, height: int) -> list[Row]:
    situation, table = client.situation, client.situation.table
    body_height = height - 1 - _FOOTER_ROWS
    log_width = min(width // 3, 70) if width >= _SIDE_LOG_FROM else 0
    table_width = min(width - log_width, _WIDEST_TABLE) - 2
    log_rows = 0 if log_width else max(_LOG_ROWS, body_height // 4)

    far: list[Row] = []
    near: list[Row] = []
    if table:
        felt = Felt(situation, table, table_width, body_height - log_rows)
        far, near = felt.far_side(), felt.near_side()
        if table.stage == "lobby" and (welcome := _invitation(client, table_width)):
            far = [*far[:-1], *welcome] if len(table.seats) <= 4 else [*far, welcome[0]]
    else:
        far = [[], [("", " Connecting…" if not display.dialog else "")]]
    if sheet := _sheet(situation, display, table_width, body_height - len(near)):
        far = padded(sheet, max(len(sheet), len(far)))
    body = far + near
    if log_width:
        log = _log(display, log_width - 4, body_height - 2)
        aside = box([("quiet", "So far")], [], padded(log, body_height - 2), log_width)
        top: list[Row] = [[]] * ((body_height - len(body)) // 2)
        body = beside([[fit(row, table_width) for row in top + body], aside], gap=1)
    else:
        body += [
            [("", " "), *row] for row in _log(display, table_width - 2, body_height - len(body))
        ]

    inner = table_width + log_width + bool(log_width)
    footer = [[("", " "), *row] for row in _footer(situation, display, inner - 1)]
    rows = [fit(fit(row, inner), width, "centre") for row in padded(body, body_height) + footer]
    return [_header(client, width), *rows]


def _header(client: Client, width: int) -> Row:
    table, welcome, invitation = client.situation.table, client.situation.welcome, client.invitation
    left, right = [" Fifteen"], []
    if table and welcome:
        left += [welcome.table] if welcome.tables > 1 else []
        if table.phase != "waiting":
            hand = "last hand" if table.stage == "last_hand" else f"hand {table.hand}"
            left += [hand, status.PHASE_NAMES[table.phase]]
        right += [f"{len(table.spectators)} watching"] if table.spectators else []
    if invitation:
        right += [f"join: {invitation.addresses[0][0].short()}", short_code(invitation.fingerprint)]
    title: Row = [("", " · ".join(left))]
    while right and width_of([*title, ("", " · ".join(right))]) + 3 > width:
        right.pop(0)
    return [("bar", text) for _, text in spread(title, [("", " · ".join(right) + " ")], width)]


def _invitation(client: Client, width: int) -> list[Row]:
    first, *rest = client.directions() or [""]
    rows: list[Row] = [
        [("strong", first)],
        *([("quiet", text)] for text in rest[:-1][:3] + rest[-1:]),
    ]
    return [fit(row, width, "centre") for row in rows] if first else []


def _sheet(situation: Situation, display: Display, width: int, height: int) -> list[Row]:
    """A page or a list to pick from. It covers the others' seats, and never my own."""
    room = height - 2
    if display.dialog and (rows := display.dialog.options(width - 4)):
        title = display.dialog.question.text
    elif display.page:
        title = display.page.title
        lines = (part for line in display.page.lines for part in wrap(line, width - 4, indent=3))
        rows = [with_suits(line) for line in lines]
    else:
        return []
    if len(rows) > room:
        display.scroll = max(0, min(display.scroll, len(rows) - room + 1))
        more: Row = key_hint("↑↓", "more")
        rows = [*rows[display.scroll : display.scroll + room - 1], more]
    table = situation.table
    pot: Row = [("strong", f"pot {table.pot}")] if table and table.phase != "waiting" else []
    framed = box([("strong", title)], pot, rows, width // 3 * 3, "")
    return [fit(row, width, "centre") for row in framed]


def _log(display: Display, width: int, height: int) -> list[Row]:
    rows: list[Row] = []
    for line in reversed(display.log):
        if len(rows) >= height:
            break
        rows[:0] = [with_suits(text, line.tone) for text in wrap(line.text, width)]
    return rows[max(len(rows) - height, 0) :] if height > 0 else []


def _footer(situation: Situation, display: Display, width: int) -> list[Row]:
    def hints(offered: list[commands.Command]) -> Row:
        return joined(key_hint(c.key, commands.label(c, situation)) for c in offered)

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
    if situation.trouble and width_of(advice) > width:
        first, *more = wrap(situation.trouble, width, indent=0)
        return [[("warning", first)], [("warning", " ".join(more))], joined(others)]
    keys = hints(moves or pressing if situation.table else [])
    action = joined([headline, keys], "   ")
    if width_of(action) > width:  # very large amounts
        return [notice or headline, keys, joined([close, *others])]
    return [_ruled(notice or advice, width), action, joined([close, *others])]


def _ruled(row: Row, width: int) -> Row:
    """The rest of the row is a line, which parts the log from the question."""
    return spread([*row, ("", " " if width_of(row) else "")], [], width - 1, ("quiet", "─"))
