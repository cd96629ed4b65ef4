"""The games on this computer, under the numbers that commands know them by."""

from pathlib import Path

import click

from fifteen_server.storage.folder import saved_files
from fifteen_server.storage.savefile import SavedGame, UnreadableError, read_games


def numbered_games(data_dir: Path) -> dict[int, SavedGame]:
    """Oldest first. A file that cannot be read is reported, and left out."""
    try:
        paths = saved_files(data_dir, "hosted") + saved_files(data_dir, "solo")
    except OSError as problem:
        raise click.ClickException(f"{data_dir} cannot be read ({problem.strerror}).") from None
    games: list[SavedGame] = []
    unreadable = []
    for path in paths:
        try:
            games += [game for game in read_games(path) if game.ledger.hand_number]
        except UnreadableError as problem:
            unreadable.append(f"{problem}.")
    if unreadable and not games:
        raise click.ClickException(unreadable[-1])
    for sentence in unreadable:
        click.echo(sentence, err=True)
    return dict(enumerate(sorted(games, key=lambda game: game.began), 1))
