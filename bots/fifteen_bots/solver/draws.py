"""Learns how to draw. Each way that the betting can end in a call is a "showdown" of its own.

They are all learned at once, along the last axis of each array. Values are shares of the pot,
weighted by the chance of the deal and by the other player's reach.
"""

import numpy as np

from fifteen_bots.solver.deck import Deck
from fifteen_bots.solver.regret import (
    TINY,
    Array,
    add_regret,
    add_to_average,
    normalised,
    without_noise,
)

STOP, DRAW = 0, 1
NO_CARDS = 0  # the state before the first drawer has drawn


class FirstDrawer:
    """Chooses between stopping and drawing, given their closed card and their open ones."""

    def __init__(self, deck: Deck, showdowns: int) -> None:
        self.deck = deck
        shape = 2, len(deck.states), len(deck.points), showdowns
        self.regrets = np.full(shape, TINY, np.float32)
        self.played = self.regrets.copy()
        self.plan = normalised(self.regrets, 0)  # [stop or draw, state, card, showdown]

    def flow(self, reach: Array) -> Array:
        """[stop or draw, state, card, showdown]: the reach of making each choice there."""
        flow = np.empty_like(self.plan)
        flow[:, NO_CARDS] = self.plan[:, NO_CARDS] * reach
        for level in self.deck.levels[1:]:
            lower = slice(level.start)
            arriving = _product(self.deck.came_from[level, lower], flow[DRAW, lower])
            flow[:, level] = self.plan[:, level] * arriving
        return flow

    def showdown_reach(self, reach: Array, iteration: int) -> Array:
        """[state, card, showdown]: the reach of stopping there. It also joins the average."""
        flow = self.flow(reach)
        add_to_average(self.played, flow, iteration)
        stopping: Array = flow[STOP]
        return stopping

    def options(self, rival: Array, *, best: bool) -> tuple[Array, Array]:
        """The value of each choice, and of each state, going on by the plan or in the best way."""
        options = np.empty_like(self.plan)
        values = np.empty_like(self.plan[STOP])  # [state, card, showdown]
        options[STOP] = self.deck.share.transpose(0, 2, 1) @ rival
        for level in reversed(self.deck.levels):
            higher = slice(level.stop, None)
            here = options[:, level]  # a view, so this fills in `options`
            here[DRAW] = _product(self.deck.came_from[higher, level].T, values[higher])
            if best:
                values[level] = here.max(0)
            else:
                values[level] = (here * self.plan[:, level]).sum(0)
        return options, values

    def learn(self, rival: Array, iteration: int) -> Array:
        """[card, showdown]: the first drawer's share under the plan, which is then improved."""
        options, values = self.options(rival, best=False)
        add_regret(self.regrets, options - values, iteration)
        self.plan = normalised(self.regrets, 0)
        return np.asarray(values[NO_CARDS])

    def best(self, rival: Array) -> Array:
        """[card, showdown]: what `learn` gives, but for the best reply to the rival."""
        _, values = self.options(rival, best=True)
        return np.asarray(values[NO_CARDS])

    def use_average(self) -> None:
        """Replace the latest plan with the average of all so far."""
        self.plan = normalised(without_noise(normalised(self.played, 0)), 0)


class LastDrawer:
    """Chooses a total to stop on, given their closed card and the other's open ones."""

    def __init__(self, deck: Deck, showdowns: int) -> None:
        self.deck = deck
        self.losses = -deck.share  # what the first drawer takes, the last drawer loses
        shape = len(deck.states), len(deck.stops), len(deck.points), showdowns
        self.regrets = np.full(shape, TINY, np.float32)
        self.played = self.regrets.copy()
        self.plan = normalised(self.regrets, 1)  # [state, stop, card, showdown]

    def showdown_reach(self, reach: Array, iteration: int) -> Array:
        """[state, stop × card, showdown]: the reach of each stop. It also joins the average."""
        flow = self.plan * reach
        add_to_average(self.played, flow, iteration)
        return flow.reshape(len(flow), -1, flow.shape[-1])

    def learn(self, rival: Array, iteration: int) -> Array:
        """[card, showdown]: minus the first drawer's share. The plan is then improved."""
        options = self.options(rival)
        # [state, card, showdown]: the average over the stops, by the plan.
        values: Array = np.einsum("skcb,skcb->scb", options, self.plan)
        options -= values[:, None]
        add_regret(self.regrets, options, iteration)
        self.plan = normalised(self.regrets, 1)
        return np.asarray(values.sum(0))

    def best(self, rival: Array) -> Array:
        """[card, showdown]: what `learn` gives, but for the best reply to the rival."""
        with_best_stop = self.options(rival).max(1)
        return np.asarray(with_best_stop.sum(0))

    def options(self, rival: Array) -> Array:
        """[state, stop, card, showdown]: the value of each stop."""
        return (self.losses @ rival).reshape(self.plan.shape)

    def use_average(self) -> None:
        """Replace the latest plan with the average of all so far."""
        self.plan = normalised(without_noise(normalised(self.played, 1)), 1)


def _product(matrix: Array, by_state: Array) -> Array:
    """[row, state] × [state, card, showdown]."""
    _, cards, showdowns = by_state.shape
    flat = matrix @ by_state.reshape(len(by_state), cards * showdowns)
    return flat.reshape(len(matrix), cards, showdowns)
