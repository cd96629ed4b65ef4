"""When a table pauses to wait for people who are not here.

It waits in four cases:

- Everyone who holds a seat is absent.
- The hand needs a guest who is absent, and no other guest is heard. It may then be the host that
  is offline, and a host must win nothing by that.
- Someone at the host's computer has resumed a saved game, and some guests are not back yet.
- Someone has reached the table by a new way while the guests were cut off. The network may have
  changed, and then the others need time to find it too.

The owner can end any of these waits with `resume`.
"""

from fifteen_server.game.ledger import Ledger
from fifteen_server.game.player import Player
from fifteen_server.game.seating import Seating


class Absences:
    """Whom one game is waiting for."""

    def __init__(self, ledger: Ledger, seating: Seating) -> None:
        self._ledger = ledger
        self._seating = seating
        self.awaited: tuple[str, ...] = ()  # the game is paused until these are back
        self.is_deserted = False  # everyone who is expected is absent
        self._not_back: set[str] = set()  # since the game was resumed, or the guests were cut off
        self._goes_on_alone = False  # the owner has chosen not to wait at a deserted table
        self._goes_on_in_hand = 0  # nor for guests who are cut off, in the hand with this number

    def is_cut_off(self, player: Player) -> bool:
        """Whether the table is paused for this player, or would be if the hand needed them."""
        if player.name in self.awaited:
            return True
        is_in_hand = player.name in self._ledger.in_hand and player in self._absent()
        return is_in_hand and self._may_be_offline()

    def cut_off(self) -> list[Player]:
        """Those whom the table waits for, or would. In a hand, only those who are in it count."""
        in_hand = self._ledger.in_hand
        absent = [player for player in self._absent() if not in_hand or player.name in in_hand]
        return [player for player in absent if self.is_cut_off(player) and not player.is_host]

    def wait_for(self, players: list[Player]) -> None:
        """Hold the game until these are back, or the owner goes on."""
        self._not_back.update(player.name for player in players)

    def wait_for_guests(self) -> None:
        """Hold a resumed game until its people are back, or the owner goes on."""
        self.wait_for([player for player in self._seating.expected() if not player.is_host])

    def stop_waiting(self) -> None:
        """Go on without those who are awaited, as the owner has ordered."""
        self._not_back = set()
        self._goes_on_alone = True
        self._goes_on_in_hand = self._ledger.hand_number

    def update(self, needed: Player | None) -> None:
        """Work out who is awaited now. The hand cannot go on without `needed`."""
        if all(player.is_here for player in self._ledger.players.values()):  # as is usual
            self.awaited = ()
            self.is_deserted = False
            self._not_back.clear()
            self._goes_on_alone = False
            return
        ledger = self._ledger
        expected = self._seating.expected()
        absent = [player.name for player in self._absent()]
        self.is_deserted = bool(absent) and len(absent) == len(expected)
        self._not_back.intersection_update(absent)
        if ledger.owner is None and not self.is_deserted:
            self._not_back.clear()  # nobody would be able to go on without them
        if not self.is_deserted:
            self._goes_on_alone = False
        needs_absent_guest = needed and needed.name in absent and not needed.is_host
        if self.is_deserted and not self._goes_on_alone:
            self.awaited = tuple(absent)
        elif self._not_back:
            self.awaited = tuple(name for name in absent if name in self._not_back)
        elif needs_absent_guest and self._may_be_offline():
            in_hand = ledger.in_hand
            self.awaited = tuple(p.name for p in expected if p.name in in_hand and not p.is_host)
        else:
            self.awaited = ()

    def _absent(self) -> list[Player]:
        """Those who are expected, and are not here. A lobby waits for no phone."""
        stage = self._ledger.stage
        if stage == "over":
            return []
        absent = [player for player in self._seating.expected() if not player.is_here]
        if stage == "lobby":
            return [player for player in absent if not player.on_phone]
        return absent

    def _may_be_offline(self) -> bool:
        """Whether guests may be absent only because the host is offline."""
        ledger = self._ledger
        if self._goes_on_in_hand == ledger.hand_number:
            return False
        guests = [p for p in ledger.players.values() if not (p.is_host or p.level)]
        # A guest who plays, or waits to, shows that the host can be reached.
        return all(guest.status == "watching" for guest in guests if guest.is_here)
