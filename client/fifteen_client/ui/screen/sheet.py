"""A page, or a list to pick from, laid over the table."""

from fifteen_client.ui.screen.display import Display
from fifteen_client.ui.screen.rows import Row, box, fit, key_hint, with_suits, wrap
from fifteen_client.ui.situation import Situation


def draw_sheet(situation: Situation, display: Display, width: int, height: int) -> list[Row]:
    """At most `height` rows, and none if nothing is open."""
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
