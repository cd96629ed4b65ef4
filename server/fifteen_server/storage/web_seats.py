"""Reads `web_seats.json`, so that browsers keep their seats in a game that 0.3.0 saved.

That release gave a browser a token for each table, and listed them in this file under a *key*: the
hash of a secret that the browser keeps. Now the secret is itself the token, so the key is its hash.
"""

import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player

log = logging.getLogger(__name__)


class _AtTable(msgspec.Struct):
    token: str


class _BrowserSeat(msgspec.Struct):
    key: str
    address: str
    asked_name: str
    tables: dict[str, _AtTable] = {}


def convert_players(data_dir: Path, ledgers: Iterable[Ledger]) -> None:
    """Give each player whose token the file lists their browser's key in its place.

    The listed tokens then fetch nothing. A file that cannot be read is reported in the log.
    """
    path = data_dir / "web_seats.json"
    try:
        seats = _read(path)
    except FileNotFoundError:
        return
    except OSError as problem:
        _warn(path, f"cannot be read ({problem.strerror})")
    except (ValueError, RecursionError, msgspec.DecodeError):
        _warn(path, "is damaged")
    else:
        for ledger in ledgers:
            _convert(ledger, seats)


def _read(path: Path) -> dict[str, _BrowserSeat]:
    """Read the seats, by the hash of each of their tokens."""
    seats = msgspec.convert(json.loads(path.read_bytes()), list[_BrowserSeat])
    return {
        hashlib.sha256(at_table.token.encode()).hexdigest(): seat
        for seat in seats
        for at_table in seat.tables.values()
    }


def _warn(path: Path, trouble: str) -> None:
    # The first line is short, since the host's screen has little room for it.
    log.warning(
        "%s %s, so phones may join as new players.\n"
        "It was left as it is, in %s. Mend it and start the host again, or delete it.",
        path.name,
        trouble,
        path.parent,
    )


def _convert(ledger: Ledger, seats: dict[str, _BrowserSeat]) -> None:
    players_by_key: dict[str, list[Player]] = defaultdict(list)
    for player in ledger.players.values():
        if player.token_hash not in seats:
            continue
        seat = seats[player.token_hash]
        player.token_hash = None
        player.on_phone = True
        player.address = seat.address
        if seat.asked_name != player.name:
            player.asked_name = seat.asked_name
        players_by_key[seat.key].append(player)

    for key, players in players_by_key.items():
        # It has a holder if its browser joined afresh while the file could not be read.
        if ledger.holder_of(key) is None:
            _likeliest(players, ledger).token_hash = key


def _likeliest(players: Sequence[Player], ledger: Ledger) -> Player:
    """Choose among the players of one browser, which had a seat for each name that it gave."""

    def likelihood(player: Player) -> tuple[bool, bool, bool, int]:
        has_stayed = player.presence != "left"
        is_seated = player.seat is not None
        is_in_hand = player.name in ledger.in_hand
        return has_stayed, is_seated, is_in_hand, player.arrival

    return max(players, key=likelihood)
