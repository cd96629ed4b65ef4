"""Cards as pictures, from one row tall to seven."""

from collections.abc import Sequence
from typing import NamedTuple

from fifteen_client.screen.rows import Row, joined, width_of
from fifteen_client.screen.table.canvas import Canvas
from fifteen_client.view.types import FACE_DOWN, ON_ITS_WAY, OUTLINE, TURNING
from fifteen_client.view.words import SUIT_SIGNS, Voice


class Size(NamedTuple):
    width: int
    height: int


TINY = Size(4, 2)
SMALL = Size(5, 3)
MEDIUM = Size(7, 5)
LARGE = Size(9, 7)
_LEAST_STEP = 2  # the columns of a covered card that stay in sight, for its rank

# The middle of a large card: five rows of three places for a pip.
_PIPS = {
    "2": " x |   |   |   | x ",
    "3": " x |   | x |   | x ",
    "4": "x x|   |   |   |x x",
    "5": "x x|   | x |   |x x",
    "6": "x x|   |x x|   |x x",
    "7": "x x| x |x x|   |x x",
    "8": "x x| x |x x| x |x x",
    "9": "x x|x x| x |x x|x x",
    "T": "x x|x x|x x|x x|x x",
    "A": "   |   | x |   |   ",
}
# The middle of a large court card: x is its suit, and R its rank.
_COURT = ("╭───╮", "│x  │", "│ R │", "│  x│", "╰───╯")


def paint_hand(canvas: Canvas, cards: Sequence[str], size: Size, lefts: range, top: int) -> None:
    """Paint each card at its column in `lefts`, which comes from `fan`."""
    for number, (card, left) in enumerate(zip(cards, lefts, strict=True), 1):
        if card == OUTLINE:
            for y, line in enumerate(_framed(size, "┄", "┆", " "), top):
                canvas.write(left, y, [("print", line)])
        elif card == TURNING:
            edge_on = [[("card-edge", " ")]] * size.height
            canvas.put(left + size.width // 2, top, *edge_on)
        elif card != ON_ITS_WAY:
            is_covered = lefts.step <= size.width and number < len(cards)
            picture = _covered(card, size, lefts.step) if is_covered else draw_card(card, size)
            canvas.put(left, top, *picture)


def fan(count: int, size: Size, centre: int, room: int) -> range:
    """Each card's left column. Where room is short, each covers part of the one before."""
    side_by_side = size.width + 1
    widest_that_fits = (room - size.width) // max(count - 1, 1)
    step = max(_LEAST_STEP, min(side_by_side, widest_that_fits))
    whole_width = step * (count - 1) + size.width
    first = centre - whole_width // 2
    return range(first, first + step * count, step)


def draw_cards(cards: Sequence[str], height: int, width: int) -> list[Row]:
    """Draw a hand by itself, on a mat of felt that is `height` by `width`.

    The felt goes all round, or white cards would have no edge on a light terminal.
    """
    sizes_that_fit = (size for size in (LARGE, MEDIUM, SMALL) if size.height + 2 <= height)
    size = next(sizes_that_fit, TINY)
    canvas = Canvas([[("felt", " ")] * width] * height)
    lefts = fan(len(cards), size, width // 2, width - 2)
    paint_hand(canvas, cards, size, lefts, (height - size.height) // 2)
    return canvas.rows()


def draw_card(card: str, size: Size) -> list[Row]:
    return [[(_style(card), line)] for line in _lines(card, size)]


def hand_in_a_row(cards: Sequence[str], room: int) -> Row:
    """Write a hand in one row. A long one goes without its suits, which never matter."""
    row = joined(([_sign(card, suit=True)] for card in cards), " ")
    if width_of(row) > room:
        row = joined(([_sign(card, suit=False)] for card in cards), " ")
    return row


def _sign(card: str, *, suit: bool) -> tuple[str, str]:
    """A card as one piece of a row, such as "9♣"."""
    width = 2 if suit else 1
    if card == FACE_DOWN:
        return "card-back", "▒" * width
    if card == TURNING:
        return "card-edge", " " * width
    if card in (OUTLINE, ON_ITS_WAY):
        return "print", "┄" * width
    name = Voice().card(card)
    return _style(card), name if suit else name[:-1]


def _covered(card: str, size: Size, width: int) -> list[Row]:
    """The strip of a card that the next one leaves in sight."""
    lines = _lines(card, size)
    if card == FACE_DOWN:
        return [[("card-back", line[:width])] for line in lines]
    name = Voice().card(card)
    face_width = width - 1  # the last column is the next card's edge
    if size != TINY and name in lines[0][:face_width]:
        # The last line is left blank, or it would show a part of the other corner.
        lines = [line[:face_width] for line in lines[:-1]] + [""]
    else:
        rank, suit = name[:-1], name[-1]
        lines = [rank, suit] + [""] * (size.height - 2)
    rows: list[Row] = []
    for line in lines:
        edge = "│" if len(line) <= face_width else ""  # a "10" may need the edge's column
        rows.append([(_style(card), line.ljust(face_width)), ("card-edge", edge)])
    return rows


def _lines(card: str, size: Size) -> list[str]:
    """The text of a whole card, line by line."""
    width, height = size
    if card == FACE_DOWN and size == TINY:
        return ["▒" * width] * height
    if card == FACE_DOWN:
        return _framed(size, "─", "│", "▒")
    name = Voice().card(card)
    suit = SUIT_SIGNS[card[1]]
    if size == TINY:
        return [name.ljust(width), f"{suit} ".rjust(width)]
    middle = [line.center(width) for line in _middle(card[0], suit, size)]
    corner = f" {name} " if size == MEDIUM else name
    return [corner.ljust(width), *middle, corner.rjust(width)]


def _middle(rank: str, suit: str, size: Size) -> list[str]:
    """The lines between a card's two corners. Only a large card has more than one pip."""
    if size != LARGE:
        blank = [""] * ((size.height - 3) // 2)
        return [*blank, suit, *blank]
    if rank in _PIPS:
        return [" ".join(pips).replace("x", suit) for pips in _PIPS[rank].split("|")]
    return [line.replace("x", suit).replace("R", rank) for line in _COURT]


def _framed(size: Size, across: str, down: str, fill: str) -> list[str]:
    inner = size.width - 2
    sides = [down + fill * inner + down] * (size.height - 2)
    return [f"╭{across * inner}╮", *sides, f"╰{across * inner}╯"]


def _style(card: str) -> str:
    if card == FACE_DOWN:
        return "card-back"
    return "red-card" if card[1] in "dh" else "black-card"
