"""Finds the id of the game that a record is of, which links the record to a host's saved file.

A record names its game, unless it was made at a host of 0.1.0, which sent no id.
"""

from collections.abc import Iterable
from pathlib import Path

from fifteen.history.record.file import RecordError
from fifteen.history.record.games import RecordedGame, SeenHand
from fifteen_server.net.certificate import load_certificate
from fifteen_server.settings import StartError
from fifteen_server.storage.savefile import SavedGame, UnreadableError, read_hands


def game_id_of(record: RecordedGame, hosted: Iterable[SavedGame], data_dir: Path) -> str | None:
    """The record's own id, or else that of its game among those `hosted` in `data_dir`, if any.

    That is the latest game to have begun at the same host and table, with the same result.
    """
    if record.id:
        return record.id
    if record.host != _fingerprint_in(data_dir):
        return None
    for game in sorted(hosted, key=lambda game: game.began, reverse=True):
        had_begun = game.began <= record.began
        if had_begun and game.ledger.table == record.table and _results_agree(record, game):
            return game.ledger.id
    return None


def _fingerprint_in(data_dir: Path) -> str | None:
    """The fingerprint of the host that runs from this folder, if it can be read."""
    try:
        if not (data_dir / "host.pem").exists():  # loading would make one
            return None
        return load_certificate(data_dir).fingerprint
    except (OSError, StartError):
        return None


def _results_agree(record: RecordedGame, game: SavedGame) -> bool:
    """Whether the game has the first result in the record. True if the record has none.

    The time alone is not enough: two hosts can share a folder, and a file can be deleted.
    """
    try:
        seen = next((hand for hand in record.hands() if hand.result), None)
        if seen is None:
            return True
        saved = read_hands(game, seen.number, seen.number)
        return any(SeenHand(number, events).result == seen.result for number, events in saved)
    except (RecordError, UnreadableError):
        return False  # so both are listed, and opening the damaged one says what is wrong
