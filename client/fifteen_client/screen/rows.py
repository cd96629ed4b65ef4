"""Rows of styled text, measured in terminal columns."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from wcwidth import iter_graphemes, wcswidth

from fifteen_protocol.text import printable

Row = list[tuple[str, str]]
"""Pairs of a style and its text."""

# The spaces in "Ada 19, over (9♦ K♣)", which are no place to break a line.
_INSIDE_A_HAND = re.compile(r" (?=(?:\d+,? )?(?:over )?\(?(?:10|[2-9JQKA])[♣♦♥♠])")

BOX_SIDES = 4  # the columns that `box` adds: a line and a space on each side
BOX_ENDS = 2  # the rows that it adds


class Frame(NamedTuple):
    """A whole screen, and how soon it must be drawn again even if nothing happens."""

    rows: list[Row]
    seconds_to_redraw: float | None = None
    rings: bool = False  # whether to ring the terminal's bell


class Clickable(str):
    """A style that also holds what a click on its text stands for.

    Whatever cuts or moves a piece of a row keeps its style, and so keeps the target.
    """

    target: object


def clickable(row: Row, target: object) -> Row:
    """The row, with `target` as what a click anywhere on it stands for."""
    pieces: Row = []
    for style, text in row:
        carrier = Clickable(style)
        carrier.target = target
        pieces.append((carrier, text))
    return pieces


def target_at(row: Row, column: int) -> object:
    """What a click in this column stands for, or None."""
    for style, text in row:
        column -= _columns(text)
        if column < 0:
            return style.target if isinstance(style, Clickable) else None
    return None


def targets_in(rows: Iterable[Row]) -> list[object]:
    return [style.target for row in rows for style, _ in row if isinstance(style, Clickable)]


@lru_cache(maxsize=1024)
def graphemes(text: str) -> tuple[tuple[str, int], ...]:
    """Each sign as a reader sees it, such as a flag or an accented letter, and its columns."""
    signs = ((sign, wcswidth(sign)) for sign in iter_graphemes(printable(text)))
    return tuple((sign, width) for sign, width in signs if width > 0)


def width_of(row: Row) -> int:
    return sum(_columns(text) for _, text in row)


def fit(row: Row, width: int, align: Literal["left", "centre"] = "left") -> Row:
    """Exactly `width` columns, and safe to show: all text reaches the terminal through here."""
    row = [(style, printable(text)) for style, text in row]
    spare = width - width_of(row)
    if spare < 0:
        return _truncated(row, width)
    before = spare // 2 if align == "centre" else 0
    return [("", " " * before), *row, ("", " " * (spare - before))]


def _truncated(row: Row, width: int) -> Row:
    """Cut a row that is too long down to `width` columns, the last of them an ellipsis."""
    if width <= 0:
        return []
    cut: Row = []
    room = width - len("…")
    for style, text in row:
        kept = _prefix(text, room)
        cut.append((style, kept))
        room -= _columns(kept)
        if kept != text:
            cut.append((style, "…" + " " * room))  # a wide sign may leave a column over
            break
    return cut


def clipped(row: Row, width: int) -> Row:
    """At most `width` columns. A row with no text comes back empty."""
    columns = min(width_of(row), max(width, 0))
    return [(style, text) for style, text in fit(row, columns) if text]


def spread(left: Row, right: Row, width: int, fill: tuple[str, str] = ("", " ")) -> Row:
    """`left` and `right` at the two ends. The left gives way if both do not fit."""
    gap = width - width_of(left) - width_of(right)
    if gap < 0:
        room_for_left = max(width - width_of(right), 0)
        return fit([*fit(left, room_for_left), *right], width)
    style, sign = fill
    return [*left, (style, sign * gap), *right]


def wrap(text: str, width: int, indent: int = 2) -> list[str]:
    """The text in lines of at most `width` columns, with each later line indented."""
    text = printable(text)
    if width <= indent + 1:  # no line would get any further
        return [text]
    lines = []
    while _columns(text) > width:
        line = _first_line(text, width, indent)
        lines.append(line)
        text = " " * indent + text[len(line) :].lstrip()
    return [*lines, text]


def _first_line(text: str, width: int, indent: int) -> str:
    """As much as fits, up to a space if there is one. It keeps a hand of cards whole if it can."""
    longest = _prefix(text, width)
    with_hands_joined = _INSIDE_A_HAND.sub("_", text)
    for candidate in (with_hands_joined, text):
        space = candidate.rfind(" ", indent + 1, len(longest) + 1)
        if space > 0:
            return longest[:space]
    return longest


def paragraph(style: str, text: str, width: int) -> list[Row]:
    """The text in one style, wrapped with no indent. No text gives no rows."""
    if not text:
        return []
    return [[(style, line)] for line in wrap(text, width, indent=0)]


def with_suits(text: str, style: str = "") -> Row:
    """The text as a row, with hearts and diamonds in red."""
    parts = re.split(r"((?:10|[2-9JQKA])[♥♦])", text)
    row: Row = []
    for index, part in enumerate(parts):
        is_red_card = index % 2 == 1  # `split` puts each match between two other parts
        row.append((f"{style} red-suit" if is_red_card else style, part))
    return row


def joined(rows: Iterable[Row], gap: str = "  ") -> Row:
    """The rows that are not empty, end to end with a gap between them."""
    whole: Row = []
    for row in filter(None, rows):
        if whole:
            whole.append(("", gap))
        whole += row
    return whole


def flowed(items: Iterable[Row], width: int, gap: str = "  ") -> list[Row]:
    """As many items to a row as fit, and no item split between rows."""
    rows: list[Row] = []
    for item in filter(None, items):
        if rows and width_of(rows[-1]) + len(gap) + width_of(item) <= width:
            rows[-1] = joined([rows[-1], item], gap)
        else:
            rows.append(item)
    return rows


def beside(blocks: Sequence[list[Row]], gap: int = 0) -> list[Row]:
    """The blocks side by side, each as wide as its widest row."""
    widths = [max(map(width_of, block), default=0) for block in blocks]
    whole = []
    for rows in zip_longest(*blocks):
        parts = [fit(row or [], width) for row, width in zip(rows, widths, strict=True)]
        whole.append(joined(parts, " " * gap))
    return whole


def box(
    title: Row, rows: list[Row], width: int, style: str = "", corner: Row | None = None
) -> list[Row]:
    """The rows in a border of this style. Its top has `title` on the left, and then `corner`."""
    top = spread(_between_spaces(title), _between_spaces(corner), width - 2, fill=(style, "─"))
    boxed = [[(style, "╭"), *top, (style, "╮")]]
    for row in rows:
        boxed.append([(style, "│ "), *fit(row, width - BOX_SIDES), (style, " │")])
    boxed.append([(style, "╰" + "─" * (width - 2) + "╯")])
    return boxed


def _between_spaces(row: Row | None) -> Row:
    return [("", " "), *row, ("", " ")] if row else []


def indented(rows: Iterable[Row], columns: int) -> list[Row]:
    return [[("", " " * columns), *row] for row in rows]


def blank_rows(count: int) -> list[Row]:
    return [[] for _ in range(count)]


def padded(rows: list[Row], height: int) -> list[Row]:
    """Exactly `height` rows: the last are cut off, or empty ones are added."""
    return rows[: max(height, 0)] + blank_rows(height - len(rows))


@lru_cache(maxsize=1024)
def _columns(text: str) -> int:
    return sum(width for _, width in graphemes(text))


def _prefix(text: str, columns: int) -> str:
    """As much of the text as fits in so many columns."""
    kept: list[str] = []
    for sign, width in graphemes(text):
        columns -= width
        if columns < 0:
            return "".join(kept)
        kept.append(sign)
    return text
