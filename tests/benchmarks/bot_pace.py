"""How long the expert takes over a decision, and what each level is like to sit with.

python -m tests.benchmarks.bot_pace
"""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import mean, median, quantiles
from time import process_time
from typing import get_args

from fifteen_bots import strategy_for
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.fields import Level
from tests.support.games import results


def speed(seats, values, hands=30):
    """In CPU time. Stacks are not restored, so that almost every solution is new."""
    expert, times = strategy_for("expert", Random(1)), []

    def timed(view):
        start = process_time()
        move = expert(view)
        times.append(1000 * (process_time() - start))
        return move

    others = [strategy_for("normal", Random(2))] * (seats - 1)
    list(results([timed, *others], hands, arena=False, chips=200, values=values))
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    return (
        f"median {median(times):.1f} ms, p99 {p99:.0f} ms, "
        f"first {times[0]:.0f} ms, most {max(times):.0f} ms"
    )


def company(level, seats, hands=400):
    """This level and one `normal`, standing in for a person, at the default table."""
    moves, all_in = [], set()

    def watched(strategy):
        def watch(view):
            moves.append(move := strategy(view))
            if move.amount == view.me.bet + view.me.chips:
                all_in.add(view.table.hand)
            return move

        return watch

    levels = "normal", *[level] * (seats - 1)
    players = [watched(strategy_for(name, Random(n))) for n, name in enumerate(levels)]
    ended = list(results(players, hands))
    pots = [sum(piece.chips for piece in result.slices) for result in ended]
    showdowns = mean(result.ending == "showdown" for result in ended)
    return (
        f"{len(moves) / hands:.0f} moves a hand, median pot {median(pots):.0f}, "
        f"{showdowns:.0%} showdowns, {len(all_in) / hands:.1%} with an all-in bet"
    )


if __name__ == "__main__":
    for level in get_args(Level):
        for seats in 2, 4:
            print(f"{level} as company, {seats} seats: {company(level, seats)}", flush=True)
    for seats in 2, 6:
        for values in VALUE_TABLES:
            # A new process each time, so that loading numpy and counting the deck are included.
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                print(f"{seats} seats, {values}: {fresh.submit(speed, seats, values).result()}")
