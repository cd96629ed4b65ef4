"""A list to choose from by key, by the arrows and Enter, or by a click."""

from collections.abc import Sequence

from fifteen_client.ui.commands import key_name
from fifteen_client.ui.keyboard_layouts import latin_key
from fifteen_client.ui.questions import Option
from fifteen_client.ui.screen.rows import Row, beside, clickable, fit, width_of

STEPS = {
    **dict.fromkeys(("up", "left", "s-tab"), -1),
    **dict.fromkeys(("down", "right", "tab"), 1),
}
_LEAPS = {"pageup": -5, "pagedown": 5, "wheel-up": -1, "wheel-down": 1}  # these stop at the ends
_GAP = 2
_SHORT_LIST = 7


def button(key: str, label: str, style: str = "", shown_as: str = "") -> Row:
    """Such as "[K] check", which a click also presses. A `style` covers both key and label."""
    name = shown_as or key_name(key)
    return clickable([(style or "key", f"[{name}]"), (style, f" {label}")], key)


class Menu:
    """`options` may be replaced at any time: the mark stays with the option that it was on."""

    def __init__(self, options: Sequence[Option], *, mark_first: bool = False) -> None:
        self.options = options
        self._mark_first = mark_first
        self._marked: object = None

    @property
    def marked(self) -> Option | None:
        first = self.options[0] if self._mark_first and self.options else None
        return next((o for o in self.options if _identity(o) == self._marked), first)

    def mark(self, option: Option | None) -> None:
        self._marked = _identity(option) if option else None

    def find(self, key: str) -> Option | None:
        key = latin_key(key)
        return next((o for o in self.options if key == o.key or key in o.also), None)

    def move(self, key: str) -> bool:
        """Returns whether the key is one that moves the mark."""
        if (key not in STEPS and key not in _LEAPS) or not self.options:
            return False
        count, step = len(self.options), STEPS.get(key) or _LEAPS[key]
        index = self.options.index(self.marked) if self.marked else -1 if step > 0 else count
        index = (index + step) % count if key in STEPS else max(0, min(index + step, count - 1))
        self.mark(self.options[index])
        return True

    def press(self, key: str) -> Option | None:
        """The option that this key or click chooses, if any."""
        if self.move(key):
            return None
        return self.marked if key == "enter" else self.find(key)

    def rows(self, width: int, height: int, *, columns: bool = True) -> list[Row]:
        """At most `height` rows, with the mark among them."""
        marked = self.marked
        items = [
            [("turn", "▶ "), *button(option.key, option.text, "selected")]
            if option is marked
            else [("", "  "), *button(option.key, option.text)]
            for option in self.options
        ]
        widest = min(max(map(width_of, items), default=0), width)
        wanted = -(-len(items) // min(_SHORT_LIST, height)) if columns else 1
        across = max(1, min((width + _GAP) // (widest + _GAP), wanted))
        more: list[Row] = []
        if len(items) > across * height:
            room = across * max(height - 1, 1)
            index = self.options.index(marked) if marked else 0
            first = max(0, min(index - room // 2, len(items) - room))
            more = [paging_buttons(back=first > 0, on=first + room < len(items))]
            items = items[first : first + room]
        down = max(-(-len(items) // across), 1)
        cells = [fit(item, widest) for item in items]
        return beside([cells[top : top + down] for top in range(0, len(cells), down)], _GAP) + more


def paging_buttons(*, back: bool, on: bool) -> Row:
    """For whatever does not fit on one sheet."""
    row: Row = [("", "  ")]
    if on:
        row += [*button("pagedown", "more", shown_as="↓"), ("", "  ")]
    if back:
        row += button("pageup", "back", shown_as="↑")
    return row


def _identity(option: Option) -> object:
    return option.key if option.identity is None else option.identity
