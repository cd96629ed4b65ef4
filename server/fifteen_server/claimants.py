"""Those who are connected to a table to claim a player's place, and have no place of their own."""

from msgspec.structs import replace

from fifteen_protocol.frames import encode
from fifteen_protocol.messages import ClaimStatus
from fifteen_server.audience import Peer
from fifteen_server.game.clock import ClockReading, TableClock
from fifteen_server.game.game import Game
from fifteen_server.game.player import Silence

_FINAL_STATUSES = ("yours", "free", "refused")


class Claimants:
    """A table's claimants. They are told how their claims stand, and nothing of the game."""

    def __init__(self) -> None:
        self._token_hashes: dict[Peer, str] = {}
        self._last_sent: dict[Peer, ClaimStatus] = {}

    def add(self, peer: Peer, token_hash: str) -> None:
        """Add a claimant, in place of any earlier connection with the same token."""
        for earlier, earlier_hash in list(self._token_hashes.items()):
            if earlier_hash == token_hash:
                self._forget(earlier)
                earlier.close(None)
        self._token_hashes[peer] = token_hash

    def remove(self, game: Game, peer: Peer) -> bool:
        """Withdraw this peer's claim. Returns whether it had one."""
        if peer not in self._token_hashes:
            return False
        game.claims.withdraw(self._token_hashes[peer])
        self._forget(peer)
        return True

    def send_statuses(self, game: Game, clock: TableClock, now: ClockReading) -> None:
        """Tell each claimant what is new, and send away those whose claims are decided."""
        for peer, token_hash in list(self._token_hashes.items()):
            status = game.claims.status(token_hash)
            if status == self._last_sent.get(peer):
                continue
            self._last_sent[peer] = status
            if status.status == "too_soon":
                silent_for = clock.seconds_silent(game.ledger.players[status.name], now)
                status = replace(status, seconds=max(Silence.GONE - silent_for, 0))
            peer.send(encode(status))
            if status.status in _FINAL_STATUSES:
                self.remove(game, peer)
                peer.close(None)

    def _forget(self, peer: Peer) -> None:
        del self._token_hashes[peer]
        self._last_sent.pop(peer, None)
