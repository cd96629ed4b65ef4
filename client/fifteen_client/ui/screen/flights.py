"""Paints the cards and chips that are in the air."""

from collections.abc import Callable

from fifteen_client.ui.screen.canvas import Canvas
from fifteen_client.ui.screen.chips import chips_in_a_row, paint_stacks, pot_in_a_row
from fifteen_client.ui.screen.look import TableLook
from fifteen_client.ui.screen.motion import POT, Spot
from fifteen_client.ui.screen.rows import Row, width_of

Point = tuple[int, int]


def paint_flights(
    canvas: Canvas,
    look: TableLook,
    middle_of: Callable[[Spot], Point | None],
    card: list[Row],
    pot_rows: int = 0,
) -> None:
    """`middle_of` gives None for a seat that has emptied meanwhile."""
    chips_first = sorted(look.flights, key=lambda flying: not flying[0].chips)
    for flight, progress in chips_first:
        start, end = middle_of(flight.start), middle_of(flight.end)
        if start is None or end is None:
            continue
        eased = progress * progress * (3 - 2 * progress)  # slow at both ends
        x, y = (round(a + (b - a) * eased) for a, b in zip(start, end, strict=True))
        if not flight.chips:
            canvas.put(x - width_of(card[0]) // 2, y - len(card) // 2, *card)
        elif flight.start != POT:
            canvas.write_centred(x, y, chips_in_a_row(flight.chips))
        elif pot_rows:
            paint_stacks(canvas, flight.chips, x, y - 1, pot_rows)
        else:
            canvas.write_centred(x, y, pot_in_a_row(flight.chips))
