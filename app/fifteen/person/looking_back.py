"""What the start screen shows of past games. It reads files, so it runs in a thread."""

import shutil
from contextlib import suppress
from typing import get_args

import click

from fifteen.history.by_number import game_to_review
from fifteen.history.league import leagues
from fifteen.history.league_report import describe_leagues, own_line
from fifteen.history.reading import read_past_games
from fifteen.history.report import headline, list_games
from fifteen.home import home
from fifteen.person.storage import unfinished_game
from fifteen_client.model.form import OwnGame
from fifteen_client.model.inputs import LookedBack, ReportMade
from fifteen_client.model.questions import Unfinished
from fifteen_client.model.state import ReportPage
from fifteen_client.run import Progress
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from fifteen_server.settings import StartError

_TITLES = {
    "history": Phrase("Past games"),
    "league": Phrase("The league"),
    "review": Phrase("Review"),
}
_WIDEST_PAGE = 80
_PAGE_MARGINS = 6


def look_back(name: str, voice: Voice) -> LookedBack:
    """Find this person's place in the league, and any unfinished games.

    A file that cannot be read is left out here. The command that needs it says why.
    """
    line = ""
    unfinished: dict[OwnGame, Unfinished | None] = {}
    with suppress(click.ClickException):
        games, _ = read_past_games(home())
        line = own_line(games, name, voice)
    for game in get_args(OwnGame):
        with suppress(StartError):
            unfinished[game] = unfinished_game(game)
    return LookedBack(line, unfinished)


def make_report(name: str, voice: Voice, progress: Progress) -> ReportMade:
    """Make the "history", "league" or "review" page. If that fails, the page says why."""
    try:
        if name == "history":
            lines = _history(voice)
        elif name == "league":
            lines = _league(voice)
        else:
            lines = _review(voice, progress)
    except click.ClickException as problem:
        lines = [voice.say(problem.message)]
    return ReportMade(ReportPage(voice.say(_TITLES[name]), tuple(lines)))


def _history(voice: Voice) -> list[str]:
    games, troubles = read_past_games(home())
    numbered = list(enumerate(games, 1))
    latest_first = dict(reversed(numbered))
    return [*list_games(latest_first, home(), voice), *map(voice.say, troubles)]


def _league(voice: Voice) -> list[str]:
    games, troubles = read_past_games(home())
    width = min(shutil.get_terminal_size().columns, _WIDEST_PAGE) - _PAGE_MARGINS
    return [*describe_leagues(leagues(games), home(), width, voice), *map(voice.say, troubles)]


def _review(voice: Voice, progress: Progress) -> list[str]:
    from fifteen.history.review_page import review_page  # it loads numpy

    number, game, hands = game_to_review(None, home())
    return [headline(number, game, voice), "", *review_page(hands, voice, progress).lines]
