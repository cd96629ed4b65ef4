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

from fifteen_client.bots.solver.regret import Array
from fifteen_protocol.cards import LIMIT

Run = tuple[int, ...]
"""The points of some cards."""

State = tuple[int, int, int]


def state_of(run: Sequence[int]) -> State:
    """The total, the last card, and whether there are more than two: so short runs are exact."""
    return sum(run), run[-1] if run else 0, min(len(run), 3)


@dataclass(frozen=True)
class Deck:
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
    """`cards` has the points of all 52."""
    counts = Counter(cards)
    points = tuple(sorted(counts))
    # Below the lowest of these stops, no card can take a player over.
    stops = tuple(range(max(LIMIT - points[-1], points[0] - 1) + 1, LIMIT + 1))
    hands = _hands(counts, LIMIT - points[0])
    states = sorted({state_of(run) for orders in hands.values() for run in orders})
    number = {state: index for index, state in enumerate(states)}

    held = np.array([[hand.count(point) for hand in hands] for point in points], np.float32)
    full = np.array([counts[point] for point in points], np.float32)
    same = np.eye(len(points), dtype=np.float32)
    pairs = np.asarray(full[:, None] * (full - same) / (len(cards) * (len(cards) - 1)), np.float32)
    alone = _chances(list(hands), points, full[:, None])[:, 0]

    orders = np.zeros((len(states), len(hands)), np.float32)  # how many give each state
    came_from = np.zeros((len(states), len(states)), np.float32)
    came_from[0, 0] = 1
    for index, runs in enumerate(hands.values()):
        for run, count in runs.items():
            orders[number[state_of(run)], index] += count
            if run:
                came_from[number[state_of(run)], number[state_of(run[:-1])]] += count * alone[index]

    first_total = np.add.outer([sum(hand) for hand in hands], points)  # [hand, first's card]
    share = np.zeros((len(states), len(stops), len(points), len(points)), np.float32)
    chance = np.zeros_like(share[:, 0])
    for card, point in enumerate(points):
        dealt = full[:, None] - same - same[:, [card]]  # [card left, first's card]
        opened = _chances(list(hands), points, dealt) * pairs[card]  # [hand, first's card]
        left = dealt[:, None, :] - held[:, :, None]  # [card left, hand, first's card]
        ends = _ends(point, hands, points, stops, left)  # [stop, total, hand, first's card]
        totals = np.arange(LIMIT + 1)[:, None, None]
        beaten = totals > first_total if first_wins_ties else totals >= first_total
        # When both are over the pot is carried, which is worth half of it to each.
        over = first_total > LIMIT
        lost = np.where(over, 0.5, beaten).astype(np.float32)  # [total, hand, first's card]
        kept = np.where(over, 0.5, 1) - np.einsum("kthf,thf->khf", ends, lost)
        chance[:, card] = orders @ opened
        share[:, :, card] = (orders @ (kept * opened)).transpose(1, 0, 2)

    by_total = [list(level) for _, level in groupby(states, key=lambda state: state[0])]
    return Deck(
        points,
        stops,
        number,
        tuple(slice(number[level[0]], number[level[-1]] + 1) for level in by_total),
        pairs,
        came_from / came_from.sum(1, keepdims=True),
        chance,
        share.reshape(len(states), -1, len(points)),
    )


def _hands(counts: Counter[int], most: int) -> dict[Run, Counter[Run]]:
    """Every set of cards with a total up to `most`, smallest first, and its orders.

    Only the last two cards of an order matter here, so those that end alike are counted as one.
    """
    hands: dict[Run, Counter[Run]] = defaultdict(Counter, {(): Counter([()])})
    queue: list[Run] = [()]
    for hand in queue:
        for point, count in counts.items():
            if sum(hand) + point <= most and hand.count(point) < count:
                larger = tuple(sorted((*hand, point)))
                if larger not in hands:
                    queue.append(larger)
                for run, ways in hands[hand].items():
                    hands[larger][(*sorted(run[:-1]), *run[-1:], point)] += ways
    return hands


def _chances(hands: Sequence[Run], points: Run, left: Array) -> Array:
    """[hand, …]: the chance of drawing each hand in one given order, from decks `left[card, …]`."""
    row, size = {hand: index for index, hand in enumerate(hands)}, left.sum(0)
    chances = np.ones((len(hands), *left.shape[1:]), np.float32)
    for hand in hands[1:]:
        before, point = hand[:-1], hand[-1]
        there = np.maximum(left[points.index(point)] - before.count(point), 0)
        chances[row[hand]] = chances[row[before]] * there / (size - len(before))
    return chances


def _ends(
    start: int, hands: dict[Run, Counter[Run]], points: Run, stops: Run, left: Array
) -> Array:
    """[stop, total, …]: the chance of ending on each total, drawing from `start` up to a stop."""
    fitting = [hand for hand in hands if start + sum(hand) <= LIMIT]
    orders = np.zeros((len(stops), LIMIT + 1, len(fitting)), np.float32)
    for index, hand in enumerate(fitting):
        total = start + sum(hand)
        for run, count in hands[hand].items():
            drew_on = total - run[-1] if run else 0
            orders[max(drew_on + 1 - stops[0], 0) : max(total + 1 - stops[0], 0), total, index] += (
                count
            )
    return np.tensordot(orders, _chances(fitting, points, left), 1)
