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
LEVELS = (*get_args(Level), "usual")  # the last is the one that the game was set up with
ANOTHER_TABLE = ""  # the option that asks for a table's name, which no table can have


# About the open turn. These close when it ends.


class BetAmount(Struct, frozen=True):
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
    pass


class ConfirmQuit(Struct, frozen=True):
    reason: Literal["game_is_running", "guests_are_here", "tournament", "in_hand"]

    @property
    def options(self) -> tuple[str, ...]:
        if self.reason == "game_is_running":
            return "save", "end", "no"
        if self.reason == "in_hand":
            return "yes", "wait", "no"
        return "yes", "no"


class ConfirmOrder(Struct, frozen=True):
    order: Kick | HandOver | LastHand


class ConfirmClaim(Struct, frozen=True):
    claim: Claim


class PickLevel(Struct, frozen=True):
    pass


class PickPlayer(Struct, frozen=True):
    """Asks which player.

    For "heir", `seat_of` is the absent player whose seat is being handed over.
    """

    purpose: Literal["remove_bot", "kick", "let_back", "hand_over", "heir"]
    names: tuple[str, ...]
    seat_of: str = ""


class PickTable(Struct, frozen=True):
    tables: Tables


class TableName(Struct, frozen=True):
    tables: Tables


class ConfirmTableMove(Struct, frozen=True):
    table: str


# At a table or before one


class PickLanguage(Struct, frozen=True):
    pass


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
    pass


class HostAddress(Struct, frozen=True):
    pass


class Unfinished(Struct, frozen=True):
    """A saved game that can be resumed."""

    began: float  # in seconds since 1970
    style: str
    hands_played: int
    standings: tuple[Standing, ...]
    has_password: bool
    tables: int


class ResumeOrNew(Struct, frozen=True):
    game: OwnGame
    unfinished: Unfinished


class ResumePassword(Struct, frozen=True):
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
