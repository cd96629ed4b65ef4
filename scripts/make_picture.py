"""Writes docs/screen.svg: one hand on the real game screen, at a real host, as an animation.

The cards and the moves are set, and time is virtual, so the picture is the same on every run.

Usage: python -m scripts.make_picture
"""

from collections import Counter, defaultdict
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import trio
import trio.testing

from fifteen_client.ui.screen.palette import STYLE
from tests.support.person import Person
from tests.support.room import Room

COLUMNS, ROWS = 96, 30
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
FRAME_SECONDS = 0.08
PAPER, INK, DIM_INK = "#14181d", "#d5dae0", "#8a929c"
ANSI = {"red": "#ff6b6b", "green": "#6fd98a", "cyan": "#62d0e8", "magenta": "#d99bf0"}
# Fonts leave gaps round these, so they are drawn as shapes: left, top, width and height in cells.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
}

CARDS = "5h Kc 9d 4s 9s 3c 6d 4c"
# One character is a key of Ann's. Anything longer is the move of whoever is asked.
HAND = (
    "k, bet 4, call, call, c, p, play, pass, play, b, 1, 2, enter, call, call, "
    "draw, enough, draw, enough, d, d, e"
)
STILL_AFTER = 21  # moves, for a viewer that does not animate


class Cell(NamedTuple):
    sign: str
    ink: str
    paper: str
    bold: bool


def colour(name, default):
    if not name:
        return default
    return ANSI[name.removeprefix("ansi")] if name.startswith("ansi") else f"#{name}"


def cells_of(rows):
    cells = {}
    for y, row in enumerate(rows):
        signs = ((style, sign) for style, text in row for sign in text)
        for x, (style, sign) in enumerate(signs):
            attrs = STYLE.get_attrs_for_style_str("class:" + ",".join(style.split()))
            ink = colour(attrs.color, DIM_INK if attrs.dim else INK)
            paper = colour(attrs.bgcolor, PAPER)
            if attrs.reverse:
                ink, paper = paper, ink
            cells[y, x] = (
                Cell(sign, ink, paper, attrs.bold) if sign != " " else Cell(" ", "", paper, False)
            )
    return cells


async def film_a_hand():
    """The frames, and which of them stands for the whole."""
    frames = []
    async with trio.open_nursery() as nursery:
        room = Room(nursery)
        await room.open(players=4, ante=1, turn_time=None, cards=CARDS)
        ann = await Person.join(room, "Ann", role="solo")
        for name in ("Ada", "Boris", "Clara"):
            await room.join(name, bot=True)

        async def watch(seconds):
            for _ in range(round(seconds / FRAME_SECONDS)):
                frames.append(cells_of(ann.rows(COLUMNS, ROWS)))
                await room.wait(FRAME_SECONDS)

        for number, move in enumerate(HAND.split(", ")):
            is_mine = len(move) == 1 or move == "enter"
            await watch(0.4 if move.isdecimal() or move == "enter" else 1.3 if is_mine else 0.7)
            if number == STILL_AFTER:
                still = len(frames) - 1
            await (ann.hit(move) if is_mine else room.play(move))
        await watch(5.5)
        nursery.cancel_scope.cancel()
    return frames, still


def runs(cells, key):
    """Neighbours in a row that agree on `key`, as (x, y, the key, their cells)."""
    numbered = enumerate(sorted(cells.items()))

    def run_of(item):
        number, ((y, x), cell) = item
        return y, x - number, key(cell)

    for (y, _, value), run in groupby(numbered, run_of):
        places, members = zip(*(placed for _, placed in run), strict=True)
        yield places[0][1], y, value, members


def rectangle(x, y, width, height):
    across = width * CELL_WIDTH
    return (
        f"M{x * CELL_WIDTH:g} {y * CELL_HEIGHT:g}h{across:g}v{height * CELL_HEIGHT:g}h-{across:g}z"
    )


def drawn(cells):
    papers, shapes, texts = defaultdict(str), defaultdict(str), defaultdict(list)
    for x, y, paper, run in runs(cells, lambda cell: cell.paper):
        papers[paper] += rectangle(x, y, len(run), 1)
    for x, y, (sign, ink), run in runs(cells, lambda cell: cell[:2]):
        if sign == "▒":
            shapes["url(#back)"] += rectangle(x, y, len(run), 1)
        elif sign in BLOCKS:
            left, top, width, height = BLOCKS[sign]
            shapes[ink] += rectangle(x + left, y + top, len(run) - 1 + width, height)
        elif sign != " ":
            texts[y, ink, run[0].bold] += [(x + step, sign) for step in range(len(run))]
    parts = [f'<path fill="{fill}" d="{d}"/>' for fill, d in [*papers.items(), *shapes.items()]]
    for (y, ink, bold), signs in texts.items():
        # Each character is placed by itself, so that any font lines up.
        columns = " ".join(str(x * CELL_WIDTH) for x, _ in signs)
        weight = ' class="b"' if bold else ""
        text = escape("".join(sign for _, sign in signs), quote=False)
        parts.append(
            f'<text x="{columns}" y="{y * CELL_HEIGHT + 14}" fill="{ink}"{weight}>{text}</text>'
        )
    return "".join(parts)


def shown_during(numbers, frame_count, still, picture):
    changes = [n for n in range(frame_count) if n == 0 or (n in numbers) != (n - 1 in numbers)]
    values = ";".join("inline" if n in numbers else "none" for n in changes)
    times = ";".join(f"{n / frame_count:.3g}" for n in changes)
    hidden = "" if still in numbers else ' display="none"'
    return (
        f'<g{hidden}><animate attributeName="display" values="{values}" keyTimes="{times}" '
        f'dur="{frame_count * FRAME_SECONDS:g}s" repeatCount="indefinite"/>{picture}</g>'
    )


def animation(frames, still):
    """What each cell most often shows is drawn once. All else is laid over it for its frames."""
    usual, layers = {}, defaultdict(dict)
    for place in frames[0]:
        history = [frame[place] for frame in frames]
        usual[place], *others = (cell for cell, _ in Counter(history).most_common())
        for cell in others:
            layers[frozenset(n for n, shown in enumerate(history) if shown == cell)][place] = cell
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{MARGIN} -{MARGIN} {width} {height}" '
            f'width="{width}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" '
            'font-size="15" shape-rendering="crispEdges">',
            "<style>.b{font-weight:bold}</style>",
            '<pattern id="back" width="6" height="6" patternUnits="userSpaceOnUse">'
            '<path fill="#6f8fe7" d="M0 0h3v6h3v-3h-6z"/></pattern>',
            f'<rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" rx="8" '
            f'fill="{PAPER}"/>',
            drawn(usual),
            *(shown_during(when, len(frames), still, drawn(c)) for when, c in layers.items()),
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    film = trio.run(film_a_hand, clock=trio.testing.MockClock(autojump_threshold=0))
    (Path(__file__).parent.parent / "docs/screen.svg").write_text(animation(*film), "utf-8")
