"""A grid of cells to paint on, for pictures whose parts overlap."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from fifteen_client.screen.rows import Row, graphemes, width_of

Cell = tuple[str, str]
"""A style and a character. The second cell of a wide character has no text."""


class Canvas:
    """Cells by column `x` and row `y`, from the top left. What is painted later lies on top."""

    def __init__(self, background: Iterable[Iterable[Cell]]) -> None:
        self._cells = [list(line) for line in background]

    def put(self, x: int, y: int, *rows: Row) -> None:
        """Paint these rows downwards from the given cell. What falls outside is cut off."""
        for down, row in enumerate(rows):
            for across, cell in enumerate(_cells(row)):
                self._set(x + across, y + down, cell)

    def write(self, x: int, y: int, row: Row) -> None:
        """Like `put`, for text that lies on the felt."""
        self.put(x, y, [(f"felt {style}", text) for style, text in row])

    def write_centred(self, x: int, y: int, row: Row) -> None:
        self.write(x - width_of(row) // 2, y, row)

    def rows(self) -> list[Row]:
        """The picture so far, with neighbours of one style joined into one piece."""
        return [_joined_by_style(line) for line in self._cells]

    def _holds(self, x: int, y: int) -> bool:
        return 0 <= y < len(self._cells) and 0 <= x < len(self._cells[y])

    def _set(self, x: int, y: int, cell: Cell) -> None:
        if not self._holds(x, y):
            return
        line = self._cells[y]
        # Half of a wide character cannot be shown, so the half that is left becomes a space.
        _, new_sign = cell
        _, old_sign = line[x]
        covers_second_half = new_sign and not old_sign
        if covers_second_half and x > 0:
            line[x - 1] = _blanked(line[x - 1])
        covers_first_half = x + 1 < len(line) and not line[x + 1][1]
        if covers_first_half:
            line[x + 1] = _blanked(line[x + 1])
        line[x] = cell


def laid_over(rows: list[Row], sheet: list[Row], x: int, y: int) -> list[Row]:
    """The rows, with a sheet on top at (x, y).

    The sheet's own pieces are kept as they are, since they may take clicks.
    """
    covered = list(rows)
    for number, line in enumerate(sheet, y):
        covered[number] = _row_laid_over(rows[number], line, x)
    return covered


def _row_laid_over(below: Row, above: Row, x: int) -> Row:
    # A canvas cuts wide characters properly, so it makes a hole for `above` to fill.
    canvas = Canvas([_cells(below)])
    canvas.put(x, 0, [("hole", " " * width_of(above))])
    [with_hole] = canvas.rows()
    row: Row = []
    for style, text in with_hole:
        if style == "hole":
            row += above
        else:
            row.append((style, text))
    return row


def _blanked(cell: Cell) -> Cell:
    style, _ = cell
    return style, " "


def _joined_by_style(cells: list[Cell]) -> Row:
    row: Row = []
    for style, run in groupby(cells, key=itemgetter(0)):
        row.append((style, "".join(map(itemgetter(1), run))))
    return row


def _cells(row: Row) -> Iterator[Cell]:
    for style, text in row:
        for sign, width in graphemes(text):
            yield style, sign
            yield from [(style, "")] * (width - 1)
