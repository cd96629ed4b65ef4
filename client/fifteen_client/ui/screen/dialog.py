"""A question in progress on the screen: its keys, and how it looks."""

from fifteen_client.ui.questions import Choice, Entry, Question
from fifteen_client.ui.screen.rows import Row, beside, joined, key_hint, width_of
from fifteen_client.ui.situation import Situation
from fifteen_protocol import limits
from fifteen_protocol.text import printable

_STEPS = {"right": 1, "left": -1, "up": 5, "down": -5}


def edited(text: str, key: str, limit: int) -> str:
    """A line of text after one more key."""
    if key in ("backspace", "clear"):
        return text[:-1] if key == "backspace" else ""
    return (text + key)[:limit] if len(key) == 1 else text


def pasted(text: str, addition: str, limit: int) -> str:
    return (text + printable(" ".join(addition.split())))[:limit]


def text_field(label: str, text: str, width: int) -> Row:
    """The end of the text stays in view."""
    while text and width_of([("", f"{label}: {text} ")]) > width:
        text = text[1:]
    return [("strong", f"{label}: "), ("", text), ("bar", " ")]


class Dialog:
    def __init__(self, question: Question, situation: Situation, text: str = "") -> None:
        self.question, self._situation = question, situation
        self.is_bet = isinstance(question, Entry) and question.turn is not None
        self.text = str(situation.bet_range()[0]) if self.is_bet else text
        self._suggested = self.is_bet  # the first digit replaces a suggested amount

    def edit(self, key: str) -> None:
        if not self.is_bet:
            self.text = edited(self.text, key, limits.CHAT_LENGTH)
            return
        least, most = self._situation.bet_range()
        picks = {"l": least, "p": self._situation.pot_sized_bet(), "a": most}
        if key.lower() in picks:
            self.text, self._suggested = str(picks[key.lower()]), True
        elif key in _STEPS:
            amount = int(self.text or 0) + _STEPS[key]
            self.text, self._suggested = str(max(least, min(amount, most))), True
        elif key.isdecimal() or key in ("backspace", "clear"):
            self.text = edited("" if self._suggested and key.isdecimal() else self.text, key, 10)
            self._suggested = False

    def paste(self, text: str) -> None:
        if not self.is_bet:
            self.text = pasted(self.text, text, limits.CHAT_LENGTH)

    def options(self, width: int) -> list[Row]:
        """A list to pick from, in as many columns as it takes. Other questions have none."""
        question = self.question
        if not isinstance(question, Choice) or question.is_yes_or_no:
            return []
        rows = [key_hint(option.key, option.label) for option in question.options]
        columns = max(1, min(width // (max(map(width_of, rows)) + 4), 1 + len(rows) // 7))
        each = -(-len(rows) // columns)
        return beside([rows[start : start + each] for start in range(0, len(rows), each)], gap=4)

    def prompt(self, width: int) -> tuple[Row, Row]:
        """The question, and the keys that answer it."""
        question, cancel = self.question, key_hint("Esc", "back")
        if isinstance(question, Choice):
            answers = [key_hint(option.key, option.label) for option in question.options]
            return [("warning", question.text)], joined(
                answers
            ) if question.is_yes_or_no else cancel
        field = text_field(question.text, self.text, width)
        if not self.is_bet:
            return field, joined([key_hint("Enter", "send"), cancel])
        least, most = self._situation.bet_range()
        picks = [
            key_hint("Enter", "bet"),
            key_hint("←→↑↓", "step"),
            key_hint("l", "least"),
            key_hint("p", f"pot {self._situation.pot_sized_bet()}"),
            key_hint("a", "all-in"),
        ]
        return [*field, ("quiet", f"  type {least} to {most}")], joined([*picks, cancel])
