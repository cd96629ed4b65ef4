"""How buttons, lists and long pages are drawn."""

import math
from collections.abc import Sequence

from fifteen_client.screen.rows import (
    Row,
    beside,
    clickable,
    fit,
    padded,
    width_of,
    with_suits,
    wrap,
)
from fifteen_client.view import controls as words
from fifteen_client.view.keys import key_name
from fifteen_client.view.types import Button
from fifteen_client.view.words import Page, Voice
from fifteen_protocol.phrases import Phrase

_GAP = 2
_SHORT_LIST = 7  # a longer one goes into columns, if they fit


def draw_key(key: str, label: str, voice: Voice, style: str = "", *, target: object = None) -> Row:
    """Such as "[K] check". A click on it presses the key, unless it has another `target`.

    A label that is a `Phrase` is translated. Any other is ready to show.
    """
    if isinstance(label, Phrase):
        label = voice.say(label)
    name = voice.say(key_name(key))
    return clickable([(style or "key", f"[{name}]"), (style, f" {label}")], target or key)


def draw_button(button: Button, voice: Voice, style: str = "", label: str = "") -> Row:
    return draw_key(button.key, label or button.text, voice, style, target=button)


def draw_list(
    options: Sequence[Button],
    marked: Button | None,
    voice: Voice,
    width: int,
    height: int,
    *,
    columns: bool = True,
) -> list[Row]:
    """Draw a list in at most `height` rows, with the mark among them."""
    items = [_list_item(option, voice, is_marked=option == marked) for option in options]
    item_width = min(max(map(width_of, items), default=0), width)
    column_count = _column_count(len(items), item_width, width, height) if columns else 1

    paging: list[Row] = []
    if len(items) > column_count * height:
        room = column_count * max(height - 1, 1)  # the last row is for the paging buttons
        index = options.index(marked) if marked else 0
        # The mark stays in the middle, except near either end of the list.
        first = max(0, min(index - room // 2, len(items) - room))
        paging = [
            _paging_buttons(voice, has_previous=first > 0, has_next=first + room < len(items))
        ]
        items = items[first : first + room]

    cells = [fit(item, item_width) for item in items]
    return _in_columns(cells, column_count) + paging


def _in_columns(cells: list[Row], column_count: int) -> list[Row]:
    """Lay the cells out down the first column, and then down the next."""
    height = max(math.ceil(len(cells) / column_count), 1)
    columns = [cells[top : top + height] for top in range(0, len(cells), height)]
    return beside(columns, _GAP)


def _column_count(item_count: int, item_width: int, width: int, height: int) -> int:
    wanted = math.ceil(item_count / min(_SHORT_LIST, height))
    possible = (width + _GAP) // (item_width + _GAP)
    return max(1, min(wanted, possible))


def draw_page(page: Page, number: int, voice: Voice, width: int, height: int) -> list[Row]:
    """Draw as much of a text as fits, with buttons to the rest."""
    rows = draw_banner(f"★ {page.banner} ★", width) if page.banner else []
    for line in page.lines_within(width):
        rows += [with_suits(part) for part in wrap(line, width, _indent(line))]
    if len(rows) <= height:
        return rows
    room = max(height - 1, 1)
    last_number = (len(rows) - 1) // room
    first = min(number, last_number) * room
    buttons = _paging_buttons(voice, has_previous=first > 0, has_next=first + room < len(rows))
    return [*padded(rows[first:], room), buttons]


def draw_banner(text: str, width: int) -> list[Row]:
    """Draw a band of colour right across, with the text in its middle."""
    rows = (fit([("", line)], width, "centre") for line in wrap(text, width, indent=0))
    return [[("banner", part) for _, part in row] for row in rows]


def _list_item(option: Button, voice: Voice, *, is_marked: bool) -> Row:
    if is_marked:
        return [("turn", "▶ "), *draw_button(option, voice, "selected")]
    return [("", "  "), *draw_button(option, voice)]


def _paging_buttons(voice: Voice, *, has_previous: bool, has_next: bool) -> Row:
    row: Row = [("", "  ")]
    if has_next:
        row += [*draw_key("down", words.NEXT_PAGE, voice, target="pagedown"), ("", "  ")]
    if has_previous:
        row += draw_key("up", words.PREVIOUS_PAGE, voice, target="pageup")
    return row


def _indent(line: str) -> int:
    """How far to indent when a line wraps. A numbered line goes on under its first word."""
    return len("1. ") if line[:1].isdecimal() else 2
