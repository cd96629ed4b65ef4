"""When a table pauses to wait for people who are not connected.

It waits in three cases:

- Everyone who holds a seat has dropped.
- The hand needs a guest who has dropped, and no other guest is heard. It may then be the host that
  is offline, and a host must win nothing by that.
- The host's own player has resumed a saved game, and some guests are not back yet.

The owner can end any of these waits with `resume`.
"""

from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player
from fifteen_server.game.seating import Seating


class Absences:
    """Whom one game is waiting for."""

    def __init__(self, ledger: Ledger, seating: Seating) -> None:
        self._ledger, self._seating = ledger, seating
        self.awaited: tuple[str, ...] = ()  # the game is paused until these are back
        self.is_deserted = False  # everyone who is expected has dropped
        self.silent_tokens: set[str] = set()  # hashes, of connected guests whose phones are silent
        self._not_back: set[str] = set()  # since the game was resumed
        self._goes_on_alone = False  # the owner has chosen not to wait at a deserted table
        self._goes_on_in_hand = 0  # nor for guests who are cut off, in the hand with this number

    def wait_for_guests(self) -> None:
        """Hold a resumed game until its people are back, or the owner goes on."""
        self._not_back = {player.name for player in self._seating.expected() if not player.is_host}

    def stop_waiting(self) -> None:
        """Go on without those who are awaited, as the owner has ordered."""
        self._not_back, self._goes_on_alone = set(), True
        self._goes_on_in_hand = self._ledger.hand_number

    def update(self, needed: Player | None) -> None:
        """Work out who is awaited now. The hand cannot go on without `needed`."""
        expected = self._seating.expected() if self._ledger.stage != "over" else []
        absent = [player.name for player in expected if not player.connected]
        self.is_deserted = bool(absent) and len(absent) == len(expected)
        self._not_back.intersection_update(absent)
        self._goes_on_alone &= self.is_deserted
        if self.is_deserted and not self._goes_on_alone:
            self.awaited = tuple(absent)
        elif self._not_back:
            self.awaited = tuple(name for name in absent if name in self._not_back)
        elif needed and needed.name in absent and self._may_be_cut_off(needed):
            in_hand = self._ledger.in_hand
            self.awaited = tuple(p.name for p in expected if p.name in in_hand and not p.is_host)
        else:
            self.awaited = ()

    def _may_be_cut_off(self, absent: Player) -> bool:
        """Whether this player may be absent only because the host is offline."""
        ledger = self._ledger
        if absent.is_host or self._goes_on_in_hand == ledger.hand_number:
            return False
        guests = [p for p in ledger.players.values() if not (p.is_host or p.level)]
        heard = [p for p in guests if p.connected and p.token_hash not in self.silent_tokens]
        # A guest who plays, or waits to, shows that the host can be reached.
        return all(guest.status == "watching" for guest in heard)
