"""The facts that a person is told: lines of the log, and reasons for a refusal.

They hold no wording of ours. view/notes.py makes a sentence of each.
"""

from dataclasses import dataclass

from msgspec import Struct

from fifteen_client.address import Invitation
from fifteen_protocol.bluffs import Bluff
from fifteen_protocol.events import Event
from fifteen_protocol.messages import Chat
from fifteen_protocol.setting_kinds import SettingError


class Said(Struct, frozen=True):
    """A sentence that came ready-made, from the host or from outside the client."""

    text: str


# News, for the log


class Arrived(Struct, frozen=True):
    table: str
    has_other_tables: bool


class Reconnected(Struct, frozen=True):
    pass


class GameReplaced(Struct, frozen=True):
    """The host came back with another game."""


class GameResumed(Struct, frozen=True):
    hand: int


class SettingsChanged(Struct, frozen=True):
    """The owner has changed them in the lobby."""

    by: str


class WentBroke(Struct, frozen=True):
    name: str


class KnockedOut(Struct, frozen=True):
    name: str
    place: int | None


class AnteRose(Struct, frozen=True):
    ante: int


class LastHandBegan(Struct, frozen=True):
    pass


class ExactFifteen(Struct, frozen=True):
    names: tuple[str, ...]


class WentAllIn(Struct, frozen=True):
    name: str


class Bluffed(Struct, frozen=True):
    bluff: Bluff


class AddressChanged(Struct, frozen=True):
    invitation: Invitation


Moment = KnockedOut | AnteRose | LastHandBegan | ExactFifteen | WentAllIn | Bluffed
News = (
    (Event | Chat | Said)  # from the host
    | (Arrived | Reconnected | GameReplaced | GameResumed | AddressChanged)  # about the session
    | (SettingsChanged | WentBroke | Moment)  # about the game
)


# Problems, for a refusal


class NotOffered(Struct, frozen=True):
    """The command with this name cannot be given now."""

    command: str


class Offline(Struct, frozen=True):
    pass


class BegunTooEarly(Struct, frozen=True):
    """A move was begun before the turn that is open now."""


class WrongCall(Struct, frozen=True):
    cost: int


class BadAmount(Struct, frozen=True):
    typed: str


class ChatTooLong(Struct, frozen=True):
    length: int


class NotAnOption(Struct, frozen=True):
    typed: str
    options: tuple[str, ...]


class NobodyToChoose(Struct, frozen=True):
    pass


class ClaimHasGone(Struct, frozen=True):
    """A claim to a seat was answered too late."""


class AlreadyAtTable(Struct, frozen=True):
    pass


class NoSuchTable(Struct, frozen=True):
    name: str


class GameHasBegun(Struct, frozen=True):
    """The lobby's settings were submitted too late."""


class PasswordTooLong(Struct, frozen=True):
    pass


FieldProblem = SettingError | PasswordTooLong
RefusalReason = (
    (Said | NotOffered | Offline | NotAnOption)
    | (BegunTooEarly | WrongCall | BadAmount)  # a move
    | (
        ChatTooLong | NobodyToChoose | ClaimHasGone | AlreadyAtTable | NoSuchTable
    )  # another command
    | (FieldProblem | GameHasBegun)  # the set-up form
)


class Refused(Exception):
    """Raised while handling an input. `update` then changes nothing but the notice."""

    def __init__(self, problem: RefusalReason) -> None:
        self.problem = problem


# These two compare by identity, so that the same words said twice count as two.


@dataclass(frozen=True, eq=False)
class LogEntry:
    """One piece of news in the log.

    `me` is the person's name at the time, which a hand-over can change.
    """

    number: int
    news: News
    me: str | None
    at: float


@dataclass(frozen=True, eq=False)
class RefusalNotice:
    problem: RefusalReason
    at: float
