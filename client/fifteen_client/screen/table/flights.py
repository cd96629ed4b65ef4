"""Paints the cards and chips that are on their way."""

from collections.abc import Callable, Iterator

from fifteen_client.screen.rows import Row, width_of
from fifteen_client.screen.table.canvas import Canvas
from fifteen_client.screen.table.chips import chips_in_a_row, paint_stacks, pot_in_a_row
from fifteen_client.view.motion import THE_POT, Flight, TableSpot
from fifteen_client.view.types import TableView

Point = tuple[int, int]
Locate = Callable[[TableSpot], Point | None]
"""The middle of a spot, or None for a seat that has emptied meanwhile."""


def paint_sliding(canvas: Canvas, table: TableView, locate: Locate) -> None:
    """Paint the moving stakes. Call it first, so that they pass under the cards."""
    for flight, x, y in _placed(table, locate):
        if flight.chips and flight.start != THE_POT:
            canvas.write_centred(x, y, chips_in_a_row(flight.chips))


def paint_flying(
    canvas: Canvas, table: TableView, locate: Locate, card: list[Row], pot_rows: int = 0
) -> None:
    """Paint the moving cards, and the pot on its way to a winner. Call it after the seats."""
    for flight, x, y in _placed(table, locate):
        if not flight.chips:
            canvas.put(x - width_of(card[0]) // 2, y - len(card) // 2, *card)
        elif flight.start == THE_POT and pot_rows:
            paint_stacks(canvas, flight.chips, x, y - 1, pot_rows)
        elif flight.start == THE_POT:
            canvas.write_centred(x, y, pot_in_a_row(flight.chips))


def _placed(table: TableView, locate: Locate) -> Iterator[tuple[Flight, int, int]]:
    """Yield each flight, with the column and row that it has reached."""
    for flight, progress in table.flights:
        start = locate(flight.start)
        end = locate(flight.end)
        if start and end:
            eased = progress * progress * (3 - 2 * progress)  # smoothstep: slow at both ends
            x = round(start[0] + (end[0] - start[0]) * eased)
            y = round(start[1] + (end[1] - start[1]) * eased)
            yield flight, x, y
