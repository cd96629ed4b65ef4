"""The `fifteen` command: it finds the subcommand, and turns any failure into one sentence."""

# ruff: noqa: E402
import gc

gc.disable()  # until the imports are done: they leave no garbage, and looking delays the start

import io
import shutil
import sys
import textwrap
from importlib import import_module

import click

from fifteen import options
from fifteen_client import SessionEnded
from fifteen_protocol.text import tidy
from fifteen_server.settings import StartError

gc.freeze()
# Later imports and play leave few cycles too, so looking for them less often saves time.
gc.set_threshold(50_000)
gc.enable()

# Each is a file in commands/, which defines a `command`.
_GROUPS = {
    "Play": ("party", "learn", "play", "host", "join", "list"),
    "Look back": ("history", "review", "league"),
    "Write a client or a bot": ("bot", "arena", "check"),
}
_COMMANDS = (*(name for names in _GROUPS.values() for name in names), "help")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a terminal has an encoding of its own
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        sys.exit(fifteen(standalone_mode=False, prog_name="fifteen", windows_expand_args=False))
    except click.UsageError as problem:
        command = problem.ctx.command_path if problem.ctx else "fifteen"
        _fail(f"{problem.format_message()} See {command} --help.", 2)
    except (click.ClickException, StartError, SessionEnded) as problem:
        _fail(_in_own_language(str(problem)), 1)
    except click.Abort:
        sys.exit(130)  # as a shell reports Ctrl-C


def _in_own_language(message: str) -> str:
    # Imported here, since only a failure needs them.
    from fifteen.language import own_language
    from fifteen_client.view.words import Voice

    return Voice(language=own_language()).say(message)


def _fail(message: str, status: int) -> None:
    message = tidy(message)
    if sys.stderr.isatty():  # or the terminal would break it inside words and paths
        width = shutil.get_terminal_size().columns
        message = textwrap.fill(message, width, break_long_words=False, break_on_hyphens=False)
    click.echo(message, err=True)
    sys.exit(status)


def _load_command(name: str) -> click.Command:
    command: click.Command = import_module(f"fifteen.commands.{name}").command
    return command


class _LazyGroup(click.Group):
    """Imports a subcommand only when it is wanted, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _GROUPS.items():
            rows = []
            for name in names:
                command = _load_command(name)
                rows.append((f"{name:<7}", command.get_short_help_str(66)))
            with formatter.section(title):
                formatter.write_dl(rows)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        return _load_command(cmd_name)


@click.group(
    cls=_LazyGroup,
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
    else:
        import_module("fifteen.person.start").open_start_screen(plain=plain)
