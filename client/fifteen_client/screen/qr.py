"""A QR code in terminal cells, two of its squares to a cell.

The cells' backgrounds carry it, in fixed black and white. Block characters alone would leave gaps
between the lines, and would come out inverted on a dark theme.
"""

from collections.abc import Sequence
from functools import lru_cache

from fifteen_client.screen.rows import Row

QUIET_ZONES = (4, 2)  # in squares: the standard's, and the least that cameras read well

_SGR = {"qr-dark": "38;5;231;48;5;16", "qr-light": "38;5;16;48;5;231"}


@lru_cache(maxsize=4)
def draw_qr(squares: Sequence[bytes], quiet_zone: int) -> list[Row]:
    """Draw the code inside a light border that is `quiet_zone` squares wide."""
    size = len(squares) + 2 * quiet_zone
    light_line = bytes(size)
    margin = [light_line] * quiet_zone
    widened = [line.center(size, b"\0") for line in squares]
    lines = [*margin, *widened, *margin, light_line]  # a code's size is odd, and a row takes two
    rows = []
    above = light_line
    for top, low in zip(lines[::2], lines[1::2], strict=False):
        rows.append(list(map(_cell, above, top, low)))
        above = low
    return rows


def qr_for_printing(squares: Sequence[bytes]) -> str:
    """The code with its escape sequences, for a terminal that has no full screen on it."""
    rows = draw_qr(squares, QUIET_ZONES[0])
    lines = ("".join(f"\x1b[{_SGR[style]}m{sign}" for style, sign in row) for row in rows)
    return "\n".join(f"{line}\x1b[0m" for line in lines)


def _cell(above: int, top: int, low: int) -> tuple[str, str]:
    """The style and the sign for two squares, given the square above them. 1 is dark.

    With wide line spacing, a half block stops short of its cell's edge and leaves a stripe of the
    background. The block goes on top only where that stripe joins a square of its own colour.
    """
    if top == low:
        background, sign = low, " "
    elif above == low:
        background, sign = low, "▀"
    else:
        background, sign = top, "▄"
    style = "qr-dark" if background else "qr-light"
    return style, sign
