"""`fifteen league`."""

from pathlib import Path

import click

from fifteen import options
from fifteen.history.by_number import numbered_games
from fifteen.history.league import leagues
from fifteen.history.league_report import describe_leagues, export_leagues
from fifteen.person.terminal import print_report, report_voice, report_width
from fifteen_protocol.phrases import Phrase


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
        lines = [export_leagues(by_league)]
    else:
        lines = list(describe_leagues(by_league, data_dir, report_width(), report_voice(plain)))
    print_report(lines, Phrase("The league cannot be written ({cause})."), is_json=as_json)
