"""What every way of drawing is worth to two players, counted exactly over a real deck.

The first drawer's open cards are all that the last drawer learns. Runs of open cards that look
alike are one "state". The last drawer has nothing to hide, and so only picks a total to stop on.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from fifteen_bots.solver.regret import Array, normalised
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.rules.showdown import beats

Run = tuple[int, ...]
"""The points of some cards."""

Sets = dict[Run, Counter[Run]]
"""Each set of cards, sorted, and how many of its orders end in each way.

Only the last two cards of an order matter here, so the rest of each run is sorted too.
"""

State = tuple[int, int, int]


def state_of(run: Sequence[int]) -> State:
    """Sum up open cards by their total, the last, and their number up to 3.

    So runs of one or two cards are told apart exactly.
    """
    return sum(run), run[-1] if run else 0, min(len(run), 3)


@dataclass(frozen=True)
class Deck:
    """The chances and shares of every draw, as arrays for the solver."""

    points: Run  # of each card
    stops: Run  # the totals that the last drawer may stop on
    states: dict[State, int]  # their numbers, by rising total. Those plainly over are left out
    levels: tuple[slice, ...]  # the states with each open total
    pairs: Array  # [card, card]: the chance that two players are dealt these
    came_from: Array  # [state, state before]: the chance of each way to have got there
    # [state, last drawer's card, first drawer's card]: the chance of all those cards together.
    chance: Array
    # [state, stop × last drawer's card, first drawer's card]: that chance, times the first
    # drawer's share of the pot if they stop there.
    share: Array


@lru_cache(maxsize=6)
def deck_of(cards: Run, first_wins_ties: bool) -> Deck:
    """Count every draw from a deck. `cards` has the points of all 52."""
    counts = Counter(cards)
    points = tuple(sorted(counts))
    full = np.array([counts[point] for point in points], np.float32)  # [card]: how many there are
    same = np.eye(len(points), dtype=np.float32)
    pairs = np.asarray(full[:, None] * (full - same) / (len(cards) * (len(cards) - 1)), np.float32)
    # Below the lowest of these stops, no card can take a player over.
    stops = tuple(range(max(LIMIT - points[-1], points[0] - 1) + 1, LIMIT + 1))

    sets = _sets(counts, LIMIT - points[0])
    in_order = sorted({state_of(run) for runs in sets.values() for run in runs})
    states = {state: number for number, state in enumerate(in_order)}
    by_total = [list(level) for _, level in groupby(states, key=lambda state: state[0])]
    levels = tuple(slice(states[level[0]], states[level[-1]] + 1) for level in by_total)
    orders, came_from = _ways(sets, states, _chances(list(sets), points, full))

    held = np.array([[each.count(point) for each in sets] for point in points], np.float32)
    first_total = np.add.outer([sum(each) for each in sets], points)  # [set, first's card]
    chance = np.zeros((len(states), len(points), len(points)), np.float32)
    share = np.zeros((len(states), len(stops), len(points), len(points)), np.float32)
    for card, point in enumerate(points):  # the last drawer's
        dealt = full[:, None] - same - same[:, [card]]  # [card left, first's card]
        opened = _chances(list(sets), points, dealt) * pairs[card]  # [set, first's card]
        left = dealt[:, None, :] - held[:, :, None]  # [card left, set, first's card]
        kept = _kept(_ends(point, sets, points, stops, left), first_total, first_wins_ties)
        chance[:, card] = orders @ opened
        share[:, :, card] = (orders @ (kept * opened)).transpose(1, 0, 2)
    share_by_row = share.reshape(len(states), -1, len(points))
    return Deck(points, stops, states, levels, pairs, came_from, chance, share_by_row)


def _sets(counts: Counter[int], most: int) -> Sets:
    """List the sets of cards with a total up to `most`, smallest first."""
    sets: Sets = defaultdict(Counter, {(): Counter([()])})
    queue: list[Run] = [()]
    for cards in queue:
        for point, count in counts.items():
            if sum(cards) + point <= most and cards.count(point) < count:
                larger = tuple(sorted((*cards, point)))
                if larger not in sets:
                    queue.append(larger)
                for run, orders in sets[cards].items():
                    sets[larger][(*sorted(run[:-1]), *run[-1:], point)] += orders
    return sets


def _ways(sets: Sets, states: dict[State, int], chances: Array) -> tuple[Array, Array]:
    """Count the orders of each set that give each state, as [state, set], and `Deck.came_from`."""
    orders = np.zeros((len(states), len(sets)), np.float32)
    came_from = np.zeros((len(states), len(states)), np.float32)
    for index, runs in enumerate(sets.values()):
        for run, count in runs.items():
            state, before = states[state_of(run)], states[state_of(run[:-1])]
            orders[state, index] += count
            came_from[state, before] += count * chances[index]
    return orders, normalised(came_from, 1)


def _chances(sets: Sequence[Run], points: Run, left: Array) -> Array:
    """[set, …]: the chance of drawing each set in one given order, from decks `left[card, …]`."""
    row, size = {cards: index for index, cards in enumerate(sets)}, left.sum(0)
    chances = np.ones((len(sets), *left.shape[1:]), np.float32)
    for cards in sets[1:]:
        before, point = cards[:-1], cards[-1]
        there = np.maximum(left[points.index(point)] - before.count(point), 0)
        chances[row[cards]] = chances[row[before]] * there / (size - len(before))
    return chances


def _ends(start: int, sets: Sets, points: Run, stops: Run, left: Array) -> Array:
    """[stop, total, …]: the chance of ending on each total, drawing from `start` up to a stop."""
    fitting = [cards for cards in sets if start + sum(cards) <= LIMIT]
    orders = np.zeros((LIMIT + 1, LIMIT + 1, len(fitting)), np.float32)  # [any stop, total, set]
    for index, cards in enumerate(fitting):
        total = start + sum(cards)
        for run, count in sets[cards].items():
            drew_on = total - run[-1] if run else 0
            orders[drew_on + 1 : total + 1, total, index] += count
    return np.tensordot(orders[list(stops)], _chances(fitting, points, left), 1)


def _kept(ends: Array, first_total: NDArray[np.int64], first_wins_ties: bool) -> Array:
    """[stop, set, first's card]: the first drawer's share, given how the last drawer `ends`."""
    first, last = (0, 1) if first_wins_ties else (1, 0)  # their places from the dealer's left
    firsts = range(first_total.max() + 1)
    wins = [[beats(total, last, other, first) for other in firsts] for total in range(LIMIT + 1)]
    beaten = np.array(wins)[:, first_total]
    # When both are over the pot is carried, which is worth half of it to each.
    over = first_total > LIMIT
    lost = np.where(over, 0.5, beaten).astype(np.float32)  # [total, set, first's card]
    return np.asarray(np.where(over, 0.5, 1) - np.einsum("ktsf,tsf->ksf", ends, lost), np.float32)
