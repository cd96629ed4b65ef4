"""Asks a newcomer what to call them."""

import trio

from fifteen_client.ui.questions import Misunderstood
from fifteen_client.ui.screen.field import TextField
from fifteen_client.ui.screen.menu import button
from fifteen_client.ui.screen.rows import Frame, box, fit, joined, padded, paragraph
from fifteen_client.ui.screen.terminal import Terminal
from fifteen_client.ui.start import NAME_QUESTION
from fifteen_client.ui.typed import valid_name

_WIDEST = 50
_LONGEST_TEXT = 200
_HEIGHT = 10


class NameScreen:
    """When it has run, `name` holds the answer, or None if the person quit."""

    def __init__(self, suggestion: str) -> None:
        self.name: str | None = None
        self._field = TextField(suggestion, limit=_LONGEST_TEXT, is_suggestion=True)
        self._notice = ""
        self._asking = trio.CancelScope()

    async def run(self, terminal: Terminal) -> None:
        with self._asking:
            await trio.sleep_forever()

    def press(self, key: str) -> None:
        self._notice = ""
        if key in ("interrupt", "escape"):
            self._asking.cancel()
        elif key == "enter":
            try:
                self.name = valid_name(self._field.text)
                self._asking.cancel()
            except Misunderstood as problem:
                self._notice = str(problem)
        else:
            self._field.press(key)

    click = press

    def paste(self, text: str) -> None:
        self._field.paste(text)

    def draw(self, width: int, height: int) -> Frame:
        outer = min(width, _WIDEST)
        about = "Others see it at the table. You can change it on the start screen."
        lines = [[], self._field.row("Name", outer - 4), [], *paragraph("quiet", about, outer - 4)]
        rows = [
            *box([("strong", NAME_QUESTION)], [], lines, outer, ""),
            joined([button("enter", "done"), button("escape", "quit")]),
            *paragraph("warning", self._notice, outer),
        ]
        top = padded([], (height - _HEIGHT) // 2)
        return Frame([fit(fit(row, outer), width, "centre") for row in top + rows])
