"""The questions that can be open. Each is data: answers.py takes the answer, and view/ words it."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from fifteen_client.model.form import Form, OwnGame, Plan
from fifteen_client.model.notes import NotAnOption, Refused
from fifteen_protocol.fields import Level
from fifteen_protocol.messages import Claim, Standing, Tables
from fifteen_protocol.requests import Act, HandOver, Kick, LastHand
from fifteen_protocol.text import name_key

ONE_MORE = "one more"  # a third answer, when the last hand is called while one is in play
USUAL_LEVEL = "usual"  # the level of bot that the game was set up with
LEVELS = (*get_args(Level), USUAL_LEVEL)
ANOTHER_TABLE = ""  # the option that asks for a table's name, which no table can have


# About the open turn. These close when it ends.


class BetAmount(Struct, frozen=True):
    """Asks how much to bet."""

    turn: int


class ConfirmMove(Struct, frozen=True):
    """Asks whether to go all-in, or to pass when all-in."""

    act: Act

    @property
    def turn(self) -> int:
        return self.act.turn


# At a table


class Menu(Struct, frozen=True):
    """The menu. Its options are commands, so it takes no answer of its own."""

    group: str = ""  # to list only the commands of this group


class ChatText(Struct, frozen=True):
    """Asks for a line of chat."""


class ConfirmQuit(Struct, frozen=True):
    """Asks whether to quit, where that would cost something."""

    reason: Literal["game_is_running", "guests_are_here", "tournament", "in_hand"]

    @property
    def options(self) -> tuple[str, ...]:
        if self.reason == "game_is_running":
            return "save", "end", "no"
        if self.reason == "in_hand":
            return "yes", "wait", "no"
        return "yes", "no"


class ConfirmOrder(Struct, frozen=True):
    """Asks the table's owner to confirm a request before it is sent."""

    order: Kick | HandOver | LastHand


class ConfirmClaim(Struct, frozen=True):
    """Asks whether someone on a new device is the player that they say they are."""

    claim: Claim


class PickLevel(Struct, frozen=True):
    """Asks how strong a new bot is to be."""


class PickPlayer(Struct, frozen=True):
    """Asks which player.

    For "heir", `seat_of` is the absent player whose seat is being handed over.
    """

    purpose: Literal["remove_bot", "kick", "let_back", "hand_over", "heir"]
    names: tuple[str, ...]
    seat_of: str = ""


class PickTable(Struct, frozen=True):
    """Asks which of the host's tables to go to."""

    tables: Tables


class TableName(Struct, frozen=True):
    """Asks for the name of a table to go to, or to open."""

    tables: Tables


class ConfirmTableMove(Struct, frozen=True):
    """Asks whether to leave this table for that one."""

    table: str


# At a table or before one


class PickLanguage(Struct, frozen=True):
    """Asks which language to use."""


class FillForm(Struct, frozen=True):
    """Any answer submits the form."""

    form: Form


class SettingValue(Struct, frozen=True):
    """One field of a form. With `is_alone`, the answer submits the form as well."""

    form: Form
    name: str
    is_alone: bool = False


# On the start screen


class YourName(Struct, frozen=True):
    """Asks for the name to play under."""


class HostAddress(Struct, frozen=True):
    """Asks for the address of a game to join."""


class Unfinished(Struct, frozen=True):
    """A saved game that can be resumed."""

    began: float  # in seconds since 1970
    style: str
    hands_played: int
    standings: tuple[Standing, ...]
    has_password: bool
    tables: int


class ResumeOrNew(Struct, frozen=True):
    """Asks whether to resume the unfinished game, or set up a new one."""

    game: OwnGame
    unfinished: Unfinished


class ResumePassword(Struct, frozen=True):
    """Asks for a resumed game's password, which is never saved."""

    unfinished: Unfinished


class OtherPort(Struct, frozen=True):
    """The plan could not be carried out, because its port is in use."""

    plan: Plan
    busy_port: int
    free_port: int


Question = (
    (BetAmount | ConfirmMove)
    | (Menu | ChatText | ConfirmQuit | ConfirmOrder | ConfirmClaim | PickLevel | PickPlayer)
    | (PickTable | TableName | ConfirmTableMove)
    | (PickLanguage | FillForm | SettingValue)
    | (YourName | HostAddress | ResumeOrNew | ResumePassword | OtherPort)
)


def option_named(typed: str, options: Sequence[str]) -> str:
    """The option that was typed, in any letter case. Raises Refused."""
    for option in options:
        if name_key(option) == name_key(typed):
            return option
    raise Refused(NotAnOption(typed, tuple(options)))
