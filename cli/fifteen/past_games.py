"""The games on this computer, hosted or joined, under the numbers that commands know them by."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import click

from fifteen.home import home, record_in, usual_name
from fifteen_client.record.file import RecordError
from fifteen_client.record.games import RecordedGame, SeenHand, read_games
from fifteen_client.review.recorded import RecordedHand
from fifteen_client.text.words import counted
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.messages import Standing
from fifteen_protocol.text import name_key, tidy
from fifteen_server.net.certificate import load_certificate
from fifteen_server.settings import StartError
from fifteen_server.storage import savefile
from fifteen_server.storage.folder import Kind, saved_files
from fifteen_server.storage.savefile import SavedGame, UnreadableError

_KINDS: tuple[Kind, ...] = ("hosted", "solo")


@dataclass(frozen=True)
class PastGame:
    kind: Kind | Literal["joined"]
    path: Path  # the game's file, or for a joined game the record
    began: float
    table: str
    values: str
    first_hand: int  # a guest may have come late
    hands_played: int
    is_over: bool
    standings: tuple[Standing, ...]
    read_hands: Callable[[int, int], Iterator[SeenHand]]
    records: Sequence[RecordedGame]  # what the people at this computer saw of it

    def hands(self, first: int = 1, last: int = 2**32) -> Iterator[SeenHand]:
        """Ended hands, in order, without those that were missed. Raises ClickException."""
        with _explaining_failure(self.path):
            yield from self.read_hands(first, last)

    def headline(self) -> str:
        began = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.began))
        where = {"solo": "solo", "hosted": f"table {self.table}"}.get(self.kind)
        hands = counted(self.hands_played, "hand")
        if not self.is_over:
            hands += ", unfinished when you left" if self.kind == "joined" else ", unfinished"
        nets = ", ".join(f"{row.name} {row.net:+}" for row in self.standings) or "no standings"
        return f"{began}, {where or f'guest at table {self.table}'}, {hands}: {nets}"


class _Seat(NamedTuple):
    number: int  # of the game
    record: RecordedGame
    name: str


def read_past_games(data_dir: Path) -> tuple[list[PastGame], list[str]]:
    """Oldest first, and a sentence for each file that cannot be read.

    The record is always in the user's own folder, so any other `data_dir` has no joined games.
    """
    troubles: list[str] = []
    saved = _read_saved_games(data_dir, troubles)
    recorded = _read_record(home(), troubles)
    ids, joined = {game.ledger.id for _, game in saved}, []
    records: dict[str | None, list[RecordedGame]] = defaultdict(list)
    own_host = _own_fingerprint(data_dir) if any(not game.id for game in recorded) else None
    for game in recorded:
        game_id = game.id or (_find_id(game, saved) if game.host == own_host else None)
        if game_id in ids:
            records[game_id].append(game)
        elif game.role == "guest" and data_dir.resolve() == home().resolve():
            joined.append(_from_record(game, record_in(home())))
    games = [_from_file(kind, game, records[game.ledger.id]) for kind, game in saved]
    return sorted(games + joined, key=lambda game: game.began), troubles


def numbered_games(data_dir: Path) -> dict[int, PastGame]:
    """A file that cannot be read is reported, and left out."""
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


def file_to_resume(number: int, kind: Kind, data_dir: Path) -> Path:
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

    With no `number`, it is the game that was played last. With no `name`, it is for the usual
    name if that played, and otherwise for the first at this computer who did.
    """
    games = (
        numbered_games(data_dir) if number is None else {number: numbered_game(number, data_dir)}
    )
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
    number, usual = max(seats, key=lambda seat: seat.record.heard).number, name_key(usual_name())
    seat = max(seats, key=lambda seat: (seat.number == number, name_key(seat.name) == usual))
    with _explaining_failure(record_in(home())):
        return f"Game {number}, {games[number].headline()}", seat.record.for_review(seat.name)


def _read_saved_games(data_dir: Path, troubles: list[str]) -> list[tuple[Kind, SavedGame]]:
    try:
        files = [(kind, path) for kind in _KINDS for path in saved_files(data_dir, kind)]
    except OSError as problem:
        raise click.ClickException(f"{data_dir} cannot be read ({problem.strerror}).") from None
    games = []
    for kind, path in files:
        try:
            games += [(kind, game) for game in savefile.read_games(path) if game.ledger.hand_number]
        except UnreadableError as problem:
            troubles.append(f"{problem}.")
    return games


def _read_record(folder: Path, troubles: list[str]) -> list[RecordedGame]:
    try:
        with _explaining_failure(record_in(folder)):
            return read_games(record_in(folder))
    except click.ClickException as problem:
        troubles.append(str(problem))
        return []


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except UnreadableError as problem:
        raise click.ClickException(f"{problem}.") from None
    except RecordError as cause:
        raise click.ClickException(f"{path} cannot be read, because {cause}.") from None


def _own_fingerprint(data_dir: Path) -> str | None:
    with suppress(OSError, StartError):
        if (data_dir / "host.pem").exists():  # or loading would make one
            return load_certificate(data_dir).fingerprint
    return None


def _find_id(joined: RecordedGame, saved: Sequence[tuple[Kind, SavedGame]]) -> str | None:
    """A host of 0.1.0 on this computer told its guest no id, so the game is known by a hand."""
    hosted = [
        game
        for kind, game in saved
        if kind == "hosted" and game.ledger.table == joined.table and game.began <= joined.heard
    ]
    with suppress(RecordError, UnreadableError):
        seen = next((hand for hand in joined.hands() if hand.result), None)
        for game in sorted(hosted, key=lambda game: -game.began):
            if seen is None or any(
                hand.result == seen.result for hand in _hands_in(game, seen.number, seen.number)
            ):
                return game.ledger.id
    return None


def _hands_in(game: SavedGame, first: int, last: int) -> Iterator[SeenHand]:
    return (SeenHand(number, events) for number, events in savefile.read_hands(game, first, last))


def _from_file(kind: Kind, game: SavedGame, records: Sequence[RecordedGame]) -> PastGame:
    return PastGame(
        kind=kind,
        path=game.path,
        began=game.began,
        table=game.ledger.table,
        values=game.terms.values,
        first_hand=1,
        hands_played=game.ledger.hands_played,
        is_over=game.ledger.stage == "over",
        standings=game.standings(),
        read_hands=partial(_hands_in, game),
        records=records,
    )


def _from_record(game: RecordedGame, path: Path) -> PastGame:
    names = (name for name, values in VALUE_TABLES.items() if values == game.rules.values)
    return PastGame(
        kind="joined",
        path=path,
        began=game.began,
        table=game.table,
        values=next(names, "other"),
        first_hand=game.first_hand,
        hands_played=game.hands_played,
        is_over=game.is_over,
        standings=game.standings,
        read_hands=game.hands,
        records=[game],
    )
