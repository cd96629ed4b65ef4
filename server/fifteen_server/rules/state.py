"""One hand, as an immutable value."""

from msgspec import Struct

from fifteen_protocol.cards import DECK, Values
from fifteen_protocol.events import Result, Share
from fifteen_protocol.fields import Action, Phase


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


class Hand(Struct, frozen=True):
    """`entrants` runs from the dealer's left to the dealer. Other fields hold places in it."""

    values: Values
    entrants: tuple[Entrant, ...]
    carried: tuple[Share, ...] = ()
    phase: Phase = "ante"
    to_move: tuple[int, ...] = ()
    owed_cards: tuple[int, ...] = ()
    opener: int | None = None
    deals: int = 0
    result: Result | None = None

    @property
    def mover(self) -> Entrant:
        return self.entrants[self.to_move[0]]

    @property
    def highest_bet(self) -> int:
        return max(entrant.bet for entrant in self.entrants)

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
