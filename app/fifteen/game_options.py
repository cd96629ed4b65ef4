"""The command-line options that set up a game. One is made for each of the game's settings."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from fifteen import options
from fifteen.home import home
from fifteen.options import Decorator, gathered, whole
from fifteen_protocol import setting_kinds as kinds
from fifteen_protocol.setting_kinds import SettingError
from fifteen_protocol.settings import SETTINGS, SOLO, STYLES, Chosen, Setting


def _flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


_GROUP_ORDER = ("The game", "Hosting", "Saved games", "You and your screen")
_GROUP_OF = {
    **{_flag_of(name): "The game" for name in (*SETTINGS, "until")},
    **dict.fromkeys(("--new", "--game", "--data-dir"), "Saved games"),
    **dict.fromkeys(("--name", "--plain", "--ascii", "--help"), "You and your screen"),
}
_HANDS_WITH_NO_EXIT = replace(SETTINGS["hands"], help="End the game after N hands.")


@dataclass(frozen=True)
class GameChoice:
    """Which game to play. A setting that is not `chosen` is the saved game's, or the default."""

    chosen: Chosen = field(default_factory=dict)
    new: bool = False
    number: int | None = None  # of the game to resume
    data_dir: Path = field(default_factory=home)
    until: str | None = None  # as typed, since a time that has passed may be a saved game's
    # Defaults for a new game, which a resumed one ignores. No option sets them.
    remembered: Chosen = field(default_factory=dict)


class GameCommand(click.Command):
    """A command whose help lists its many options in groups."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {title: [] for title in _GROUP_ORDER}
        for option in self.get_params(ctx):
            record = option.get_help_record(ctx)
            if record:
                title = _GROUP_OF.get(option.opts[-1], "Hosting")
                groups[title].append(record)
        for title, records in groups.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records, col_max=24)


def settings(
    names: Iterable[str] = SETTINGS, *, solo: bool = False, exits: bool = True, **defaults: str
) -> Decorator:
    """Gives the command `chosen`: the values of those settings that were typed.

    `defaults` replace what the help says of a setting's default. `exits` is whether the command
    ends with the last of its `--hands`.
    """
    rows = SETTINGS if exits else SETTINGS | {"hands": _HANDS_WITH_NO_EXIT}
    wanted = [rows[name] for name in names]

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gather(**values: Any) -> Any:
            typed = {setting.name: values.pop(setting.name) for setting in wanted}
            chosen = {name: value for name, value in typed.items() if value is not None}
            return command(**values, chosen=chosen)

        decorated: Callable[..., Any] = gather
        for setting in reversed(wanted):
            default = defaults.get(setting.name) or _describe_default(setting, solo)
            decorated = _option(setting, default)(decorated)
        return decorated

    return decorate


def game(*, solo: bool = False, exits: bool = True, **defaults: str) -> Decorator:
    """Gives the command `game: GameChoice`."""
    return gathered(
        "game",
        GameChoice,
        settings(solo=solo, exits=exits, **defaults),
        click.option(
            "--until",
            metavar="TIME",
            callback=_check_time,
            help="Call the last hand at this time, such as 22:30 or 10:30pm.",
        ),
        options.data_dir,
        click.option("--new", is_flag=True, help="Start afresh, and keep the unfinished game."),
        click.option(
            "--game",
            "number",
            type=whole(1, 10**9),
            help="Resume game N of fifteen history.  [default: the latest unfinished]",
        ),
    )


def bad_option(name: str, error: SettingError) -> click.BadParameter:
    return click.BadParameter(str(error), param_hint=f"'{_flag_of(name)}'")


def _option(setting: Setting, default: str) -> Decorator:
    flag = _flag_of(setting.name)
    kind = setting.kind
    described = f"{setting.help}  [default: {default}]"
    parse: Callable[[str], Any]
    match kind:
        case kinds.Switch():
            return click.option(f"{flag}/--no-{flag[2:]}", default=None, help=described)
        case kinds.Words():
            metavar = f"[{'|'.join(kind.words)}]"
            parse = kind.parse
        case kinds.Whole():
            metavar = "N"
            parse = kind.parse
        case kinds.Seconds():  # whoever starts a host may set a shorter clock than an owner may
            metavar = "SECONDS"
            parse = replace(kind, least=0).parse
        case kinds.Speed():
            metavar = "SPEED"
            parse = kind.parse
        case kinds.Length():  # a time of day has an option of its own
            metavar = "N"
            parse = kinds.parse_minutes
    # click reports the ValueError of a plain function as a bad value for the option.
    return click.option(flag, metavar=metavar, type=parse, help=described)


def _describe_default(setting: Setting, solo: bool) -> str:
    text = setting.format(setting.default(solo=solo))
    has_a_solo_default = solo and setting.name in SOLO
    if setting.name in STYLES["traditional"] and not has_a_solo_default:
        return f"{text}, or the style's"
    return text


def _check_time(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    try:
        if text is not None:
            kinds.parse_until(text, time.time())
    except SettingError as error:
        if error.problem == "not_a_time":
            raise bad_option("until", error) from None
    return text
