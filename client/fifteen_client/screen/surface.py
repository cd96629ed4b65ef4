"""Puts rows into prompt_toolkit's grid of cells, and finds what a click is aimed at."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from fifteen_client.charset import Charset
from fifteen_client.screen.rows import Row, fit, graphemes, target_at

if TYPE_CHECKING:
    from prompt_toolkit.key_binding.key_bindings import NotImplementedOrNone

_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_Cells = defaultdict[int, Char]


class Surface(Window):
    """A Window would work out every cell of every frame. This keeps the rows that are the same."""

    def __init__(
        self,
        draw: Callable[[int, int], list[Row]],
        click: Callable[[object, tuple[int, int]], None],
        scroll: Callable[[str], None],
        charset: Charset,
    ) -> None:
        super().__init__(always_hide_cursor=True)
        self._draw, self._click, self._scroll_by_key, self._charset = draw, click, scroll, charset
        self._rows: list[Row] = []  # as last drawn, which is what a click is aimed at
        self._cells: dict[object, _Cells] = {}

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        self._rows, known, self._cells = self._draw(width, height)[:height], self._cells, {}
        for line, row in enumerate(self._rows):
            key = (width, *row)
            cells = self._cells[key] = known.get(key) or self._cells_of(fit(row, width))
            screen.data_buffer[line] = cells
            mouse_handlers.mouse_handlers[line] = defaultdict(lambda: self._point)
        screen.height, screen.show_cursor = height, False

    def _cells_of(self, row: Row) -> _Cells:
        cells, column = _Cells(lambda: _cell(" ", "", 1)), 0
        for style, text in row:
            for sign, width in graphemes(self._charset.spell(text)):
                cells[column] = _cell(sign, str(style), width)
                for covered in range(column + 1, column + width):
                    cells[covered] = _cell("", "", 0)
                column += width
        return cells

    def _point(self, event: MouseEvent) -> "NotImplementedOrNone":
        kind, (column, line) = event.event_type, event.position
        is_click = kind == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT
        if kind in _WHEEL:
            self._scroll_by_key(_WHEEL[kind])
        elif is_click and (target := target_at(self._rows[line], column)):
            self._click(target, (column, line))
        else:
            return NotImplemented  # tells prompt_toolkit that there is nothing to redraw
        return None


@lru_cache(maxsize=4096)
def _cell(sign: str, style: str, width: int) -> Char:
    cell = Char(sign, " ".join(f"class:{name}" for name in style.split()))
    cell.width = width  # prompt_toolkit would add up its code points, and take a flag for four
    return cell
