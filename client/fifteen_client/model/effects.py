"""What `update` can ask of the outside world. run.py carries these out."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from fifteen_client.languages import ENGLISH, Language
from fifteen_client.model.form import OwnGame
from fifteen_client.strategy import View
from fifteen_protocol.requests import Request


class Send(NamedTuple):
    """Send a request to the host."""

    request: Request


class MoveTo(NamedTuple):
    """Leave this table, if any, for another at the same host."""

    table: str


class Quit(NamedTuple):
    """End the loop. Without `gives_up_seat`, the host sees only a dropped link."""

    gives_up_seat: bool = False


# Slow work, which is done in a thread and comes back as an input. Work that writes for the person
# is told their `language`, which may have changed since the client began.


class FindHint(NamedTuple):
    """Ask the expert bot what it would do in this turn. `view` is what a strategy sees."""

    turn: int
    view: View


class MakeReport(NamedTuple):
    """Write one of the pages about past play."""

    name: Literal["review", "history", "league"]
    language: Language = ENGLISH


class FindBestLesson(NamedTuple):
    """Go over the game that has just ended, for the decision that there is most to learn from."""

    language: Language = ENGLISH


class LookBack(NamedTuple):
    """Read this computer's past games, for this name's place in the league and any to resume."""

    name: str
    language: Language = ENGLISH


# This computer's own files


class LoadSetUp(NamedTuple):
    """Read last time's choices, and look for an unfinished game."""

    game: OwnGame


class RememberChoices(NamedTuple):
    """Keep the text of each field of the set-up form, for the next game of this kind."""

    game: OwnGame
    texts: Mapping[str, str]


class RememberName(NamedTuple):
    name: str


class RememberLanguage(NamedTuple):
    code: str


class RememberAutoPlay(NamedTuple):
    is_on: bool


class RememberPace(NamedTuple):
    """Keep the pace, for the next solo game."""

    pace: float


Work = FindHint | MakeReport | FindBestLesson | LookBack
Storage = (
    LoadSetUp | RememberChoices | RememberName | RememberLanguage | RememberAutoPlay | RememberPace
)
Effect = Send | MoveTo | Quit | Work | Storage
