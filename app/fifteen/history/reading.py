"""Makes one list of the games that a host saved here and those in the player's own record."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import click

from fifteen.history.record.file import RecordError
from fifteen.history.record.games import RecordedGame, SeenHand, read_games
from fifteen.home import home, record_in
from fifteen_client.view.words import counted
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.messages import Standing
from fifteen_server.net.certificate import load_certificate
from fifteen_server.settings import StartError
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

    def hands(self, first: int = 1, last: int = 2**32) -> Iterator[SeenHand]:
        """Ended hands, in order, without those that were missed. Raises ClickException."""
        with explaining_failure(self.path):
            yield from self.read_hands(first, last)

    def hands_and_gaps(self, only: int | None = None) -> Iterator[SeenHand | range]:
        """Each hand, or `only` one, with a range in place of those that were wholly missed."""
        due, last = (only, only) if only else (self.first_hand, self.hands_played)
        for hand in self.hands(due, last):
            if not hand.events:
                continue
            if hand.number > due:
                yield range(due, hand.number)
            yield hand
            due = hand.number + 1
        if due <= last:
            yield range(due, last + 1)

    def headline(self) -> str:
        began = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.began))
        table = f"table {self.table}"
        where = {"solo": "solo", "hosted": table, "joined": f"guest at {table}"}[self.kind]
        hands = counted(self.hands_played, "hand")
        if not self.is_over:
            hands += ", unfinished when you left" if self.kind == "joined" else ", unfinished"
        nets = ", ".join(f"{row.name} {row.net:+}" for row in self.standings) or "no standings"
        return f"{began}, {where}, {hands}: {nets}"


def read_past_games(data_dir: Path) -> tuple[list[PastGame], list[str]]:
    """Return the past games, oldest first, and a sentence for each file that cannot be read.

    The record is always in the user's own folder, so any other `data_dir` has no joined games.
    """
    troubles: list[str] = []
    saved = read_saved_games(data_dir, _KINDS, troubles)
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


def read_saved_games(
    data_dir: Path, kinds: Sequence[GameKind], troubles: list[str]
) -> list[tuple[GameKind, SavedGame]]:
    """The games of these kinds that a host saved. A file that cannot be read adds to `troubles`.

    Raises ClickException if the folder cannot be read.
    """
    try:
        files = [(kind, path) for kind in kinds for path in saved_files(data_dir, kind)]
    except OSError as problem:
        raise click.ClickException(f"{data_dir} cannot be read ({problem.strerror}).") from None
    games = []
    for kind, path in files:
        try:
            games += [(kind, game) for game in savefile.read_games(path) if game.ledger.hand_number]
        except UnreadableError as problem:
            troubles.append(f"{problem}.")
    # A file may have been copied. Each game counts once, as the copy that went furthest.
    games.sort(key=lambda found: (found[1].ledger.hands_played, found[1].seq))
    return list({game.ledger.id: (kind, game) for kind, game in games}.values())


def _read_record(folder: Path, troubles: list[str]) -> list[RecordedGame]:
    try:
        with explaining_failure(record_in(folder)):
            return read_games(record_in(folder))
    except click.ClickException as problem:
        troubles.append(str(problem))
        return []


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    """Turn a failure to read a game's file or the record into a ClickException."""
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


def _find_id(joined: RecordedGame, saved: Sequence[tuple[GameKind, SavedGame]]) -> str | None:
    """Find the hosted game that a record with no id belongs to, by matching a hand's result.

    Such a record was made at a host of 0.1.0 on this computer.
    """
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


def _from_file(kind: GameKind, game: SavedGame, records: Sequence[RecordedGame]) -> PastGame:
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
        own_names=game.players,
        read_hands=game.hands,
        records=[game],
    )
