"""The host's log. A stderr that nobody reads loses lines, and never holds up a table."""

import logging
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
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
_NOT_LOGGED = Lot, HandBegan, Dealt, RoundBegan, Moved, Drew


class _Backlog(QueueHandler):
    """Queues formatted lines, and drops them when the queue is full. None ends the queue."""

    def __init__(self) -> None:
        self.lines: Queue[str | None] = Queue(_BACKLOG)
        super().__init__(self.lines)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        # zeroconf logs a traceback whenever an address goes away, which does the game no harm.
        self.addFilter(lambda record: record.name != "zeroconf")

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            self.lines.put_nowait(self.format(record))


class _Headlines(logging.Handler):
    """Keeps the first line of each of our own warnings, without its details or traceback."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._lines: deque[str] = deque(maxlen=_BACKLOG)
        self.addFilter(lambda record: record.name.startswith("fifteen"))

    def emit(self, record: logging.LogRecord) -> None:
        first_line, _, _ = record.getMessage().partition("\n")
        self._lines.append(first_line)

    def take(self) -> list[str]:
        """Return the lines that have come since the last call."""
        return [self._lines.popleft() for _ in range(len(self._lines))]


def listening(listener: Listener) -> None:
    """The line that programs wait for. One write, so that no log line can land inside it."""
    sys.stdout.write(f"listening on {Address(listener.addresses()[0].ip, listener.port)}\n")
    sys.stdout.flush()


def note(text: str) -> None:
    _log.info("%s", text)


def report(table: str, events: Sequence[Event]) -> None:
    """Log a table's results and news, but not each move."""
    for event in events:
        if not isinstance(event, _NOT_LOGGED):
            text = " ".join(line.text for line in narrate(event, Voice()))
            note(f"{table}: {text}")


@contextmanager
def to_stderr(*, warnings_only: bool = False) -> Iterator[None]:
    """Write the log to stderr from a thread, until the block ends."""
    with _collecting(logging.WARNING if warnings_only else logging.INFO) as lines:
        writer = threading.Thread(target=_write, args=[lines], daemon=True)
        writer.start()
        try:
            yield
        finally:
            with suppress(Full):
                lines.put(None, timeout=0.5)
            writer.join(0.5)


@contextmanager
def held_back() -> Iterator[Callable[[], list[str]]]:
    """Hold warnings back from stderr until the screen has closed.

    Yields a function that takes the latest warnings, for the screen to show meanwhile.
    """
    headlines = _Headlines()
    root = logging.getLogger()
    with _collecting(logging.WARNING) as lines:
        root.addHandler(headlines)
        try:
            yield headlines.take
        finally:
            root.removeHandler(headlines)
            while not lines.empty():
                print(lines.get(), file=sys.stderr)


@contextmanager
def _collecting(level: int) -> Iterator[Queue[str | None]]:
    backlog = _Backlog()
    root = logging.getLogger()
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
        for line in iter(lines.get, None):
            stderr.write(f"{line}\n".encode(sys.stderr.encoding, "replace"))
