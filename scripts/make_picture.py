"""Writes docs/screen.svg: one hand on the real game screen, at a real host, as an animation.

The cards and the moves are set, and time is virtual, so the picture is the same on every run.

Usage: python -m scripts.make_picture
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import trio
import trio.testing

from fifteen_client.screen.palette import STYLE
from fifteen_client.screen.rows import Row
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
# One sign repeated, an upright half block, or words with single spaces between them.
SPAN = r"([█▀▄▒ ])\1*|[▌▐]|[^█▀▄▌▐▒ ]+( [^█▀▄▌▐▒ ]+)*"

CARDS = "5h Kc 9d 4s 9s Td 6d 4c"
# One character is a key of Ann's. Anything longer is the move of whoever is asked.
HAND = (
    "k, bet 4, call, call, c, p, play, pass, play, b, 1, 2, enter, call, call, "
    "draw, enough, draw, enough, d, d, e"
)
STILL_AFTER = 21  # moves, for a viewer that does not animate


class Span(NamedTuple):
    """Neighbours in a row that look alike: some text, or one sign repeated."""

    y: int
    x: int
    text: str
    ink: str
    paper: str
    bold: bool


Frame = list[Span]
CellColours = dict[tuple[int, int], str]  # each cell's background, by its row and column


def seconds_before(move: str) -> float:
    """How long the picture waits before it shows this move."""
    if move.isdecimal() or move == "enter":  # Ann is typing an amount
        return 0.4
    if len(move) == 1:  # Ann is thinking
        return 1.3
    return 0.7


def colour(name: str | None, default: str) -> str:
    if not name:
        return default
    return ANSI[name.removeprefix("ansi")] if name.startswith("ansi") else f"#{name}"


@cache
def look_of(style: str) -> tuple[str, str, bool]:
    """The text's colour, the background's colour and the boldness that a style stands for."""
    attrs = STYLE.get_attrs_for_style_str("class:" + ",".join(style.split()))
    ink = colour(attrs.color, DIM_INK if attrs.dim else INK)
    paper = colour(attrs.bgcolor, PAPER)
    if attrs.reverse:
        ink, paper = paper, ink
    return ink, paper, bool(attrs.bold)


def spans_of(rows: Iterable[Row]) -> Frame:
    """Split a screen's rows into runs of text, each with its position and its look."""
    spans = []
    for y, row in enumerate(rows):
        x = 0
        for style, text in row:
            for match in re.finditer(SPAN, text):
                spans.append(Span(y, x + match.start(), match[0], *look_of(style)))
            x += len(text)
    return spans


async def film_a_hand() -> tuple[list[Frame], int]:
    """The frames, and which of them stands for the whole."""
    frames: list[Frame] = []
    async with trio.open_nursery() as nursery:
        room = Room(nursery)
        await room.open(players=4, ante=1, turn_time=None, cards=CARDS)
        ann = await Person.join(room, "Ann", role="solo")
        for name in ("Ada", "Boris", "Cleo"):
            await room.join(name, bot=True)

        async def watch(seconds: float) -> None:
            for _ in range(round(seconds / FRAME_SECONDS)):
                frames.append(spans_of(ann.rows(COLUMNS, ROWS)))
                await room.wait(FRAME_SECONDS)

        for number, move in enumerate(HAND.split(", ")):
            await watch(seconds_before(move))
            if number == STILL_AFTER:
                still = len(frames) - 1
            if len(move) == 1 or move == "enter":
                await ann.hit(move)
            else:
                await room.play(move)
        await watch(0.5)
        while ann.frame(COLUMNS, ROWS).seconds_to_redraw:
            await watch(FRAME_SECONDS)
        await watch(FRAME_SECONDS)
        frames += [frames[-1]] * round(3 / FRAME_SECONDS)  # time to read the result
        nursery.cancel_scope.cancel()
    return frames, still


def rectangle(x: float, y: float, width: float, height: float) -> str:
    across = width * CELL_WIDTH
    return (
        f"M{x * CELL_WIDTH:g} {y * CELL_HEIGHT:g}h{across:g}v{height * CELL_HEIGHT:g}h-{across:g}z"
    )


def drawn(spans: Iterable[Span], under: CellColours) -> str:
    """The spans as SVG. `under` has the colour that is there already, for each cell."""
    papers: defaultdict[str, str] = defaultdict(str)  # a path for each colour
    shapes: defaultdict[str, str] = defaultdict(str)
    texts = []
    for y, x, text, ink, paper, bold in spans:
        if any(under.get((y, x + step), PAPER) != paper for step in range(len(text))):
            papers[paper] += rectangle(x, y, len(text), 1)
        if text[0] == "▒":
            shapes["url(#back)"] += rectangle(x, y, len(text), 1)
        elif text[0] in BLOCKS:
            left, top, width, height = BLOCKS[text[0]]
            shapes[ink] += rectangle(x + left, y + top, len(text) - 1 + width, height)
        elif text.strip():
            place = f'x="{x * CELL_WIDTH}" y="{y * CELL_HEIGHT + 14}"'
            if len(text) > 3:  # so that any font lines up
                place += f' textLength="{len(text) * CELL_WIDTH}"'
            weight = ' class="b"' if bold else ""
            texts.append(f'<text {place} fill="{ink}"{weight}>{escape(text, quote=False)}</text>')
    paths = [f'<path fill="{fill}" d="{d}"/>' for fill, d in [*papers.items(), *shapes.items()]]
    return "".join(paths + texts)


def usual_colours(frames: list[Frame]) -> CellColours:
    """The commonest background of each cell, which is drawn once under all the frames."""
    counts: defaultdict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for span, times in Counter(chain(*frames)).items():
        for step in range(len(span.text)):
            counts[span.y, span.x + step][span.paper] += times
    return {place: papers.most_common(1)[0][0] for place, papers in counts.items()}


def background(colours: CellColours) -> Iterator[Span]:
    """Yield a blank span for each run of cells that have the same background colour."""
    for y in range(ROWS):
        x = 0
        for paper, run in groupby(colours[y, column] for column in range(COLUMNS)):
            width = len(list(run))
            yield Span(y, x, " " * width, "", paper, bold=False)
            x += width


def shown_during(numbers: frozenset[int], frame_count: int, still: int, picture: str) -> str:
    """Wrap a picture in a layer that shows only in the frames with these numbers."""
    changes = [n for n in range(frame_count) if n == 0 or (n in numbers) != (n - 1 in numbers)]
    values = ";".join("inline" if n in numbers else "none" for n in changes)
    times = ";".join(f"{n / frame_count:.3g}" for n in changes)
    hidden = "" if still in numbers else ' display="none"'
    return (
        f'<g{hidden}><animate attributeName="display" values="{values}" keyTimes="{times}" '
        f'dur="{frame_count * FRAME_SECONDS:g}s" calcMode="discrete" '
        f'repeatCount="indefinite"/>{picture}</g>'
    )


def animation(frames: list[Frame], still: int) -> str:
    """Each span is drawn once, in a layer with the others that show in the same frames."""
    under = usual_colours(frames)
    shown_in = defaultdict(set)
    for number, frame in enumerate(frames):
        for span in frame:
            shown_in[span].add(number)
    layers = defaultdict(list)
    for span, numbers in shown_in.items():
        if drawn([span], under):
            layers[frozenset(numbers)].append(span)
    width = COLUMNS * CELL_WIDTH + 2 * MARGIN
    height = ROWS * CELL_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" '
            f'viewBox="-{MARGIN} -{MARGIN} {width} {height}" '
            f'width="{width}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" '
            'font-size="15" shape-rendering="crispEdges">',
            "<style>.b{font-weight:bold}</style>",
            '<pattern id="back" width="6" height="6" patternUnits="userSpaceOnUse">'
            '<path fill="#6f8fe7" d="M0 0h3v6h3v-3h-6z"/></pattern>',
            f'<rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" rx="8" '
            f'fill="{PAPER}"/>',
            drawn(background(under), {}),
            *(
                shown_during(when, len(frames), still, drawn(p, under))
                for when, p in layers.items()
            ),
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    clock = trio.testing.MockClock(autojump_threshold=0)
    with patch("time.monotonic", clock.current_time):
        film = trio.run(film_a_hand, clock=clock)
    (Path(__file__).parent.parent / "docs/screen.svg").write_text(animation(*film), "utf-8")
