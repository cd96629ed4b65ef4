"""Buttons, lists and long pages: how they are drawn, and how the arrows move through them."""

from collections.abc import Sequence

from fifteen_client.screen.rows import (
    Row,
    beside,
    clickable,
    fit,
    padded,
    width_of,
    with_suits,
    wrap,
)
from fifteen_client.view import controls as words
from fifteen_client.view.keys import key_name, latin_key
from fifteen_client.view.types import Button
from fifteen_client.view.words import Page

STEPS = {
    **dict.fromkeys(("up", "left", "s-tab"), -1),
    **dict.fromkeys(("down", "right", "tab"), 1),
}
PAGE_STEPS = {
    **dict.fromkeys(("up", "pageup", "wheel-up"), -1),
    **dict.fromkeys(("down", "pagedown", "wheel-down"), 1),
}
_LEAPS = {"pageup": -5, "pagedown": 5, "wheel-up": -1, "wheel-down": 1}  # these stop at the ends
_GAP = 2
_SHORT_LIST = 7


class Menu:
    """The mark on a list of buttons. It stays with its button when the list changes."""

    def __init__(self) -> None:
        self._marked: object = None  # the button's input

    def marked(self, options: Sequence[Button], default: Button | None = None) -> Button | None:
        return next((option for option in options if option.input == self._marked), default)

    def step(self, by: int, options: Sequence[Button], start: Button | None, main: int = 0) -> None:
        """Move on from `start`. With none, go to an end of the first `main` options, or of all."""
        if start:
            self._marked = options[(options.index(start) + by) % len(options)].input
        elif options:
            self._marked = (options[:main] or options)[0 if by > 0 else -1].input

    def press(self, key: str, options: Sequence[Button], default: Button | None) -> Button | None:
        """The option that this key chooses, if any. An arrow only moves the mark."""
        marked = self.marked(options, default)
        if key in STEPS:
            self.step(STEPS[key], options, marked)
        elif key in _LEAPS and options:
            at = options.index(marked) if marked else -1 if _LEAPS[key] > 0 else len(options)
            self._marked = options[max(0, min(at + _LEAPS[key], len(options) - 1))].input
        elif key == "enter":
            return marked
        elif len(key) == 1:
            return find_option(options, key)
        return None


def find_option(options: Sequence[Button], typed: str) -> Button | None:
    """The option with this key or word. A key counts by its place on the keyboard."""
    spellings = {latin_key(typed), typed.casefold()}
    return next((o for o in options if spellings & {o.key, o.label, *o.words}), None)


def draw_key(key: str, label: str, style: str = "", *, target: object = None) -> Row:
    """Such as "[K] check". A click on it presses the key, unless it has another `target`."""
    return clickable([(style or "key", f"[{key_name(key)}]"), (style, f" {label}")], target or key)


def draw_button(button: Button, style: str = "", label: str = "") -> Row:
    return draw_key(button.key, label or button.text, style, target=button)


def draw_list(
    options: Sequence[Button],
    marked: Button | None,
    width: int,
    height: int,
    *,
    columns: bool = True,
) -> list[Row]:
    """At most `height` rows, with the mark among them."""
    items = [
        [("turn", "▶ "), *draw_button(option, "selected")]
        if option == marked
        else [("", "  "), *draw_button(option)]
        for option in options
    ]
    widest = min(max(map(width_of, items), default=0), width)
    wanted = -(-len(items) // min(_SHORT_LIST, height)) if columns else 1
    across = max(1, min((width + _GAP) // (widest + _GAP), wanted))
    more: list[Row] = []
    if len(items) > across * height:
        room = across * max(height - 1, 1)
        index = options.index(marked) if marked else 0
        first = max(0, min(index - room // 2, len(items) - room))
        more = [_paging_buttons(back=first > 0, on=first + room < len(items))]
        items = items[first : first + room]
    down = max(-(-len(items) // across), 1)
    cells = [fit(item, widest) for item in items]
    return beside([cells[top : top + down] for top in range(0, len(cells), down)], _GAP) + more


def draw_page(page: Page, number: int, width: int, height: int) -> list[Row]:
    """As much of a text as fits, with buttons to the rest."""
    lines = page.lines_within(width)
    rows = [with_suits(part) for line in lines for part in wrap(line, width, _indent(line))]
    if page.banner:
        rows = [*draw_banner(f"★ {page.banner} ★", width), *rows]
    if len(rows) <= height:
        return rows
    room = max(height - 1, 1)
    first = min(number, (len(rows) - 1) // room) * room
    buttons = _paging_buttons(back=first > 0, on=first + room < len(rows))
    return [*padded(rows[first:], room), buttons]


def draw_banner(text: str, width: int) -> list[Row]:
    """A band of colour right across, with the text in its middle."""
    rows = (fit([("", line)], width, "centre") for line in wrap(text, width, indent=0))
    return [[("banner", part) for _, part in row] for row in rows]


def _paging_buttons(*, back: bool, on: bool) -> Row:
    row: Row = [("", "  ")]
    if on:
        row += [*draw_key("down", words.MORE, target="pagedown"), ("", "  ")]
    if back:
        row += draw_key("up", words.BACK, target="pageup")
    return row


def _indent(line: str) -> int:
    """How far to indent when a line wraps. A numbered line goes on under its first word."""
    return len("1. ") if line[:1].isdecimal() else 2
