"""Whether a match's estimate is unbiased, how often its interval is right, and how tight it is.

python -m tests.benchmarks.intervals [--matches N] [--hands N]

Where all the players are alike, the truth is zero. Elsewhere it is the mean of all the matches, and
the bias is how far that is from the mean of the chips as they fell, which no guess has touched.
"""

import argparse
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import fifteen
from fifteen_client import Move
from fifteen_protocol.events import Result
from tests.support.styles import Style, pots, styles


class Moody:
    """It remembers: after a loss it draws too far, so one loss tends to bring another."""

    angry = Style(lambda view: "stay", stand=14)
    content = Style(lambda view: "stay" if view.me.bet else pots(view, 1), stand=10)

    def __call__(self, view) -> Move:
        last = next((e for e in reversed(view.events) if isinstance(e, Result)), None)
        lost = last and any(o.name == view.me.name and o.net < 0 for o in last.outcomes)
        return (self.angry if lost else self.content)(view)


class Table(NamedTuple):
    players: tuple
    terms: dict


TABLES = {
    "2 that remember": Table((Moody(),) * 2, {}),
    "4 that remember, club": Table((Moody(),) * 4, {"style": "club"}),
    "normal and easy": Table(("normal", "easy"), {}),
    "one that remembers and normal, ochko": Table((Moody(), "normal"), {"values": "ochko"}),
    "always all-in and normal": Table((styles()["all-in"], "normal"), {}),
    "3 normal, no ante": Table(("normal",) * 3, {"ante": 0}),
    "normal and 5 easy": Table(("normal", *["easy"] * 5), {}),
}


class Findings(NamedTuple):
    truth: float
    bias: float
    bias_margin: float
    covered: float
    plainly_covered: float  # by the interval of the chips as they fell
    narrowing: float  # that interval's width, over ours
    hands_saved: float  # the variance from match to match of the chips as they fell, over ours


def simulate(table, matches, hands, seed=0):
    scores, plain_margins, seeds = [], [], Random(seed)
    for _ in range(matches):
        played = []
        report = fifteen.match(
            *table.players,
            hands=hands,
            seed=seeds.getrandbits(64),
            on_hand=played.append,
            **table.terms,
        )
        scores.append(score := report.contestants[0])
        unit = 2 if report.unit == "antes" else 1
        plain_margins.append(1.96 * stdev(h.won[score.name] for h in played) / hands**0.5 / unit)
    means, won = [score.mean for score in scores], [score.won for score in scores]
    alike = all(player is table.players[0] for player in table.players)
    truth = 0 if alike else fmean(means)
    errors = means if alike else [score.mean - score.won for score in scores]
    return Findings(
        truth,
        fmean(errors),
        1.96 * stdev(errors) / matches**0.5,
        fmean(abs(score.mean - truth) <= score.margin for score in scores),
        fmean(abs(w - truth) <= margin for w, margin in zip(won, plain_margins, strict=True)),
        fmean(plain_margins) / fmean(score.margin for score in scores),
        (stdev(won) / stdev(means)) ** 2,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--only", default="", help="the rows whose names start with this")
    options = parser.parse_args()
    print("| players | wins | bias | covered | plainly covered | narrower | hands saved |")
    for name, table in TABLES.items():
        if name.startswith(options.only):
            found = simulate(table, options.matches, options.hands, options.seed)
            print(
                f"| {name} | {found.truth:+.2f} | {found.bias:+.3f} ± {found.bias_margin:.3f} "
                f"| {found.covered:.1%} | {found.plainly_covered:.1%} "
                f"| {found.narrowing:.1f} × | {found.hands_saved:.1f} × |",
                flush=True,
            )


if __name__ == "__main__":
    main()
