"""A page, or a list to pick from, laid over the table."""

from fifteen_client.text.words import Page
from fifteen_client.ui.screen.dialog import ListDialog
from fifteen_client.ui.screen.display import Display
from fifteen_client.ui.screen.menu import turn_buttons
from fifteen_client.ui.screen.rows import Row, Target, box, padded, width_of, with_suits, wrap
from fifteen_client.ui.situation import Situation

_WIDEST = 84


def draw_sheet(situation: Situation, display: Display, width: int, height: int) -> list[Row]:
    """At most `height` rows, and none if nothing is open."""
    width = min(width, _WIDEST)
    if isinstance(display.dialog, ListDialog):
        title = display.dialog.question.text
        rows = display.dialog.menu.rows(width - 4, height - 2)
    elif display.page:
        title = display.page.title
        rows = page_rows(display.page, display.leaf, width - 4, height - 2)
    else:
        return []
    table = situation.table
    in_play = table and table.phase not in ("waiting", "result")
    pot: Row = [("strong", f"pot {table.pot}")] if table and in_play else []
    if width_of([("", f"╭ {title}  "), *pot, ("", " ╮")]) > width:
        pot = []
    return box([("strong", title)], pot, rows, width, "")


def page_rows(page: Page, leaf: int, width: int, height: int) -> list[Row]:
    """One leaf of the page, with buttons to the others."""
    lines = page.lines_within(width)
    rows = [with_suits(part) for line in lines for part in wrap(line, width, indent=3)]
    if len(rows) <= height:
        return rows
    room = max(height - 1, 1)
    first = min(leaf, (len(rows) - 1) // room) * room
    buttons = turn_buttons(back=first > 0, on=first + room < len(rows))
    return [*padded(rows[first:], room), buttons]


def turned(leaf: int, key: str, screen: list[Row]) -> int | None:
    """The leaf after this key, or None if it turns no page. `screen` shows if there is more."""
    if key in ("up", "pageup", "wheel-up"):
        return max(leaf - 1, 0)
    if key in ("down", "pagedown", "wheel-down"):
        styles = (style for row in screen for style, _ in row)
        has_more = any(isinstance(style, Target) and style.key == "pagedown" for style in styles)
        return leaf + 1 if has_more else leaf
    return None
