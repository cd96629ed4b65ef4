"""Starting a solo game, and what a hosted game shares with it: the saved game, bots, one's seat."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click
from msgspec.structs import replace

from fifteen import log
from fifteen.game_options import GameChoice, bad_option
from fifteen.home import default_pace
from fifteen.person.sit import player_name, sit
from fifteen_client import Session, SessionEnded, play
from fifteen_client.address import Invitation
from fifteen_client.model.state import Role
from fifteen_protocol.fields import Level
from fifteen_protocol.setting_kinds import SettingError, Until, parse_until
from fifteen_protocol.settings import Chosen, GameSettings
from fifteen_server.game.ledger import Ledger
from fifteen_server.host import Host
from fifteen_server.server import Server
from fifteen_server.settings import HostOptions
from fifteen_server.storage import savefile
from fifteen_server.storage.folder import GameKind, latest_unfinished, open_journal
from fifteen_server.storage.journal import Journal


def play_solo(
    game: GameChoice, *, name: str | None, plain: bool, exits_when_over: bool = False
) -> None:
    """Play against bots until the person quits. Raises StartError."""
    options = HostOptions(sealed_deal=False, exits_when_over=exits_when_over)
    with log.held_back() as take_warnings, saved_game("solo", game, options) as (journal, options):
        host = Host(options, run_house_bot, journal=journal, own_name=player_name(name, plain))
        sit_at_own_table(Server(host), "solo", plain, invitation=None, take_warnings=take_warnings)


@contextmanager
def saved_game(
    kind: GameKind, game: GameChoice, options: HostOptions, *, needs_a_seat: bool = True
) -> Iterator[tuple[Journal, HostOptions]]:
    """Open the game to resume, or a file for a new one. The options come back with its settings."""
    solo = kind == "solo"
    resume = _file_to_resume(kind, game)
    chosen = _with_finishing_time(game, resume)
    defaults = {"pace": default_pace()} if solo else game.remembered
    settings = GameSettings.of({**defaults, **chosen}, solo=solo)
    try:
        if not resume:
            settings.check(solo=solo, needs_a_seat=needs_a_seat)
    except SettingError as error:
        raise bad_option(error.setting or "", error) from None
    journal, options = open_journal(
        game.data_dir,
        kind,
        replace(options, settings=settings),
        resume=resume,
        chosen=chosen,
        sets_others_aside=game.new or game.number is not None,
    )
    with closing(journal):
        yield journal, options


def sit_at_own_table(
    server: Server,
    role: Role,
    plain: bool,
    invitation: Callable[[], Invitation] | None,
    take_warnings: Callable[[], list[str]],
) -> None:
    """Run the host in a thread, and seat this terminal's person at it until they quit."""
    host = server.host
    with server.in_background() as dial:
        session = Session(dial, host.own_name or "", token=host.own_token)
        sit(session, role, plain, invitation, take_warnings)


async def run_house_bot(host: Host, name: str, token: str, level: Level) -> None:
    """Play one of the host's own bots, for as long as it has a seat."""
    from fifteen_bots import strategy_for  # not needed for the first screen

    strategy = strategy_for(level)
    with suppress(SessionEnded):
        async with Session(host.dial, name, bot=True, token=token) as session:
            while True:  # it stays for the next game
                await play(strategy, session)


def _file_to_resume(kind: GameKind, game: GameChoice) -> Path | None:
    if game.number is None:
        if game.new:
            return None
        games = latest_unfinished(game.data_dir, kind)
        return games[0].path if games else None
    if game.new:
        raise click.UsageError("--game resumes a game and --new starts one: give only one.")
    from fifteen.history.by_number import file_to_resume  # not needed for the first screen

    return file_to_resume(game.number, kind, game.data_dir)


def _with_finishing_time(game: GameChoice, resume: Path | None) -> Chosen:
    """The chosen settings, with `--until` among them."""
    if game.until is None:
        return game.chosen
    if "minutes" in game.chosen:
        raise click.UsageError("--minutes and --until both say when to finish: give only one.")
    try:
        return {**game.chosen, "minutes": parse_until(game.until, time.time())}
    except SettingError as error:
        # The command that began a game must still resume it, once its time has passed.
        ledger = _game_planned_until(game.until, resume) if resume else None
        if ledger is None:
            raise bad_option("until", error) from None
        if not ledger.finish_at:
            return game.chosen
        return {**game.chosen, "minutes": Until(ledger.finish_at)}


def _game_planned_until(typed: str, path: Path) -> Ledger | None:
    """The latest game in this file that was to finish at the time of day that was typed."""
    for saved in reversed(savefile.read_games(path)):
        length = saved.ledger.settings.minutes
        moment = length.time if isinstance(length, Until) else saved.ledger.finish_at
        if moment and _is_time_of(moment, typed):
            return saved.ledger
    return None


def _is_time_of(moment: float, typed: str) -> bool:
    """Whether the time of day that was typed is that of `moment`."""
    try:
        a_minute_before = moment - 60  # `parse_until` finds the next such time after this
        return parse_until(typed, a_minute_before).time == moment
    except SettingError:
        return False
