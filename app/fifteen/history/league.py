"""The league: each player's results, added up over many games and ranked.

Players are told apart by name. A "net" is the chips that someone has won, less those they lost.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Protocol

from fifteen_client.view.standings import places
from fifteen_protocol import limits
from fifteen_protocol.messages import Standing
from fifteen_protocol.text import name_key, tidy

_DAWN = timedelta(hours=6)  # a game that begins before this belongs to the evening before


class LeagueGame(Protocol):
    """What the league needs to know of a past game."""

    @property
    def began(self) -> float: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def standings(self) -> Sequence[Standing]: ...
    @property
    def own_names(self) -> Sequence[str]:
        """The names of those who played it from this computer."""


@dataclass
class LeagueRow:
    """One player's row in a league."""

    name: str  # as it was last spelled
    bot: bool
    place: int = 0
    games: int = 0
    wins: int = 0
    net: int = 0
    sum_of_places: int = 0  # of their places in each game, for the average
    # Their running net, at the end of each evening on which they played.
    chart: dict[date, int] = field(default_factory=dict)

    @property
    def evenings(self) -> int:
        return len(self.chart)

    def add_game(self, evening: date, place: int, net: int, *, is_win: bool) -> None:
        self.games += 1
        if is_win:
            self.wins += 1
        self.sum_of_places += place
        self.net += net
        self.chart[evening] = self.net


def leagues(games: Iterable[LeagueGame], me: str | None = None) -> dict[str, list[LeagueRow]]:
    """Total the games, given oldest first, into two ranked lists.

    "people" has the games that two or more people played, and "solo" has the rest.

    A host that already has a Mira seats a second one as "Mira 2". If `me` is "Mira", a game that
    was played from this computer as "Mira 2" counts for "Mira".
    """
    with_people = []
    solo = []
    for game in games:
        people = sum(not standing.bot for standing, _ in _placed_players(game))
        if people > 1:
            with_people.append(game)
        else:
            solo.append(game)
    return {"people": totals(with_people, me), "solo": totals(solo, me)}


def totals(games: Iterable[LeagueGame], me: str | None = None) -> list[LeagueRow]:
    """Total the games, given oldest first, into one ranked list. `me` is as for `leagues`."""
    rows: dict[tuple[str, bool], LeagueRow] = {}  # by the name's key, and whether it is a bot's
    for game in games:
        players = _placed_players(game)
        evening = evening_of(game.began)
        best_place = min((place for _, place in players), default=1)
        has_winner = game.is_over and any(standing.net for standing, _ in players)
        swapped = _swapped_names(game, me) if me else {}
        for standing, place in players:
            name = swapped.get(name_key(standing.name), standing.name)
            key = name_key(name), standing.bot
            row = rows.setdefault(key, LeagueRow(name, standing.bot))
            row.name = tidy(name)
            row.add_game(evening, place, standing.net, is_win=has_winner and place == best_place)
    return _ranked(rows.values())


def evening_of(began: float) -> date:
    """The evening that a game belongs to. `began` is in seconds since 1970."""
    return (datetime.fromtimestamp(began) - _DAWN).date()


def _swapped_names(game: LeagueGame, me: str) -> dict[str, str]:
    """The names to change in one game, as new names by the `name_key` of the old.

    If `me` is "Mira" and played as "Mira 2", that name and the other Mira's change places.
    """
    dealt_in = {standing.name for standing in game.standings if _has_played(standing)}
    own_names = [name for name in game.own_names if name in dealt_in]
    if name_key(me) in map(name_key, own_names):
        return {}
    for name in own_names:
        if _is_numbered_form(name, me):
            return {name_key(name): me, name_key(me): name}
    return {}


def _is_numbered_form(name: str, me: str) -> bool:
    """Whether a host made this name by adding a number to mine, cut short to leave room for it."""
    ending = re.search(r" [0-9]+$", name)
    if ending is None:
        return False
    number = ending[0]
    shortened = me[: limits.NAME_LENGTH - len(number)]
    return name_key(name) == name_key(shortened + number)


def _placed_players(game: LeagueGame) -> list[tuple[Standing, int]]:
    """Those who played in the game, each with their place in it."""
    ranked = zip(game.standings, places(game.standings), strict=True)
    return [(standing, place) for standing, place in ranked if place and _has_played(standing)]


def _has_played(standing: Standing) -> bool:
    """Whether the player was ever dealt in. The standings also list one who has only sat down."""
    # A chart begins with the first stack, so it has more points only after a hand.
    return len(standing.chart) > 1 or standing.net != 0


def _ranked(rows: Iterable[LeagueRow]) -> list[LeagueRow]:
    """Rank by net, and then by average place: all who go out of a tournament have the same net."""

    def order(row: LeagueRow) -> tuple[int, float]:
        return -row.net, row.sum_of_places / row.games

    ranked = sorted(rows, key=lambda row: (order(row), -row.wins))
    place_of: dict[tuple[int, float], int] = {}  # those who tie share the first one's place
    for place, row in enumerate(ranked, 1):
        row.place = place_of.setdefault(order(row), place)
    return ranked
