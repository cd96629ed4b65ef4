"""The totals that a host shows its tables: of this evening's games, and of the league.

They come from the games hosted in one data folder, and never from anyone's own record.
"""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from fifteen.history import league
from fifteen_protocol import limits
from fifteen_protocol.messages import Standing, Total, Totals
from fifteen_protocol.text import name_key
from fifteen_server.game.ledger import Ledger
from fifteen_server.past import ReadResults

_LARGEST_NET = 2**32 - 1  # that a message can hold


class _Game(NamedTuple):
    """A hosted game, as a `LeagueGame`."""

    table: str
    began: float
    is_over: bool
    standings: Sequence[Standing]
    own_names: Sequence[str] = ()  # a table's totals are nobody's own

    @property
    def people(self) -> set[str]:
        return {name_key(row.name) for row in self.standings if not row.bot}


class HostedResults:
    """The results of the games in a data folder. A file that cannot be read is left out."""

    def __init__(self, data_dir: Path) -> None:
        from fifteen.history.reading import read_saved_games  # not needed for the first screen

        try:
            saved = [game for _, game in read_saved_games(data_dir, ("hosted",), troubles=[])]
        except click.ClickException:
            saved = []
        saved.sort(key=lambda game: game.began)
        self._games = {game.ledger.id: _game_of(game.ledger, game.began) for game in saved}
        self._league = league.leagues(self._games.values())["people"]

    def totals_for(self, ledger: Ledger) -> Totals:
        """The evening's totals with this game as it stands, and the league's rows for its table."""
        present = {
            (name_key(player.name), player.bot)
            for player in ledger.players.values()
            if player.is_at_table
        }
        league_rows = [row for row in self._league if (name_key(row.name), row.bot) in present]
        evening_rows = league.totals(self._games_this_evening(ledger))
        return Totals(_as_totals(evening_rows), _as_totals(league_rows))

    def _games_this_evening(self, ledger: Ledger) -> list[_Game]:
        """The evening's earlier games at this table that shared a person with this one, and it."""
        saved = self._games.get(ledger.id)
        began = saved.began if saved else time.time()  # a lobby is not saved
        current = _game_of(ledger, began)
        evening = league.evening_of(began)
        earlier = [
            game
            for game in self._games.values()
            if game.table == current.table
            and game.began < began
            and league.evening_of(game.began) == evening
            and game.people & current.people
        ]
        return [*earlier, current]


def hosted_totals(data_dir: Path) -> ReadResults:
    """What a Host takes as `totals`."""
    return partial(HostedResults, data_dir)


def _game_of(ledger: Ledger, began: float) -> _Game:
    return _Game(name_key(ledger.table), began, ledger.stage == "over", ledger.standings())


def _as_totals(rows: Sequence[league.LeagueRow]) -> tuple[Total, ...]:
    """The rows as they are sent, cut down to what a message can hold."""
    totals = []
    for row in rows[: limits.ITEMS]:
        net = max(-_LARGEST_NET, min(row.net, _LARGEST_NET))
        totals.append(Total(row.name, row.place, net, row.games, row.wins, row.bot))
    return tuple(totals)
