"""The game screen as rows: a header, the table or a sheet over it, the log, and a footer."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile
from operator import not_

from fifteen_client.screen.controls import Controls
from fifteen_client.screen.dialogs import FormDialog, ListDialog
from fifteen_client.screen.footer import covers_table, draw_footer
from fifteen_client.screen.form_rows import draw_form
from fifteen_client.screen.menu import draw_banner, draw_key, draw_list, draw_page
from fifteen_client.screen.qr import QUIET_ZONES, draw_qr
from fifteen_client.screen.rows import (
    Row,
    beside,
    box,
    fit,
    flowed,
    padded,
    spread,
    width_of,
    with_suits,
    wrap,
)
from fifteen_client.screen.table.canvas import laid_over
from fifteen_client.screen.table.felt import draw_felt, felt_fits, my_rows
from fifteen_client.screen.table.narrow import draw_my_hand, draw_narrow
from fifteen_client.view import controls as words
from fifteen_client.view.invitation import Direction, QrCode
from fifteen_client.view.types import Fact, GameView, LogLine, TableView

_WIDEST_TABLE, _TALLEST_TABLE, _WIDEST_SHEET = 132, 41, 84
_SIDE_LOG_FROM = 136  # columns; on a narrower screen the log goes under the table
_LEAST_LOG_ROWS = 2
_LEAST_TABLE = 40  # columns


def draw_game(view: GameView, controls: Controls, width: int, height: int) -> list[Row]:
    log_width = min(width * 3 // 11, 64) if width >= _SIDE_LOG_FROM else 0
    margins = 2 if width >= 80 else 0
    table_width = min(width - log_width - margins, _WIDEST_TABLE)
    inner = table_width + log_width
    footer = draw_footer(view, controls, inner - 1)
    body_height = height - 1 - len(footer)
    table_height = _table_height(table_width, height, len(footer), log_below=not log_width)

    log = tuple(each for each in view.log if not each.is_on_table)
    code = view.qr if view.shows_qr and not controls.dialog else None
    over_log = _qr_rows(code, log_width - 1, body_height) if code else []
    beside_table = _qr_rows(code, table_width - _LEAST_TABLE - 1, body_height) if code else []
    if beside_table and not over_log:
        rest = table_width - width_of(beside_table[0]) - 1
        size = rest, max(table_height, len(beside_table) - _LEAST_LOG_ROWS)
        body = beside([beside_table, _table_or_sheet(view, controls, size, body_height)], gap=1)
    elif code and view.page and not over_log and (alone := _qr_rows(code, width, height - 3)):
        return _qr_alone(view, alone, width)
    else:
        body = _table_or_sheet(view, controls, (table_width, table_height), body_height)
    if log_width:
        above: list[Row] = [[] for _ in range((body_height - len(body)) // 2)]
        aside = [fit(row, log_width - 1, "centre") for row in over_log]
        aside += _log_box(log[-body_height:], log_width - 1, body_height - len(over_log))
        body = [
            [*row, ("", " " * (table_width + 1 - width_of(row))), *log_row]
            for row, log_row in zip(padded(above + body, body_height), aside, strict=False)
        ]
    else:
        footer = list(dropwhile(not_, footer))  # the log can use the rows that it leaves blank
        body_height = height - 1 - len(footer)
        body += [[("", " "), *row] for row in _log(log, inner - 2, body_height - len(body))]

    indent = ("", " " * ((width - inner) // 2))
    rows = [[indent, *row] for row in padded(body, body_height)]
    return [_header(view.facts, width), *rows, *([indent, ("", " "), *row] for row in footer)]


def _header(all_facts: Sequence[Fact], width: int) -> Row:
    facts = list(all_facts)
    while True:
        left = " · ".join(fact.text for fact in facts if not fact.is_term)
        right = " · ".join(fact.text for fact in facts if fact.is_term)
        if len(facts) == 1 or width_of([("", left + right)]) + 4 <= width:
            row = spread([("", f" {left}")], [("", f"{right} ")], width)
            return [("bar", text) for _, text in row]
        facts.remove(min(facts, key=lambda fact: fact.worth))


def _qr_rows(code: QrCode, width: int, height: int) -> list[Row]:
    """The QR code with its address under it, or no rows if there is no room for that."""
    for quiet_zone in QUIET_ZONES:
        rows = draw_qr(code.rows, quiet_zone)
        if len(rows[0]) <= width and len(rows) < height:
            return [*rows, fit([("strong", code.address)], len(rows[0]), "centre")]
    return []


def _qr_alone(view: GameView, panel: list[Row], width: int) -> list[Row]:
    """The whole screen, when it has no room for anything beside the code."""
    close = [("turn", f"{view.headline}  " if view.turn else ""), *draw_key("escape", words.CLOSE)]
    return [_header(view.facts, width), *(fit(row, width, "centre") for row in [*panel, close])]


def _table_height(width: int, screen_height: int, footer_rows: int, *, log_below: bool) -> int:
    """The same for most footers, so that the table holds still and the log shrinks instead."""
    usual_footer, tallest = 5, _TALLEST_TABLE
    if felt_fits(width, screen_height):
        usual_footer, tallest = 3, min(width // 3, _TALLEST_TABLE)
    usual_log, least_log = (max(3, screen_height // 6), _LEAST_LOG_ROWS) if log_below else (0, 0)
    below = max(usual_footer + usual_log, footer_rows + least_log)
    return min(screen_height - 1 - below, tallest)


def _table_or_sheet(
    view: GameView, controls: Controls, size: tuple[int, int], room: int
) -> list[Row]:
    """A page or a menu covers the table, but leaves my own hand in sight if it can."""
    table, (width, height) = view.table, size
    has_my_hand = bool(table and table.seats and table.seats[0].mine and table.seats[0].cards)
    sheet = _sheet(view, controls, min(width, _WIDEST_SHEET), room - has_my_hand)
    centred = [fit(row, width, "centre") for row in sheet]
    if table is None:
        return centred
    if not sheet:
        return _table(table, width, height)
    if felt_fits(width, height) and len(sheet) <= (above := height - my_rows(width, height)):
        x = (width - width_of(sheet[0])) // 2
        y = min((height - len(sheet)) // 2, above - len(sheet))
        return laid_over(draw_felt(_with_only_my_cards(table), width, height), sheet, x, y)
    return centred + draw_my_hand(table, width, room - len(sheet)) if has_my_hand else centred


def _sheet(view: GameView, controls: Controls, width: int, height: int) -> list[Row]:
    """A form, a list or a page, in at most `height` rows. No rows if none is open."""
    dialog = controls.dialog
    if isinstance(dialog, FormDialog):
        return draw_form(dialog, width, height)
    if isinstance(dialog, ListDialog) and covers_table(dialog):
        title, options = dialog.question.text, dialog.question.options
        rows = draw_list(options, dialog.marked, width - 4, height - 2)
    elif view.page:
        title, rows = (
            view.page.title,
            draw_page(view.page, controls.page_number, width - 4, height - 2),
        )
    else:
        return []
    pot: Row = [view.table.pot_label] if view.table and view.table.is_in_play else []
    if width_of([("", f"╭ {title}  "), *pot, ("", " ╮")]) > width:
        pot = []
    return box([("strong", title)], pot, rows, width, "")


def _with_only_my_cards(table: TableView) -> TableView:
    """The table without the others' cards, bets and bubbles.

    A sheet would cut the others in half, and on a light terminal run into what is left.
    """
    seats = tuple(
        seat if seat.mine else seat._replace(cards=(), bet=0, says="") for seat in table.seats
    )
    return table._replace(seats=seats, flights=(), banners=())


def _table(table: TableView, width: int, height: int) -> list[Row]:
    if felt_fits(width, height):
        return list(draw_felt(table, width, height))
    if not (table.directions or table.settings):
        banners = [row for text in table.banners for row in draw_banner(text, width)]
        return [*draw_narrow(table, width, height), *banners]
    seats = draw_narrow(table, width, len(table.seats) + 1)
    facts = flowed(([("quiet", text)] for text in table.settings), width - 1, " · ")
    settings = [[("", " "), *row] for row in facts]
    room = height + _LEAST_LOG_ROWS - len(seats) - len(settings)
    ways = _directions(table.directions, width, room)
    gap: list[Row] = [[]] if room - len(ways) > 2 else []
    return [*seats, *gap, *ways, *gap, *settings]


def _directions(directions: Sequence[Direction], width: int, height: int) -> list[Row]:
    """What is to be typed gets a row of its own. The first directions matter most."""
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
    while len(blocks) > 1 and sum(map(len, blocks)) > height:
        blocks.pop()
    return [row for block in blocks for row in block]


def _log(log: Sequence[LogLine], width: int, height: int) -> list[Row]:
    """The latest lines that fit."""
    rows: list[Row] = []
    for _, line, _ in reversed(log):
        if len(rows) >= height:
            break
        rows[:0] = [_log_row(text, line.tone) for text in wrap(line.text, width)]
    return rows[-height:] if height > 0 else []


@lru_cache(maxsize=4)
def _log_box(log: tuple[LogLine, ...], width: int, height: int) -> list[Row]:
    rows = padded(_log(log, width - 4, height - 2), height - 2)
    return box([("quiet", words.LOG_TITLE)], [], rows, width)


def _log_row(text: str, tone: str) -> Row:
    """One row of the log.

    The indent of a wrapped line is unstyled, or a heading's underline would run under it.
    """
    content = text.lstrip()
    return [("", text.removesuffix(content)), *with_suits(content, tone)]
