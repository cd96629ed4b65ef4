"""Keeps this computer awake while a game has people in it, since nobody may touch it for hours."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fifteen_server.game.ledger import Ledger
from fifteen_server.host import Host

_POLL_SECONDS = 2.0
_LETTING_GO_SECONDS = 1.0  # the system lets go anyway when the process ends


@contextmanager
def staying_awake(host: Host, *, keeps_screen_on: bool) -> Iterator[None]:
    """Hold off sleep whenever the host has people, until the block ends.

    It has a thread, because asking the system can block, and one thread must both ask and let go.
    """
    stopped = threading.Event()

    def wait_until(*, has_people: bool) -> None:
        while not stopped.wait(_POLL_SECONDS):
            if _has_people(host) == has_people:
                return

    def watch() -> None:
        wait_until(has_people=True)
        while not stopped.is_set():
            from wakepy import keep  # not needed for the first screen

            mode = keep.presenting if keeps_screen_on else keep.running
            with suppress(Exception), mode(on_fail="pass"):  # no game should fail for want of it
                wait_until(has_people=False)
            wait_until(has_people=True)

    thread = threading.Thread(target=watch, name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join(_LETTING_GO_SECONDS)


def _has_people(host: Host) -> bool:
    # Each dictionary is copied first, since the host's thread may be changing it.
    return any(_has_people_at(table.game.ledger) for table in host.tables.copy().values())


def _has_people_at(ledger: Ledger) -> bool:
    """Whether anyone is there. Until the game is over, so is someone whose phone is locked."""
    people = [p for p in ledger.players.copy().values() if not (p.bot or p.is_onlooker)]
    if ledger.stage == "over":
        return any(person.connected for person in people)
    return any(person.is_at_table and person.presence != "left" for person in people)
