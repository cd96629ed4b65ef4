"""The commands and their help. Each imports what it needs when it runs, to start quickly."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from fifteen import options
from fifteen.options import Whole
from fifteen_client import Address, SessionEnded
from fifteen_protocol import DEFAULT_PORT, SEATS
from fifteen_protocol.fields import Level
from fifteen_protocol.text import tidy
from fifteen_server.settings import StartError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(fifteen(standalone_mode=False, prog_name="fifteen"))
    except click.UsageError as problem:
        command = problem.ctx.command_path if problem.ctx else "fifteen"
        _fail(f"{problem.format_message()} See {command} --help.", 2)
    except (click.ClickException, StartError, SessionEnded) as problem:
        _fail(str(problem), 1)
    except click.Abort:
        sys.exit(130)


def _fail(message: str, status: int) -> None:
    click.echo(tidy(message), err=True)
    sys.exit(status)


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@options.plain
@click.version_option(package_name="fifteen")
@click.pass_context
def fifteen(context: click.Context, plain: bool) -> None:
    """The card game Fifteen. With no command, it opens the start screen."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"plain": plain}}
        return
    from fifteen.starting import offer_plans

    def carry_out(what: str | Address, name: str) -> None:
        """As if the command had been typed, so that the environment counts too."""
        words = ["join", str(what)] if isinstance(what, Address) else [what]
        words += [f"--name={name}", *["--plain"] * plain]
        command = fifteen.commands[words[0]]
        with command.make_context(words[0], words[1:], parent=context) as chosen:
            command.invoke(chosen)

    offer_plans(carry_out, None, plain=plain, join_only=False)


@fifteen.command()
@options.name
@options.plain
@click.option("--headless", is_flag=True, help="No screen and no seat; log to stderr.")
@click.option("--bind", metavar="ADDRESS", help="Listen here only.  [default: all interfaces]")
@options.port(DEFAULT_PORT)
@click.option(
    "--players",
    type=Whole(2, SEATS),
    help="Deal once N seats are taken.  [default: 2 if headless, else you start the game]",
)
@click.option("--bots", type=Whole(0, SEATS), default=0, help="Seat N bots.")
@options.game(turn_time=60)
@options.password
@click.option("--tables", type=Whole(1, 10_000), default=1, help="The most tables open at once.")
@click.option("--rebuy/--no-rebuy", default=True, help="Let a player with no chips buy more.")
@click.option("--hints", is_flag=True, help="Let players ask what the expert bot would do.")
def host(**chosen: Any) -> None:
    """Run a table, and sit at it."""
    from fifteen.hosting import host_game

    host_game(**chosen)


@fifteen.command()
@click.argument("address", nargs=-1, metavar="[ADDRESS]", callback=options.to_address)
@options.name
@options.plain
@click.option("--watch", is_flag=True, help="Watch without taking a seat.")
@options.password
@options.table
@options.trace
def join(address: Address | None, name: str | None, plain: bool, **chosen: Any) -> None:
    """Sit at someone's table. With no ADDRESS, choose from the games nearby."""
    from fifteen.joining import join_game
    from fifteen.starting import offer_plans

    def carry_out(what: str | Address, name: str | None) -> None:
        assert isinstance(what, Address)
        join_game(what, name, plain=plain, **chosen)

    if address:
        carry_out(address, name)
    else:
        offer_plans(carry_out, name, plain=plain, join_only=True)


@fifteen.command()
@options.name
@options.plain
@click.option("--bots", type=Whole(1, SEATS - 1), default=3, help="Play against N bots.")
@options.game(turn_time=0)
def play(**chosen: Any) -> None:
    """Play against bots, on this computer alone."""
    from fifteen.hosting import play_solo

    play_solo(**chosen)


@fifteen.command("help", hidden=True)
@click.pass_context
def show_help(context: click.Context) -> None:
    click.echo(context.find_root().get_help())


@fifteen.command("list")
def list_games() -> None:
    """Print the games found nearby."""
    from fifteen.joining import print_nearby

    print_nearby()


@fifteen.command()
@click.argument("address", nargs=-1, required=True, metavar="ADDRESS", callback=options.to_address)
@click.option("--level", type=options.LEVELS, default="normal", help="How well it plays.")
@click.option("--name", callback=options.to_name, help="Its name at the table.")
@options.password
@options.table
@options.trace
def bot(address: Address, level: Level, name: str | None, **chosen: Any) -> None:
    """Seat a bot at a table."""
    from fifteen.joining import seat_bot

    seat_bot(address, level, name or f"{level.capitalize()} bot", **chosen)


@fifteen.command()
@click.argument("contestants", nargs=-1, type=options.CONTESTANTS, metavar="A B ...")
@click.option("--hands", type=Whole(1, 10**8), default=2000, help="Play N hands.")
@options.terms(ante=2)
@click.option("--seed", type=int, help="Make a match of bundled bots repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--turn-time", type=options.Seconds(), default=10, help="How long a guest may think.")
@options.loopback
@options.port(DEFAULT_PORT)
def arena(**chosen: Any) -> int:
    """Measure bots against each other.

    Name 2 to 6 contestants: each easy, normal, expert, or guest for an outside program.
    """
    from fifteen.arena import hold_match

    return hold_match(**chosen)


@fifteen.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, metavar="[-- COMMAND ...]")
@click.option("--timeout", type=options.Seconds(), default=5, help="How long an answer may take.")
@options.loopback
@click.option("--port", type=Whole(0, 65535), help="[default: a free one, or 1515 to listen]")
@options.trace
def check(**chosen: Any) -> int:
    """Test a client of your own.

    COMMAND is started once for each scene, with HOST:PORT added at its end, or put in place of
    {address}, {host} and {port}. With no COMMAND, start the client by hand for each scene.
    """
    from fifteen.checking import check_client

    return check_client(**chosen)


@fifteen.command()
@click.argument("game", type=Whole(1, 10**9), required=False)
@click.argument("hand", type=Whole(1, 10**9), required=False)
@click.option("--json", "as_json", is_flag=True, help="Export JSON Lines, one hand a line.")
@options.plain
@options.data_dir
def history(game: int | None, hand: int | None, as_json: bool, plain: bool, data_dir: Path) -> None:
    """List past games, show one GAME, or retell one HAND of it."""
    from fifteen.history import show_history

    show_history(data_dir, game, hand, as_json=as_json, plain=plain)
