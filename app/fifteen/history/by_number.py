"""Finds a past game by the number that `fifteen history` gives it."""

from pathlib import Path
from typing import NamedTuple

import click

from fifteen.history.reading import PastGame, explaining_failure, read_past_games
from fifteen.history.record.games import RecordedGame
from fifteen.home import default_name, home, record_in
from fifteen.language import own_language
from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.view.words import Voice
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import name_key, tidy
from fifteen_server.storage.folder import GameKind


class GameToReview(NamedTuple):
    number: int
    game: PastGame
    hands: list[RecordedHand]  # one person's, with their closed cards


class _Seat(NamedTuple):
    """One person at this computer, in one game."""

    number: int  # of the game
    record: RecordedGame
    name: str


def numbered_games(data_dir: Path) -> dict[int, PastGame]:
    """Read the past games, by number. A file that cannot be read is reported, and left out."""
    games, troubles = read_past_games(data_dir)
    if troubles and not games:
        raise click.ClickException(troubles[-1])
    for trouble in troubles:
        voice = Voice(language=own_language())
        click.echo(tidy(voice.say(trouble)), err=True)
    return dict(enumerate(games, 1))


def numbered_game(number: int, data_dir: Path) -> PastGame:
    """Read the game with this number. Raises ClickException if there is none."""
    games = numbered_games(data_dir)
    if number not in games:
        raise click.ClickException(
            Phrase("There is no game {number}: fifteen history lists them.", number=number)
        )
    return games[number]


def require_hand(number: int, game: PastGame, hand: int, voice: Voice) -> None:
    """Check that the game with this number has such a hand. Raises ClickException."""
    if hand > game.hands_played:
        raise click.ClickException(
            voice.say_count(
                "Game {number} has {count} finished hand, so there is no hand {hand}.",
                "Game {number} has {count} finished hands, so there is no hand {hand}.",
                game.hands_played,
                number=number,
                hand=hand,
            )
        )
    if hand < game.first_hand:
        raise click.ClickException(
            voice.say(
                "You joined game {number} at hand {first}, so you have no hand {hand}.",
                number=number,
                first=game.first_hand,
                hand=hand,
            )
        )


def file_to_resume(number: int, kind: GameKind, data_dir: Path) -> Path:
    """The file of the game with this number. Raises ClickException if it cannot be resumed."""
    game = numbered_game(number, data_dir)
    if game.kind == "joined":
        raise click.ClickException(
            Phrase(
                "You joined game {number} as a guest, so only its host can resume it.",
                number=number,
            )
        )
    if game.is_over:
        raise click.ClickException(
            Phrase("Game {number} is over, so it cannot be resumed.", number=number)
        )
    if game.kind != kind:
        subcommand = "play" if game.kind == "solo" else "host"
        command = f"fifteen {subcommand} --game {number}"
        raise click.ClickException(Phrase("Resume that one with: {command}", command=command))
    return game.path


def game_to_review(number: int | None, data_dir: Path, name: str | None = None) -> GameToReview:
    """Find one person's hands in one game. Raises ClickException.

    With no `number`, the game is the one that was played last. With no `name`, the person is the
    one with the default name, or else the first who played that game at this computer.
    """
    if number is None:
        games = numbered_games(data_dir)
    else:
        games = {number: numbered_game(number, data_dir)}
    seats = _seats_in(games)
    if name is not None:
        seats = [seat for seat in seats if name_key(seat.name) == name_key(name)]
    if not seats:
        raise click.ClickException(_no_record(number, name))

    seat = _likeliest_seat(seats)
    with explaining_failure(record_in(home())):
        hands = seat.record.for_review(seat.name)
    return GameToReview(seat.number, games[seat.number], hands)


def _seats_in(games: dict[int, PastGame]) -> list[_Seat]:
    seats = []
    for number, game in games.items():
        for record in game.records:
            seats += [_Seat(number, record, name) for name in record.players]
    return seats


def _likeliest_seat(seats: list[_Seat]) -> _Seat:
    """Choose a seat in the game that was played last: the default name's, or else the first."""
    latest = max(seats, key=lambda seat: seat.record.last_heard_at)
    in_that_game = [seat for seat in seats if seat.number == latest.number]
    default = name_key(default_name())
    for seat in in_that_game:
        if name_key(seat.name) == default:
            return seat
    return in_that_game[0]


def _no_record(number: int | None, name: str | None) -> Phrase:
    if name and number:
        return Phrase(
            "This computer has no record of {name}'s cards in game {number}.",
            name=name,
            number=number,
        )
    if name:
        return Phrase("This computer has no record of {name}'s cards in any game.", name=name)
    if number:
        return Phrase("This computer has no record of your cards in game {number}.", number=number)
    return Phrase("This computer has no record of your cards in any game.")
