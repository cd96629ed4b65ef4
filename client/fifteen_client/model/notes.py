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
    """This person has come to a table."""

    table: str
    has_other_tables: bool


class Reconnected(Struct, frozen=True):
    """The link to the host is up again."""


class LanguageChanged(Struct, frozen=True):
    """The person has chosen a language."""


class GameReplaced(Struct, frozen=True):
    """The host came back with another game."""


class GameResumed(Struct, frozen=True):
    hand: int


class SettingsChanged(Struct, frozen=True):
    """The owner has changed them in the lobby."""

    by: str


class WentBroke(Struct, frozen=True):
    """A player has no chips left, and may rebuy."""

    name: str


class KnockedOut(Struct, frozen=True):
    """A player has no chips left, and cannot rebuy."""

    name: str
    place: int | None


class AnteRose(Struct, frozen=True):
    ante: int


class LastHandBegan(Struct, frozen=True):
    """The game will end with the hand that is in play."""


class ExactFifteen(Struct, frozen=True):
    """These players showed a total of exactly 15."""

    names: tuple[str, ...]


class WentAllIn(Struct, frozen=True):
    name: str


class Bluffed(Struct, frozen=True):
    bluff: Bluff


class AddressChanged(Struct, frozen=True):
    """The host's own address has changed, so others need a new invitation."""

    invitation: Invitation


Moment = KnockedOut | AnteRose | LastHandBegan | ExactFifteen | WentAllIn | Bluffed
News = (
    (Event | Chat | Said)  # from the host
    | LanguageChanged
    | (Arrived | Reconnected | GameReplaced | GameResumed | AddressChanged)  # about the session
    | (SettingsChanged | WentBroke | Moment)  # about the game
)


# Problems, for a refusal


class NotOffered(Struct, frozen=True):
    """The command with this name cannot be given now."""

    command: str


class Offline(Struct, frozen=True):
    """An answer cannot be sent, since the link to the host is not up."""


class BegunTooEarly(Struct, frozen=True):
    """A move was begun before the turn that is open now."""


class WrongCall(Struct, frozen=True):
    """The amount that was typed after "call" is not what a call costs."""

    cost: int


class BadAmount(Struct, frozen=True):
    typed: str


class ChatTooLong(Struct, frozen=True):
    length: int


class NotAnOption(Struct, frozen=True):
    typed: str
    options: tuple[str, ...]


class NobodyToChoose(Struct, frozen=True):
    """A command needs a player to act on, and none fits."""


class ClaimHasGone(Struct, frozen=True):
    """A claim to a seat was answered too late."""


class AlreadyAtTable(Struct, frozen=True):
    """The table that was asked for is the one that this person is at."""


class NoSuchTable(Struct, frozen=True):
    """No table has this name, and the host cannot open another."""

    name: str


class GameHasBegun(Struct, frozen=True):
    """The lobby's settings were submitted too late."""


class PasswordTooLong(Struct, frozen=True):
    """The password in the set-up form is over the protocol's limit."""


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
    """Why the last input was refused, and when."""

    problem: RefusalReason
    at: float
