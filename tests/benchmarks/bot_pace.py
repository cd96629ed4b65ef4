"""How long a decision takes with six players, and what each level is like to sit with.

python -m tests.benchmarks.bot_pace
"""

from random import Random
from statistics import mean, median, quantiles
from time import perf_counter

from fifteen_client.bots import MIXES, strategy_for
from fifteen_protocol.cards import VALUE_TABLES
from tests.support.offline import results


def speed(level, values, hands=300):
    strategy, times = strategy_for(level, Random(1)), []

    def timed(view):
        start = perf_counter()
        move = strategy(view)
        times.append(1000 * (perf_counter() - start))
        return move

    list(results([timed] * 6, hands, ante=2, values=values))
    p99 = quantiles(times, n=100)[-1]
    return f"median {median(times):.2f} ms, p99 {p99:.2f} ms, most {max(times):.2f} ms"


def company(level, hands=1000):
    """Three of this level and one `normal`, standing in for a person, at the default table."""
    moves, all_in = [], set()

    def watched(strategy):
        def watch(view):
            moves.append(move := strategy(view))
            if move.amount == view.me.bet + view.me.chips:
                all_in.add(view.table.hand)
            return move

        return watch

    players = [
        watched(strategy_for(name, Random(n))) for n, name in enumerate(("normal", *[level] * 3))
    ]
    ended = list(results(players, hands))
    pots = [sum(piece.chips for piece in result.slices) for result in ended]
    showdowns = mean(result.ending == "showdown" for result in ended)
    return (
        f"{len(moves) / hands:.0f} moves a hand, median pot {median(pots):.0f}, "
        f"{showdowns:.0%} showdowns, {len(all_in) / hands:.1%} with an all-in bet"
    )


if __name__ == "__main__":
    for level in MIXES:
        for values in VALUE_TABLES:
            print(f"{level}, {values}: {speed(level, values)}", flush=True)
        print(f"{level} as company: {company(level)}", flush=True)
