"""The story of the game so far: under the table, or in a box beside it."""

from collections.abc import Sequence
from functools import lru_cache

from fifteen_client.text.words import Line
from fifteen_client.ui.screen.rows import (
    Row,
    box,
    padded,
    with_suits,
    wrap,
)


def draw_log(lines: Sequence[Line], width: int, height: int) -> list[Row]:
    rows: list[Row] = []
    for line in reversed(lines):
        if len(rows) >= height:
            break
        rows[:0] = [_row(text, line.tone) for text in wrap(line.text, width)]
    return rows[-height:] if height > 0 else []


@lru_cache(maxsize=4)
def draw_log_box(lines: tuple[Line, ...], width: int, height: int) -> list[Row]:
    log = padded(draw_log(lines, width - 4, height - 2), height - 2)
    return box([("quiet", "So far")], [], log, width)


def without_the_result(log: Sequence[Line]) -> list[Line]:
    """The log as it was before this hand's result. Talk still shows."""
    lines = list(log)
    cut = len(lines)
    for index in reversed(range(len(lines))):
        if lines[index].tone == "heading":
            break
        if lines[index].tone == "result":
            cut = index
    return lines[:cut] + [line for line in lines[cut:] if line.tone == "chat"]


def _row(text: str, tone: str) -> Row:
    """The indent of a wrapped line is unstyled, or a heading's underline would run under it."""
    words = text.lstrip()
    return [("", text.removesuffix(words)), *with_suits(words, tone)]
