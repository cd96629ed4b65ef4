"""A line of text that is edited as a shell's is."""

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from fifteen_client.screen.rows import Row, width_of
from fifteen_protocol.text import printable


class TextField:
    """While its text `is_suggestion`, typing or a paste replaces it. Any edit ends that."""

    def __init__(
        self, text: str = "", *, limit: int, secret: bool = False, is_suggestion: bool = False
    ) -> None:
        self.is_suggestion = is_suggestion
        self._buffer = Buffer(document=Document(text), multiline=False)
        self._limit, self._secret = limit, secret
        self._cut = ""

    @property
    def text(self) -> str:
        return self._buffer.text

    @text.setter
    def text(self, text: str) -> None:
        self._buffer.document = Document(text[: self._limit])

    @property
    def is_full(self) -> bool:
        return len(self.text) >= self._limit

    def press(self, key: str) -> None:
        """Keys that mean nothing in a line are ignored."""
        line = self._buffer.document
        start, end = -line.cursor_position, len(line.text_after_cursor)
        word_back = line.find_previous_word_beginning() or start
        word_on = line.find_next_word_ending(include_current_position=True) or end
        steps = {
            **dict.fromkeys(("left", "c-b"), -1),
            **dict.fromkeys(("right", "c-f"), 1),
            **dict.fromkeys(("home", "c-a"), start),
            **dict.fromkeys(("end", "c-e"), end),
            **dict.fromkeys(("c-left", "alt-left", "alt-b"), word_back),
            **dict.fromkeys(("c-right", "alt-right", "alt-f"), word_on),
        }
        cuts = {
            "c-u": start,
            "c-k": end,
            "c-w": line.find_previous_word_beginning(WORD=True) or start,
            "alt-backspace": word_back,
            "alt-d": word_on,
        }
        if len(key) == 1:
            self._insert(key)
        elif key in steps:
            self._buffer.cursor_position += steps[key]
        elif key in cuts:
            self._cut = self._delete(cuts[key]) or self._cut
        elif key in ("backspace", "delete", "c-d"):
            self._delete(-1 if key == "backspace" else 1)
        elif key == "c-y":
            self._insert(self._cut)
        else:
            return
        self.is_suggestion = False

    def paste(self, text: str) -> None:
        self._insert(printable(" ".join(text.split())))

    def row(self, label: str, width: int, style: str = "strong") -> Row:
        """The label, and as much of the text as keeps the cursor in view."""
        text = "*" * len(self.text) if self._secret else self.text
        cursor = self._buffer.cursor_position
        before, under, after = text[:cursor], text[cursor : cursor + 1] or " ", text[cursor + 1 :]
        while before and width_of([("", f"{label}{before}{under} ")]) > width:
            before = before[1:]
        return [(style, label), ("", before), ("selected", under), ("", after)]

    def _insert(self, text: str) -> None:
        if self.is_suggestion and text.strip():  # a space goes on from it, as to add a surname
            self.text = ""
        self.is_suggestion = False
        self._buffer.insert_text(text[: max(self._limit - len(self.text), 0)], fire_event=False)

    def _delete(self, count: int) -> str:
        """Backwards, for a negative count."""
        buffer = self._buffer
        if count < 0:
            return buffer.delete_before_cursor(min(-count, buffer.cursor_position))
        return buffer.delete(count)
