"""Who runs the table. This is the only writer of `Ledger.owner`.

The host's own player always does. Otherwise it is the person who sat first, for as long as they
are able. One who drops keeps the table until the clock says that they have been gone too long.
"""

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.events import PlayerChanged
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player


def require_owner(ledger: Ledger, player: Player) -> None:
    if player.name != ledger.owner:
        ask = f": ask {ledger.owner}" if ledger.owner else ""
        raise ProtocolError("not_owner", f"Only the table's owner can do that{ask}.")


def choose_owner(ledger: Ledger, *, wait_for_dropped: bool = True) -> list[PlayerChanged]:
    """Pass the table on if need be. Returns the news of that."""
    owner = ledger.players.get(ledger.owner or "")
    host = next((player for player in ledger.players.values() if player.runs_the_host), None)
    if host and owner is host:
        return []
    if owner and not host and _is_able(ledger, owner):
        is_expected_back = owner.presence == "dropped" and wait_for_dropped
        if owner.connected or is_expected_back:
            return []
    able = [p for p in ledger.players.values() if p.connected and _is_able(ledger, p)]
    heir = host or min(able, key=lambda player: player.arrival, default=None)
    ledger.owner = heir.name if heir else None
    return [PlayerChanged(heir.name, "owner")] if heir else []


def _is_able(ledger: Ledger, player: Player) -> bool:
    if player.bot or player.is_host or player.leaving == "kick" or player.keeps_timing_out:
        return False
    # Nobody is seated at a game that is over, yet someone must be able to call the next one.
    return player.seat is not None or (ledger.stage == "over" and player.status == "late")
