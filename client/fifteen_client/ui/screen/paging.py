"""A page of text that may be too long for the screen, and the keys that turn it."""

from fifteen_client.text.words import Page
from fifteen_client.ui.screen.menu import paging_buttons
from fifteen_client.ui.screen.rows import Row, Target, padded, with_suits, wrap


def page_rows(page: Page, leaf: int, width: int, height: int) -> list[Row]:
    """One leaf of the page, with buttons to the others."""
    lines = page.lines_within(width)
    rows = [with_suits(part) for line in lines for part in wrap(line, width, _indent(line))]
    if len(rows) <= height:
        return rows
    room = max(height - 1, 1)
    first = min(leaf, (len(rows) - 1) // room) * room
    buttons = paging_buttons(back=first > 0, on=first + room < len(rows))
    return [*padded(rows[first:], room), buttons]


def leaf_after(leaf: int, key: str, screen: list[Row]) -> int | None:
    """The leaf after this key, or None if it turns no page. `screen` shows if there is more."""
    if key in ("up", "pageup", "wheel-up"):
        return max(leaf - 1, 0)
    if key in ("down", "pagedown", "wheel-down"):
        styles = (style for row in screen for style, _ in row)
        has_more = any(isinstance(style, Target) and style.key == "pagedown" for style in styles)
        return leaf + 1 if has_more else leaf
    return None


def _indent(line: str) -> int:
    """A numbered line goes on under its first word."""
    return len("1. ") if line[:1].isdecimal() else 2
