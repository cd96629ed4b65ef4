"""A line of text that is edited as a shell's is. Each edit returns a new field."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace
from prompt_toolkit.document import Document

from fifteen_client.screen.rows import Row, width_of
from fifteen_protocol.text import printable

# Where each key moves the cursor to, or deletes up to.
_MOVES = {
    "left": "left",
    "c-b": "left",
    "right": "right",
    "c-f": "right",
    "home": "start",
    "c-a": "start",
    "end": "end",
    "c-e": "end",
    "c-left": "word start",
    "alt-left": "word start",
    "alt-b": "word start",
    "c-right": "word end",
    "alt-right": "word end",
    "alt-f": "word end",
}
_DELETIONS = {"backspace": "left", "delete": "right", "c-d": "right"}
_CUTS = {
    "c-u": "start",
    "c-k": "end",
    "c-w": "space before",
    "alt-backspace": "word start",
    "alt-d": "word end",
}


class TextField(Struct, frozen=True, kw_only=True):
    """Text and a cursor. While it `is_suggestion`, typing replaces it. Any edit ends that."""

    limit: int
    text: str = ""
    cursor: int = 0
    is_secret: bool = False
    is_suggestion: bool = False
    cut_text: str = ""  # what Ctrl-Y puts back

    @property
    def is_full(self) -> bool:
        return len(self.text) >= self.limit

    def holding(self, text: str) -> Self:
        """The field with this text in it, and the cursor at its end."""
        return replace(self, text=text, cursor=len(text), is_suggestion=False)

    def suggesting(self, text: str) -> Self:
        """The field with this text in it, for typing to replace."""
        return self.holding(text).as_suggestion()

    def as_suggestion(self) -> Self:
        return replace(self, is_suggestion=True)

    def press(self, key: str) -> Self:
        """The field after a key. Keys that mean nothing in a line are ignored."""
        if len(key) == 1:
            return self._insert(key)
        if key == "c-y":
            return self._insert(self.cut_text)
        if key in _MOVES:
            return replace(self, cursor=self._position(_MOVES[key]), is_suggestion=False)
        if key in _DELETIONS:
            return self._delete_to(self._position(_DELETIONS[key]))
        if key in _CUTS:
            return self._cut_to(self._position(_CUTS[key]))
        return self

    def paste(self, text: str) -> Self:
        one_line = " ".join(text.split())
        return self._insert(printable(one_line))

    def row(self, label: str, width: int, style: str = "strong") -> Row:
        """The label, and as much of the text as keeps the cursor in view."""
        text = "*" * len(self.text) if self.is_secret else self.text
        before = text[: self.cursor]
        under = text[self.cursor : self.cursor + 1] or " "
        after = text[self.cursor + 1 :]
        while before and width_of([("", f"{label}{before}{under} ")]) > width:
            before = before[1:]
        return [(style, label), ("", before), ("selected", under), ("", after)]

    def _position(self, place: str) -> int:
        """The index in the text of a place that is named from the cursor."""
        document = Document(self.text, self.cursor)
        to_start = -self.cursor
        to_end = len(self.text) - self.cursor
        offsets = {
            "left": max(-1, to_start),
            "right": min(1, to_end),
            "start": to_start,
            "end": to_end,
            "word start": document.find_previous_word_beginning() or to_start,
            "word end": document.find_next_word_ending(include_current_position=True) or to_end,
            "space before": document.find_previous_word_beginning(WORD=True) or to_start,
        }
        return self.cursor + offsets[place]

    def _insert(self, text: str) -> Self:
        field = self
        if self.is_suggestion and text.strip():  # a space goes on from it, as to add a surname
            field = self.holding("")
        room = max(field.limit - len(field.text), 0)
        before = field.text[: field.cursor] + text[:room]
        after = field.text[field.cursor :]
        return replace(field, text=before + after, cursor=len(before), is_suggestion=False)

    def _delete_to(self, position: int) -> Self:
        start, end = sorted((self.cursor, position))
        text = self.text[:start] + self.text[end:]
        return replace(self, text=text, cursor=start, is_suggestion=False)

    def _cut_to(self, position: int) -> Self:
        start, end = sorted((self.cursor, position))
        return replace(self._delete_to(position), cut_text=self.text[start:end] or self.cut_text)
