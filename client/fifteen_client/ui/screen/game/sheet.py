"""A page, or a list to pick from, laid over the table."""

from fifteen_client.ui.screen.game.dialog import ListDialog
from fifteen_client.ui.screen.game.display import Display
from fifteen_client.ui.screen.paging import page_rows
from fifteen_client.ui.screen.rows import Row, box, width_of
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
