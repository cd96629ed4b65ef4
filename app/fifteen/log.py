"""The host's log. A stderr that nobody reads loses lines, and never holds up a table."""

import logging
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler
from queue import Full, Queue

from fifteen_client import Address
from fifteen_client.view.narration import narrate
from fifteen_client.view.words import Voice
from fifteen_protocol.events import Dealt, Drew, Event, HandBegan, Lot, Moved, RoundBegan
from fifteen_server.net.listener import Listener

_log = logging.getLogger("fifteen_server")
_BACKLOG = 1000


class _Backlog(QueueHandler):
    def __init__(self) -> None:
        self.lines: Queue[str | None] = Queue(_BACKLOG)
        super().__init__(self.lines)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        # zeroconf logs a traceback whenever an address goes away, which does the game no harm.
        self.addFilter(lambda record: record.name != "zeroconf")

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            self.lines.put_nowait(self.format(record))


def listening(listener: Listener) -> None:
    """The line that programs wait for. One write, so that no log line can land inside it."""
    sys.stdout.write(f"listening on {Address(listener.addresses()[0].ip, listener.port)}\n")
    sys.stdout.flush()


def note(text: str) -> None:
    _log.info("%s", text)


def report(table: str, events: Sequence[Event]) -> None:
    for event in events:
        if not isinstance(event, Lot | HandBegan | Dealt | RoundBegan | Moved | Drew):
            note(f"{table}: {' '.join(line.text for line in narrate(event, Voice()))}")


@contextmanager
def to_stderr() -> Iterator[None]:
    with _collecting(logging.INFO) as lines:
        writer = threading.Thread(target=_write, args=[lines], daemon=True)
        writer.start()
        try:
            yield
        finally:
            with suppress(Full):
                lines.put(None, timeout=0.5)
            writer.join(0.5)


@contextmanager
def held_back() -> Iterator[None]:
    """Hold warnings back until the screen has closed."""
    with _collecting(logging.WARNING) as lines:
        try:
            yield
        finally:
            while not lines.empty():
                print(lines.get(), file=sys.stderr)


@contextmanager
def _collecting(level: int) -> Iterator[Queue[str | None]]:
    backlog, root = _Backlog(), logging.getLogger()
    _log.setLevel(level)
    root.addHandler(backlog)
    try:
        yield backlog.lines
    finally:
        root.removeHandler(backlog)


def _write(lines: Queue[str | None]) -> None:
    # Not through sys.stderr: blocked there, this thread would stop Python from exiting. And not by
    # os.write, whose UTF-8 a Windows console would read in its own code page.
    with suppress(OSError), open(sys.stderr.fileno(), "wb", buffering=0, closefd=False) as stderr:
        while (line := lines.get()) is not None:
            stderr.write(f"{line}\n".encode(sys.stderr.encoding, "replace"))
