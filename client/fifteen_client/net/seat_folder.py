"""Saves tokens in a folder that several clients share, and finds which saved seat a name means.

Each running client has a file to itself, `STEM-NUMBER.db`, where the stem stands for the host and
the name that was asked for. If the table showed another name ("Sasha 2"), an empty
`STEM2.STEM-NUMBER.alias` points to the file.
"""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fifteen_client.net.endings import WhichSeat
from fifteen_client.net.seat_file import SavedSeat, SeatFile, StorageError
from fifteen_client.net.tokens import SeatNotice, Tokens, seat_at
from fifteen_protocol.private_files import make_private_folder
from fifteen_protocol.text import name_key

_Contents = dict[SeatFile, dict[str, SavedSeat]]  # what each file holds, the latest file first
_Seats = dict[SeatFile, SavedSeat]  # one seat from each file, in the same order


class FolderTokens(Tokens):
    """Tokens that are saved in a file of their own, which `open` chooses.

    If several saved seats could be meant, `seat` names the one to take. With no `seat`, `open`
    raises WhichSeat if it `asks`, and otherwise takes the latest.

    One who comes to `watch` takes no saved seat, and saves nothing until they ask for a seat.
    """

    def __init__(
        self,
        folder: Path,
        name: str,
        given: Mapping[str, SavedSeat] | None = None,
        *,
        seat: str | None = None,
        watch: bool = False,
        asks: bool = True,
    ) -> None:
        super().__init__(given)
        self._folder = folder
        self._name = name
        self._chosen_name = seat
        self._is_watching = watch
        self._asks = asks
        self._fingerprint = ""

    def open(self, fingerprint: str, table: str | None = None) -> None:
        """Claim the file of the seat that is meant, or else a new one. Raises WhichSeat."""
        if self.file:
            return
        self._fingerprint = fingerprint
        free: _Contents = {}
        problems: list[StorageError] = []
        with self._claim_candidates() as files:
            for file, is_free in files:
                try:
                    if is_free and not self._is_watching:
                        free[file] = file.read()
                except StorageError as problem:
                    problems.append(problem)
            self.file = self._choose(free, table) or self._new_file()
        self._restore(free.get(self.file, {}))
        if problems and not self._seats:
            self.notices.append(SeatNotice("seat_unreadable", str(problems[0])))

    def close(self) -> None:
        super().close()
        if self.file:
            self.file.release()

    def keep(self, table: str, token: str, name: str) -> None:
        super().keep(table, token, name)
        stem = self._stem(name)
        if self.file and not self.file.path.name.startswith(stem):
            with suppress(OSError):
                (self._folder / f"{stem}.{self.file.path.stem}.alias").touch(mode=0o600)

    def note_game(self, game: str | None, *, wants_seat: bool) -> None:
        super().note_game(game, wants_seat=wants_seat)
        if wants_seat and self._is_watching:
            self._is_watching = False
            self._saved_tokens = set()
            self._save()

    def _write(self, seats: Mapping[str, SavedSeat]) -> None:
        if self.file and not self._is_watching:
            self.file.write(seats)

    def _find_elsewhere(self, table: str) -> SavedSeat | None:
        """Find this player's seat at that table in another client's file.

        A running client uses only its latest seat, so its others are free to take.
        """
        if self.file is None or self._is_watching:
            return None
        found: list[SavedSeat] = []
        tokens_in_use: set[str] = set()
        with self._claim_candidates() as files:
            for file, is_free in files:
                try:
                    seats = file.read()
                except StorageError:
                    continue
                latest = seat_at(seats, None)
                if latest and not is_free:
                    tokens_in_use.add(latest.token)
                seat = seat_at(seats, table)
                if seat and self._is_this_players(file, seat):
                    found.append(seat)
        return next((seat for seat in found if seat.token not in tokens_in_use), None)

    def _choose(self, free: _Contents, table: str | None) -> SeatFile | None:
        """Choose a file from those that no other client has, or None if a new one is needed.

        A seat that was asked for by name is taken. With no seat at this table, any file of this
        name will do. Otherwise it is the likeliest seat of the latest game. Raises WhichSeat.
        """
        seats = self._own_seats(free, table)
        if self._chosen_name:
            return _first_named(seats, self._chosen_name)
        if not seats:
            return next(filter(self._was_made_for_name, free), None)
        seats = _without_stale_copies(seats, free)
        seats = _in_latest_game(seats)
        return self._likeliest(seats)

    def _own_seats(self, free: _Contents, table: str | None) -> _Seats:
        """This player's seat at that table, from each file that has one."""
        seats: _Seats = {}
        for file, saved in free.items():
            seat = seat_at(saved, table)
            if seat and self._is_this_players(file, seat):
                seats[file] = seat
        return seats

    def _likeliest(self, seats: _Seats) -> SeatFile:
        """Prefer a seat that has made a move, then one with the very name, and then the latest.

        Raises WhichSeat if several names have made a move.
        """
        played = [file for file, seat in seats.items() if seat.played]
        names = dict.fromkeys(seats[file].name or self._name for file in played)
        if len(names) > 1 and self._asks:
            raise WhichSeat(names)
        if played:
            return played[0]
        return _first_named(seats, self._name) or next(iter(seats))

    @contextmanager
    def _claim_candidates(self) -> Iterator[list[tuple[SeatFile, bool]]]:
        """Yield the other files that the name may mean, latest first, and whether each is free.

        The free ones are claimed meanwhile. Clients take turns at this, or two that start together
        would each find the other's seat in use.
        """
        from filelock import FileLock  # slow to import, and only `fifteen join` needs it

        with ExitStack() as stack:
            with suppress(OSError):
                make_private_folder(self._folder)
                stack.enter_context(FileLock(self._folder / "folder.lock", timeout=2, mode=0o600))
            own_path = self.file.path if self.file else None
            files = [SeatFile(path) for path in self._candidate_paths() if path != own_path]
            try:
                yield [(file, file.claim()) for file in files]
            finally:
                for file in files:
                    if file is not self.file:
                        file.release()

    def _candidate_paths(self) -> list[Path]:
        """The files that were made for the name, or that it is an alias of, latest first."""
        stem = self._stem(self._name)
        try:
            paths = list(self._folder.glob(f"{stem}-*.db"))
            for alias in self._folder.glob(f"{stem}.*.alias"):
                target = self._folder / f"{alias.name.split('.')[1]}.db"
                if target.exists():
                    paths.append(target)
            return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)
        except OSError:
            return []

    def _new_file(self) -> SeatFile:
        """Claim the first unused file name. The file is made once there is a token to save."""
        stem = self._stem(self._name)
        taken = self._candidate_paths()
        number = 1
        while True:
            file = SeatFile(self._folder / f"{stem}-{number}.db")
            if file.path not in taken and file.claim():
                return file
            number += 1

    def _stem(self, name: str) -> str:
        return hashlib.sha256(f"{self._fingerprint} {name_key(name)}".encode()).hexdigest()[:32]

    def _was_made_for_name(self, file: SeatFile) -> bool:
        return file.path.name.startswith(self._stem(self._name))

    def _is_this_players(self, file: SeatFile, seat: SavedSeat) -> bool:
        return self._was_made_for_name(file) or _has_name(seat, self._name)


def _without_stale_copies(seats: _Seats, contents: _Contents) -> _Seats:
    """Of several files with one token, keep the one whose own latest seat it is, if any.

    That one has the key to a sealed card.
    """
    holders: dict[str, SeatFile] = {}
    for file, seat in seats.items():
        if seat == seat_at(contents[file], None):
            holders[seat.token] = file
    kept: _Seats = {}
    for file, seat in seats.items():
        if seat.token not in holders or holders[seat.token] is file:
            kept[file] = seat
    return kept


def _in_latest_game(seats: _Seats) -> _Seats:
    latest = next(iter(seats.values()))
    return {file: seat for file, seat in seats.items() if seat.game == latest.game}


def _first_named(seats: _Seats, name: str) -> SeatFile | None:
    for file, seat in seats.items():
        if _has_name(seat, name):
            return file
    return None


def _has_name(seat: SavedSeat, name: str) -> bool:
    return seat.name is not None and name_key(seat.name) == name_key(name)
