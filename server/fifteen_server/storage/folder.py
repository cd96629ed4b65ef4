"""The folder of saved games: which file a host resumes, or starts."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from msgspec.structs import replace

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.private_files import make_private_folder, write_privately
from fifteen_protocol.settings import SETTINGS, Chosen, GameSettings
from fifteen_protocol.sqlite_errors import outside_cause
from fifteen_server.game.game import Game
from fifteen_server.settings import HostOptions, StartError
from fifteen_server.storage import savefile, web_seats
from fifteen_server.storage.journal import Journal
from fifteen_server.storage.savefile import SavedGame, UnreadableError

GameKind = Literal["hosted", "solo"]
_DIGITS = 5  # of a file's number
_NUMBER = "[0-9]" * _DIGITS  # as a glob pattern


def saved_files(data_dir: Path, kind: GameKind) -> list[Path]:
    """The game files, oldest first. Raises OSError for a folder that cannot be read."""
    folder = data_dir / "games"
    paths = folder.iterdir() if folder.exists() else ()
    return sorted(path for path in paths if path.match(f"{kind}-{_NUMBER}.db"))


def _unfinished(games: list[SavedGame]) -> list[SavedGame]:
    """The games that have had a hand and are not over."""
    return [game for game in games if game.ledger.hand_number and game.ledger.stage != "over"]


def latest_unfinished(data_dir: Path, kind: GameKind) -> list[SavedGame]:
    """The unfinished games of the latest file that has any. Raises StartError.

    A file that is in use, or was set aside, is passed over.
    """
    with _explaining_failure(data_dir):
        idle = (path for path in reversed(saved_files(data_dir, kind)) if not _is_in_use(path))
        for age, path in enumerate(idle):
            try:
                games = _resumable_games(path)
                if games:
                    return games
            except UnreadableError:
                if age == 0:  # an older one was reported then, and --new has left it behind
                    raise
        return []


def _resumable_games(path: Path) -> list[SavedGame]:
    """A file's unfinished games, unless it was set aside. Raises UnreadableError."""
    if _is_set_aside(path):
        return []
    games = _unfinished(savefile.read_games(path))
    # Some damage shows only in replaying the open hand. A sealed deal's proofs are slow to check,
    # so they wait until the game is opened.
    for saved in games:
        _restore(deepcopy(saved._replace(deal=None)), HostOptions(), {})
    return games


def open_journal(
    data_dir: Path,
    kind: GameKind,
    options: HostOptions,
    *,
    resume: Path | None,
    chosen: Chosen,
    sets_others_aside: bool = False,
) -> tuple[Journal, HostOptions]:
    """Restore the games in `resume`, or with None start a file. Raises StartError.

    A resumed game brings its own settings, and the options come back with them. Those that the
    user has `chosen` replace them if they can change on a resume, and otherwise must agree.
    """
    with _explaining_failure(data_dir), ExitStack() as on_failure:
        if resume:
            path = resume
            lock = _lock(path)
        else:
            path, lock = _create(data_dir, kind)
        if lock is None:
            raise StartError(Phrase("Another host is running that game: stop it, or add --new."))
        on_failure.callback(lock.release)
        in_file = savefile.read_games(path)
        games = _unfinished(in_file)
        if games:
            _check_options(games, in_file[0].ledger.settings, options, chosen)
            if kind == "hosted":
                web_seats.convert_players(data_dir, [saved.ledger for saved in games])
        restored = [(_restore(saved, options, chosen), saved) for saved in games]
        if restored:
            options = replace(options, settings=restored[0][0].settings)
        _aside_marker(path).unlink(missing_ok=True)
        if sets_others_aside:
            _set_others_aside(data_dir, kind, path)
        with savefile.explaining_failure(path):
            journal = Journal(path, restored, lock.release)
        on_failure.pop_all()
        return journal, options


def _aside_marker(path: Path) -> Path:
    """A file beside a game that was set aside. It holds the name of the one played in its place."""
    return path.with_suffix(".aside")


def _set_others_aside(data_dir: Path, kind: GameKind, chosen: Path) -> None:
    for path in saved_files(data_dir, kind):
        if path != chosen and not _is_set_aside(path) and not _is_in_use(path):
            with suppress(UnreadableError):
                if _unfinished(savefile.read_games(path)):
                    write_privately(_aside_marker(path), chosen.name.encode())


def _is_set_aside(path: Path) -> bool:
    """Whether another game was played in its place. A lobby alone does not count.

    A marker that cannot be understood does count, since it was made to set the game aside.
    """
    if not _aside_marker(path).exists():
        return False
    try:
        other = path.with_name(_aside_marker(path).read_text("utf-8-sig").strip())
        if not other.match(f"*-{_NUMBER}.db"):
            return True
        return other.exists() and bool(savefile.read_games(other))
    except (OSError, UnreadableError, ValueError):
        return True


@contextmanager
def _explaining_failure(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except UnreadableError as problem:
        advice = Phrase("{trouble} Add --new to start another game.", trouble=str(problem))
        raise StartError(advice, str(problem)) from None
    except (OSError, sqlite3.Error) as problem:
        raise StartError(_explain(problem, data_dir)) from None


def _explain(problem: OSError | sqlite3.Error, data_dir: Path) -> str:
    """Say what went wrong. If one file among the games is in the way, name it."""
    if isinstance(problem, OSError):
        cause = problem.strerror
        file = Path(problem.filename or data_dir)
        if file.parent == data_dir / "games" and os.path.lexists(file):
            return Phrase(
                "Cannot use {file} ({cause}): move it away, or choose another --data-dir.",
                file=file,
                cause=cause,
            )
    else:
        cause = outside_cause(problem)
    return Phrase(
        "Cannot save games in {folder} ({cause}): choose another --data-dir.",
        folder=data_dir,
        cause=cause or problem,
    )


def _create(data_dir: Path, kind: GameKind) -> tuple[Path, FileLock]:
    """Make and lock a file with the next free number."""
    make_private_folder(data_dir)
    make_private_folder(data_dir / "games")
    files = saved_files(data_dir, kind)
    last_number = int(files[-1].stem[-_DIGITS:]) if files else 0
    numbers = count(last_number + 1)
    while True:  # another host may be starting at the same moment
        path = data_dir / "games" / f"{kind}-{next(numbers):0{_DIGITS}}.db"
        lock = _lock(path)
        if lock:
            if not path.exists():
                savefile.create(path)
                return path, lock
            lock.release()


def _check_options(
    games: list[SavedGame], first_settings: GameSettings, options: HostOptions, chosen: Chosen
) -> None:
    """Raise StartError if the options do not fit the saved games."""
    for name, value in chosen.items():
        saved = getattr(games[0].ledger.settings, name)
        # The command that began the file still resumes it, even if a new game has other settings.
        if _is_fixed(name) and value not in (saved, getattr(first_settings, name)):
            raise StartError(
                Phrase(
                    "The saved game has --{option} {saved}, not {given}: "
                    "leave the option out to resume it, or add --new.",
                    option=name.replace("_", "-"),
                    saved=saved,
                    given=value,
                )
            )
    if any(game.ledger.had_password for game in games) and not options.has_password:
        raise StartError(
            Phrase("The saved game has a password: give --password again, or add --new.")
        )
    if len(games) > options.tables:
        raise StartError(
            Phrase(
                "The saved game has {tables} tables: give --tables {tables}, or add --new.",
                tables=len(games),
            )
        )


def _is_fixed(setting: str) -> bool:
    return SETTINGS[setting].changes == "with_a_new_game"


def _restore(saved: SavedGame, options: HostOptions, chosen: Chosen) -> Game:
    """Rebuild a saved game, with those chosen settings that can change on a resume."""
    ledger = saved.ledger
    changes = {name: value for name, value in chosen.items() if not _is_fixed(name)}
    if ledger.next_settings:
        ledger.next_settings = ledger.next_settings.changed(changes)
    game = Game(ledger, replace(options, settings=ledger.settings.changed(changes)), secrets.choice)
    last_record = next(savefile.read_hands(saved, saved.ledger.hands_played), None)
    with savefile.explaining_failure(saved.path):
        game.restore(saved.inputs, last_record, saved.deal)
    game.restore_finishing_time(changes.get("minutes"), time.time())
    return game


def _lock(path: Path) -> FileLock | None:
    """Lock a game, or return None if another host has it. A killed process loses its locks."""
    lock = FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def _is_in_use(path: Path) -> bool:
    lock = _lock(path)
    if lock:
        lock.release()
    return lock is None
