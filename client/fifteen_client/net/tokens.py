"""One player's tokens at one host: one for each table, good for every game at that table.

The client makes each token, and saves it before the first hello, which asks the host to adopt it.
So no crash and no other game can come between a player and their seat.
"""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from msgspec import Struct

from fifteen_client.net.seat_file import SavedSeat, SeatFile, StorageError
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import name_key

UNPLACED = ""  # the key of a token that has no table yet, since no welcome has come for it
_FIRST_TABLE = "main"  # where a host seats a hello that names no table, if it has only one


class SeatNotice(Struct, frozen=True):
    """What a person should be told about their saved seat. `cause` follows "because"."""

    kind: Literal["seat_unsaved", "seat_unreadable"]
    cause: str

    @property
    def text(self) -> str:
        if self.kind == "seat_unsaved":
            return Phrase(
                "Your seat cannot be remembered, because {cause}. "
                "You can play, but if you quit, your chips will not wait for you.",
                cause=self.cause,
            )
        return Phrase(
            "You have joined as a new player, because {cause}. "
            "If you had a seat, ask the table's owner to hand it over to you.",
            cause=self.cause,
        )


class Tokens:
    """Holds a player's tokens in memory. A subclass saves them, by overriding `_write`."""

    def __init__(self, saved: Mapping[str, SavedSeat] | None = None) -> None:
        self.file: SeatFile | None = None
        self.notices: list[SeatNotice] = []  # for the session to take
        self._seats: dict[str, SavedSeat] = {}  # by the table's name key, the latest last
        self._table: str | None = None  # of the latest welcome
        self._saved_tokens: set[str] = set()
        self._problem: StorageError | None = None  # why the latest save failed
        self._has_warned = False
        self._restore(saved or {})

    @property
    def is_unsaved(self) -> bool:
        """Whether the token of the latest welcome should have been saved, and could not be."""
        if self._problem is None or self._table is None:
            return False
        seat = self._seats.get(self._table)
        return seat is not None and seat.token not in self._saved_tokens

    @property
    def needs_table(self) -> bool:
        """Whether the right token depends on which table the host would choose."""
        return any(table not in (UNPLACED, _FIRST_TABLE) for table in self._seats)

    @property
    def has_several(self) -> bool:
        """Whether this player has different tokens for different tables."""
        return len({seat.token for table, seat in self._seats.items() if table != UNPLACED}) > 1

    def open(self, fingerprint: str, table: str | None = None) -> None:
        """Load the tokens for the host with this certificate. Raises SessionEnded."""

    def close(self) -> None:
        """Try once more to save a token that could not be saved."""
        if self.is_unsaved:
            self._save()

    def token_for(self, table: str | None) -> str:
        """The token for this table, or with None the latest. A new one is saved first."""
        seat = seat_at(self._seats, table)
        if seat is None and table:
            seat = self._find_elsewhere(table)
        if seat:
            return seat.token
        if UNPLACED not in self._seats:
            self._seats[UNPLACED] = SavedSeat(secrets.token_urlsafe(24))
            self._save()
        return self._seats[UNPLACED].token

    def keep(self, table: str, token: str, name: str) -> None:
        """Remember the token and the name that a welcome gave, as the latest seat."""
        old_seats = list(self._seats.items())  # a list, since a change of order counts too
        self._table = name_key(table)
        before = self._seats.pop(self._table, None)
        if before is None or before.token != token:
            self._seats.pop(UNPLACED, None)
            before = SavedSeat(token)
        self._seats[self._table] = replace(before, name=name)
        if list(self._seats.items()) != old_seats:
            self._save()

    def note_game(self, game: str | None, *, wants_seat: bool) -> None:
        """Remember which game the latest seat is in, which a state has told."""
        if self._table is None:
            return
        seat = self._seats[self._table]
        if seat.game != game:
            self._seats[self._table] = replace(seat, game=game, played=False)
            self._save()

    def note_move(self) -> None:
        """Remember that a move has been made from the latest seat, in its game."""
        if self._table is None:
            return
        seat = self._seats[self._table]
        if not seat.played:
            self._seats[self._table] = replace(seat, played=True)
            self._save()

    def prepare_move_to(self, table: str) -> None:
        """Forget that table's token if it is the one in use, since it would lead back here."""
        here = self._table
        there = name_key(table)
        if here is None or here == there or there not in self._seats:
            return
        if self._seats[there].token == self._seats[here].token:
            del self._seats[there]

    def _restore(self, saved: Mapping[str, SavedSeat]) -> None:
        self._seats = dict(saved) | self._seats
        self._saved_tokens = {seat.token for seat in saved.values()}

    def _save(self) -> None:
        """Save the seats. If that fails, warn once, and play on from memory."""
        try:
            self._write(self._seats)
        except StorageError as problem:
            self._problem = problem
            if self.is_unsaved and not self._has_warned:
                self._has_warned = True
                self.notices.append(SeatNotice("seat_unsaved", str(problem)))
        else:
            self._problem = None
            self._saved_tokens = {seat.token for seat in self._seats.values()}

    def _write(self, seats: Mapping[str, SavedSeat]) -> None:
        """Save all the seats. Raises StorageError."""

    def _find_elsewhere(self, table: str) -> SavedSeat | None:
        """This player's seat at that table, if another of their clients has saved one."""
        return None


def seat_at(seats: Mapping[str, SavedSeat], table: str | None) -> SavedSeat | None:
    """The seat at this table, or with None the latest. An unplaced token is no seat."""
    if table:
        return seats.get(name_key(table))
    placed = [seat for key, seat in seats.items() if key != UNPLACED]
    return placed[-1] if placed else None
