"""Makes one list of the games that a host saved here and those in the player's own record."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import click

from fifteen.history.game_ids import game_id_of
from fifteen.history.record.file import RecordError
from fifteen.history.record.games import NO_LAST_HAND, RecordedGame, SeenHand, read_games
from fifteen.home import home, record_in
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.messages import Standing
from fifteen_protocol.phrases import Phrase
from fifteen_server.storage import savefile
from fifteen_server.storage.folder import GameKind, saved_files
from fifteen_server.storage.savefile import SavedGame, UnreadableError

_KINDS: tuple[GameKind, ...] = ("hosted", "solo")


@dataclass(frozen=True)
class PastGame:
    """A game from a host's file or from the record, in one form. Its hands are read on demand."""

    kind: GameKind | Literal["joined"]
    path: Path  # the game's file, or for a joined game the record
    began: float
    table: str
    values: str
    first_hand: int  # a guest may have come late
    hands_played: int
    is_over: bool
    standings: tuple[Standing, ...]
    own_names: Sequence[str]  # of those who played it from this computer
    read_hands: Callable[[int, int], Iterator[SeenHand]]
    records: Sequence[RecordedGame]  # what the people at this computer saw of it

    def hands(self, first: int = 1, last: int = NO_LAST_HAND) -> Iterator[SeenHand]:
        """Ended hands, in order, without those that were missed. Raises ClickException."""
        with explaining_failure(self.path):
            yield from self.read_hands(first, last)

    def hands_and_gaps(self, only: int | None = None) -> Iterator[SeenHand | range]:
        """Each hand, or `only` one, with a range in place of those that were wholly missed."""
        first = only or self.first_hand
        last = only or self.hands_played
        next_number = first
        for hand in self.hands(first, last):
            if not hand.events:
                continue
            if hand.number > next_number:
                yield range(next_number, hand.number)
            yield hand
            next_number = hand.number + 1
        if next_number <= last:
            yield range(next_number, last + 1)


def read_past_games(data_dir: Path) -> tuple[list[PastGame], list[str]]:
    """Return the past games, oldest first, and a sentence for each file that cannot be read.

    The record is always in the user's own folder, so any other `data_dir` has no joined games.
    """
    troubles: list[str] = []
    saved = read_saved_games(data_dir, _KINDS, troubles)
    saved_ids = {game.ledger.id for _, game in saved}
    hosted = [game for kind, game in saved if kind == "hosted"]
    is_own_folder = data_dir.resolve() == home().resolve()

    records_by_id: dict[str | None, list[RecordedGame]] = defaultdict(list)
    joined = []
    for record in _read_record(home(), troubles):
        game_id = game_id_of(record, hosted, data_dir)
        if game_id in saved_ids:
            records_by_id[game_id].append(record)
        elif record.role == "guest" and is_own_folder:
            joined.append(_from_record(record, record_in(home())))
    games = [_from_file(kind, game, records_by_id[game.ledger.id]) for kind, game in saved]
    return sorted(games + joined, key=lambda game: game.began), troubles


def read_saved_games(
    data_dir: Path, kinds: Sequence[GameKind], troubles: list[str]
) -> list[tuple[GameKind, SavedGame]]:
    """The games of these kinds that a host saved. A file that cannot be read adds to `troubles`.

    Raises ClickException if the folder cannot be read.
    """
    try:
        files = [(kind, path) for kind in kinds for path in saved_files(data_dir, kind)]
    except OSError as problem:
        raise click.ClickException(
            Phrase("{folder} cannot be read ({cause}).", folder=data_dir, cause=problem.strerror)
        ) from None
    games = []
    for kind, path in files:
        try:
            games += [(kind, game) for game in savefile.read_games(path) if game.ledger.hand_number]
        except UnreadableError as problem:
            troubles.append(str(problem))
    return _without_copies(games)


def _without_copies(games: list[tuple[GameKind, SavedGame]]) -> list[tuple[GameKind, SavedGame]]:
    """Keep each game once, as the copy of its file that went furthest."""

    def progress(found: tuple[GameKind, SavedGame]) -> tuple[int, int]:
        _, game = found
        return game.ledger.hands_played, game.seq

    furthest = {}
    for kind, game in sorted(games, key=progress):
        furthest[game.ledger.id] = (kind, game)
    return list(furthest.values())


def _read_record(folder: Path, troubles: list[str]) -> list[RecordedGame]:
    try:
        with explaining_failure(record_in(folder)):
            return read_games(record_in(folder))
    except click.ClickException as problem:
        troubles.append(problem.message)
        return []


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    """Turn a failure to read a game's file or the record into a ClickException."""
    try:
        yield
    except UnreadableError as problem:
        raise click.ClickException(str(problem)) from None
    except RecordError as problem:
        raise click.ClickException(
            Phrase("{file} cannot be read, because {cause}.", file=path, cause=str(problem))
        ) from None


def _hands_in(game: SavedGame, first: int, last: int) -> Iterator[SeenHand]:
    return (SeenHand(number, events) for number, events in savefile.read_hands(game, first, last))


def _from_file(kind: GameKind, game: SavedGame, records: Sequence[RecordedGame]) -> PastGame:
    """A game that was run here. `records` has what the people at this computer saw of it."""
    own_names = [player for record in records for player in record.players]
    if game.ledger.host:
        own_names.append(game.ledger.host.name)
    return PastGame(
        kind=kind,
        path=game.path,
        began=game.began,
        table=game.ledger.table,
        values=game.ledger.settings.values,
        first_hand=1,
        hands_played=game.ledger.hands_played,
        is_over=game.ledger.stage == "over",
        standings=game.ledger.standings(),
        own_names=own_names,
        read_hands=partial(_hands_in, game),
        records=records,
    )


def _from_record(game: RecordedGame, path: Path) -> PastGame:
    """A game that another host ran, as its guests at this computer saw it."""
    return PastGame(
        kind="joined",
        path=path,
        began=game.began,
        table=game.table,
        values=_name_of_values(game),
        first_hand=game.first_hand,
        hands_played=game.hands_played,
        is_over=game.is_over,
        standings=game.standings,
        own_names=game.players,
        read_hands=game.hands,
        records=[game],
    )


def _name_of_values(game: RecordedGame) -> str:
    for name, values in VALUE_TABLES.items():
        if values == game.rules.values:
            return name
    return "other"
