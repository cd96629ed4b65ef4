"""The league as tables, in words, and as JSON."""

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from wcwidth import wcswidth

from fifteen.history.league import TITLES, Total
from fifteen_client.view.standings import BARS, thinned
from fifteen_client.view.words import Voice, counted, listing, signed

_CHART_WIDTH, _WIDEST_BAR = 18, 3
_SPOKEN_POINTS = 5


def describe_leagues(
    by_league: dict[str, list[Total]], data_dir: Path, width: int, *, spoken: bool
) -> Iterator[str]:
    if not any(by_league.values()):
        yield f"No hand is saved in {data_dir}, so there is no league yet."
        return
    for league, totals in by_league.items():
        if totals:
            yield from describe(TITLES[league], totals, width, spoken=spoken)
            yield ""
    yield "A win is first place in a game that was finished. fifteen history lists them."


def describe(title: str, totals: Sequence[Total], width: int, *, spoken: bool) -> Iterator[str]:
    """One league: as a table if that fits `width` columns, and otherwise in words."""
    evenings = sorted({evening for total in totals for evening in total.chart})
    dates = f"{evenings[0]} to {evenings[-1]}" if len(evenings) > 1 else f"{evenings[0]}"
    yield f"{title}: {counted(len(evenings), 'evening')}, {dates}"
    table = [] if spoken else list(_table(totals, evenings))
    yield from table if table and max(map(wcswidth, table)) <= width else _in_words(totals)


def export_leagues(by_league: dict[str, list[Total]]) -> str:
    return json.dumps({name: list(map(_as_fields, totals)) for name, totals in by_league.items()})


def _as_fields(total: Total) -> dict[str, object]:
    return {
        "place": total.place,
        "name": total.name,
        "bot": total.bot,
        "evenings": total.evenings,
        "games": total.games,
        "wins": total.wins,
        "net": total.net,
        "chart": [{"date": day.isoformat(), "net": net} for day, net in total.chart.items()],
    }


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
    """A bar chart of each net over time, all on one scale, and each beginning at zero."""
    dates = [date.min, *thinned(evenings, _CHART_WIDTH - 1)]
    rows = []
    for total in totals:
        own_dates, nets = list(total.chart), [0, *total.chart.values()]
        rows.append([nets[bisect_right(own_dates, day)] for day in dates])
    low, high = min(map(min, rows)), max(map(max, rows))
    bar_width = min(_CHART_WIDTH // len(dates), _WIDEST_BAR)
    for row in rows:
        heights = (round((net - low) * (len(BARS) - 1) / (high - low or 1)) for net in row)
        yield "".join(BARS[height] * bar_width for height in heights)


def _in_words(totals: Sequence[Total]) -> Iterator[str]:
    voice = Voice(spoken=True)
    for total in totals:
        text = (
            f"{total.place}. {_label(total)} is {signed(total.net, voice)} after "
            f"{counted(total.evenings, 'evening')}, with {counted(total.wins, 'win')} in "
            f"{counted(total.games, 'game')}"
        )
        if len(nets := list(total.chart.values())) > 1:
            points = (signed(net, voice) for net in thinned(nets, _SPOKEN_POINTS))
            text += f"; over time: {listing(points, 'and then')}"
        yield f"{text}."


def _label(total: Total) -> str:
    return f"{total.name} (bot)" if total.bot else total.name
