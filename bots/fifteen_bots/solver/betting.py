"""A spot between two players, and the bets that the solver plans for after it."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

SIZES = (0.0, 0.5, 1.0, 2.0)  # in pots, after calling. The most allowed is always planned for too
SIZED_BETS = 2  # after this many, only the most allowed is planned for
MAX_BETS = 4
PASS = -1
"""A choice is this, or the player's total for the round: a call if it only matches the other's."""


class Surprise(NamedTuple):
    """A choice that an earlier solution never makes, such as a size that it did not plan for."""

    player: int
    forgone: tuple[float, ...]  # what each of their cards could have had from another choice


@dataclass(frozen=True)
class Spot:
    """All that a solution depends on. Player 0 is the one who wins ties."""

    cards: tuple[int, ...]  # the points of the whole deck, in order
    first_drawer: int
    ranges: tuple[tuple[float, ...], ...]  # each player's reach so far
    pot: int = 1  # what is to be won, without the two bets
    bets: tuple[int, int] = (0, 0)
    max_bet: int = 0  # the highest bet that both can cover
    mover: int | None = None  # None if the betting is over
    limits: tuple[float | None, float | None] = (None, None)  # the most that each may add, in pots
    surprise: Surprise | None = None

    def after(self, choice: int) -> "Spot":
        """The spot after the mover bets or calls."""
        assert self.mover is not None
        bets = (choice, self.bets[1]) if self.mover == 0 else (self.bets[0], choice)
        return replace(self, bets=bets, mover=None if bets[0] == bets[1] else 1 - self.mover)

    def choices(self, bets_made: int) -> list[int]:
        """What the mover may choose, after this many bets in the round."""
        assert self.mover is not None
        highest, limit = max(self.bets), self.limits[self.mover]
        choices, pot = [PASS, highest] if highest else [PASS], self.pot + 2 * highest
        top = min(self.max_bet, highest + max(round(limit * pot), 1)) if limit else self.max_bet
        if top == highest or bets_made == MAX_BETS:
            return choices
        sizes = SIZES if bets_made < SIZED_BETS else ()
        totals = {highest + max(round(pots * pot), 1) for pots in sizes}
        return [*choices, *sorted(total for total in totals if total < top), top]


@dataclass
class Node:
    """A point in the betting tree: a player's turn, or an end of the betting."""

    spot: Spot
    parent: int  # the root is its own
    depth: int
    kind: Literal["turn", "passed", "called"]  # after a pass, `spot.mover` is who passed
    children: dict[int, int] = field(default_factory=dict)  # by choice


def build_tree(root: Spot) -> list[Node]:
    """List every node that can follow a spot, with parents before their children."""
    nodes = [Node(root, 0, 0, "called" if root.mover is None else "turn")]
    bets_before = 1 if any(root.bets) else 0
    for index, node in enumerate(nodes):
        if node.kind == "turn":
            for choice in node.spot.choices(bets_before + node.depth):
                node.children[choice] = len(nodes)
                if choice == PASS:
                    nodes.append(Node(node.spot, index, node.depth + 1, "passed"))
                else:
                    spot = node.spot.after(choice)
                    kind: Literal["turn", "called"] = "called" if spot.mover is None else "turn"
                    nodes.append(Node(spot, index, node.depth + 1, kind))
    return nodes
