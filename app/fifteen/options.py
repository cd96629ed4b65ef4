"""Options that several commands share, and the reading of their values."""

import json
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from fifteen.home import home
from fifteen_client import Address, parse_address
from fifteen_protocol import limits
from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.fields import Level
from fifteen_protocol.frames import Frame, Tracer
from fifteen_protocol.setting_kinds import Seconds, SettingError, Whole
from fifteen_protocol.text import checked_name

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

LEVELS = click.Choice(get_args(Level), case_sensitive=False)
CONTESTANTS = click.Choice((*get_args(Level), "guest"), case_sensitive=False)
_SECRETS = ("token", "password", "proof")


class _Number(click.ParamType[Any]):
    """The type of an option that is read as a game's setting of the same kind is."""

    def __init__(self, name: str, kind: Whole | Seconds) -> None:
        self.name = name
        self._kind = kind

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._kind.parse(str(value))
        except SettingError as error:
            self.fail(str(error), param, ctx)


def whole(least: int, most: int) -> _Number:
    """The type of an option that takes a whole number in this range."""
    return _Number("n", Whole(least, most))


SECONDS = _Number("seconds", Seconds(0, limits.LONGEST_SECONDS))


def to_address(_: click.Context, __: click.Parameter, words: tuple[str, ...]) -> Address | None:
    try:
        return parse_address(" ".join(words)) if words else None
    except ValueError as problem:
        raise click.ClickException(str(problem)) from None


def to_name(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else checked_name(text)
    except ProtocolError as problem:
        raise click.BadParameter(str(problem)) from None


def _to_password(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is not None and not 0 < len(text) <= limits.PASSWORD_LENGTH:
        raise click.BadParameter(f"give 1 to {limits.PASSWORD_LENGTH} characters.")
    return text


def _to_tracer(_: click.Context, __: click.Parameter, wanted: bool) -> Tracer | None:
    return _write_trace if wanted else None


def _write_trace(direction: str, frame: Frame) -> None:
    """Write a frame to stderr as one line of JSON, with its secrets masked."""
    masked = dict(frame)
    for key in _SECRETS:
        if masked.get(key):
            masked[key] = "***"
    try:
        line = json.dumps({direction: masked}, default=repr, skipkeys=True, allow_nan=False)
    except (ValueError, RecursionError):
        line = json.dumps({direction: "a frame that JSON cannot hold"})
    click.echo(line, err=True)


def gathered(name: str, group: type[Any], *members: Decorator) -> Decorator:
    """Options that reach the command as one argument: a dataclass with a field for each."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gather(**values: Any) -> Any:
            given = [field.name for field in fields(group) if field.name in values]
            value = group(**{each: values.pop(each) for each in given})
            return command(**values, **{name: value})

        decorated: Callable[..., Any] = gather
        for add in reversed(members):
            decorated = add(decorated)
        return decorated

    return decorate


def plain(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives the command `plain`. With it comes --ascii, which `wants_ascii` answers for."""

    def note(context: click.Context, _: click.Parameter, wanted: bool) -> None:
        context.meta["ascii"] = wanted or context.meta.get("ascii", False)

    add_ascii = click.option(
        "--ascii",
        is_flag=True,
        envvar="FIFTEEN_ASCII",
        expose_value=False,
        callback=note,
        help="Draw with ASCII alone. Also read from FIFTEEN_ASCII.",
    )
    add_plain = click.option(
        "--plain", is_flag=True, help="Lines of text, for screen readers and pipes."
    )
    return add_plain(add_ascii(command))


def wants_ascii() -> bool:
    return bool(click.get_current_context().meta.get("ascii"))


name = click.option(
    "--name", callback=to_name, help="Your name.  [default: as on the start screen]"
)
table = click.option(
    "--table", callback=to_name, metavar="NAME", help="Sit at, or open, this table."
)
loopback = click.option("--bind", default="127.0.0.1", metavar="ADDRESS", help="Listen here.")
port_for_program = click.option(
    "--port", type=whole(0, 65535), help="[default: 1515, or a free one for a COMMAND]"
)
trace = click.option(
    "--trace", is_flag=True, callback=_to_tracer, help="Write each frame to stderr, as JSON."
)
password = click.option(
    "--password",
    envvar="FIFTEEN_PASSWORD",
    prompt=True,
    prompt_required=False,
    hide_input=True,
    callback=_to_password,
    help="The game's password. With no TEXT it is asked for. Also read from FIFTEEN_PASSWORD.",
)
data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=home,
    show_default=False,
    help="Where games are saved.  [default: FIFTEEN_HOME, or your data folder]",
)
bind = click.option(
    "--bind", metavar="ADDRESS", help="Listen here only.  [default: all interfaces]"
)
tables = click.option(
    "--tables", type=whole(1, 10_000), default=1, help="The most tables open at once."
)
sealed_deal = click.option(
    "--sealed-deal/--no-sealed-deal",
    default=True,
    help="Keep each guest's card from this computer too. Matches of bots are faster without.",
)
ssh = click.option(
    "--ssh/--no-ssh", default=True, help="Let guests join with ssh, on the same port."
)


def port(default: int) -> Decorator:
    return click.option("--port", type=whole(0, 65535), default=default, help="0 takes a free one.")
