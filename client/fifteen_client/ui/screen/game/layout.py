"""The game screen as rows: a header, the table or a page, the log, and a footer."""

from collections.abc import Sequence
from itertools import dropwhile
from operator import not_

from fifteen_client.ui.invitation import Direction
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.screen.game.display import Display
from fifteen_client.ui.screen.game.footer import draw_footer
from fifteen_client.ui.screen.game.header import draw_header
from fifteen_client.ui.screen.game.log import draw_log, draw_log_box, without_the_result
from fifteen_client.ui.screen.game.sheet import draw_sheet
from fifteen_client.ui.screen.rows import (
    Frame,
    Row,
    fit,
    padded,
    width_of,
    wrap,
)
from fifteen_client.ui.screen.table.canvas import laid_over
from fifteen_client.ui.screen.table.felt import draw_felt, felt_fits, my_rows
from fifteen_client.ui.screen.table.look import TableLook, look_at
from fifteen_client.ui.screen.table.motion import motion_now
from fifteen_client.ui.screen.table.narrow import draw_my_hand, draw_narrow
from fifteen_client.ui.situation import Situation
from fifteen_client.ui.waits import countdown, last_hand_in

_WIDEST_TABLE, _TALLEST_TABLE = 132, 41
_SIDE_LOG_FROM = 136  # columns; on a narrower screen the log goes under the table
_LEAST_LOG_ROWS = 2


def draw_game(presenter: Presenter, display: Display, width: int, height: int) -> Frame:
    situation = presenter.situation
    motion = motion_now(situation)
    log_width = min(width * 3 // 11, 64) if width >= _SIDE_LOG_FROM else 0
    margins = 2 if width >= 80 else 0
    table_width = min(width - log_width - margins, _WIDEST_TABLE)
    inner = table_width + log_width
    footer = draw_footer(situation, display, inner - 1)
    body_height = height - 1 - len(footer)

    table_height = _table_height(table_width, height, len(footer), log_below=not log_width)
    table = situation.table
    look = look_at(situation, table, motion, presenter.directions()) if table else None
    body = _table_or_sheet(situation, display, look, (table_width, table_height), body_height)

    lines = without_the_result(display.log) if motion.is_revealing else display.log
    if log_width:
        above: list[Row] = [[] for _ in range((body_height - len(body)) // 2)]
        aside = draw_log_box(tuple(lines)[-body_height:], log_width - 1, body_height)
        body = [
            [*row, ("", " " * (table_width + 1 - width_of(row))), *log_row]
            for row, log_row in zip(padded(above + body, body_height), aside, strict=True)
        ]
    else:
        footer = list(dropwhile(not_, footer))  # the log can use the rows that it leaves blank
        body_height = height - 1 - len(footer)
        body += [[("", " "), *row] for row in draw_log(lines, inner - 2, body_height - len(body))]

    indent = ("", " " * ((width - inner) // 2))
    rows = [[indent, *row] for row in padded(body, body_height)]
    rows += [[indent, ("", " "), *row] for row in footer]
    header = draw_header(situation, presenter.invitation, width)
    waits = [
        wait for wait in (motion.seconds_to_redraw, *_next_ticks(situation)) if wait is not None
    ]
    return Frame([header, *rows], min(waits, default=None))


def _table_height(width: int, screen_height: int, footer_rows: int, *, log_below: bool) -> int:
    """The same for most footers, so that the table holds still and the log shrinks instead."""
    usual_footer, tallest = 5, _TALLEST_TABLE
    if felt_fits(width, screen_height):
        usual_footer, tallest = 3, min(width // 3, _TALLEST_TABLE)
    usual_log, least_log = (max(3, screen_height // 6), _LEAST_LOG_ROWS) if log_below else (0, 0)
    below = max(usual_footer + usual_log, footer_rows + least_log)
    return min(screen_height - 1 - below, tallest)


def _table_or_sheet(
    situation: Situation, display: Display, look: TableLook | None, size: tuple[int, int], room: int
) -> list[Row]:
    """A page or a menu covers the table, but leaves my own hand in sight if it can."""
    width, height = size
    my_strip = 1 if look and situation.me and look.seats[0].cards else 0
    sheet = draw_sheet(situation, display, width, room - my_strip)
    centred = [fit(row, width, "centre") for row in sheet]
    if look is None:
        return centred or [[], [("", "" if display.dialog else " Connecting…")]]
    if not sheet:
        return _table(look, width, height)
    if felt_fits(width, height) and len(sheet) <= (above := height - my_rows(width, height)):
        x = (width - width_of(sheet[0])) // 2
        y = min((height - len(sheet)) // 2, above - len(sheet))
        return laid_over(draw_felt(_with_only_my_cards(look), width, height), sheet, x, y)
    if not my_strip:
        return centred
    return centred + draw_my_hand(look, width, room - len(sheet))


def _with_only_my_cards(look: TableLook) -> TableLook:
    """A sheet would cut the others in half, and on a light terminal run into what is left."""
    seats = tuple(seat if seat.mine else seat._replace(cards=(), bet=0) for seat in look.seats)
    return look._replace(seats=seats, flights=())


def _table(look: TableLook, width: int, height: int) -> list[Row]:
    if felt_fits(width, height):
        return list(draw_felt(look, width, height))
    if not look.directions:
        return list(draw_narrow(look, width, height))
    seats = draw_narrow(look, width, len(look.seats) + 1)
    return [*seats, *_directions(look.directions, width, height + _LEAST_LOG_ROWS - len(seats))]


def _directions(directions: Sequence[Direction], width: int, height: int) -> list[Row]:
    """What is to be typed gets a row of its own. The last, the code, is kept if any must go."""
    blocks: list[list[Row]] = []
    for direction in directions:
        lead, value = f"{direction.lead}:", direction.value
        if len(str(direction)) < width:
            blocks.append([[("quiet", f" {lead} "), ("strong", value)]])
        else:
            blocks.append(
                [[("quiet", f" {line}")] for line in wrap(lead, width - 1)]
                + [[("strong", f" {line}")] for line in wrap(value, width - 1)]
            )
    while len(blocks) > 2 and sum(map(len, blocks)) > height:
        del blocks[-2]
    return [row for block in blocks for row in block]


def _next_ticks(situation: Situation) -> list[float]:
    """The seconds until each countdown shows its next number."""
    countdowns = ((countdown(situation), 1), (last_hand_in(situation), 60))
    return [seconds % unit + 0.01 for seconds, unit in countdowns if seconds]
