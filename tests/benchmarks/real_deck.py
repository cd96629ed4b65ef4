"""The best way to draw against a known plan, with every card counted. For `best_response`.

It shares no code with the solver. A "set" is the points of some cards, in order of size. Each
player knows the set of all the cards that they can see, and which open card came last.
Shares of the pot are weighted by the chance of the cards, and by the rival's reach.
"""

from collections import Counter
from math import perm

import numpy as np

from fifteen_protocol.cards import LIMIT


def joined(cards, point):
    return tuple(sorted((*cards, point)))


class RealDeck:
    def __init__(self, values):
        counts = Counter(list(values.values()) * 4)
        self.points = points = sorted(counts)
        # Every set that is not over, and how many orders it can be drawn in.
        orders = Counter({(): 1})
        self.sets = [()]
        for cards in self.sets:
            for point in points:
                if sum(cards) + point <= LIMIT and cards.count(point) < counts[point]:
                    if joined(cards, point) not in orders:
                        self.sets.append(joined(cards, point))
                    orders[joined(cards, point)] += orders[cards]
        self.number = {cards: n for n, cards in enumerate(self.sets)}
        self.larger = [self._larger(cards) for cards in self.sets]

        # The first drawer's open cards, unless they prove that player over.
        self.opens = [cards for cards in self.sets if sum(cards) + points[0] <= LIMIT]
        self.open_number = {cards: n for n, cards in enumerate(self.opens)}
        # A run is a set of open cards, with the one that came last at its end.
        self.runs = [()] + [
            (*cards, point)
            for cards in self.opens
            for point in points
            if joined(cards, point) in self.open_number
        ]
        self.run_number = {run: n for n, run in enumerate(self.runs)}
        self.set_of_run = np.array([self.open_number[tuple(sorted(run))] for run in self.runs])
        self.runs_of_set = [np.flatnonzero(self.set_of_run == n) for n in range(len(self.opens))]
        self.runs_after = [
            np.array([self.run_number[*c, p] for p in points if (*c, p) in self.run_number], int)
            for c in self.opens
        ]

        # [open set, last drawer's set, first drawer's card]: the chance of all of these cards, in
        # one given order.
        ways = np.array([[float(perm(have, n)) for n in range(60)] for have in range(53)])
        shape = len(self.opens), len(self.sets), len(points)
        self.together, size = np.ones(shape), np.zeros(shape, int)
        for point in points:
            used = sum(
                np.ix_(
                    [cards.count(point) for cards in self.opens],
                    [cards.count(point) for cards in self.sets],
                    [int(card == point) for card in points],
                )
            )
            self.together *= ways[counts[point], used]
            size += used
        self.together /= ways[52, size]
        self.singles = [self.number[point,] for point in points]
        self.pairs = self.together[0, self.singles]

        first = np.add.outer([sum(cards) for cards in self.opens], points)[:, None, :]
        last = np.array([sum(cards) for cards in self.sets])[None, :, None]
        # What the last drawer has for going over: half the pot if the first is over too.
        self.floor = self.together[:, self.singles] * np.where(first > LIMIT, 0.5, 0)
        # What they have beyond that for stopping, by whether they win ties.
        self.gain = {
            ties: (self.together * np.where(first > LIMIT, 0.5, last + ties > first)).astype("f")
            for ties in (False, True)
        }
        # [stop and card, set]: the orders in which one who draws up to that stop ends with the set.
        ending = np.zeros((LIMIT + 1, len(points), len(self.sets)), "f")
        for card, point in enumerate(points):
            ending[: point + 1, card, self.singles[card]] = 1
            for before in self.sets:
                for drawn in points:
                    if (end := self.number.get(joined(joined(before, point), drawn))) is not None:
                        total = point + sum(before)
                        ending[total + 1 : total + drawn + 1, card, end] += orders[before]
        # [open set, stop, last's card, first's card]: the first drawer's share.
        self.kept = {
            ties: (self.together[:, self.singles] - self.floor)[:, None].astype("f")
            - (ending.reshape(-1, len(self.sets)) @ gain).reshape(-1, LIMIT + 1, *self.pairs.shape)
            for ties, gain in self.gain.items()
        }
        self._kept_by_run = {ties: kept[self.set_of_run] for ties, kept in self.kept.items()}

    def _larger(self, cards):
        return [self.number[c] for p in self.points if (c := joined(cards, p)) in self.number]

    def draw_first(self, stops, wins_ties):
        """`stops[run, total, card]` is the rival's reach of drawing up to each total.

        Gives our share with each card, and whether to draw, by [run, card].
        """
        kept = self._kept_by_run[not wins_ties]
        stopping = (stops.reshape(len(stops), 1, -1) @ kept.reshape(len(kept), -1, kept.shape[-1]))[
            :, 0
        ]
        best = stopping.copy()
        for cards in reversed(range(len(self.opens))):
            here = self.runs_of_set[cards]
            best[here] = np.maximum(stopping[here], best[self.runs_after[cards]].sum(0))
        return best[0], best > stopping

    def draw_last(self, draws, reach, wins_ties):
        """`draws[run, card]` is the chance that the rival draws again.

        Gives our share with each card, and whether to draw, by [our set, run].
        """
        arrives = np.zeros_like(draws)
        arrives[0] = reach
        for here, after in zip(self.runs_of_set, self.runs_after, strict=True):
            arrives[after] = (arrives[here] * draws[here]).sum(0)
        stopped = arrives * (1 - draws)
        stopping = np.empty((len(self.runs), len(self.sets)), "f")
        for cards, here in enumerate(self.runs_of_set):
            stopping[here] = stopped[here] @ self.gain[wins_ties][cards].T
        stopping = stopping.T.copy()
        best = stopping.copy()
        for cards in reversed(range(1, len(self.sets))):
            if self.larger[cards]:
                np.maximum(stopping[cards], best[self.larger[cards]].sum(0), out=best[cards])
        seen = np.einsum("rlf,rf->l", self.together[:, self.singles][self.set_of_run], stopped)
        floor = np.einsum("rlf,rf->l", self.floor[self.set_of_run], stopped)
        plainly_over = self.pairs @ reach - seen
        return best[self.singles].sum(1) + floor + plainly_over, best > stopping
