"""What `fifteen host` and `fifteen play` share: a saved game, bots, and one's own seat."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click

from fifteen import log
from fifteen.game_options import GameOptions
from fifteen.person.sit import sit
from fifteen_client import Session, SessionEnded, play
from fifteen_client.ui.invitation import Invite
from fifteen_client.ui.situation import Role
from fifteen_protocol.fields import Level
from fifteen_server.host import Host
from fifteen_server.server import Server
from fifteen_server.settings import Settings
from fifteen_server.storage.folder import Kind, latest_unfinished, open_journal
from fifteen_server.storage.journal import Journal


@contextmanager
def saved_game(
    kind: Kind, game: GameOptions, settings: Settings
) -> Iterator[tuple[Journal, Settings]]:
    """The settings come back with the terms of the game that is resumed, if one is."""
    resume, typed = _file_to_resume(kind, game), game.typed_terms()
    journal, settings = open_journal(
        game.data_dir, kind, settings, resume=resume, typed_terms=typed
    )
    with closing(journal):
        yield journal, settings


def sit_at_own_table(server: Server, role: Role, plain: bool, invitation: Invite | None) -> None:
    host = server.host
    with log.held_back(), server.in_background() as dial:
        sit(Session(dial, host.own_name or "", token=host.own_token), role, plain, invitation)


async def run_house_bot(host: Host, name: str, token: str, level: Level) -> None:
    from fifteen_client.bots import strategy_for  # not needed for the first screen

    strategy = strategy_for(level)
    with suppress(SessionEnded):
        async with Session(host.dial, name, bot=True, token=token) as session:
            while True:  # it stays for the next game
                await play(strategy, session)


def _file_to_resume(kind: Kind, game: GameOptions) -> Path | None:
    if game.number is None:
        games = [] if game.new else latest_unfinished(game.data_dir, kind)
        return games[0].path if games else None
    if game.new:
        raise click.UsageError("--game resumes a game and --new starts one: give only one.")
    from fifteen.past_games.by_number import file_to_resume  # not needed for the first screen

    return file_to_resume(game.number, kind, game.data_dir)
