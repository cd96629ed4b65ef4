"""`fifteen arena`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import click
import msgspec

from fifteen import game_options, options
from fifteen.authors.arena.match import DEFAULT_ANTE, STAKES, match_options
from fifteen.authors.arena.scoreboard import Report
from fifteen.authors.direct_match import MOST_HANDS
from fifteen.authors.hosted_match import Guests, run_match
from fifteen.authors.program import listener_for
from fifteen.options import whole
from fifteen_protocol import SEATS
from fifteen_protocol.fields import Level
from fifteen_protocol.setting_kinds import SettingError
from fifteen_protocol.settings import Chosen


class _WithProgram(click.Command):
    """Gives the command `program`: the words after `--`, which click would take for contestants."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        program: list[str] = []
        if "--" in args:
            dashes = args.index("--")
            program = args[dashes + 1 :]
            args = args[:dashes]
        unparsed = super().parse_args(ctx, args)
        ctx.params["program"] = program
        return unparsed


@click.command("arena", cls=_WithProgram)
@click.argument("contestants", nargs=-1, type=options.CONTESTANTS, metavar="A B ... [-- COMMAND]")
@click.option("--hands", type=whole(1, MOST_HANDS), default=2000, help="Play N hands.")
@game_options.settings(STAKES, ante=f"{DEFAULT_ANTE}, or the style's")
@click.option("--seed", type=int, help="Make a match of bundled bots repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option(
    "--write-hands",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each hand to this file, as a line of JSON.",
)
@click.option("--turn-time", type=options.SECONDS, default=10, help="How long a guest may think.")
@options.loopback
@options.port_for_program
def command(
    contestants: Sequence[str],
    program: Sequence[str],
    hands: int,
    seed: int | None,
    as_json: bool,
    write_hands: Path | None,
    turn_time: float,
    bind: str,
    port: int | None,
    chosen: Chosen,
) -> int:
    """Measure bots against each other.

    Name 2 to 6 contestants: each easy, normal, expert, or guest for an outside program.

    COMMAND is started once for each guest, with HOST:PORT added at its end, or put in place of
    {address}, {host} and {port}. With no COMMAND, start the guests by hand.
    """
    _check_contestants(contestants, program, seed)
    levels = [cast(Level, contestant) for contestant in contestants if contestant != "guest"]
    guest_seats = contestants.count("guest")
    if guest_seats:
        guests = Guests(guest_seats, listener_for(program, bind, port), program)
    else:
        guests = None
        turn_time = 0  # the bundled bots need no clock
    try:
        host_options = match_options(chosen, len(contestants), hands, turn_time)
    except SettingError as error:
        raise click.UsageError(str(error)) from None

    report = run_match(host_options, levels, seed, guests, write_hands)
    _print_report(report, as_json)
    return 1 if report.ended_early else 0


def _check_contestants(
    contestants: Sequence[str], program: Sequence[str], seed: int | None
) -> None:
    """Raise UsageError if they are too few or too many, or do not go with the other arguments."""
    has_guest = "guest" in contestants
    if program and not has_guest:
        raise click.UsageError("A command needs a guest, such as: guest expert -- python bot.py.")
    if not 2 <= len(contestants) <= SEATS:
        raise click.UsageError(f"A match takes 2 to {SEATS} contestants, such as: expert guest.")
    if has_guest and seed is not None:
        raise click.UsageError("A guest could work out the cards from --seed: leave it out.")


def _print_report(report: Report, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(report)))
    else:
        click.echo(report)
    if report.ended_early:
        played = report.hands_in_words()
        click.echo(f"The match ended after {played}: {report.ended_early}.", err=True)
