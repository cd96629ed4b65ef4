"""Writes docs/screen.svg from the real `fifteen play`, run in a pseudo-terminal.

Usage: python -m scripts.make_picture
"""

import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from tests.support.processes import Computer, agree_on_screen, eventually

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
PAPER, INK = "#14181d", "#d5dae0"
COLOURS = {"red": "#ff6b6b", "green": "#6fd98a", "cyan": "#62d0e8", "magenta": "#d99bf0"}


def colour(name, default):
    return default if name == "default" else COLOURS.get(name, f"#{name}")


def look_of(cell):
    ink, paper = colour(cell.fg, INK), colour(cell.bg, PAPER)
    return (paper, ink, cell.bold) if cell.reverse else (ink, paper, cell.bold)


def picture(emulator):
    width = emulator.columns * CELL_WIDTH + 2 * MARGIN
    height = emulator.lines * CELL_HEIGHT + 2 * MARGIN
    papers, inks = [], []
    for row in range(emulator.lines):
        y = MARGIN + row * CELL_HEIGHT
        cells = [
            (MARGIN + n * CELL_WIDTH, emulator.buffer[row][n]) for n in range(emulator.columns)
        ]
        for (ink, paper, bold), group in groupby(cells, lambda placed: look_of(placed[1])):
            run = list(group)
            if paper != PAPER:
                size = f'width="{len(run) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
                papers.append(f'<rect x="{run[0][0]}" y="{y}" {size} fill="{paper}"/>')
            # Each character is placed by itself, so that any font lines up.
            signs = "".join(
                f'<tspan x="{x}">{escape(c.data)}</tspan>' for x, c in run if c.data.strip()
            )
            if signs:
                weight = ' font-weight="bold"' * bold
                inks.append(f'<text y="{y + 14}" fill="{ink}"{weight}>{signs}</text>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" '
            'font-size="15" shape-rendering="crispEdges">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
            *papers,
            *inks,
            "</svg>\n",
        ]
    )


def is_worth_showing(screen):
    if "[D] draw" in screen.text and screen.text.count("shows") >= 2:
        return True
    agree_on_screen(screen)
    return False


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Computer(Path(folder)) as computer:
        screen = computer.screen("play", "--name", "Ann", "--pace", 0.05)
        eventually(lambda: is_worth_showing(screen), lambda: screen.text, patience=300)
        screen.expect("Q quit")
        path = Path(__file__).parent.parent / "docs/screen.svg"
        path.write_text(picture(screen.emulator), "utf-8")
