"""The options that set up a game. Each group reaches its command as one typed value."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

import click
from msgspec.structs import replace

from fifteen import options
from fifteen.options import LEVELS, Decorator, Seconds, Whole, gathered
from fifteen_client.text.times import parse_time_of_day
from fifteen_protocol import limits
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.fields import Level
from fifteen_server.settings import STYLES, Limit, Settings, StyleName, Terms

_USUAL = Terms()


@dataclass(frozen=True)
class Stakes:
    """A field is None if it was not typed. It then comes from the style, or a resumed game."""

    style: StyleName | None = None
    chips: int | None = None
    ante: int | None = None
    limit: Limit | None = None
    values: str | None = None

    def terms(self, usual_ante: int = 0) -> Terms:
        style = STYLES[self.style or _USUAL.style]
        return Terms(
            chips=self.chips or _USUAL.chips,
            ante=(style.ante or usual_ante) if self.ante is None else self.ante,
            values=self.values or _USUAL.values,
            style=self.style or _USUAL.style,
            limit=self.limit or style.limit,
        )


@dataclass(frozen=True)
class GameOptions:
    data_dir: Path
    stakes: Stakes
    bots: int | None
    bot_level: Level | None
    hands: int | None
    minutes: int | None
    until: datetime | None
    turn_time: float
    pace: float
    new: bool
    number: int | None  # of the game to resume

    def typed_terms(self) -> dict[str, object]:
        terms = asdict(self.stakes) | {"bots": self.bots, "bot_level": self.bot_level}
        return {name: value for name, value in terms.items() if value is not None}

    def settings(
        self,
        *,
        rebuy: bool | None,
        hints: bool,
        sealed_deal: bool,
        usual_bots: int = 0,
        players: int | None = 2,
        tables: int = 1,
        has_password: bool = False,
    ) -> Settings:
        if self.minutes and self.until:
            raise click.UsageError("--minutes and --until both say when to finish: give only one.")
        bots = usual_bots if self.bots is None else self.bots
        return Settings(
            replace(self.stakes.terms(), bots=bots, bot_level=self.bot_level or _USUAL.bot_level),
            players=players,
            hands=self.hands,
            minutes=self.minutes,
            until=self.until.timestamp() if self.until else None,
            turn_time=self.turn_time or None,
            pace=self.pace,
            tables=tables,
            rebuy=rebuy,
            hints=hints,
            has_password=has_password,
            sealed_deal=sealed_deal,
        )


def stakes(usual_ante: int = 0) -> Decorator:
    """Gives the command `stakes: Stakes`."""
    return gathered(
        "stakes",
        Stakes,
        click.option(
            "--style",
            type=click.Choice(list(STYLES), case_sensitive=False),
            help="club: ante 2 and a pot limit. tournament: club, with a rising ante and no "
            "rebuys.  [default: traditional]",
        ),
        click.option(
            "--chips",
            type=Whole(1, limits.CHIPS),
            help=f"Each one's stack.  [default: {_USUAL.chips}]",
        ),
        click.option(
            "--ante",
            type=Whole(0, limits.CHIPS),
            help=f"Put in before each hand.  [default: {usual_ante}, or the style's]",
        ),
        click.option(
            "--limit",
            type=click.Choice(["none", "pot"], case_sensitive=False),
            help="pot: bet blind at most one ante, then at most the pot.  [default: the style's]",
        ),
        click.option(
            "--values",
            type=click.Choice(list(VALUE_TABLES), case_sensitive=False),
            help="What J, Q, K and A count: 10 10 10 1, or 2 3 4 11, or 11 12 13 14.  "
            f"[default: {_USUAL.values}]",
        ),
    )


def game(
    *, bots: Whole, usual_bots: int, turn_time: float, pace: Callable[[], float] | None = None
) -> Decorator:
    """Gives the command `game: GameOptions`."""
    last_chosen = "  [default: 1, or the speed last chosen at the table]" if pace else ""
    return gathered(
        "game",
        GameOptions,
        stakes(),
        click.option("--bots", type=bots, help=f"Seat N bots.  [default: {usual_bots}]"),
        click.option("--bot-level", type=LEVELS, help="How well the bots play.  [default: normal]"),
        click.option("--hands", type=Whole(1, 10**9), help="End the game after N hands, and exit."),
        click.option(
            "--minutes",
            type=Whole(1, limits.LONGEST_SECONDS // 60),
            help="Call the last hand N minutes after the first deal.",
        ),
        click.option(
            "--until",
            metavar="TIME",
            callback=_to_time,
            help="Call the last hand at this time, such as 22:30 or 10:30pm.",
        ),
        click.option("--turn-time", type=Seconds(), default=turn_time, help="0 for no clock."),
        click.option(
            "--pace",
            type=Seconds(),
            default=pace or 1,
            show_default=pace is None,
            help="A bot's pause. A result stays for 3 to 9 times as long. Both are shorter "
            f"for one person alone.{last_chosen}",
        ),
        options.data_dir,
        click.option("--new", is_flag=True, help="Start afresh, and keep the unfinished game."),
        click.option(
            "--game",
            "number",
            type=Whole(1, 10**9),
            help="Resume game N of fifteen history.  [default: the latest unfinished]",
        ),
    )


def _to_time(_: click.Context, __: click.Parameter, text: str | None) -> datetime | None:
    try:
        return None if text is None else parse_time_of_day(text, datetime.now())
    except ValueError as problem:
        raise click.BadParameter(str(problem)) from None
