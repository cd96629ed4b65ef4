"""What the bots win, in chips a hand with 95% intervals. Stacks of 100 are restored every hand.

python -m tests.benchmarks.bot_strength levels    each level against the one below
python -m tests.benchmarks.bot_strength styles    each simple style against a table of experts
python -m tests.benchmarks.bot_strength seats     each style that plays by seat, likewise
"""

import argparse

from fifteen_protocol.cards import VALUE_TABLES
from tests.support.games import winnings
from tests.support.styles import bot, seat_styles, styles

GAMES = {"ante 0": {"ante": 0}, "ante 2": {"ante": 2}, "club": {"ante": 2, "limit": "pot"}}
NAMES = ("Ada", "Boris", "Cleo", "Dario", "Edith", "Felix")  # each `normal` character, twice


def table_of(level):
    return [bot(level, f"{level} {number}") for number in range(5)]


def cell(hero, rivals, seats, hands, game, values):
    players = [hero, *rivals[: seats - 1]]
    mean, margin = winnings(players, hands, values=values, **GAMES[game])
    return f"{mean:+.2f} ± {margin:.2f}".replace("-", "−")


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", choices=("levels", "styles", "seats"))
    parser.add_argument("--hands", type=int, default=1200)
    parser.add_argument("--values", choices=VALUE_TABLES, default="quinze")
    parser.add_argument("--game", choices=GAMES, action="append", help="only these")
    parser.add_argument("--seats", type=int, choices=range(2, 7), action="append")
    parser.add_argument("--only", default="", help="the rows whose names start with this")
    options = parser.parse_args()
    if options.table == "levels":
        sizes, rows = (2, 4), {}
        for name in NAMES[:3]:
            rows[f"{name} against easy"] = bot("normal", name), table_of("easy")
        for n, name in enumerate(NAMES[:3]):
            normals = [bot("normal", other) for other in (NAMES[n:] + NAMES[:n])]
            rows[f"expert against {name}"] = bot("expert", "Expert"), normals
    elif options.table == "styles":
        sizes, rows = (
            (2, 4),
            {name: (style, table_of("expert")) for name, style in styles().items()},
        )
    else:
        sizes, rows = (
            (3, 4, 6),
            {name: (style, table_of("expert")) for name, style in seat_styles().items()},
        )
    games = options.game or GAMES
    row("", "seats", *games)
    for name, (hero, rivals) in rows.items():
        for seats in (options.seats or sizes) if name.startswith(options.only) else ():
            cells = (cell(hero, rivals, seats, options.hands, g, options.values) for g in games)
            row(name, str(seats), *cells)


if __name__ == "__main__":
    main()
