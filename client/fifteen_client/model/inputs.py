"""Everything that can happen to the client."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from fifteen_client.address import Address, Invitation, NearbyGame
from fifteen_client.model.form import OwnGame
from fifteen_client.model.questions import Unfinished
from fifteen_client.model.state import ReportPage
from fifteen_protocol.messages import Message

if TYPE_CHECKING:  # commands.py reaches this file through the functions that its rows name
    from fifteen_client.model.commands import Command

# From the person. A console turns each key, click, line or tap into one of these.


class Do(Struct, frozen=True):
    """Give a command. `text` answers its question in advance, as in "bet 20".

    A move names the `turn` that was open when the person began it, and fits no other.
    """

    command: "Command"
    text: str = ""
    turn: int | None = None


class Pick(Struct, frozen=True):
    """Choose from the start screen's menu. An address is a game to join."""

    choice: (
        Literal["play", "learn", "host", "resume", "join", "name", "rules", "quit"]
        | Literal["party", "history", "league", "review", "language"]
        | Address
    )
    text: str = ""


class Answer(Struct, frozen=True):
    """Answer the open question, with typed text or with the value of one of its options."""

    text: str


class JudgeClaim(Struct, frozen=True):
    """Allow or refuse the claim to a seat that has this id, with no question opened for it."""

    claim: int
    allow: bool


class Cancel(Struct, frozen=True):
    """Close the open question, or with none, the open page."""


class ClosePage(Struct, frozen=True):
    """Close the open page, and leave any question open."""


class UndoCancel(Struct, frozen=True):
    """Take back the last Cancel. On a slow link, the first half of an arrow key looks like Esc."""


class SetField(Struct, frozen=True):
    """Put text into a field of the open form. Wrong text is kept there, to be corrected."""

    name: str
    text: str


class StepField(Struct, frozen=True):
    """Move a field of the open form to its next usual value, or with -1 to the one before."""

    name: str
    by: int


class AskSetting(Struct, frozen=True):
    """Ask for one setting: in the open form, or with none, for the game that is running.

    `text` answers the question in advance, as in "clock 60".
    """

    name: str
    text: str = ""


class ChooseGame(Struct, frozen=True):
    """Set a lobby's style or its length in minutes, with no form."""

    style: str | None = None
    minutes: float | None = None


class ShowAllFields(Struct, frozen=True):
    """Show the fields that the open form leaves out at first."""


class Touched(Struct, frozen=True):
    """Any key or tap, even one that means nothing, which shows that the person is there."""


class Interrupt(Struct, frozen=True):
    """Ctrl-C: stop, with no question."""


class InputEnded(Struct, frozen=True):
    """Nobody can type or read any more."""


FormEdit = SetField | StepField | AskSetting | ShowAllFields
FromPerson = Do | Pick | Answer | JudgeClaim | ChooseGame | Cancel | UndoCancel | FormEdit


# From the session


class FromHost(Struct, frozen=True):
    message: Message


class LinkDown(Struct, frozen=True):
    """The session is trying to reconnect."""

    reason: str


class Ended(Struct, frozen=True):
    """The session is over, for one of the codes of SessionEnded."""

    code: str
    text: str


class Warned(Struct, frozen=True):
    """A notice from the session or the record. `kind` is the one that a session's notice has."""

    text: str
    kind: str = ""


# From the loop


class Tick(Struct, frozen=True):
    """The time, which comes before every other input. `now` is in seconds from any start."""

    now: float
    wall_time: float  # in seconds since 1970


class InvitationChanged(Struct, frozen=True):
    """The addresses at which others can join are known, or have changed."""

    invitation: Invitation


class GamesFound(Struct, frozen=True):
    """The list of games on the local network has changed."""

    games: tuple[NearbyGame, ...]


# What effects bring back


class HintFound(Struct, frozen=True):
    """A hint is ready.

    `text` is None for a table that no rules allow, which a foreign host can describe.
    """

    turn: int
    text: str | None


class ReportProgress(Struct, frozen=True):
    """How far the work on a MakeReport has come."""

    done: int
    total: int


class ReportMade(Struct, frozen=True):
    """The result of a MakeReport."""

    report: ReportPage


class BestLessonFound(Struct, frozen=True):
    """The result of a FindBestLesson."""

    lines: tuple[str, ...]


class LookedBack(Struct, frozen=True):
    """The result of a LookBack."""

    league_line: str
    unfinished: Mapping[OwnGame, Unfinished | None]


class SetUpLoaded(Struct, frozen=True):
    """The saved set-up has been read.

    `texts` are last time's choices. `trouble` says what could not be read.
    """

    game: OwnGame
    texts: Mapping[str, str]
    unfinished: Unfinished | None = None
    trouble: str = ""


Input = (
    (FromPerson | ClosePage | Touched | Interrupt | InputEnded)
    | (FromHost | LinkDown | Ended | Warned)
    | (Tick | InvitationChanged | GamesFound)
    | (HintFound | ReportProgress | ReportMade | BestLessonFound | LookedBack | SetUpLoaded)
)
