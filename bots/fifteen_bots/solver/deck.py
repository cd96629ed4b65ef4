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

MOST_COUNTED = 3  # a state does not tell more open cards from this many
CARRIED_SHARE = 0.5  # when both are over the pot is carried, which is worth half of it to each


def state_of(run: Sequence[int]) -> State:
    """Sum up open cards by their total, the last, and their number up to 3.

    So runs of one or two cards are told apart exactly.
    """
    last = run[-1] if run else 0
    return sum(run), last, min(len(run), MOST_COUNTED)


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
    lowest, highest = points[0], points[-1]
    full = np.array([counts[point] for point in points], np.float32)  # [card]: how many there are
    one_of = np.eye(len(points), dtype=np.float32)  # [card, card]: subtracting it deals that card
    deals = len(cards) * (len(cards) - 1)
    pairs = np.asarray(full[:, None] * (full - one_of) / deals, np.float32)
    # Below the lowest of these stops, no card can take a player over.
    stops = tuple(range(max(LIMIT - highest + 1, lowest), LIMIT + 1))

    sets = _sets(counts, most=LIMIT - lowest)  # with more, the open cards alone prove a player over
    states = _number_states(sets)
    orders, came_from = _ways(sets, states, _chances(list(sets), points, full))

    in_set = np.array([[each.count(point) for each in sets] for point in points], np.float32)
    first_total = np.add.outer([sum(each) for each in sets], points)  # [set, first's card]
    chance = np.zeros((len(states), len(points), len(points)), np.float32)
    share = np.zeros((len(states), len(stops), len(points), len(points)), np.float32)
    for card, point in enumerate(points):  # the last drawer's
        # Both closed cards leave the deck, and then the first drawer's open cards.
        after_deal = full[:, None] - one_of - one_of[:, [card]]  # [card left, first's card]
        opened = _chances(list(sets), points, after_deal) * pairs[card]  # [set, first's card]
        left = after_deal[:, None, :] - in_set[:, :, None]  # [card left, set, first's card]
        # The last drawer draws from what is left.
        ends = _ends(point, sets, points, stops, left)
        first_share = _first_drawers_share(ends, first_total, first_wins_ties)
        # `orders` gathers the sets into states.
        chance[:, card] = orders @ opened
        share[:, :, card] = (orders @ (first_share * opened)).transpose(1, 0, 2)
    share_by_row = share.reshape(len(states), -1, len(points))
    return Deck(points, stops, states, _levels(states), pairs, came_from, chance, share_by_row)


def _number_states(sets: Sets) -> dict[State, int]:
    """Number every state that the sets can give, by rising total."""
    states = {state_of(run) for runs in sets.values() for run in runs}
    return {state: number for number, state in enumerate(sorted(states))}


def _levels(states: dict[State, int]) -> tuple[slice, ...]:
    """The numbers of the states with each open total."""
    levels = []
    for _, same_total in groupby(states, key=lambda state: state[0]):
        numbers = [states[state] for state in same_total]
        levels.append(slice(numbers[0], numbers[-1] + 1))
    return tuple(levels)


def _sets(counts: Counter[int], most: int) -> Sets:
    """List the sets of cards with a total up to `most`, smallest first."""
    sets: Sets = defaultdict(Counter)
    sets[()][()] = 1  # there is one way to draw nothing
    queue: list[Run] = [()]
    for cards in queue:  # the queue grows as we go
        for point, count in counts.items():
            if sum(cards) + point > most or cards.count(point) == count:
                continue
            larger = tuple(sorted((*cards, point)))
            if larger not in sets:
                queue.append(larger)
            for run, orders in sets[cards].items():
                longer_run = (*sorted(run[:-1]), *run[-1:], point)
                sets[larger][longer_run] += orders
    return sets


def _ways(sets: Sets, states: dict[State, int], chances: Array) -> tuple[Array, Array]:
    """Count the orders of each set that give each state, as [state, set], and `Deck.came_from`."""
    orders = np.zeros((len(states), len(sets)), np.float32)
    came_from = np.zeros((len(states), len(states)), np.float32)
    for index, runs in enumerate(sets.values()):
        for run, count in runs.items():
            state = states[state_of(run)]
            before = states[state_of(run[:-1])]
            orders[state, index] += count
            came_from[state, before] += count * chances[index]
    return orders, normalised(came_from, 1)


def _chances(sets: Sequence[Run], points: Run, left: Array) -> Array:
    """[set, …]: the chance of drawing each set in one given order, from decks `left[card, …]`."""
    row = {cards: index for index, cards in enumerate(sets)}
    size = left.sum(0)
    chances = np.ones((len(sets), *left.shape[1:]), np.float32)
    for cards in sets[1:]:
        before, point = cards[:-1], cards[-1]
        remaining = np.maximum(left[points.index(point)] - before.count(point), 0)
        chances[row[cards]] = chances[row[before]] * remaining / (size - len(before))
    return chances


def _ends(start: int, sets: Sets, points: Run, stops: Run, left: Array) -> Array:
    """[stop, total, …]: the chance of ending on each total, drawing from `start` up to a stop."""
    fitting = [cards for cards in sets if start + sum(cards) <= LIMIT]
    orders = np.zeros((LIMIT + 1, LIMIT + 1, len(fitting)), np.float32)  # [any stop, total, set]
    for index, cards in enumerate(fitting):
        total = start + sum(cards)
        for run, count in sets[cards].items():
            drew_on = total - run[-1] if run else 0
            # This run is drawn under any stop above the last total drawn on, up to its own total.
            orders[drew_on + 1 : total + 1, total, index] += count
    return np.tensordot(orders[list(stops)], _chances(fitting, points, left), 1)


def _first_drawers_share(
    ends: Array, first_total: NDArray[np.int64], first_wins_ties: bool
) -> Array:
    """[stop, set, first's card]: the first drawer's share, given how the last drawer `ends`.

    It is what they have if the last drawer goes over, less what each other ending takes away.
    """
    first_place = 0 if first_wins_ties else 1  # from the dealer's left
    last_place = 1 - first_place
    first_totals = range(first_total.max() + 1)
    last_wins = [
        [beats(last, last_place, first, first_place) for first in first_totals]
        for last in range(LIMIT + 1)
    ]
    is_beaten = np.array(last_wins)[:, first_total]  # [last's total, set, first's card]
    is_over = first_total > LIMIT
    if_last_is_over = np.where(is_over, CARRIED_SHARE, 1)
    lost = np.where(is_over, CARRIED_SHARE, is_beaten).astype(np.float32)
    expected_loss = np.einsum("ktsf,tsf->ksf", ends, lost)  # summed over the last's totals
    return np.asarray(if_last_is_over - expected_loss, np.float32)
