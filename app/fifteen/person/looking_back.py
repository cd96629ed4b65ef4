"""What the start screen shows of past games. It reads files, so it runs in a thread."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from typing import get_args

import click

from fifteen.history.by_number import hands_to_review
from fifteen.history.league import leagues, own_line
from fifteen.history.league_report import describe_leagues
from fifteen.history.reading import read_past_games
from fifteen.history.report import list_games
from fifteen.home import home
from fifteen.person.storage import unfinished_game
from fifteen_client.model.form import OwnGame
from fifteen_client.model.inputs import LookedBack, ReportMade
from fifteen_client.model.questions import Unfinished
from fifteen_client.model.state import Report
from fifteen_client.run import Progress
from fifteen_client.view.words import Voice
from fifteen_server.settings import StartError

_TITLES = {"history": "Past games", "league": "The league", "review": "Review"}
_WIDEST_PAGE, _PAGE_MARGINS = 80, 6


def look_back(name: str) -> LookedBack:
    """Find this person's place in the league, and any unfinished games.

    A file that cannot be read is left out here. The command that needs it says why.
    """
    line = ""
    unfinished: dict[OwnGame, Unfinished | None] = {}
    with suppress(click.ClickException):
        line = own_line(read_past_games(home())[0], name)
    for game in get_args(OwnGame):
        with suppress(StartError):
            unfinished[game] = unfinished_game(game)
    return LookedBack(line, unfinished)


def make_report(name: str, voice: Voice, progress: Progress) -> ReportMade:
    try:
        lines = tuple(_lines(name, voice, progress))
    except click.ClickException as problem:
        lines = (str(problem),)
    return ReportMade(Report(_TITLES[name], lines))


def _lines(name: str, voice: Voice, progress: Progress) -> Iterable[str]:
    if name == "review":
        from fifteen.history.review_page import review_page  # it loads numpy

        headline, hands = hands_to_review(None, home())
        return [headline, "", *review_page(hands, voice, progress).lines]
    games, troubles = read_past_games(home())
    if name == "history":
        latest_first = dict(reversed([*enumerate(games, 1)]))
        return [*list_games(latest_first, home()), *troubles]
    width = min(shutil.get_terminal_size().columns, _WIDEST_PAGE) - _PAGE_MARGINS
    return [*describe_leagues(leagues(games), home(), width, spoken=voice.spoken), *troubles]
