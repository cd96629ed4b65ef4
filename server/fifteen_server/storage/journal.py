"""Saving games as they are played. The disk is used from a thread, so it holds up no connection."""

import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import trio
from msgspec import Struct, field
from msgspec.json import encode

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.sqlite_errors import outside_cause
from fifteen_server.game.game import Game, Record
from fifteen_server.game.sealed import SealedDeal
from fifteen_server.storage import savefile
from fifteen_server.storage.savefile import SavedGame, UnreadableError, Update

CHECKPOINT_SECONDS = 1.0
_BUG = Phrase("The host hit a bug in saving the game.")


class SaveError(Exception):
    """A save failed, wrote nothing, and can be tried again. The text is for the players."""


class _OnDisk(Struct, frozen=True):
    """How much of one game the file has."""

    row: int
    began: float
    ledger: bytes = b""  # as last written by this run, so that an unchanged one is skipped
    record: Record | None = None
    inputs: int = 0  # how many
    is_over: bool = False
    deal: SealedDeal | None = None
    deal_rows: int = 0


class _Batch(Struct):
    """Updates that will share one commit."""

    updates: list[Update] = field(default_factory=list)
    done: trio.Event = field(default_factory=trio.Event)
    problem: str | None = _BUG  # until it is written


class Journal:
    """Saves all of a host's games to one file. It holds that file's lock until `close`."""

    def __init__(
        self, path: Path, resumed: Sequence[tuple[Game, SavedGame]], unlock: Callable[[], None]
    ) -> None:
        self.path = path
        self._unlock = unlock
        self.resumed = [(game, saved.seq) for game, saved in resumed]
        self._on_disk = WeakKeyDictionary(
            {game: _as_resumed(game, saved) for game, saved in resumed}
        )
        with ExitStack() as opened:  # closes the files opened so far, if a later step fails
            self._database = savefile.open_for_writing(path)
            opened.callback(self._database.close)
            self._last_row = savefile.last_row(self._database)
            self._file_stat = os.stat(path)
            # This is closed before the database, or Windows would not let SQLite delete it.
            self._log = opened.enter_context(open(f"{path}-wal", "rb"))
            self._log_stat = os.fstat(self._log.fileno())
            self._open_files = opened.pop_all()
        self._disk = trio.Lock()
        self._next_batch = _Batch()
        self._needs_checkpoint = trio.Event()
        self._needs_checkpoint.set()  # a crash may have left a log

    async def save(self, game: Game, seq: int) -> None:
        """Write the game's changes to the disk. `seq` numbers the state that will tell of them.

        Raises SaveError.
        """
        before = self._on_disk.get(game)
        if not game.ledger.hand_number or (before and before.is_over):
            return  # a lobby has nothing to come back to, and an ended game never changes
        if before is None:
            self._last_row += 1
            before = _OnDisk(self._last_row, time.time())
            self._on_disk[game] = before
        ledger = encode(game.ledger)

        record = game.last_record
        if record and record is not before.record:
            ended_hand = record.number, encode(record.events)
            new_inputs = game.inputs  # all of them, since an ended hand erases those on disk
        else:
            ended_hand = None
            new_inputs = game.inputs[before.inputs :]

        deal = game.sealed if game.ledger.in_hand else None
        deal_rows = _rows_of(deal)
        is_same_deal = deal is before.deal
        new_deal_rows = deal_rows[before.deal_rows :] if is_same_deal else deal_rows

        await self._commit(
            Update(
                before.row,
                before.began,
                seq,
                ledger if ledger != before.ledger else None,
                ended_hand,
                savefile.encode_inputs(new_inputs) if new_inputs else None,
                erases_deal=before.deal is not None and not is_same_deal,
                deal_rows=new_deal_rows,
            )
        )
        self._on_disk[game] = _OnDisk(
            before.row,
            before.began,
            ledger=ledger,
            record=record,
            inputs=len(game.inputs),
            is_over=game.ledger.stage == "over",
            deal=deal,
            deal_rows=len(deal_rows),
        )

    async def read_hands(self, game: Game, first: int, last: int) -> list[Record]:
        """The game's saved hands in this range, in order. Empty if they cannot be read."""
        on_disk = self._on_disk.get(game)
        if on_disk is None:
            return []

        def read() -> list[Record]:
            return list(savefile.read_hands_at(self.path, on_disk.row, first, last))

        try:
            return await trio.to_thread.run_sync(read, abandon_on_cancel=True)
        except UnreadableError:
            return []

    async def checkpoint_wal(self) -> None:
        """Empty the write-ahead log a second after it is written to.

        The log keeps erased cards, which must not outlast their hand. And with it emptied, losing
        the log loses only that second.
        """
        while True:
            await self._needs_checkpoint.wait()
            await trio.sleep(CHECKPOINT_SECONDS)
            async with self._disk:
                with suppress(sqlite3.Error):  # the next save will find the trouble, and say so
                    if await _in_thread(savefile.checkpoint_wal, self._database):
                        self._needs_checkpoint = trio.Event()

    def close(self) -> None:
        try:
            self._open_files.close()
        finally:
            self._unlock()

    async def _commit(self, update: Update) -> None:
        """Commit an update. The first of a batch writes for all who join it, with one sync."""
        batch = self._next_batch
        batch.updates.append(update)
        if len(batch.updates) > 1:
            await batch.done.wait()
        else:
            try:
                self._disk.acquire_nowait()  # which, unlike `acquire`, costs no switch of task
            except trio.WouldBlock:
                await self._disk.acquire()
            self._next_batch = _Batch()
            await self._write_batch(batch)
        if batch.problem:
            raise SaveError(batch.problem)

    async def _write_batch(self, batch: _Batch) -> None:
        """Write the batch, release the disk, and wake all who joined."""
        try:
            await _in_thread(self._write, batch.updates)
            batch.problem = None
        except sqlite3.Error as problem:
            batch.problem = _explanation(problem)
        except SaveError as problem:
            batch.problem = str(problem)
        finally:
            self._disk.release()
            batch.done.set()
            self._needs_checkpoint.set()

    def _write(self, updates: Sequence[Update]) -> None:
        # SQLite goes on writing to a file that has been deleted, and reports nothing.
        if not self._are_files_in_place():
            raise SaveError(
                Phrase(
                    "The host cannot save the game, because its file has been moved or deleted: "
                    "play goes on once it is back."
                )
            )
        savefile.write(self._database, updates)

    def _are_files_in_place(self) -> bool:
        """Whether the game's file and its log are still the ones that were opened.

        The log is often emptied, and on a FAT disk macOS then gives it another inode number. So
        a number that differs is read anew, from a handle that stays open.
        """
        try:
            file = os.stat(self.path)
            log = os.stat(self._log.name)
            if not os.path.samestat(log, self._log_stat):
                self._log_stat = os.fstat(self._log.fileno())
        except OSError:
            return False
        return os.path.samestat(file, self._file_stat) and os.path.samestat(log, self._log_stat)


async def _in_thread(work: Callable[..., Any], *arguments: object) -> Any:
    """Call `work` in a thread, and wait for it even if cancelled meanwhile.

    `trio.to_thread.run_sync` would also take a limiter, copy the context and name the thread,
    which makes each move at a lone table cost more.
    """
    await trio.lowlevel.checkpoint_if_cancelled()
    task = trio.lowlevel.current_task()
    loop = trio.lowlevel.current_trio_token()
    wake_task = partial(loop.run_sync_soon, trio.lowlevel.reschedule, task)
    trio.lowlevel.start_thread_soon(partial(work, *arguments), wake_task)
    return await trio.lowlevel.wait_task_rescheduled(lambda _: trio.lowlevel.Abort.FAILED)


def _as_resumed(game: Game, saved: SavedGame) -> _OnDisk:
    """What the file has of a game that was just restored from it."""
    return _OnDisk(
        saved.row,
        saved.began,
        record=game.last_record,
        inputs=len(game.inputs),
        deal=game.sealed,
        deal_rows=len(_rows_of(game.sealed)),
    )


def _rows_of(deal: SealedDeal | None) -> list[tuple[int, str, bytes]]:
    """A deal as rows of the `deals` table: the seed, and then each entry of its log."""
    if deal is None:
        return []
    parts = [("seed", deal.seed), *deal.entries]
    return [(place, kind, data) for place, (kind, data) in enumerate(parts)]


def _explanation(problem: sqlite3.Error) -> str:
    cause = outside_cause(problem)
    if cause:
        return Phrase(
            "The host cannot save the game, because {cause}: play goes on once that is mended.",
            cause=cause,
        )
    return Phrase(
        "The host cannot save the game, because its file is damaged: it must start a new one."
    )
