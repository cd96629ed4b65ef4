"""The format of a saved file: making one, reading it, and writing to it.

Reading never changes a file, so one that cannot be understood is left as it was.
"""

import os
import sqlite3
from collections.abc import Container, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import asdict

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import Event
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.rules.inputs import Decision, Input, OpenCard
from fifteen_protocol.secret_box import box, unbox
from fifteen_protocol.settings import GameSettings
from fifteen_protocol.sqlite_errors import outside_cause
from fifteen_server.game.game import Record
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.sealed import Entry, SavedDeal
from fifteen_server.storage import format_1

FORMAT = 3
_APPLICATION_ID = 0x46313521  # "F15!"
_SMALLEST_FILE = 512  # one page of SQLite's smallest size
_HANDS_AT_A_TIME = 500
_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
_BAD_CONTENTS = msgspec.DecodeError, ProtocolError, ValueError, TypeError, LookupError
# The open hand's sealed deal: the host's seed at place 0, and then the log's entries.
_DEALS = """CREATE TABLE deals (
    game INTEGER, place INTEGER, kind TEXT NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (game, place))"""
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, began REAL NOT NULL, seq INTEGER NOT NULL, ledger BLOB NOT NULL);
    CREATE TABLE inputs (
        game INTEGER, seq INTEGER, inputs BLOB NOT NULL, PRIMARY KEY (game, seq)) WITHOUT ROWID;
    CREATE TABLE hands (
        game INTEGER, number INTEGER, events BLOB NOT NULL, PRIMARY KEY (game, number));
    {_DEALS};
"""
_INSERT_INPUTS = "INSERT INTO inputs VALUES (?, ?, ?)"


class UnreadableError(Exception):
    """A file cannot be read. The text is a sentence that says why."""


class SavedGame(NamedTuple):
    path: Path
    row: int
    began: float
    ledger: Ledger
    seq: int
    inputs: list[Input]  # of the open hand; they may hold closed cards
    deal: SavedDeal | None = None


class Update(msgspec.Struct, frozen=True):
    """What one save adds to a game's rows. The bytes are JSON, and None means no change."""

    row: int
    began: float
    seq: int
    ledger: bytes | None
    ended_hand: tuple[int, bytes] | None  # its number and its events
    inputs: bytes | str | None  # from `encode_inputs`
    erases_deal: bool = False
    deal_rows: Sequence[tuple[int, str, bytes]] = ()  # place, kind and data


def create(path: Path) -> None:
    """Make an empty file, under another name first, so that a crash leaves it whole or absent."""
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as database:
            database.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {_SCHEMA} COMMIT;")
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


# Reading. Each of these raises UnreadableError.


def read_games(path: Path) -> list[SavedGame]:
    with _reading(path) as database:
        return _games_in(database, path)


def read_hands(game: SavedGame, first: int = 1, last: int = 2**32) -> Iterator[Record]:
    """The ended hands, in order."""
    return read_hands_at(game.path, game.row, first, last)


def read_hands_at(path: Path, row: int, first: int, last: int) -> Iterator[Record]:
    """The ended hands, in order, of the game in this row of this file."""
    query = (
        "SELECT number, events FROM hands WHERE game = ? AND number BETWEEN ? AND ? "
        f"ORDER BY number LIMIT {_HANDS_AT_A_TIME}"
    )
    while True:
        # A few at a time, since a host cannot empty its write-ahead log during a read.
        with _reading(path) as database:
            rows = database.execute(query, [row, first, last])
            records = [Record(n, _EVENTS.decode(events)) for n, events in rows]
        yield from records
        if len(records) < _HANDS_AT_A_TIME:
            return
        first = records[-1].number + 1


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong in taking in this file into an UnreadableError."""
    try:
        yield
    except OSError as problem:
        raise UnreadableError(
            Phrase("{file} cannot be read ({cause}).", file=path, cause=problem.strerror)
        ) from problem
    except (sqlite3.Error, *_BAD_CONTENTS) as problem:
        cause = outside_cause(problem)
        if cause:
            raise UnreadableError(
                Phrase("{file} cannot be opened, because {cause}.", file=path, cause=cause)
            ) from problem
        raise UnreadableError(
            Phrase("{file} is damaged, and was left as it is.", file=path)
        ) from problem


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with explaining_failure(path):
        # SQLite would take an empty file for a new database, and delete the log beside it.
        if path.stat().st_size < _SMALLEST_FILE:
            raise ValueError("too short")
        with closing(sqlite3.connect(_read_only_uri(path), uri=True)) as database:
            database.execute("BEGIN")  # one consistent view, while a host writes
            [(application,)] = database.execute("PRAGMA application_id")
            version = _format_of(database)
            if version > FORMAT:
                raise UnreadableError(
                    Phrase(
                        "{file} has format {version} and this Fifteen reads {ours}, so it needs a "
                        "newer Fifteen, and was left as it is.",
                        file=path,
                        version=version,
                        ours=FORMAT,
                    )
                )
            if application != _APPLICATION_ID or version < 1:
                raise ValueError("not a saved game")
            yield database


def _read_only_uri(path: Path) -> str:
    # Not `as_uri`, which gives a Windows network path a host part that SQLite refuses.
    where = path.absolute().as_posix()
    if not where.startswith("/"):  # as with a Windows drive letter
        where = f"/{where}"
    uri = "file://" + quote(os.fsencode(where))
    # Even a reader makes files beside the database, unless it is told that nobody is writing.
    is_at_rest = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return f"{uri}?immutable=1" if is_at_rest else f"{uri}?mode=ro"


def _format_of(database: sqlite3.Connection) -> int:
    [(version,)] = database.execute("PRAGMA user_version")
    return int(version)


def _games_in(database: sqlite3.Connection, path: Path) -> list[SavedGame]:
    version = _format_of(database)
    games = []
    for row, began, seq, saved in database.execute("SELECT * FROM games").fetchall():
        if version == 1:
            fields = format_1.read_ledger(database, saved, began)
        else:
            fields = decode(saved, type=dict[str, Any])
        ledger = _ledger_of(fields, solo=path.name.startswith("solo"))
        if not ledger.is_balanced():
            raise ValueError("chips do not add up")
        inputs: list[Input] = []
        query = "SELECT seq, inputs FROM inputs WHERE game = ? ORDER BY seq"
        for later_seq, batch in database.execute(query, [row]):
            inputs += _decode_inputs(batch, version)
            seq = max(seq, later_seq)
        deal = None if version == 1 else _deal_in(database, row)
        games.append(SavedGame(path, row, began, ledger, seq, inputs, deal))
    return games


def _decode_inputs(saved: bytes | str, version: int) -> list[Input]:
    if isinstance(saved, str):
        return decode(saved, type=list[Input])
    if version == 1:
        return format_1.read_inputs(saved)
    if version == 2:
        return decode(saved, type=list[Input])
    return decode(unbox(saved), type=list[Input])


def _ledger_of(fields: dict[str, Any], *, solo: bool) -> Ledger:
    """Decode a ledger. A setting that it lacks gets the default for its style and kind of game."""
    ledger = msgspec.convert(fields, Ledger)
    ledger.settings = _completed(ledger.settings, fields.get("terms", ()), solo)
    if ledger.next_settings:
        ledger.next_settings = _completed(ledger.next_settings, fields["next_terms"], solo)
    return ledger


def _completed(settings: GameSettings, saved_names: Container[str], solo: bool) -> GameSettings:
    saved = {name: value for name, value in asdict(settings).items() if name in saved_names}
    return GameSettings.of(saved, solo=solo)


def _deal_in(database: sqlite3.Connection, row: int) -> SavedDeal | None:
    query = "SELECT kind, data FROM deals WHERE game = ? ORDER BY place"
    entries = [Entry(*each) for each in database.execute(query, [row])]
    return SavedDeal(seed=entries[0].data, entries=entries[1:]) if entries else None


# Writing. Each of these raises sqlite3.Error, and has then written nothing.


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Open a file, and migrate it to today's format. Any one thread at a time may use it."""
    database = sqlite3.connect(path, timeout=0.1, check_same_thread=False)
    try:
        database.executescript(
            "PRAGMA synchronous = FULL;"
            "PRAGMA secure_delete = ON;"  # so that erased cards are overwritten with zeros
            "PRAGMA fullfsync = ON;"  # on macOS, a plain fsync stops at the drive's cache
        )
        if _format_of(database) < FORMAT:
            _migrate(database, path)
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;")
    except BaseException:
        database.close()
        raise
    return database


def last_row(database: sqlite3.Connection) -> int:
    [(row,)] = database.execute("SELECT max(id) FROM games")
    return int(row or 0)


def write(database: sqlite3.Connection, updates: Sequence[Update]) -> None:
    """Write in one transaction, which is on disk on return. A plain move is one small insert."""
    with database:
        for update in updates:
            _write_update(database, update)


def _write_update(database: sqlite3.Connection, update: Update) -> None:
    row = update.row
    if update.ledger:
        values = [row, update.began, update.seq, update.ledger]
        database.execute("REPLACE INTO games VALUES (?, ?, ?, ?)", values)
    elif not update.inputs:
        database.execute("UPDATE games SET seq = ? WHERE id = ?", [update.seq, row])
    if update.ended_hand:
        database.execute("REPLACE INTO hands VALUES (?, ?, ?)", [row, *update.ended_hand])
        database.execute("DELETE FROM inputs WHERE game = ?", [row])
    if update.inputs:
        database.execute(_INSERT_INPUTS, [row, update.seq, update.inputs])
    if update.erases_deal:
        database.execute("DELETE FROM deals WHERE game = ?", [row])
    for deal_row in update.deal_rows:
        database.execute("INSERT INTO deals VALUES (?, ?, ?, ?)", [row, *deal_row])


def checkpoint_wal(database: sqlite3.Connection) -> bool:
    """Move the write-ahead log into the file, and cut it to nothing. False if it is being read."""
    [(was_busy, _, _)] = database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return not was_busy


def encode_inputs(inputs: Sequence[Input]) -> bytes | str:
    """The inputs in a box, or as JSON text if everyone saw them all, which costs less."""
    if all(isinstance(given, (Decision, OpenCard)) for given in inputs):
        return encode(inputs).decode()
    return box(encode(inputs))


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    """Rewrite an older file in today's format, in one transaction.

    No plain card stays behind: leaving WAL mode deletes the log, and deleted rows are zeroed.
    """
    # Leaving WAL mode fails while any other program has the file open, such as an older host.
    database.execute("PRAGMA journal_mode = DELETE")
    with database:
        database.execute("BEGIN")
        games = _games_in(database, path)
        if _format_of(database) == 1:
            database.execute("DROP TABLE terms")
            database.execute(_DEALS)
        database.execute("DELETE FROM inputs")
        for game in games:
            row = [game.row, game.began, game.seq, encode(game.ledger)]
            database.execute("REPLACE INTO games VALUES (?, ?, ?, ?)", row)
            if game.inputs:
                database.execute(_INSERT_INPUTS, [game.row, game.seq, encode_inputs(game.inputs)])
        database.execute(f"PRAGMA user_version = {FORMAT}")
