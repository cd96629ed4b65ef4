"""A question in progress on the screen, with what has been typed or marked so far."""

from fifteen_client.ui.keyboard_layouts import latin_key
from fifteen_client.ui.questions import Amount, Choice, Confirmation, Entry, Question
from fifteen_client.ui.screen.field import TextField
from fifteen_client.ui.screen.menu import Menu
from fifteen_client.ui.situation import Situation
from fifteen_protocol import limits

_BET_STEPS = {"right": 1, "left": -1, "up": 5, "down": -5}
_LONGEST_AMOUNT = 13


class ListDialog:
    def __init__(self, question: Choice) -> None:
        self.question = question
        self.menu = Menu(question.options, mark_first=question.marks_first)


class ConfirmDialog:
    def __init__(self, question: Confirmation) -> None:
        self.question, self.menu = question, Menu(question.options)


class TextDialog:
    def __init__(self, question: Entry, text: str) -> None:
        self.question, self.field = question, TextField(text, limit=limits.CHAT_LENGTH)


class BetDialog:
    def __init__(self, question: Amount, situation: Situation) -> None:
        self.question = question
        self.least, self.most = situation.bet_range()
        self.pot = situation.pot_sized_bet()
        self.field = TextField(str(self.least), limit=_LONGEST_AMOUNT, is_suggestion=True)

    def press(self, key: str) -> bool:
        """Returns whether the key means anything here."""
        picks = {"l": self.least, "p": self.pot, "a": self.most}
        if latin_key(key) in picks:
            self._suggest(picks[latin_key(key)])
        elif key in _BET_STEPS:
            digits = self.field.text.replace(",", "")
            self._suggest(int(digits) + _BET_STEPS[key] if digits.isdecimal() else self.least)
        elif key.isdecimal() or key in ".," or len(key) > 1:
            # A point or a comma is typed too, so that 12.5 is refused and not read as 125.
            self.field.press(key)
        else:
            return key == " "
        return True

    def paste(self, text: str) -> None:
        if text.strip().isdecimal():
            self.field.text, self.field.is_suggestion = text.strip(), False

    def _suggest(self, amount: int) -> None:
        self.field.text, self.field.is_suggestion = (
            str(max(self.least, min(amount, self.most))),
            True,
        )


Dialog = ListDialog | ConfirmDialog | TextDialog | BetDialog


def open_dialog(question: Question, situation: Situation, draft: str = "") -> Dialog:
    match question:
        case Choice():
            return ListDialog(question)
        case Confirmation():
            return ConfirmDialog(question)
        case Entry():
            return TextDialog(question, draft)
        case Amount():
            return BetDialog(question, situation)
