"""The totals of many games by name, and how they read."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import chain
from typing import Protocol

from wcwidth import wcswidth

from fifteen_client.view.standings import places
from fifteen_client.view.words import Voice, counted, listing, signed
from fifteen_protocol import limits
from fifteen_protocol.messages import Standing
from fifteen_protocol.text import name_key, tidy

TITLES = {"people": "With people", "solo": "Against bots"}
_DAWN = timedelta(hours=6)  # a game that begins before this belongs to the evening before
_BARS = "▁▂▃▄▅▆▇"
_CHART_WIDTH, _WIDEST_BAR = 18, 3
_SPOKEN_POINTS = 5


class Game(Protocol):
    @property
    def began(self) -> float: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def standings(self) -> Sequence[Standing]: ...
    @property
    def own_names(self) -> Sequence[str]:
        """Of those who played it from this computer."""


@dataclass
class Total:
    name: str  # as it was last spelled
    bot: bool
    place: int = 0
    played: list[Game] = field(default_factory=list)
    wins: int = 0
    net: int = 0
    sum_of_places: int = 0  # that the host gave them in their games
    chart: dict[date, int] = field(default_factory=dict)  # the net after each of their evenings

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def evenings(self) -> int:
        return len(self.chart)


def leagues(games: Iterable[Game], me: str | None = None) -> dict[str, list[Total]]:
    """From games that are oldest first. The keys are those of TITLES, and the leader is first.

    With `me`, that person's games are under their own name even where they were "Mira 2".
    """
    totals: dict[str, dict[tuple[str, bool], Total]] = {league: {} for league in TITLES}
    for game in games:
        ranked = zip(game.standings, places(game.standings), strict=True)
        players = [(row, place) for row, place in ranked if place and _has_played(row)]
        league = totals["people" if sum(not row.bot for row, _ in players) > 1 else "solo"]
        evening = (datetime.fromtimestamp(game.began) - _DAWN).date()
        best = min((place for _, place in players), default=1)
        swapped = _swapped_names(game, me) if me else {}
        for row, place in players:
            name = swapped.get(name_key(row.name), row.name)
            total = league.setdefault((name_key(name), row.bot), Total("", row.bot))
            total.name = tidy(name)
            total.sum_of_places += place
            total.played.append(game)
            if game.is_over and place == best:
                total.wins += 1
            total.net += row.net
            total.chart[evening] = total.net
    return {league: _ranked(rows.values()) for league, rows in totals.items()}


def describe(title: str, totals: Sequence[Total], *, spoken: bool) -> Iterator[str]:
    evenings = sorted({evening for total in totals for evening in total.chart})
    dates = f"{evenings[0]} to {evenings[-1]}" if len(evenings) > 1 else f"{evenings[0]}"
    yield f"{title}: {counted(len(evenings), 'evening')}, {dates}"
    yield from _in_words(totals) if spoken else _table(totals, evenings)


def own_line(by_league: dict[str, list[Total]], name: str) -> str:
    """This person's place among people, or else among bots. Empty if they have not played."""
    every_total = chain.from_iterable(by_league.values())
    games = {id(game): game for total in every_total for game in total.played}.values()
    for league, totals in leagues(sorted(games, key=lambda game: game.began), name).items():
        for total in totals:
            if not total.bot and name_key(total.name) == name_key(name):
                return (
                    f"{TITLES[league]} you are {_ordinal(total.place)} of {len(totals)}: "
                    f"{counted(total.evenings, 'evening')}, {counted(total.wins, 'win')}, "
                    f"{signed(total.net, Voice(spoken=True))}."
                )
    return ""


def _swapped_names(game: Game, me: str) -> dict[str, str]:
    """If `me` played as "Mira 2", that name and the other Mira's change places."""
    dealt_in = {row.name for row in game.standings if _has_played(row)}
    own_names = [name for name in game.own_names if name in dealt_in]
    if name_key(me) in map(name_key, own_names):
        return {}
    for name in own_names:
        if number := re.search(r" [0-9]+$", name):
            shortened = me[: limits.NAME_LENGTH - len(number[0])]
            if name_key(name) == name_key(shortened + number[0]):
                return {name_key(name): me, name_key(me): name}
    return {}


def _has_played(row: Standing) -> bool:
    """The standings also list one who has sat down, and has not been dealt in yet."""
    return len(row.chart) > 1 or row.net != 0


def _ranked(totals: Iterable[Total]) -> list[Total]:
    """By net, and then by average place: all who go out of a tournament have the same net."""

    def order(total: Total) -> tuple[int, float]:
        return -total.net, total.sum_of_places / total.games

    ranked = sorted(totals, key=lambda total: (order(total), -total.wins))
    place_of: dict[tuple[int, float], int] = {}
    for place, total in enumerate(ranked, 1):
        total.place = place_of.setdefault(order(total), place)
    return ranked


def _table(totals: Sequence[Total], evenings: Sequence[date]) -> Iterator[str]:
    width = max(wcswidth(_label(total)) for total in totals)
    yield f"{'':{width + 4}} {'evenings':>8} {'games':>5} {'wins':>4} {'net':>7}  over time"
    for total, chart in zip(totals, _charts(totals, evenings), strict=True):
        name = _label(total) + " " * (width - wcswidth(_label(total)))
        yield (
            f"{total.place:>3} {name} {total.evenings:>8} {total.games:>5} {total.wins:>4} "
            f"{total.net:>+7}  {chart}"
        )


def _charts(totals: Sequence[Total], evenings: Sequence[date]) -> Iterator[str]:
    """All on one scale and one set of dates. Each begins at nought, before the first evening."""
    dates = [date.min, *(evenings[i] for i in _spread(len(evenings), _CHART_WIDTH - 1))]
    rows = []
    for total in totals:
        own_dates, nets = list(total.chart), [0, *total.chart.values()]
        rows.append([nets[bisect_right(own_dates, day)] for day in dates])
    low, high = min(map(min, rows)), max(map(max, rows))
    bar_width = min(_CHART_WIDTH // len(dates), _WIDEST_BAR)
    for row in rows:
        heights = (round((net - low) * (len(_BARS) - 1) / (high - low or 1)) for net in row)
        yield "".join(_BARS[height] * bar_width for height in heights)


def _in_words(totals: Sequence[Total]) -> Iterator[str]:
    voice = Voice(spoken=True)
    for total in totals:
        text = (
            f"{total.place}. {_label(total)} is {signed(total.net, voice)} after "
            f"{counted(total.evenings, 'evening')}, with {counted(total.wins, 'win')} in "
            f"{counted(total.games, 'game')}"
        )
        if len(nets := list(total.chart.values())) > 1:
            points = (signed(nets[i], voice) for i in _spread(len(nets), _SPOKEN_POINTS))
            text += f"; over time: {listing(points, 'and then')}"
        yield f"{text}."


def _spread(count: int, most: int) -> Iterable[int]:
    """At most `most` evenly spaced indexes, with the first and the last."""
    if count <= most:
        return range(count)
    return [step * (count - 1) // (most - 1) for step in range(most)]


def _label(total: Total) -> str:
    return f"{total.name} (bot)" if total.bot else total.name


def _ordinal(number: int) -> str:
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
