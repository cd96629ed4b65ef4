"""Puts rows into prompt_toolkit's grid of cells, and finds what a click is aimed at."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from fifteen_client.charset import Charset
from fifteen_client.screen.rows import Row, clipped, graphemes, padded, target_at

if TYPE_CHECKING:
    from prompt_toolkit.key_binding.key_bindings import NotImplementedOrNone

_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_BLANK = Char(" ", "")
_Line = defaultdict[int, Char]


class Surface(Window):
    """The window that the frames are drawn in.

    A Window would work out every cell of every frame. This passes on only the changed rows.
    """

    def __init__(
        self,
        draw: Callable[[int, int], list[Row]],
        click: Callable[[object, tuple[int, int]], None],
        scroll: Callable[[str], None],
        charset: Charset,
    ) -> None:
        super().__init__(always_hide_cursor=True)
        self._draw = draw
        self._click = click
        self._scroll_by_key = scroll
        self._charset = charset
        self._rows: list[Row] = []  # as last drawn, which is what a click is aimed at
        self._lines: list[_Line] = []  # the cells of those rows
        self._line_of = lru_cache(maxsize=256)(self._make_line)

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
        self._rows = padded(self._draw(width, height), height)
        lines = [self._line_of(width, *row) for row in self._rows]
        # prompt_toolkit compares each cell with the last frame's, which is most of a frame's time.
        # So a line that has not changed is left out of both. With no last frame, it draws afresh.
        last_frame = get_app().renderer.last_rendered_screen
        if last_frame:
            last_frame.data_buffer.clear()
        for number, line in enumerate(lines):
            if not last_frame:
                screen.data_buffer[number] = line
            elif line is not self._lines[number]:
                last_frame.data_buffer[number] = self._lines[number]
                screen.data_buffer[number] = line
            mouse_handlers.mouse_handlers[number] = defaultdict(lambda: self._on_mouse)
        self._lines = lines
        screen.height = height
        screen.show_cursor = False

    def _make_line(self, width: int, *pieces: tuple[str, str]) -> _Line:
        """The cells of a row, by column. The row comes in pieces, as a list cannot be cached."""
        cells: list[Char] = []
        for style, text in clipped(list(pieces), width):
            cells += _cells_of(self._charset.spell(text), str(style))
        return _Line(lambda: _BLANK, enumerate(cells))

    def _on_mouse(self, event: MouseEvent) -> "NotImplementedOrNone":
        if event.event_type in _WHEEL:
            self._scroll_by_key(_WHEEL[event.event_type])
            return None
        if event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT:
            column, line = event.position
            target = target_at(self._rows[line], column)
            if target:
                self._click(target, (column, line))
                return None
        return NotImplemented  # tells prompt_toolkit that there is nothing to redraw


@lru_cache(maxsize=1024)
def _cells_of(text: str, style: str) -> tuple[Char, ...]:
    """One cell for each column. A wide sign is followed by an empty cell, which it covers."""
    cells = []
    for sign, width in graphemes(text):
        cells.append(_cell(sign, style, width))
        cells += [_cell("", "", 0)] * (width - 1)
    return tuple(cells)


@lru_cache(maxsize=4096)
def _cell(sign: str, style: str, width: int) -> Char:
    cell = Char(sign, " ".join(f"class:{name}" for name in style.split()))
    cell.width = width  # prompt_toolkit would add up its code points, and take a flag for four
    return cell
