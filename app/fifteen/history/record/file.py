"""The format of the record: the SQLite file of the hands that people saw at this computer.

It holds closed cards, so the file is private. A client only ever writes the rows of its own visits,
so any number of clients can share the file. `games.py` puts the rows together again.
"""

import errno
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from fifteen_protocol.fields import Card
from fifteen_protocol.messages import Rules, Standing
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.private_files import make_private_folder
from fifteen_protocol.secret_box import box, unbox
from fifteen_protocol.sqlite_errors import outside_cause

FORMAT = 1
_APPLICATION_ID = 0x46313552  # "F15R"
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE visits (key TEXT PRIMARY KEY, visit BLOB NOT NULL)",
    "CREATE TABLE pieces (visit TEXT, hand INTEGER, piece BLOB NOT NULL, "
    "PRIMARY KEY (visit, hand))",
)
_PIECES_AT_A_TIME = 500

Role = Literal["solo", "host", "guest"]
Timestamp = Annotated[float, Meta(ge=0, lt=2**34)]  # seconds since 1970, by this computer's clock


class RecordError(Exception):
    """The record cannot be read or written. The text is the cause, to follow "because"."""


class Visit(Struct, frozen=True):
    """One person's time at one game, on one unbroken connection."""

    key: str
    role: Role
    host: str  # its certificate's fingerprint; empty for a host in this process
    game: str | None  # None if the host gave no id
    table: str
    name: str
    seat: str  # a hash of the token
    rules: Rules
    began: Timestamp
    heard: Timestamp  # when the latest state came
    first_hand: int  # the open hand at the start, or else the next
    last_hand: int = 0  # the latest that had begun
    hands_played: int = 0
    was_seated: bool = False
    is_over: bool = False
    standings: tuple[Standing, ...] = ()


class HandProgress(Struct, frozen=True):
    """How far a hand had come. `turn` is None while the table is paused."""

    table: str  # a hash of what the table showed
    turn: int | None


class Piece(Struct, frozen=True, omit_defaults=True):
    """What one visit saw of one hand. `since` is set if the hand was open when the visit began."""

    visit: str
    hand: int
    events: Raw  # a JSON array, decoded only when it is wanted
    cards: dict[int, Card] = {}  # by the deal's `attempt`
    since: HandProgress | None = None
    until: HandProgress | None = None  # set if the hand was still open when it was last seen
    boxed_cards: bytes | None = None  # only in the file, where it stands for an open hand's `cards`


def write(path: Path, rows: Iterable[Visit | Piece]) -> None:
    """Save rows in one transaction, each in place of its earlier form. Raises RecordError."""
    with explaining_failure():
        make_private_folder(path.parent)
        if not path.exists():
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
            if _is_blank(database):
                for statement in _SCHEMA:
                    database.execute(statement)
            for row in rows:
                if isinstance(row, Visit):
                    blob = msgspec.json.encode(row)
                    database.execute("REPLACE INTO visits VALUES (?, ?)", [row.key, blob])
                else:
                    values = [row.visit, row.hand, _encode_piece(row)]
                    database.execute("REPLACE INTO pieces VALUES (?, ?, ?)", values)
            database.execute("COMMIT")


def read_visits(path: Path) -> list[Visit]:
    """Read every visit. Raises RecordError."""
    with explaining_failure():
        rows = _select(path, "SELECT visit FROM visits")
        return [msgspec.json.decode(blob, type=Visit) for (blob,) in rows]


def read_pieces(path: Path, visit: Visit, first: int, last: int) -> Iterator[Piece]:
    """Read a visit's pieces of hands `first` to `last`, in order. Raises RecordError."""
    query = (
        "SELECT piece FROM pieces WHERE visit = ? AND hand BETWEEN ? AND ? "
        f"ORDER BY hand LIMIT {_PIECES_AT_A_TIME}"
    )
    while first <= last:
        # A few at a time: while a reader has the file open, nobody can write to it.
        with explaining_failure():
            rows = _select(path, query, visit.key, first, last)
            pieces = [_decode_piece(blob) for (blob,) in rows]
        yield from pieces
        if len(pieces) < _PIECES_AT_A_TIME:
            return
        first = pieces[-1].hand + 1


@contextmanager
def explaining_failure() -> Iterator[None]:
    """Turn a failure of the file or of its decoding into a RecordError."""
    try:
        yield
    except OSError as problem:
        raise RecordError(Phrase('the system says "{words}"', words=problem.strerror)) from problem
    except (sqlite3.Error, ValueError, TypeError, msgspec.DecodeError) as problem:
        cause = outside_cause(problem) or Phrase("it is damaged (move it away to begin another)")
        raise RecordError(cause) from problem


def _encode_piece(piece: Piece) -> bytes:
    """Encode a piece, with its cards in a secret box if its hand is open.

    An ended hand's cards stay plain, so that an older release can still review them.
    """
    if piece.until and piece.cards:
        piece = replace(piece, cards={}, boxed_cards=box(msgspec.json.encode(piece.cards)))
    return msgspec.json.encode(piece)


def _decode_piece(blob: bytes) -> Piece:
    piece = msgspec.json.decode(blob, type=Piece)
    if piece.boxed_cards is None:
        return piece
    cards = msgspec.json.decode(unbox(piece.boxed_cards), type=dict[int, Card])
    return replace(piece, cards=cards, boxed_cards=None)


def _select(path: Path, query: str, *values: object) -> list[tuple[bytes]]:
    if not path.exists():
        return []
    if not os.access(path, os.R_OK):  # SQLite would not name the cause
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # Not opened as read-only, since a reader must be able to undo a write that a crash cut short.
    with closing(sqlite3.connect(path)) as database:
        if _is_blank(database):
            return []
        return database.execute(query, values).fetchall()


def _is_blank(database: sqlite3.Connection) -> bool:
    """Whether the file has no tables yet. Raises for anything but that or a record we can read."""
    [(application, version, tables)] = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    )
    if application == _APPLICATION_ID and version > FORMAT:
        raise RecordError(
            Phrase("it has format {version}, which needs a newer Fifteen", version=version)
        )
    if tables and application != _APPLICATION_ID:
        raise ValueError("not a record")
    return not tables
