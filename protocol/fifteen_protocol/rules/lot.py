"""The lot that chooses the first dealer."""

from collections.abc import Callable, Sequence

from fifteen_protocol.cards import DECK, RANKS
from fifteen_protocol.events import Lot, LotCard

Pick = Callable[[Sequence[str]], str]
"""Chooses one of the cards that are left."""


def hold_lot(names: Sequence[str], pick: Pick) -> list[Lot]:
    """Every round of the lot. The last one names the dealer."""
    rounds = []
    while len(names) > 1:
        cards: dict[str, str] = {}
        for name in names:
            cards[name] = pick([card for card in DECK if card not in cards.values()])
        senior = max((card[0] for card in cards.values()), key=RANKS.index)
        names = [name for name in names if cards[name][0] == senior]
        shown = tuple(LotCard(name, card) for name, card in cards.items())
        rounds.append(Lot(shown, names[0] if len(names) == 1 else None))
    return rounds
