"""What the bots win, with 95% intervals. Stacks of 100 are restored every hand.

python -m tests.benchmarks.bot_strength levels    each level against a table of the one below
python -m tests.benchmarks.bot_strength styles    the expert against a table of each style
"""

import argparse
from random import Random

from fifteen_client.bots import MIXES, strategy_for
from fifteen_protocol.cards import VALUE_TABLES
from tests.support.offline import winnings
from tests.support.styles import styles


def cell(hero, rival, seats, hands, ante, values="quinze"):
    """In antes a hand, or in chips where there is no ante."""
    random = Random(1)
    other = strategy_for(rival, random) if rival in MIXES else styles()[rival]
    players = [strategy_for(hero, random), *[other] * (seats - 1)]
    mean, margin = winnings(players, hands, ante=ante, values=values)
    return f"{mean / (ante or 1):+.2f} ± {margin / (ante or 1):.2f}"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("against", choices=("levels", "styles"))
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--values", choices=VALUE_TABLES, default="quinze", help="for styles")
    parser.add_argument("--style", choices=styles(), help="only this one")
    options = parser.parse_args()
    if options.against == "levels":
        row("match", "seats", *VALUE_TABLES)
        for hero, rival in ("normal", "easy"), ("expert", "normal"):
            for seats in 2, 6:
                cells = (cell(hero, rival, seats, options.hands, 2, v) for v in VALUE_TABLES)
                row(f"{hero} against {rival}", str(seats), *cells)
        return
    tables = (2, 2), (6, 2), (2, 0), (4, 0)
    row("style", *(f"{seats} seats, ante {ante}" for seats, ante in tables))
    for name in [options.style] if options.style else styles():
        row(name, *(cell("expert", name, s, options.hands, a, options.values) for s, a in tables))


if __name__ == "__main__":
    main()
