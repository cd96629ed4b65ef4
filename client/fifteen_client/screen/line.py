"""The one line that is typed into at a table, and what Enter will do with it.

A single command key is that command, and an amount such as "20" or "b20" is a bet. Anything else
is chat, and so is whatever was pasted or begins with an apostrophe.
"""

import re
from typing import NamedTuple

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do, Input
from fifteen_client.screen.field import TextField
from fifteen_client.screen.menu import find_option
from fifteen_client.view import controls as words
from fifteen_client.view.commands import BY_KEY
from fifteen_client.view.keys import is_from_unknown_layout, latin_key
from fifteen_client.view.types import Confirmation, GameView
from fifteen_protocol import limits

_AMOUNT = re.compile(r"(?:b ?)?(\d[\d.,]*)")


class Meaning(NamedTuple):
    """What Enter will do. `hint` says so, or says why it will do nothing."""

    input: Input | None
    hint: str
    is_possible: bool = True
    can_be_mended: bool = False  # if it is refused, the text is worth keeping


class TypedLine:
    """The text so far. It is false while it is empty."""

    def __init__(self) -> None:
        self.field = TextField(limit=limits.CHAT_LENGTH)
        # N answers a question at once, and the "o" of someone who types "no" must not sit them out.
        self.rest_of_answer = ""
        self._turn: int | None = None  # the one that was open at the first key
        self._is_pasted = False

    def __bool__(self) -> bool:
        return bool(self.field.text)

    def press(self, key: str, view: GameView) -> None:
        self._begin_if_empty(view)
        self.field.press(key)

    def paste(self, text: str, view: GameView) -> None:
        self.make_way_for(text)
        self._begin_if_empty(view)
        self._is_pasted = True
        self.field.paste(text)

    def clear(self) -> None:
        self.field.text = self.rest_of_answer = ""

    def keep_to_mend(self) -> None:
        """Keep a refused line for an edit or another Enter. New text will replace it."""
        self.field.is_suggestion = True

    def make_way_for(self, text: str) -> None:
        """Clear a refused line before this text comes, or "500" and then "f" would be chat."""
        if self and self.field.is_suggestion and text.strip():
            self.clear()

    def meaning(self, view: GameView) -> Meaning:
        """What Enter would do with the line as it stands."""
        text = self.field.text.strip()
        if self._is_pasted or text.startswith("'"):
            return _chat(text if self._is_pasted else text[1:], view)
        question = view.asked.question if view.asked else None
        if isinstance(question, Confirmation) and (answer := find_option(question.options, text)):
            return Meaning(answer.input, words.enter_does(answer.label))
        if text and text.lower() == self.rest_of_answer:
            return Meaning(None, words.ALREADY_ANSWERED)
        if command := BY_KEY.get(latin_key(text)):
            return self._command(command, "", view)
        if amount := _AMOUNT.fullmatch(latin_key(text)):
            return self._command(commands.BET, amount[1], view)
        meaning = _chat(text, view)
        if meaning.input and len(text) == 1 and is_from_unknown_layout(text):
            return meaning._replace(hint=words.SAY_OR_SWITCH_LAYOUT)  # it may be meant as a key
        return meaning

    def _begin_if_empty(self, view: GameView) -> None:
        if not self:
            self._turn, self._is_pasted = view.turn.id if view.turn else None, False

    def _command(self, command: commands.Command, amount: str, view: GameView) -> Meaning:
        is_move = command.kind == "move"
        given = Do(command, amount, self._turn if is_move else None)
        button = view.button_for(command)
        if button is None:
            return Meaning(given, view.why_not.get(command, ""), is_possible=False)
        if is_move and (view.turn is None or view.turn.id != self._turn):
            return Meaning(given, words.BEGUN_TOO_EARLY, is_possible=False)
        if not amount:
            return Meaning(given, words.enter_does(button.label))
        bet = words.bet_of(amount, is_raise=view.button_for(commands.CALL) is not None)
        return Meaning(given, words.enter_does(bet), can_be_mended=True)


def _chat(text: str, view: GameView) -> Meaning:
    if not view.can_chat:
        return Meaning(None, words.NOBODY_TO_TALK_TO, is_possible=False)
    given = Do(commands.CHAT, text) if text.strip() else None
    return Meaning(given, words.enter_does(words.ENTER_SAYS), can_be_mended=True)
