"""`fifteen league`."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from fifteen import options
from fifteen.history.by_number import numbered_games
from fifteen.history.league import TITLES, Total, describe, leagues
from fifteen.person.output import print_report


@click.command("league")
@click.option("--json", "as_json", is_flag=True, help="Export it as one JSON object.")
@options.plain
@options.data_dir
def command(as_json: bool, plain: bool, data_dir: Path) -> None:
    """See who leads over all your evenings.

    It totals the games on this computer, by name.
    """
    by_league = leagues(numbered_games(data_dir).values())
    if as_json:
        fields = {league: list(map(_as_fields, totals)) for league, totals in by_league.items()}
        print_report([json.dumps(fields)], "The league", is_json=True)
    elif any(by_league.values()):
        print_report(_describe(by_league, plain), "The league")
    else:
        print_report([f"No hand is saved in {data_dir}, so there is no league yet."], "The league")


def _describe(by_league: dict[str, list[Total]], plain: bool) -> Iterator[str]:
    for league, totals in by_league.items():
        if totals:
            yield from describe(TITLES[league], totals, spoken=plain)
            yield ""
    yield "A win is first place in a game that was finished. fifteen history lists them."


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
