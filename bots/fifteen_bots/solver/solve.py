"""Learns how to bet, together with how to draw afterwards.

A value is the chips that a player takes from the pot, less their bet in this round. It is weighted
by the chance of the deal and by the other player's reach, so the values of branches add up.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fifteen_bots.solver.betting import ROOT, Node, Spot, Surprise, build_tree
from fifteen_bots.solver.deck import Deck, deck_of
from fifteen_bots.solver.draws import FirstDrawer, LastDrawer
from fifteen_bots.solver.regret import (
    TINY,
    Array,
    add_regret,
    add_to_average,
    normalised,
    without_noise,
)

RANDOM_SURPRISES = 0.02  # the share of surprises that are taken to be made with any card
CERTAIN_BYTE = 255  # a chance of 1 in `Solution.last_plan`
NODE_BYTES = 700  # roughly, in Python objects
SOLUTION_BYTES = 3000  # the same, for the rest of a solution


@dataclass(frozen=True)
class Solution:
    """Both players' plans for a spot, and what each card is worth at each node."""

    deck: Deck
    nodes: list[Node]
    showdowns: dict[int, int]  # the number of each node that ends in a call
    plan: Array  # [node, card]: the chance that the player before it chooses this node
    reach: Array  # [player, node, card]
    values: Array  # [player, node, card], if that player goes on in the best way
    first_flow: Array  # [stop or draw, state, card, showdown]: the reach of each choice
    first_values: Array  # the same shape, as shares of the pot
    last_plan: NDArray[np.uint8]  # [state, stop, card, showdown]: chances in 255ths, to save room

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        arrays = (field for field in vars(self).values() if isinstance(field, np.ndarray))
        return sum(array.nbytes for array in arrays) + NODE_BYTES * len(self.nodes) + SOLUTION_BYTES


def solve(spot: Spot, iterations: int) -> Solution:
    """Find a near equilibrium for a spot. More iterations bring it nearer."""
    solver = _Solver(spot)
    for iteration in range(1, iterations + 1):
        for player in 0, 1:
            solver.learn(player, iteration)
    solver.use_average()
    return solver.solution()


class _Solver:
    """The regrets and plans of one spot, while it is being solved."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self.deck = deck_of(spot.cards, first_wins_ties=spot.first_drawer == 0)

        # The betting tree, as arrays, so that one operation covers every node.
        self.nodes = nodes = build_tree(spot)
        self.called = [index for index, node in enumerate(nodes) if node.kind == "called"]
        self.parent = np.array([node.parent for node in nodes])
        self.depth = nodes[-1].depth
        self.children = np.zeros((len(nodes), len(nodes)), np.float32)  # [parent, child]: 1 or 0
        self.children[self.parent[1:], range(1, len(nodes))] = 1
        choosers = np.array([nodes[node.parent].spot.mover for node in nodes])
        choosers[ROOT] = -1  # nobody
        # [player, node, 1]: whether that player's choice leads to the node.
        self.chosen_by = np.array([choosers == 0, choosers == 1])[:, :, None]
        self.pots = np.array([[spot.pot + sum(node.spot.bets)] for node in nodes], np.float32)
        self.takings = np.array(  # [player, node, 1]
            [[[_takings(node, player)] for node in nodes] for player in (0, 1)], np.float32
        )

        # What is learned.
        self.ranges = np.array(spot.ranges, np.float32)  # [player, card]
        self.regrets = np.full((len(nodes), len(self.deck.points)), TINY, np.float32)
        self.played = self.regrets.copy()
        self.plan = self.among_siblings(self.regrets)  # [node, card]
        self.first = FirstDrawer(self.deck, len(self.called))
        self.last = LastDrawer(self.deck, len(self.called))
        # [forgo or make the unexpected choice, card]
        self.surprise_regrets = np.full((2, len(self.deck.points)), TINY, np.float32)
        self.surprise_played = self.surprise_regrets.copy()

    def learn(self, player: int, iteration: int) -> None:
        """Record the other player's plan, and improve this player's against it."""
        other = 1 - player
        rival = self.reach(other)
        add_to_average(self.played, rival * self.chosen_by[other], iteration)
        rival_draws = self.drawer(other).showdown_reach(self.at_showdowns(rival), iteration)

        drawn = self.drawer(player).learn(rival_draws, iteration)
        values = self.planned_values(player, self.endings(player, rival, drawn))
        regrets = self.regrets.copy()
        add_regret(regrets, values - values[self.parent], iteration)
        self.regrets = np.where(self.chosen_by[player], regrets, self.regrets)
        self.plan = self.among_siblings(self.regrets)
        if self.spot.surprise and self.spot.surprise.player == player:
            self.learn_surprise(self.spot.surprise, values[ROOT], iteration)

    def learn_surprise(self, surprise: Surprise, values: Array, iteration: int) -> None:
        """Let the player who made an unexpected choice pick the cards that they make it with.

        A card that would gain by it makes it more and more, until the answer leaves it no gain.
        That is what makes the answer safe, whatever cards the choice is really made with.
        """
        options = np.array([surprise.forgone, values], np.float32)
        expected = (options * normalised(self.surprise_regrets, 0)).sum(0)
        add_regret(self.surprise_regrets, options - expected, iteration)
        add_to_average(self.surprise_played, normalised(self.surprise_regrets, 0), iteration)
        self.set_range(surprise.player, self.surprise_regrets)

    def set_range(self, player: int, weights: Array) -> None:
        """Take the cards that a surprise is made with from [forgo or make it, card] weights."""
        _, makes_it = normalised(weights, 0)
        self.ranges[player] = RANDOM_SURPRISES + (1 - RANDOM_SURPRISES) * makes_it

    def use_average(self) -> None:
        """Replace the latest plans with the averages of all so far."""
        self.plan = self.among_siblings(without_noise(self.among_siblings(self.played)))
        if self.spot.surprise:
            self.set_range(self.spot.surprise.player, self.surprise_played)
        self.first.use_average()
        self.last.use_average()

    def solution(self) -> Solution:
        """Gather the plans, and measure what each player could make against the other's."""
        reach = np.array([self.reach(0), self.reach(1)])
        draws = [
            # Iteration 0 has no weight, so it leaves the average as it is.
            self.drawer(player).showdown_reach(self.at_showdowns(reach[player]), iteration=0)
            for player in (0, 1)
        ]
        values = np.zeros_like(reach)
        for player, other in (0, 1), (1, 0):
            drawn = self.drawer(player).best(draws[other])
            values[player] = self.best_values(player, self.endings(player, reach[other], drawn))

        first = self.spot.first_drawer
        first_values, _ = self.first.options(draws[1 - first], best=True)
        return Solution(
            deck=self.deck,
            nodes=self.nodes,
            showdowns={node: number for number, node in enumerate(self.called)},
            plan=self.plan,
            reach=reach,
            values=values,
            first_flow=self.first.flow(self.at_showdowns(reach[first])),
            first_values=first_values,
            last_plan=np.rint(CERTAIN_BYTE * self.last.plan).astype(np.uint8),
        )

    def planned_values(self, player: int, ends: Array) -> Array:
        """[node, card]: the value of every node, if the player goes on by their plan."""
        own_plan = self.own_plan(player)
        values = ends
        for _ in range(self.depth):  # each pass carries the values one step nearer the root
            values = ends + self.children @ (values * own_plan)
        return values

    def best_values(self, player: int, ends: Array) -> Array:
        """[node, card]: the value of every node, if the player goes on in the best way."""
        values = ends.copy()
        for index, node in reversed(list(enumerate(self.nodes))):
            if not node.children:
                continue
            options = values[list(node.children.values())]
            if node.spot.mover == player:
                values[index] = options.max(0)
            else:  # each is already weighted by the rival's chance of choosing it
                values[index] = options.sum(0)
        return values

    def own_plan(self, player: int) -> Array:
        """[node, card]: the plan where the choice is this player's, and 1 elsewhere."""
        return np.where(self.chosen_by[player], self.plan, np.float32(1))

    def at_showdowns(self, reach: Array) -> Array:
        """Turn [node, card] into the drawers' [card, showdown]."""
        return reach[self.called].T.copy()

    def drawer(self, player: int) -> FirstDrawer | LastDrawer:
        return self.first if player == self.spot.first_drawer else self.last

    def reach(self, player: int) -> Array:
        """[node, card]: the chance that this player's own choices lead to each node."""
        own_plan = self.own_plan(player)
        reach: Array = np.broadcast_to(self.ranges[player], own_plan.shape)
        for _ in range(self.depth):
            reach = reach[self.parent] * own_plan
        return reach

    def endings(self, player: int, rival: Array, drawn: Array) -> Array:
        """[node, card]: the value of each node where the betting ends, and 0 elsewhere."""
        values: Array = self.takings[player] * (rival @ self.deck.pairs)
        values[self.called] += self.pots[self.called] * drawn.T
        return values

    def among_siblings(self, weights: Array) -> Array:
        """Scale weights so that the children of each node add up to 1."""
        totals = (self.children @ weights)[self.parent]
        totals[ROOT] = weights[ROOT] = 1  # the root has no siblings
        return np.asarray(weights / totals)


def _takings(node: Node, player: int) -> int:
    """Chips won before the draw. After a call, the last drawer holds the pot until the draw."""
    spot = node.spot
    if node.kind == "turn":
        return 0
    loser = spot.mover if node.kind == "passed" else spot.first_drawer
    if player == loser:
        return -spot.bets[player]
    return spot.pot + spot.bets[1 - player]
