"""An amount as chips: in a row, seen from above, or in stacks, seen from the side."""

from fifteen_client.screen.palette import CHIP_VALUES
from fifteen_client.screen.rows import Row
from fifteen_client.screen.table.canvas import Canvas

_STACK_WIDTH = 3
_MOST_STACKS = 3


def chips_in_a_row(amount: int, most: int = 5) -> Row:
    return _in_a_row(_change(amount), most)


def pot_in_a_row(amount: int) -> Row:
    return _in_a_row(_plenty_of_change(amount), most=7)


def paint_stacks(canvas: Canvas, amount: int, centre: int, bottom: int, height: int) -> int:
    """Paint an amount as stacks of chips.

    A row of the screen is two chips thick. Returns the first free column to the right.
    """
    stacks = _plenty_of_change(amount)[:_MOST_STACKS]
    left = centre - (len(stacks) * (_STACK_WIDTH + 1) - 1) // 2
    for value, count in stacks:
        pairs, odd = divmod(min(count, 2 * height), 2)
        for level in range(pairs):
            canvas.put(left, bottom - level, [(f"stack-{value}", "▄" * _STACK_WIDTH)])
        if odd:
            canvas.write(left, bottom - pairs, [(f"chip-{value}", "▄" * _STACK_WIDTH)])
        left += _STACK_WIDTH + 1
    return left


def _in_a_row(counts: list[tuple[int, int]], most: int) -> Row:
    values: list[int] = []
    for value, count in counts:
        values += [value] * min(count, most)
    return [(f"chip-{value}", "●") for value in values[:most]]


def _change(amount: int) -> list[tuple[int, int]]:
    """The fewest chips that make the amount, as values and counts, largest first."""
    counts = []
    for value in reversed(CHIP_VALUES):
        count, amount = divmod(amount, value)
        if count:
            counts.append((value, count))
    return counts


def _plenty_of_change(amount: int) -> list[tuple[int, int]]:
    """Like `_change`, with one of the largest chips broken into the next smaller.

    Otherwise a pot of 100, which is one chip, would look less than a pot of 9.
    """
    counts = dict(_change(amount))
    largest = max(counts, default=1)
    if largest > 1:
        smaller = CHIP_VALUES[CHIP_VALUES.index(largest) - 1]
        counts[largest] -= 1
        counts[smaller] = counts.get(smaller, 0) + largest // smaller
    return sorted(((value, count) for value, count in counts.items() if count), reverse=True)
