"""Writes the record of hands seen here from a thread, so that no screen waits for the disk."""

import threading
from pathlib import Path

from fifteen.history.record import file
from fifteen.history.record.file import Piece, RecordError, Visit

_REST_SECONDS = 0.25  # between writes, so that a fast table costs few syncs
_RETRY_SECONDS = 5.0


class Writer:
    """Queues rows and writes them. After a failure, which is `problem`, it tries them again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: RecordError | None = None
        self._unwritten: dict[object, Visit | Piece] = {}
        self._lock = threading.Lock()
        self._has_work = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="record", daemon=True)
        self._thread.start()

    def put(self, *rows: Visit | Piece) -> None:
        with self._lock:
            for row in rows:
                if isinstance(row, Visit):
                    self._unwritten[row.key] = row
                else:
                    self._unwritten[row.visit, row.hand] = row
        self._has_work.set()

    def close(self) -> None:
        """Try once more to write what is left, and wait for that."""
        self._closing.set()
        self._has_work.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closing.is_set():
            self._has_work.wait()
            self._has_work.clear()
            self._write()
            self._closing.wait(_RETRY_SECONDS if self.problem else _REST_SECONDS)
        self._write()

    def _write(self) -> None:
        with self._lock:
            rows = self._unwritten
            self._unwritten = {}
        try:
            if rows:
                file.write(self.path, rows.values())
            self.problem = None
        except RecordError as problem:
            with self._lock:
                self._unwritten = rows | self._unwritten
            self.problem = problem
            self._has_work.set()
