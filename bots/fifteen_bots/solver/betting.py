"""A spot between two players, and the bets that the solver plans for after it."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

SIZES = (0.0, 0.5, 1.0, 2.0)  # in pots, after calling. The most allowed is always planned for too
SIZED_BETS = 2  # after this many, only the most allowed is planned for
MAX_BETS = 4
PASS = -1
"""A choice is this, or the player's total for the round: a call if it only matches the other's."""

ROOT = 0  # the number of a tree's first node

Ranges = tuple[tuple[float, ...], ...]
"""[player, card]: each player's reach."""


def full_ranges(cards: int) -> Ranges:
    """The ranges of two players who have given nothing away, with this many distinct cards."""
    any_card = (1.0,) * cards
    return any_card, any_card


class Surprise(NamedTuple):
    """A choice that an earlier solution never makes, such as a size that it did not plan for."""

    player: int
    forgone: tuple[float, ...]  # what each of their cards could have had from another choice


@dataclass(frozen=True)
class Spot:
    """All that a solution depends on. Player 0 is the one who wins ties."""

    cards: tuple[int, ...]  # the points of the whole deck, in order
    first_drawer: int
    ranges: Ranges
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
        is_called = bets[0] == bets[1]
        return replace(self, bets=bets, mover=None if is_called else 1 - self.mover)

    def choices(self, bets_made: int) -> list[int]:
        """What the mover may choose, after this many bets in the round."""
        assert self.mover is not None
        highest = max(self.bets)
        choices = [PASS]
        if highest:
            choices.append(highest)  # a call

        limit = self.limits[self.mover]
        top = self.max_bet
        if limit:
            top = min(top, self._raised_by(limit))
        if top == highest or bets_made == MAX_BETS:
            return choices
        if bets_made < SIZED_BETS:
            totals = {self._raised_by(pots) for pots in SIZES}
            choices += sorted(total for total in totals if total < top)
        return [*choices, top]

    def _raised_by(self, pots: float) -> int:
        """The mover's total if they call, and then add this many pots, or at least a chip."""
        highest = max(self.bets)
        pot_after_calling = self.pot + 2 * highest
        return highest + max(round(pots * pot_after_calling), 1)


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
    nodes = [_node_at(root, parent=ROOT, depth=0)]
    bets_before = 1 if any(root.bets) else 0
    for index, node in enumerate(nodes):  # the list grows as we go
        if node.kind != "turn":
            continue
        for choice in node.spot.choices(bets_before + node.depth):
            node.children[choice] = len(nodes)
            if choice == PASS:
                nodes.append(Node(node.spot, index, node.depth + 1, "passed"))
            else:
                nodes.append(_node_at(node.spot.after(choice), index, node.depth + 1))
    return nodes


def _node_at(spot: Spot, parent: int, depth: int) -> Node:
    return Node(spot, parent, depth, "called" if spot.mover is None else "turn")
