"""Cards and their points. A card is rank then suit, such as "Th"."""

from collections.abc import Iterable, Mapping

LIMIT = 15
RANKS = "23456789TJQKA"  # in order of seniority
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)

Values = Mapping[str, int]


def _values(jack: int, queen: int, king: int, ace: int) -> dict[str, int]:
    return dict(zip(RANKS, [*range(2, 11), jack, queen, king, ace], strict=True))


VALUE_TABLES = {
    "quinze": _values(10, 10, 10, 1),
    "ochko": _values(2, 3, 4, 11),
    "seniority": _values(11, 12, 13, 14),
}


def total(cards: Iterable[str], values: Values) -> int:
    points = 0
    for card in cards:
        points += values[card[0]]
    return points


def proves_over(open_cards: Iterable[str], values: Values) -> bool:
    """Whether these open cards are too many even with the lowest closed card."""
    return total(open_cards, values) + min(values.values()) > LIMIT
