"""The league as tables, in words, as one person's line, and as JSON."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from wcwidth import wcswidth

from fifteen.history.league import LeagueGame, LeagueRow, leagues
from fifteen_client.view.standings import BARS, thinned
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import name_key

_TITLES = {"people": Phrase("With people"), "solo": Phrase("Against bots")}
_OWN_LINES = {
    "people": Phrase("With people you are {place} of {players}: {evenings}, {wins}, {net}."),
    "solo": Phrase("Against bots you are {place} of {players}: {evenings}, {wins}, {net}."),
}
_CHART_WIDTH = 18
_WIDEST_BAR = 3
_NARROWEST_NET = 7
_SPOKEN_POINTS = 5


def own_line(games: Iterable[LeagueGame], name: str, voice: Voice) -> str:
    """A sentence on this person's place among people, or else bots. Empty if they have none."""
    for league, rows in leagues(games, name).items():
        for row in rows:
            if not row.bot and name_key(row.name) == name_key(name):
                return voice.say(
                    _OWN_LINES[league],
                    place=voice.place(row.place),
                    players=len(rows),
                    evenings=_evenings(row.evenings, voice),
                    wins=_wins(row.wins, voice),
                    net=_net_in_words(row.net, voice),
                )
    return ""


def describe_leagues(
    by_league: dict[str, list[LeagueRow]], data_dir: Path, width: int, voice: Voice
) -> Iterator[str]:
    """Each league that has anyone in it, and a note on what counts as a win."""
    if not any(by_league.values()):
        yield voice.say("No hand is saved in {folder}, so there is no league yet.", folder=data_dir)
        return
    for league, rows in by_league.items():
        if rows:
            yield from describe_league(league, rows, width, voice)
            yield ""
    yield voice.say("A win is first place in a game that was finished. fifteen history lists them.")


def describe_league(league: str, rows: Sequence[LeagueRow], width: int, voice: Voice) -> list[str]:
    """One league: as a table if that fits `width` columns, and otherwise in words."""
    evenings = sorted({evening for row in rows for evening in row.chart})
    heading = _heading(league, evenings, voice)
    if not voice.spoken:
        table = _table(rows, evenings, voice)
        if all(wcswidth(line) <= width for line in table):
            return [heading, *table]
    return [heading, *(_in_words(row, voice) for row in rows)]


def export_leagues(by_league: dict[str, list[LeagueRow]]) -> str:
    """Every league as one JSON object, in ASCII."""
    exported = {}
    for league, rows in by_league.items():
        exported[league] = [_as_fields(row) for row in rows]
    return json.dumps(exported)


def _as_fields(row: LeagueRow) -> dict[str, object]:
    return {
        "place": row.place,
        "name": row.name,
        "bot": row.bot,
        "evenings": row.evenings,
        "games": row.games,
        "wins": row.wins,
        "net": row.net,
        "chart": [{"date": day.isoformat(), "net": net} for day, net in row.chart.items()],
    }


def _heading(league: str, evenings: Sequence[date], voice: Voice) -> str:
    dates = str(evenings[0])
    if len(evenings) > 1:
        dates = voice.say_in("dates", "{first} to {last}", first=evenings[0], last=evenings[-1])
    return f"{voice.say(_TITLES[league])}: {_evenings(len(evenings), voice)}, {dates}"


def _table(rows: Sequence[LeagueRow], evenings: Sequence[date], voice: Voice) -> list[str]:
    """A row of headings, and a row for each player. Each column is as wide as its widest cell."""
    places = ["", *(str(row.place) for row in rows)]
    names = ["", *(_label(row, voice) for row in rows)]
    evenings_played = [voice.say_in("a column of the league", "evenings")]
    games = [voice.say_in("a column of the league", "games")]
    wins = [voice.say_in("a column of the league", "wins")]
    nets = [voice.say_in("a column of the league", "net")]
    for row in rows:
        evenings_played.append(str(row.evenings))
        games.append(str(row.games))
        wins.append(str(row.wins))
        nets.append(f"{row.net:+}")
    charts = [voice.say_in("a column of the league", "over time"), *_charts(rows, evenings)]

    columns = [
        _aligned_right(places, least_width=3),
        _aligned_left(names),
        _aligned_right(evenings_played),
        _aligned_right(games),
        _aligned_right(wins),
        _aligned_right(nets, least_width=_NARROWEST_NET),
        [f" {chart}" for chart in charts],
    ]
    return [" ".join(cells) for cells in zip(*columns, strict=True)]


def _aligned_left(cells: list[str]) -> list[str]:
    width = max(map(wcswidth, cells))
    return [cell + " " * (width - wcswidth(cell)) for cell in cells]


def _aligned_right(cells: list[str], least_width: int = 0) -> list[str]:
    width = max(least_width, *map(wcswidth, cells))
    return [" " * (width - wcswidth(cell)) + cell for cell in cells]


def _charts(rows: Sequence[LeagueRow], evenings: Sequence[date]) -> Iterator[str]:
    """A bar chart of each net over time, all on one scale, and each beginning at zero."""
    days = [date.min, *thinned(evenings, _CHART_WIDTH - 1)]
    nets_by_player = [_nets_on(days, row) for row in rows]
    lowest = min(min(nets) for nets in nets_by_player)
    highest = max(max(nets) for nets in nets_by_player)
    spread = max(highest - lowest, 1)
    bar_width = min(_CHART_WIDTH // len(days), _WIDEST_BAR)
    for nets in nets_by_player:
        heights = [round((net - lowest) * (len(BARS) - 1) / spread) for net in nets]
        yield "".join(BARS[height] * bar_width for height in heights)


def _nets_on(days: Sequence[date], row: LeagueRow) -> list[int]:
    """A player's net at the end of each of these days, whether or not they played on it."""
    days_played = list(row.chart)
    net_after_so_many = [0, *row.chart.values()]
    return [net_after_so_many[bisect_right(days_played, day)] for day in days]


def _in_words(row: LeagueRow, voice: Voice) -> str:
    standing = voice.say(
        "{place}. {name} is {net} after {evenings}, with {wins} in {games}.",
        place=row.place,
        name=_label(row, voice),
        net=_net_in_words(row.net, voice),
        evenings=_evenings(row.evenings, voice),
        wins=_wins(row.wins, voice),
        games=voice.say_count("{count} game", "{count} games", row.games),
    )
    if row.evenings == 1:
        return standing
    points = thinned(list(row.chart.values()), _SPOKEN_POINTS)
    *earlier, last = [_net_in_words(net, voice) for net in points]
    trend = voice.say(
        "Over time: {earlier} and then {last}.", earlier=", ".join(earlier), last=last
    )
    return f"{standing} {trend}"


def _label(row: LeagueRow, voice: Voice) -> str:
    if row.bot:
        return voice.say("{name} (bot)", name=row.name)
    return row.name


def _net_in_words(net: int, voice: Voice) -> str:
    return voice._replace(spoken=True).signed(net)


def _evenings(count: int, voice: Voice) -> str:
    return voice.say_count("{count} evening", "{count} evenings", count)


def _wins(count: int, voice: Voice) -> str:
    return voice.say_count("{count} win", "{count} wins", count)
