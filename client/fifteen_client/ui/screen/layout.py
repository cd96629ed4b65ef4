"""The game screen as rows: a header, the table, the log or a page, and a footer."""

from fifteen_client.ui import status
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.screen.display import Display
from fifteen_client.ui.screen.felt import Felt
from fifteen_client.ui.screen.footer import draw_footer
from fifteen_client.ui.screen.rows import (
    Frame,
    Row,
    beside,
    box,
    fit,
    padded,
    spread,
    width_of,
    with_suits,
    wrap,
)
from fifteen_client.ui.screen.sheet import draw_sheet
from fifteen_protocol.trust import short_code

_LOG_ROWS = 6
_WIDEST_TABLE = 126
_SIDE_LOG_FROM = 150


def draw_game(presenter: Presenter, display: Display, width: int, height: int) -> Frame:
    situation, table = presenter.situation, presenter.situation.table
    log_width = min(width // 3, 70) if width >= _SIDE_LOG_FROM else 0
    table_width = min(width - log_width, _WIDEST_TABLE) - 2
    inner = table_width + log_width + bool(log_width)
    footer = [[("", " "), *row] for row in draw_footer(situation, display, inner - 1)]
    body_height = height - 1 - len(footer)
    log_rows = 0 if log_width else max(_LOG_ROWS, body_height // 4)

    far: list[Row] = []
    near: list[Row] = []
    if table:
        felt = Felt(situation, table, table_width, body_height - log_rows)
        far, near = felt.far_side(), felt.near_side()
        if table.stage == "lobby" and (welcome := _invitation(presenter, table_width)):
            far = [*far[:-1], *welcome] if len(table.seats) <= 4 else [*far, welcome[0]]
    else:
        far = [[], [("", " Connecting…" if not display.dialog else "")]]
    if sheet := draw_sheet(situation, display, table_width, body_height - len(near)):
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

    rows = [fit(fit(row, inner), width, "centre") for row in padded(body, body_height) + footer]
    return Frame([_header(presenter, width), *rows])


def _header(presenter: Presenter, width: int) -> Row:
    table, welcome, invitation = (
        presenter.situation.table,
        presenter.situation.welcome,
        presenter.invitation,
    )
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


def _invitation(presenter: Presenter, width: int) -> list[Row]:
    first, *rest = presenter.directions() or [""]
    rows: list[Row] = [
        [("strong", first)],
        *([("quiet", text)] for text in rest[:-1][:3] + rest[-1:]),
    ]
    return [fit(row, width, "centre") for row in rows] if first else []


def _log(display: Display, width: int, height: int) -> list[Row]:
    rows: list[Row] = []
    for line in reversed(display.log):
        if len(rows) >= height:
            break
        rows[:0] = [with_suits(text, line.tone) for text in wrap(line.text, width)]
    return rows[max(len(rows) - height, 0) :] if height > 0 else []
