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


TINY, SMALL, MEDIUM, LARGE = Size(4, 2), Size(5, 3), Size(7, 5), Size(9, 7)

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
_COURT = ("╭───╮", "│x  │", "│ R │", "│  x│", "╰───╯")


def paint_hand(canvas: Canvas, cards: Sequence[str], size: Size, lefts: range, top: int) -> None:
    for number, (card, left) in enumerate(zip(cards, lefts, strict=True), 1):
        if card == OUTLINE:
            for y, line in enumerate(_framed(size, "┄", "┆", " "), top):
                canvas.write(left, y, [("print", line)])
        elif card == TURNING:
            canvas.put(left + size.width // 2, top, *([("card-edge", " ")],) * size.height)
        elif card != ON_ITS_WAY:
            is_covered = lefts.step <= size.width and number < len(cards)
            picture = _covered(card, size, lefts.step) if is_covered else draw_card(card, size)
            canvas.put(left, top, *picture)


def fan(count: int, size: Size, centre: int, room: int) -> range:
    """Each card's left column. Where room is short, each covers part of the one before."""
    step = max(2, min(size.width + 1, (room - size.width) // max(count - 1, 1)))
    first = centre - (step * (count - 1) + size.width) // 2
    return range(first, first + step * count, step)


def draw_cards(cards: Sequence[str], height: int, width: int) -> list[Row]:
    """A hand by itself, on a mat of felt that is `height` by `width`.

    The felt goes all round, or white cards would have no edge on a light terminal.
    """
    size = next((size for size in (LARGE, MEDIUM, SMALL) if size.height + 2 <= height), TINY)
    canvas = Canvas([[("felt", " ")] * width] * height)
    lefts = fan(len(cards), size, width // 2, width - 2)
    paint_hand(canvas, cards, size, lefts, (height - size.height) // 2)
    return canvas.rows()


def draw_card(card: str, size: Size) -> list[Row]:
    return [[(_style(card), line)] for line in _lines(card, size)]


def hand_in_a_row(cards: Sequence[str], room: int) -> Row:
    """Suits never matter, so they are what a long hand does without."""
    row = joined(([_sign(card, suit=True)] for card in cards), " ")
    if width_of(row) > room:
        row = joined(([_sign(card, suit=False)] for card in cards), " ")
    return row


def _sign(card: str, *, suit: bool) -> tuple[str, str]:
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
    if name not in lines[0][: width - 1] or size == TINY:
        lines = [name[:-1], name[-1], *[""] * (size.height - 2)]
    else:
        lines = [line[: width - 1] for line in lines[:-1]] + [""]
    return [
        [(_style(card), line.ljust(width - 1)), ("card-edge", "│" if len(line) < width else "")]
        for line in lines
    ]


def _lines(card: str, size: Size) -> list[str]:
    width, height = size
    if card == FACE_DOWN:
        return ["▒" * width] * height if size == TINY else _framed(size, "─", "│", "▒")
    name, suit = Voice().card(card), SUIT_SIGNS[card[1]]
    if size == TINY:
        return [name.ljust(width), f"{suit} ".rjust(width)]
    if size != LARGE:
        middle = [suit if row == height // 2 else "" for row in range(1, height - 1)]
    elif card[0] in _PIPS:
        middle = [" ".join(pips).replace("x", suit) for pips in _PIPS[card[0]].split("|")]
    else:
        middle = [line.replace("x", suit).replace("R", card[0]) for line in _COURT]
    corner = f" {name} " if size == MEDIUM else name
    return [corner.ljust(width), *(line.center(width) for line in middle), corner.rjust(width)]


def _framed(size: Size, across: str, down: str, fill: str) -> list[str]:
    inner = size.width - 2
    sides = [down + fill * inner + down] * (size.height - 2)
    return [f"╭{across * inner}╮", *sides, f"╰{across * inner}╯"]


def _style(card: str) -> str:
    if card == FACE_DOWN:
        return "card-back"
    return "red-card" if card[1] in "dh" else "black-card"
