"""Finds a past game by the number that `fifteen history` gives it."""

from pathlib import Path
from typing import NamedTuple

import click

from fifteen.history.reading import PastGame, explaining_failure, read_past_games
from fifteen.history.record.games import RecordedGame
from fifteen.home import default_name, home, record_in
from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.view.words import counted
from fifteen_protocol.text import name_key, tidy
from fifteen_server.storage.folder import GameKind


class _Seat(NamedTuple):
    number: int  # of the game
    record: RecordedGame
    name: str


def numbered_games(data_dir: Path) -> dict[int, PastGame]:
    """Read the past games, by number. A file that cannot be read is reported, and left out."""
    games, troubles = read_past_games(data_dir)
    if troubles and not games:
        raise click.ClickException(troubles[-1])
    for sentence in troubles:
        click.echo(tidy(sentence), err=True)
    return dict(enumerate(games, 1))


def numbered_game(number: int, data_dir: Path) -> PastGame:
    if game := numbered_games(data_dir).get(number):
        return game
    raise click.ClickException(f"There is no game {number}: fifteen history lists them.")


def require_hand(number: int, game: PastGame, hand: int) -> None:
    """Check that the game with this number has such a hand. Raises ClickException."""
    if hand > game.hands_played:
        played = counted(game.hands_played, "finished hand")
        raise click.ClickException(f"Game {number} has {played}, so there is no hand {hand}.")
    if hand < game.first_hand:
        raise click.ClickException(
            f"You joined game {number} at hand {game.first_hand}, so you have no hand {hand}."
        )


def file_to_resume(number: int, kind: GameKind, data_dir: Path) -> Path:
    """The file of the game with this number. Raises ClickException if it cannot be resumed."""
    game = numbered_game(number, data_dir)
    if game.kind == "joined":
        raise click.ClickException(
            f"You joined game {number} as a guest, so only its host can resume it."
        )
    if game.is_over:
        raise click.ClickException(f"Game {number} is over, so it cannot be resumed.")
    if game.kind != kind:
        other = "host" if kind == "solo" else "play"
        raise click.ClickException(f"Resume that one with: fifteen {other} --game {number}")
    return game.path


def hands_to_review(
    number: int | None, data_dir: Path, name: str | None = None
) -> tuple[str, list[RecordedHand]]:
    """A game's headline, and one person's hands with their closed cards. Raises ClickException.

    With no `number`, it is the game that was played last. With no `name`, it is for the default
    name if that played, and otherwise for the first at this computer who did.
    """
    if number is None:
        games = numbered_games(data_dir)
    else:
        games = {number: numbered_game(number, data_dir)}
    seats = [
        _Seat(each, record, player)
        for each, game in games.items()
        for record in game.records
        for player in record.players
        if name is None or name_key(player) == name_key(name)
    ]
    if not seats:
        whose = f"{name}'s" if name else "your"
        where = "any game" if number is None else f"game {number}"
        raise click.ClickException(f"This computer has no record of {whose} cards in {where}.")
    number = max(seats, key=lambda seat: seat.record.heard).number
    default = name_key(default_name())
    seat = max(seats, key=lambda seat: (seat.number == number, name_key(seat.name) == default))
    with explaining_failure(record_in(home())):
        return f"Game {number}, {games[number].headline()}", seat.record.for_review(seat.name)
