"""The folder of saved games: which file a host resumes, or starts."""

import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from msgspec.structs import replace

from fifteen_protocol.folders import make_private_folder
from fifteen_protocol.sqlite_errors import outside_cause
from fifteen_server.game.game import Game
from fifteen_server.settings import Settings, StartError, Terms
from fifteen_server.storage import savefile
from fifteen_server.storage.journal import Journal
from fifteen_server.storage.savefile import SavedGame, UnreadableError

Kind = Literal["hosted", "solo"]


def saved_files(data_dir: Path, kind: Kind) -> list[Path]:
    """Oldest first. Raises OSError for a folder that is there but cannot be read."""
    folder = data_dir / "games"
    paths = folder.iterdir() if folder.exists() else ()
    return sorted(path for path in paths if path.match(f"{kind}-{'[0-9]' * 5}.db"))


def _unfinished(games: list[SavedGame]) -> list[SavedGame]:
    """Those that have had a hand and no end."""
    return [game for game in games if game.ledger.hand_number and game.ledger.stage != "over"]


def latest_unfinished(data_dir: Path, kind: Kind) -> list[SavedGame]:
    """The games of the latest file that has any to resume and is not in use. Raises StartError."""
    with _explaining_failure(data_dir):
        idle = (path for path in reversed(saved_files(data_dir, kind)) if not _is_in_use(path))
        for age, path in enumerate(idle):
            try:
                if games := _unfinished(savefile.read_games(path)):
                    for saved in games:  # some damage shows only in replaying the open hand
                        _take_up(deepcopy(saved), Settings())
                    return games
            except UnreadableError:
                if age == 0:  # an older one was reported then, and --new has left it behind
                    raise
        return []


def open_journal(
    data_dir: Path,
    kind: Kind,
    settings: Settings,
    *,
    resume: Path | None,
    typed_terms: Mapping[str, object],
) -> tuple[Journal, Settings]:
    """Take up the games in `resume`, or with None start a file. Raises StartError.

    A resumed game brings its own terms. Those that the user typed must agree with them.
    """
    with _explaining_failure(data_dir), ExitStack() as on_failure:
        path, lock = (resume, _lock(resume)) if resume else _create(data_dir, kind)
        if lock is None:
            raise StartError("Another host is running that game: stop it, or add --new.")
        on_failure.callback(lock.release)
        in_file = savefile.read_games(path)
        if games := _unfinished(in_file):
            _check_options(games, in_file[0].terms, settings, typed_terms)
            settings = replace(settings, terms=games[0].terms)
        with savefile.explaining_failure(path):
            journal = Journal(path, [(_take_up(g, settings), g) for g in games], lock.release)
        on_failure.pop_all()
        return journal, settings


@contextmanager
def _explaining_failure(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except UnreadableError as problem:
        raise StartError(f"{problem}; --new would start another game.") from None
    except (OSError, sqlite3.Error) as problem:
        cause = problem.strerror if isinstance(problem, OSError) else outside_cause(problem)
        raise StartError(
            f"Cannot save games in {data_dir} ({cause or problem}): choose another --data-dir."
        ) from None


def _create(data_dir: Path, kind: Kind) -> tuple[Path, FileLock]:
    make_private_folder(data_dir)
    make_private_folder(data_dir / "games")
    files = saved_files(data_dir, kind)
    numbers = count(int(files[-1].stem[-5:]) + 1 if files else 1)
    while True:  # another host may be starting at the same moment
        path = data_dir / "games" / f"{kind}-{next(numbers):05}.db"
        if lock := _lock(path):
            if not path.exists():
                savefile.create(path)
                return path, lock
            lock.release()


def _check_options(
    games: list[SavedGame],
    first_terms: Terms,
    settings: Settings,
    typed_terms: Mapping[str, object],
) -> None:
    # The command that began the file still resumes it, even if a new game has other terms.
    for name, value in typed_terms.items():
        if value not in (saved := getattr(games[0].terms, name), getattr(first_terms, name)):
            raise StartError(
                f"The saved game has --{name.replace('_', '-')} {saved}, not {value}: "
                "leave the option out to resume it, or add --new."
            )
    if any(game.ledger.had_password for game in games) and not settings.has_password:
        raise StartError("The saved game has a password: give --password again, or add --new.")
    if len(games) > settings.tables:
        raise StartError(
            f"The saved game has {len(games)} tables: give --tables {len(games)}, or add --new."
        )


def _take_up(saved: SavedGame, settings: Settings) -> Game:
    game = Game(saved.ledger, replace(settings, terms=saved.terms), secrets.choice)
    last_record = next(savefile.read_hands(saved, saved.ledger.hands_played), None)
    with savefile.explaining_failure(saved.path):
        game.take_up(saved.inputs, last_record, saved.deal)
    return game


def _lock(path: Path) -> FileLock | None:
    """None if another host has it. The system lets go of it when a process is killed."""
    lock = FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def _is_in_use(path: Path) -> bool:
    if lock := _lock(path):
        lock.release()
    return lock is None
