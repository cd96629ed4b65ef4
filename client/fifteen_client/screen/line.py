"""The one line that is typed into at a table, and what Enter will do with it.

A single command key is that command, and an amount such as "20" or "b20" is a bet. Anything else
is chat, and so is whatever was pasted or begins with an apostrophe. In solo play there is no chat,
so a command's word is that command.
"""

import re
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do, Input
from fifteen_client.screen.field import TextField
from fifteen_client.view import controls as words
from fifteen_client.view.command_words import command_named
from fifteen_client.view.keys import is_from_unknown_layout, latin_key
from fifteen_client.view.typed import find_by_initial, find_option
from fifteen_client.view.types import Button, Confirmation, GameView
from fifteen_client.view.wording import BY_KEY
from fifteen_protocol import limits

_AMOUNT = re.compile(r"(?:b ?)?(\d[\d.,]*)")
_WORD_AND_AMOUNT = re.compile(r"(\D+)(\d[\d.,]*)?")


class Meaning(NamedTuple):
    """What Enter will do. `hint` says so, or says why it will do nothing."""

    input: Input | None
    hint: str
    is_possible: bool = True
    keep_if_refused: bool = False  # if it is refused, the text is worth keeping


class TypedLine(Struct, frozen=True):
    """The text so far. It is false while it is empty."""

    field: TextField = TextField(limit=limits.CHAT_LENGTH)
    turn: int | None = None  # the one that was open at the first key
    is_pasted: bool = False
    # N answers a question at once, and the "o" of someone who types "no" must not sit them out.
    rest_of_answer: str = ""

    def __bool__(self) -> bool:
        return bool(self.field.text)

    def press(self, key: str, view: GameView) -> Self:
        return replace(self._begun(view), field=self.field.press(key))

    def paste(self, text: str, view: GameView) -> Self:
        line = self.making_way_for(text)._begun(view)
        return replace(line, field=line.field.paste(text), is_pasted=True)

    def cleared(self) -> Self:
        return replace(self, field=self.field.holding(""), rest_of_answer="")

    def kept_for_editing(self) -> Self:
        """A refused line, kept for an edit or another Enter. New text will replace it."""
        return replace(self, field=self.field.as_suggestion())

    def making_way_for(self, text: str) -> Self:
        """Clear a refused line before this text comes, or "500" and then "f" would be chat."""
        if self and self.field.is_suggestion and text.strip():
            return self.cleared()
        return self

    def meaning(self, view: GameView) -> Meaning:
        """What Enter would do with the line as it stands."""
        text = self.field.text.strip()
        if self.is_pasted:
            return _chat(text, view)
        if text.startswith("'"):
            return _chat(text[1:], view)
        answer = _answer_to_confirmation(text, view)
        if answer:
            return Meaning(answer.input, words.enter_chooses(answer.label))
        if text and text.lower() == self.rest_of_answer:
            return Meaning(None, words.ALREADY_ANSWERED)
        command, amount = _command_in(text, view)
        if command:
            return self._meaning_of(command, amount, view)
        meaning = _chat(text, view)
        may_be_a_key = len(text) == 1 and is_from_unknown_layout(text, view.voice.language)
        if meaning.input and may_be_a_key:
            return meaning._replace(hint=words.SAY_OR_SWITCH_LAYOUT)
        return meaning

    def _begun(self, view: GameView) -> Self:
        """The line as a key reaches it. An empty one notes which turn is open."""
        if self:
            return self
        return replace(self, turn=view.turn.id if view.turn else None, is_pasted=False)

    def _meaning_of(self, command: commands.Command, amount: str, view: GameView) -> Meaning:
        is_move = command.kind == "move"
        given = Do(command, amount, self.turn if is_move else None)
        button = view.button_for(command)
        if button is None:
            return Meaning(given, view.why_not.get(command, ""), is_possible=False)
        if is_move and (view.turn is None or view.turn.id != self.turn):
            return Meaning(given, words.BEGUN_TOO_EARLY, is_possible=False)
        if command is commands.BET and amount:
            is_raise = view.button_for(commands.CALL) is not None
            return Meaning(given, words.enter_bets(amount, is_raise=is_raise), keep_if_refused=True)
        return Meaning(given, words.enter_chooses(button.label))


def _answer_to_confirmation(text: str, view: GameView) -> Button | None:
    if not (view.asked and isinstance(view.asked.question, Confirmation)):
        return None
    options = view.asked.question.options
    return find_by_initial(options, text) or find_option(options, text, view.voice.language)


def _command_in(text: str, view: GameView) -> tuple[commands.Command | None, str]:
    """The command that the text stands for, if any, and its amount."""
    language = view.voice.language
    keys = latin_key(text, language)
    if keys in BY_KEY:
        return BY_KEY[keys], ""
    bet = _AMOUNT.fullmatch(keys)
    if bet:
        return commands.BET, bet[1]
    in_words = _WORD_AND_AMOUNT.fullmatch(text)
    if in_words and not view.can_chat:
        command = command_named(in_words[1], language)
        amount = in_words[2] or ""
        if not amount or command in (commands.BET, commands.CALL):
            return command, amount
    return None, ""


def _chat(text: str, view: GameView) -> Meaning:
    if not view.can_chat:
        return Meaning(None, words.NOBODY_TO_TALK_TO, is_possible=False)
    given = Do(commands.CHAT, text) if text.strip() else None
    return Meaning(given, words.ENTER_SAYS, keep_if_refused=True)
