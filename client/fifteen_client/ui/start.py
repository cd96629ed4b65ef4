"""What a person can choose before a game, on either start screen."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from fifteen_client.net.address import Address
from fifteen_client.text.words import Page
from fifteen_client.ui.form import PASSWORD, Choices, Form
from fifteen_client.ui.pages import rules_page
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.messages import Rules, Standing

TAGLINE = "Get as close to 15 as you dare, and not over."
NAME_QUESTION = "What should we call you?"
PASSWORD_AGAIN = "This game has a password: give it again, or a new one."

OwnGame = Literal["play", "host"]
TITLES: dict[OwnGame, str] = {"play": "Play against bots", "host": "Host a game"}


class Unfinished(NamedTuple):
    summary: str
    standings: Sequence[Standing]
    has_password: bool
    tables: int


class GamePlan(NamedTuple):
    command: OwnGame
    choices: Choices
    resumes: Unfinished | None = None


class SetUp(NamedTuple):
    """What a set-up screen begins with."""

    command: OwnGame
    form: Form
    unfinished: Unfinished | None = None
    notice: str = ""

    def plan_to_resume(self) -> GamePlan:
        """A saved game brings its own settings. Only its password was not saved."""
        return GamePlan(self.command, self.form.choices(only=(PASSWORD,)), self.unfinished)


Plan = Literal["learn"] | GamePlan | Address


class OwnGames(NamedTuple):
    """How a start screen that offers more than joining asks what this computer has saved."""

    set_up: Callable[[OwnGame], SetUp]
    league_line: Callable[[str], str]  # for a name; slow, and safe in a thread


def traditional_rules() -> Page:
    return rules_page(Rules(VALUE_TABLES["quinze"], ante=0, chips=100))
