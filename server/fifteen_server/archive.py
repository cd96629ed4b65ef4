"""The folder of saved games: which file a host resumes, or starts."""

import sqlite3
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from fifteen_server import savefile
from fifteen_server.game import Game
from fifteen_server.journal import Journal, Resumed
from fifteen_server.savefile import SavedGame, UnreadableError
from fifteen_server.settings import Settings, StartError

Kind = Literal["hosted", "solo"]


def saved_files(data_dir: Path, kind: Kind) -> list[Path]:
    """Oldest first."""
    return sorted((data_dir / "games").glob(f"{kind}-{'[0-9]' * 5}.db"))


def open_journal(
    data_dir: Path, kind: Kind, settings: Settings, *, chosen: Mapping[str, object], new: bool
) -> tuple[Journal, Settings]:
    """Resume the latest file if a game in it is unfinished, or else start another.

    `chosen` holds the terms that the user asked for by name; the rest come from the saved game.
    """
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        (data_dir / "games").mkdir(mode=0o700, exist_ok=True)
        files = saved_files(data_dir, kind)
        if files and not new and (resumed := _resume(files[-1], kind, settings, chosen)):
            return resumed
        for number in count(int(files[-1].stem[-5:]) + 1 if files else 1):
            path = data_dir / "games" / f"{kind}-{number:05}.db"
            if (lock := _lock(path)) and not path.exists():
                savefile.create(path, settings.terms)
                return Journal(path, lock, []), settings
    except UnreadableError as problem:
        raise StartError(f"{problem}; --new would start another game.") from None
    except (OSError, sqlite3.Error) as problem:
        cause = getattr(problem, "strerror", None) or problem
        raise StartError(
            f"Cannot save games in {data_dir} ({cause}): make room, or choose another --data-dir."
        ) from None
    raise AssertionError("the numbers never end")


def _resume(
    path: Path, kind: Kind, settings: Settings, chosen: Mapping[str, object]
) -> tuple[Journal, Settings] | None:
    lock = _lock(path)
    if lock is None:
        if kind == "solo":
            return None
        raise StartError(
            "Another host on this computer is running the saved game: stop it, or add --new."
        )
    try:
        unfinished = [game for game in savefile.read_games(path) if game.ledger.stage != "over"]
        if not unfinished:
            lock.close()
            return None
        _check_options(unfinished, settings, chosen)
        settings = replace(settings, terms=unfinished[0].terms)
        resumed = [_replay(saved, settings) for saved in unfinished]
        return Journal(path, lock, resumed), settings
    except BaseException:
        lock.close()
        raise


def _check_options(
    games: list[SavedGame], settings: Settings, chosen: Mapping[str, object]
) -> None:
    for name, value in chosen.items():
        if (saved := getattr(games[0].terms, name)) != value:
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


def _replay(saved: SavedGame, settings: Settings) -> Resumed:
    game = Game(saved.ledger, settings)
    with savefile.blaming(saved.path):
        game.replay(saved.inputs)
    return Resumed(game, saved.id, saved.seq)


def _lock(path: Path) -> sqlite3.Connection | None:
    """SQLite's own file lock: it works on every system, and a killed process lets go of it."""
    lock = sqlite3.connect(path.with_suffix(".lock"), timeout=0, check_same_thread=False)
    try:
        path.with_suffix(".lock").chmod(0o600)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.OperationalError as problem:
        lock.close()
        if problem.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return None
    return lock
