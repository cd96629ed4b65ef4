"""Cards as pictures, one, three, five or seven rows tall.

Inside its border, a card has as many columns as it has rows in all.
"""

from collections.abc import Sequence

from fifteen_client.text.words import SUIT_SIGNS, Voice
from fifteen_client.ui.screen.rows import Row, joined, width_of


def draw_empty_place(height: int) -> list[Row]:
    """Where a card is about to be dealt."""
    if height == 1:
        return [[("quiet", "no card yet")]]
    inner = height
    lines = [f"╭{'┄' * inner}╮", *[f"┆{' ' * inner}┆"] * (height - 2), f"╰{'┄' * inner}╯"]
    return [[("quiet", line)] for line in lines]


def draw_cards(cards: Sequence[str | None], height: int, width: int) -> list[Row]:
    """None is a card face down. Where room is short, each card covers part of the one before."""
    if height == 1:
        signs = [[(_style(card), _sign(card))] for card in cards]
        spaced = joined(signs, " ")
        return [spaced if width_of(spaced) <= width else joined(signs, "")]
    whole = height + 2
    fits_apart = len(cards) * (whole + 1) - 1 <= width
    room_each = (width - whole) // max(len(cards) - 1, 1)
    if room_each < 3 and len(cards) > 1:
        return [[] for _ in range(height - 1)] + draw_cards(cards, 1, width)
    rows: list[Row] = [[] for _ in range(height)]
    for index, card in enumerate(cards):
        last = index == len(cards) - 1
        for row, text in zip(rows, _face(card, height), strict=True):
            row.append((_style(card), text if last else text[:room_each]))
            if fits_apart and not last:
                row.append(("", " "))
    return rows


def _face(card: str | None, height: int) -> list[str]:
    inner = height
    if card is None:
        middle = ["▒" * inner] * (height - 2)
    else:
        middle = [" " * inner] * (height - 2)
        middle[len(middle) // 2] = SUIT_SIGNS[card[1]].center(inner)
        middle[-1] = _sign(card).rjust(inner)
        middle[0] = _sign(card).ljust(inner)
    return [f"╭{'─' * inner}╮", *(f"│{text}│" for text in middle), f"╰{'─' * inner}╯"]


def _sign(card: str | None) -> str:
    return Voice().card(card) if card else "▒▒"


def _style(card: str | None) -> str:
    return "card-back" if card is None else "red-card" if card[1] in "dh" else "black-card"
