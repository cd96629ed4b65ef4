"""The game screen as rows: a header, the table or a sheet over it, the log, and a footer."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from fifteen_client.screen.dialogs import FormDialog, ListDialog
from fifteen_client.screen.footer import covers_table, draw_footer
from fifteen_client.screen.form_rows import draw_form
from fifteen_client.screen.menu import draw_banner, draw_key, draw_list, draw_page
from fifteen_client.screen.qr import QUIET_ZONES, draw_qr
from fifteen_client.screen.rows import (
    BOX_ENDS,
    BOX_SIDES,
    Row,
    beside,
    blank_rows,
    box,
    fit,
    flowed,
    indented,
    padded,
    spread,
    width_of,
    with_suits,
    wrap,
)
from fifteen_client.screen.state import ScreenState
from fifteen_client.screen.table.canvas import laid_over
from fifteen_client.screen.table.felt import draw_felt, felt_fits, my_rows
from fifteen_client.screen.table.narrow import draw_my_hand, draw_narrow
from fifteen_client.view import controls as words
from fifteen_client.view.invitation import Direction, QrCode
from fifteen_client.view.types import Fact, GameView, LogLine, TableView
from fifteen_client.view.words import Voice

# In columns.
_LEAST_TABLE = 40
_WIDEST_TABLE = 132
_WIDEST_SHEET = 84
_WIDEST_LOG = 64
_MARGINS_FROM = 80
_SIDE_LOG_FROM = 136  # on a narrower screen the log goes under the table

# In rows.
_TALLEST_TABLE = 41
_LEAST_LOG_ROWS = 2
_HEADER_ROWS = 1


class _Space(NamedTuple):
    """The space for the table. A sheet over it may reach further down, to `sheet_height`."""

    width: int
    height: int
    sheet_height: int


def draw_game(view: GameView, state: ScreenState, width: int, height: int) -> list[Row]:
    """Draw the whole screen. The *body* is all that lies between the header and the footer."""
    table_width, log_width = _column_widths(width)
    used_width = table_width + log_width
    footer = draw_footer(view, state, used_width - 1)
    body_height = height - _HEADER_ROWS - len(footer)
    table_height = _table_height(table_width, height, len(footer), log_below=not log_width)
    space = _Space(table_width, table_height, sheet_height=body_height)

    # The QR code goes over the log, or else beside the table, or else on a screen of its own.
    code = view.qr if view.shows_qr and not state.dialog else None
    code_over_log = _qr_rows(code, log_width - 1, body_height)
    code_beside_table = _qr_rows(code, table_width - _LEAST_TABLE - 1, body_height)
    if code_over_log:
        body = _table_or_sheet(view, state, space)
    elif code_beside_table:
        body = _code_and_table(code_beside_table, view, state, space)
    else:
        code_alone = _qr_rows(code, width, height - 3)
        if code_alone and view.page:
            return _qr_alone(view, code_alone, width)
        body = _table_or_sheet(view, state, space)

    log = tuple(each for each in view.log if not each.is_on_table)
    if log_width:
        aside = _aside(code_over_log, log, view.voice, log_width - 1, body_height)
        body = _with_aside(body, aside, table_width + 1, body_height)
    else:
        footer = list(dropwhile(lambda row: not row, footer))  # the log can use the blank rows
        body_height = height - _HEADER_ROWS - len(footer)
        log_rows = _log(log, used_width - 2, body_height - len(body))
        body += indented(log_rows, 1)

    rows = padded(body, body_height) + indented(footer, 1)
    margin = (width - used_width) // 2
    return [_header(view.facts, width), *indented(rows, margin)]


def _column_widths(width: int) -> tuple[int, int]:
    """The widths of the table and of the log beside it. The log's is 0 if it goes underneath."""
    log_width = 0
    if width >= _SIDE_LOG_FROM:
        log_width = min(width * 3 // 11, _WIDEST_LOG)  # a little over a quarter
    margins = 2 if width >= _MARGINS_FROM else 0
    table_width = min(width - log_width - margins, _WIDEST_TABLE)
    return table_width, log_width


def _code_and_table(
    code: list[Row], view: GameView, state: ScreenState, space: _Space
) -> list[Row]:
    """The QR code on the left of the table's usual space, and the table in what is left."""
    rest = space._replace(
        width=space.width - width_of(code[0]) - 1,
        height=max(space.height, len(code) - _LEAST_LOG_ROWS),
    )
    return beside([code, _table_or_sheet(view, state, rest)], gap=1)


def _aside(
    code: list[Row], log: tuple[LogLine, ...], voice: Voice, width: int, height: int
) -> list[Row]:
    """The column to the right of the table: the QR code, if any, and the log in a box."""
    rows = [fit(row, width, "centre") for row in code]
    title = voice.say(words.LOG_TITLE)
    return rows + _log_box(title, log[-height:], width, height - len(rows))


def _with_aside(body: list[Row], aside: list[Row], width: int, height: int) -> list[Row]:
    """The body, halfway down a space of this size, with the aside to the right of that."""
    above = blank_rows((height - len(body)) // 2)
    rows = []
    for row, aside_row in zip(padded(above + body, height), aside, strict=False):
        gap = " " * (width - width_of(row))
        rows.append([*row, ("", gap), *aside_row])
    return rows


def _header(all_facts: Sequence[Fact], width: int) -> Row:
    """As many of the facts as fit. Those that are worth least are left out."""
    facts = list(all_facts)
    while True:
        left = " · ".join(fact.text for fact in facts if not fact.is_term)
        right = " · ".join(fact.text for fact in facts if fact.is_term)
        fits = width_of([("", f" {left}  {right} ")]) <= width
        if fits or len(facts) == 1:
            row = spread([("", f" {left}")], [("", f"{right} ")], width)
            return [("bar", text) for _, text in row]
        facts.remove(min(facts, key=lambda fact: fact.worth))


def _qr_rows(code: QrCode | None, width: int, height: int) -> list[Row]:
    """The QR code with its address under it, or no rows if there is no room for that."""
    if code is None:
        return []
    for quiet_zone in QUIET_ZONES:
        rows = draw_qr(code.rows, quiet_zone)
        if len(rows[0]) <= width and len(rows) < height:
            return [*rows, fit([("strong", code.address)], len(rows[0]), "centre")]
    return []


def _qr_alone(view: GameView, panel: list[Row], width: int) -> list[Row]:
    """The whole screen, when it has no room for anything beside the code."""
    close = draw_key("escape", words.CLOSE, view.voice)
    if view.turn:
        close = [("turn", f"{view.headline}  "), *close]
    return [_header(view.facts, width), *(fit(row, width, "centre") for row in [*panel, close])]


def _table_height(width: int, screen_height: int, footer_rows: int, *, log_below: bool) -> int:
    """The table's height. It allows for a usual footer, so a longer one shrinks the log first."""
    if felt_fits(width, screen_height):
        usual_footer = 3
        tallest = min(width // 3, _TALLEST_TABLE)  # so that the oval stays wider than it is tall
    else:
        usual_footer = 5
        tallest = _TALLEST_TABLE
    if log_below:
        usual_log = max(3, screen_height // 6)
        below = max(usual_footer + usual_log, footer_rows + _LEAST_LOG_ROWS)
    else:
        below = max(usual_footer, footer_rows)
    return min(screen_height - _HEADER_ROWS - below, tallest)


def _table_or_sheet(view: GameView, state: ScreenState, space: _Space) -> list[Row]:
    """Draw the table, with any open sheet over it. A sheet leaves my hand in sight if it can."""
    table = view.table
    width, height, sheet_height = space
    has_my_hand = _has_my_hand(table)
    rows_for_my_hand = 1 if has_my_hand else 0
    sheet = _sheet(view, state, min(width, _WIDEST_SHEET), sheet_height - rows_for_my_hand)
    centred = [fit(row, width, "centre") for row in sheet]
    if table is None:
        return centred
    if not sheet:
        return _table(table, view.voice, width, height)
    above_my_hand = height - my_rows(width, height)
    if felt_fits(width, height) and len(sheet) <= above_my_hand:
        x = (width - width_of(sheet[0])) // 2
        y = min((height - len(sheet)) // 2, above_my_hand - len(sheet))
        felt = _table(_with_only_my_cards(table), view.voice, width, height)
        return laid_over(felt, sheet, x, y)
    if has_my_hand:
        return centred + draw_my_hand(table, width, sheet_height - len(sheet))
    return centred


def _has_my_hand(table: TableView | None) -> bool:
    if table is None or not table.seats:
        return False
    nearest = table.seats[0]
    return nearest.mine and bool(nearest.cards)


def _sheet(view: GameView, state: ScreenState, width: int, height: int) -> list[Row]:
    """A form, a list or a page, in at most `height` rows. No rows if none is open."""
    dialog = state.dialog
    voice = view.voice
    inner_width = width - BOX_SIDES
    inner_height = height - BOX_ENDS
    if isinstance(dialog, FormDialog):
        return draw_form(dialog, voice, width, height)
    if isinstance(dialog, ListDialog) and covers_table(dialog):
        title = dialog.question.text
        rows = draw_list(dialog.question.options, dialog.marked, voice, inner_width, inner_height)
    elif view.page:
        title = view.page.title
        rows = draw_page(view.page, state.page_number, voice, inner_width, inner_height)
    else:
        return []
    return box([("strong", title)], rows, width, corner=_pot_beside(title, view.table, width))


def _pot_beside(title: str, table: TableView | None, width: int) -> Row:
    """The pot, for the top border of a sheet that hides it, if the title leaves room."""
    if table is None or not table.is_in_play:
        return []
    border = [("", f"╭ {title}  "), table.pot_label, ("", " ╮")]
    return [table.pot_label] if width_of(border) <= width else []


def _with_only_my_cards(table: TableView) -> TableView:
    """The table without the others' cards, bets and bubbles.

    A sheet would cut the others in half, and on a light terminal run into what is left.
    """
    seats = tuple(
        seat if seat.mine else seat._replace(cards=(), bet=0, says="") for seat in table.seats
    )
    return table._replace(seats=seats, flights=(), banners=())


def _table(table: TableView, voice: Voice, width: int, height: int) -> list[Row]:
    if felt_fits(width, height):
        return list(draw_felt(table, voice, width, height))
    if table.directions or table.settings:
        return _narrow_with_directions(table, width, height)
    rows = list(draw_narrow(table, width, height))
    for text in table.banners:
        rows += draw_banner(text, width)
    return rows


def _narrow_with_directions(table: TableView, width: int, height: int) -> list[Row]:
    """The small table before a game: who is here, how to join, and the settings."""
    seats = draw_narrow(table, width, len(table.seats) + 1)
    facts = flowed(([("quiet", text)] for text in table.settings), width - 1, " · ")
    settings = indented(facts, 1)
    room = height + _LEAST_LOG_ROWS - len(seats) - len(settings)
    ways = _directions(table.directions, width, room)
    has_gaps = room - len(ways) > 2
    gap = blank_rows(1 if has_gaps else 0)
    return [*seats, *gap, *ways, *gap, *settings]


def _directions(directions: Sequence[Direction], width: int, height: int) -> list[Row]:
    """As many of the directions as fit, and at least one. The first matter most."""
    rows: list[Row] = []
    for direction in directions:
        block = _direction(direction, width)
        if rows and len(rows) + len(block) > height:
            break
        rows += block
    return rows


def _direction(direction: Direction, width: int) -> list[Row]:
    """One direction. If it is too long for a row, what is to be typed gets a row of its own."""
    lead = f"{direction.lead}:"
    if len(str(direction)) < width:
        return [[("quiet", f" {lead} "), ("strong", direction.value)]]
    lead_rows = [[("quiet", f" {line}")] for line in wrap(lead, width - 1)]
    value_rows = [[("strong", f" {line}")] for line in wrap(direction.value, width - 1)]
    return lead_rows + value_rows


def _log(log: Sequence[LogLine], width: int, height: int) -> list[Row]:
    """The latest lines that fit."""
    if height <= 0:
        return []
    rows: list[Row] = []
    for entry in reversed(log):
        if len(rows) >= height:
            break
        text, tone = entry.line
        rows = [_log_row(part, tone) for part in wrap(text, width)] + rows
    return rows[-height:]


@lru_cache(maxsize=4)
def _log_box(title: str, log: tuple[LogLine, ...], width: int, height: int) -> list[Row]:
    inner_height = height - BOX_ENDS
    rows = _log(log, width - BOX_SIDES, inner_height)
    return box([("quiet", title)], padded(rows, inner_height), width, "quiet")


def _log_row(text: str, tone: str) -> Row:
    """One row of the log.

    The indent of a wrapped line is unstyled, or a heading's underline would run under it.
    """
    content = text.lstrip()
    return [("", text.removesuffix(content)), *with_suits(content, tone)]
