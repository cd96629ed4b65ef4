"""The bare table: an oval of felt inside a rail, with edges to the nearest half of a cell."""

import math
from functools import lru_cache

from fifteen_client.screen.table.canvas import Cell

_WHOLE_CELLS = {"outside": ("", " "), "rail": ("rail", "█"), "felt": ("felt", " ")}
_STEEP_PART = 0.6  # of the height: round the middle of each end, the edge runs up and down


@lru_cache(maxsize=8)
def draw_oval(width: int, height: int, margin: int, rail: int, bend: int) -> list[list[Cell]]:
    """Draw the oval. `margin` is left above and below, and each end curves for `bend` across.

    Those and `rail` are in columns. A row is about two columns tall.
    """
    half_of_straight = width / 2 - bend

    def is_within(x: float, y: float, inset: int) -> bool:
        # Each end is half an ellipse. Measure from its centre, as a fraction of each radius.
        across = max(abs(x - width / 2) - half_of_straight, 0) / (bend - inset)
        down = abs(2 * y - height) / (height - margin - inset)
        return math.hypot(across, down) <= 1

    def ground(x: float, y: float) -> str:
        if is_within(x, y, rail):
            return "felt"
        return "rail" if is_within(x, y, 0) else "outside"

    def cell(x: int, y: int) -> Cell:
        if abs(2 * y + 1 - height) < height * _STEEP_PART:
            left = ground(x + 0.25, y + 0.5)
            right = ground(x + 0.75, y + 0.5)
            return _halves(left, right, "▌▐")
        upper = ground(x + 0.5, y + 0.25)
        lower = ground(x + 0.5, y + 0.75)
        return _halves(upper, lower, "▀▄")

    return [[cell(x, y) for x in range(width)] for y in range(height)]


def _halves(first: str, second: str, signs: str) -> Cell:
    """A cell that is half one ground and half another. The block sign always draws the rail."""
    if first == second:
        return _WHOLE_CELLS[first]
    style = "felt rail" if "felt" in (first, second) else "rail"
    if first == "rail" or second == "felt":
        return style, signs[0]
    return style, signs[1]
