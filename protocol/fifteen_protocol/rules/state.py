"""One hand, as an immutable value."""

from typing import Literal

from msgspec import Struct

from fifteen_protocol.cards import DECK, Values
from fifteen_protocol.events import Result, Share
from fifteen_protocol.fields import Action, Phase

Wait = Literal["turn", "deal", "draw", "showing"]


class Entrant(Struct, frozen=True):
    """A player who was dealt in. `stake` counts the whole hand, and `bet` this round."""

    name: str
    chips: int
    stake: int = 0
    bet: int = 0
    live: bool = True
    closed: str | None = None
    open: tuple[str, ...] = ()
    last: Action | None = None
    sealed: bool = False  # holds a closed card that the host cannot read before the showdown
    forfeit: bool = False  # counts as over, whatever the cards


class Hand(Struct, frozen=True):
    """A hand as it stands. `entrants` runs from the dealer's left to the dealer.

    A *place* is an index into `entrants`. `to_move` has the places of those who have yet to move in
    this round, in order, and `opener` that of the first to say "play".
    """

    values: Values
    entrants: tuple[Entrant, ...]
    carried: tuple[Share, ...] = ()
    ante: int = 0
    pot_limit: bool = False
    phase: Phase = "ante"
    waits_for: Wait | None = "turn"
    to_move: tuple[int, ...] = ()
    opener: int | None = None
    deals: int = 0
    result: Result | None = None

    @property
    def mover(self) -> Entrant:
        return self.entrants[self.to_move[0]]

    @property
    def highest_bet(self) -> int:
        return max(entrant.bet for entrant in self.entrants)

    @property
    def pot(self) -> int:
        return sum(share.chips for share in self.carried) + sum(e.stake for e in self.entrants)

    def place_of(self, name: str) -> int:
        return [entrant.name for entrant in self.entrants].index(name)

    def live_after(self, place: int) -> tuple[int, ...]:
        """Live places, once round clockwise from the left of `place` to `place` itself."""
        count = len(self.entrants)
        order = ((place + step) % count for step in range(1, count + 1))
        return tuple(other for other in order if self.entrants[other].live)

    def live(self) -> tuple[int, ...]:
        return tuple(place for place, entrant in enumerate(self.entrants) if entrant.live)

    def deck(self) -> list[str]:
        """The cards that can still be dealt."""
        dealt = {card for entrant in self.entrants for card in (entrant.closed, *entrant.open)}
        return [card for card in DECK if card not in dealt]
