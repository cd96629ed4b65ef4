"""Reads what format 1 wrote differently: a game's terms and players, and a hand's inputs."""

import sqlite3
from typing import Any

import msgspec

from fifteen_protocol.rules.inputs import ClosedCards, Decision, Input, OpenCard
from fifteen_server.game.player import TIMEOUTS_TO_SIT_OUT, Status


def read_ledger(database: sqlite3.Connection, saved: bytes, began: float) -> dict[str, Any]:
    """The fields of a ledger, as later formats have them."""
    [(terms,)] = database.execute("SELECT terms FROM terms")  # one row, for the whole file
    ledger = msgspec.json.decode(saved, type=dict[str, Any])
    players = msgspec.convert(ledger["players"], dict[str, dict[str, Any]])
    players = {name: _player(flags) for name, flags in players.items()}
    game_id = f"{round(began * 1e6):016x}"  # it had none, and must get the same at each reading
    ledger |= {"players": players, "id": game_id, "terms": msgspec.json.decode(terms)}
    return ledger


def read_inputs(saved: bytes) -> list[Input]:
    """A row held a move, if there was one, and then each card that followed from it."""
    items = msgspec.json.decode(saved, type=list[dict[str, Any] | str])
    moves = [msgspec.convert(item, Decision) for item in items if isinstance(item, dict)]
    cards = [item for item in items if isinstance(item, str)]
    if moves and moves[-1].action == "draw":
        return [*moves, *map(OpenCard, cards)]
    if cards:
        return [*moves, ClosedCards(tuple(cards))]
    return [*moves]


def _player(old: dict[str, Any]) -> dict[str, Any]:
    presence = "left" if old.get("quit") else "dropped"
    if old.get("kicked"):
        leaving = "kick"
    elif old.get("standing_up"):
        leaving = "stand"
    else:
        leaving = None
    return old | {"status": _status(old), "presence": presence, "leaving": leaving}


def _status(old: dict[str, Any]) -> Status:
    if old.get("seat") is None:
        return "watching" if old.get("token_hash") or old.get("is_host") else "removed"
    if old.get("sitting_out"):
        return "sitting_out"
    return "timed_out" if old.get("timeouts", 0) >= TIMEOUTS_TO_SIT_OUT else "playing"
