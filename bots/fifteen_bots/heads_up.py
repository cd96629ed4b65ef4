"""Play between two after the deal: find this turn in a solution, and read off the move.

`solver/__init__.py` explains plans, reach and how cards are numbered, and `Solution` its arrays.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fifteen_bots import estimate, odds, spots
from fifteen_bots.moves import DRAW, ENOUGH, PASS, Mix, bet, blend, still_in
from fifteen_bots.reading import read
from fifteen_bots.solver import betting, cache
from fifteen_bots.solver.betting import ROOT, Spot, Surprise
from fifteen_bots.solver.deck import state_of
from fifteen_bots.solver.draws import STOP
from fifteen_bots.solver.solve import Solution
from fifteen_client.strategy import Move, View

ITERATIONS = 120
ROUGH_ITERATIONS = 25  # enough where the players' likely cards are only an estimate


def _solve(spot: Spot, *, exact: bool) -> Solution:
    return cache.shared.solution(spot, ITERATIONS if exact else ROUGH_ITERATIONS)


@dataclass(frozen=True)
class HeadsUp:
    """The node of a solution that matches the table.

    It is `exact` if it was solved from the deal, and not from a reading of the players' cards.
    """

    view: View
    solution: Solution
    node: int
    exact: bool

    @classmethod
    def of(cls, view: View) -> "HeadsUp | None":
        """Solve this turn, or give None unless exactly one rival can still win."""
        if len(view.rivals) != 1 or view.rivals[0].forfeit:
            return None
        spot, choices, exact = spots.locate(view)
        heads_up = cls(view, _solve(spot, exact=exact), ROOT, exact)
        for choice in choices:
            heads_up = heads_up.after(choice)
        return heads_up

    @property
    def spot(self) -> Spot:
        return self.solution.nodes[self.node].spot

    @property
    def children(self) -> dict[int, int]:
        """The node that each planned choice leads to."""
        return self.solution.nodes[self.node].children

    @property
    def me(self) -> int:
        """Our number in the solution: 0 if we win ties."""
        return still_in(self.view).index(self.view.me)

    @property
    def card(self) -> int:
        """Our closed card, as the solver numbers it."""
        assert self.view.you.card
        return self.solution.deck.points.index(self.view.rules.values[self.view.you.card[0]])

    def after(self, choice: int) -> "HeadsUp":
        """Follow a bet or a call. One that the solution never makes is solved afresh."""
        solution = self.solution
        mover = self.spot.mover
        assert mover is not None
        child = self.children.get(choice)
        if child is not None and solution.reach[mover, child].any():
            return replace(self, node=child)

        # Reach shrinks with every choice, so scale it back up before it rounds to zero.
        scale = solution.reach[1 - mover, self.node].max()
        reach = solution.reach[:, self.node] / scale
        forgone = solution.values[mover, self.node] / scale
        spot = replace(
            self.spot.after(choice),
            ranges=tuple(tuple(by_card) for by_card in reach.tolist()),
            surprise=Surprise(mover, tuple(forgone.tolist())),
        )
        return replace(self, solution=_solve(spot, exact=self.exact), node=ROOT)

    def mix(self) -> Mix:
        """The chance of each move by the plan.

        A person who asks for a hint may have left the plan, and then gets the best single move.
        """
        if self.view.table.phase == "draw":
            return self._drawing_mix()
        return self._betting_mix()

    def _drawing_mix(self) -> Mix:
        draws = self._draw_chance()
        if draws is None:
            worth = self.drawing_worth()
            return {DRAW if worth[DRAW] > worth[ENOUGH] else ENOUGH: 1.0}
        return blend((DRAW, draws), (ENOUGH, 1 - draws))

    def _betting_mix(self) -> Mix:
        children = self.children
        if not self._is_on_plan():
            values = self.solution.values[self.me, :, self.card]  # [node]
            best = max(children, key=lambda choice: values[children[choice]])
            return {self._move(best): 1.0}
        plan = self.solution.plan[:, self.card].tolist()  # [node]
        return blend(*((self._move(choice), plan[child]) for choice, child in children.items()))

    def _is_on_plan(self) -> bool:
        """Whether the plan ever bets as we have, with our card."""
        return bool(self.solution.reach[self.me, self.node, self.card])

    def card_worth(self) -> dict[int, float]:
        """The chips that each of our cards can expect from here, less what it has yet to pay."""
        solution = self.solution
        me = self.me
        # A value is weighted by the chance of getting here, and is net of the bet already made.
        weight = solution.deck.pairs @ solution.reach[1 - me, self.node]
        chips = solution.values[me, self.node] / weight + self.spot.bets[me]
        if self.spot.mover is None and not any(self.spot.bets):  # solved for a pot of one chip
            chips *= spots.contested(self.view)
        return dict(zip(solution.deck.points, chips.tolist(), strict=True))

    def betting_worth(self, move: Move) -> float:
        """The chips that our own card can expect from a bet or a call, less its cost."""
        total_bet = move.amount or max(self.spot.bets)  # a call has no amount
        choice = min(total_bet, self.spot.max_bet)
        if choice in self.children:
            after = replace(self, node=self.children[choice])
        else:
            after = self.after(choice)
        paying = choice - self.spot.bets[self.me]
        return after.card_worth()[self.view.you.total or 0] - paying

    def drawing_worth(self) -> dict[Move, float]:
        """The chips that drawing can expect, and that stopping can.

        Where the solution never comes to this point, they are estimated as at a larger table.
        """
        state = self._state()
        if state is None:
            worth = None
        elif self.me == self.spot.first_drawer:
            worth = self._first_drawers_worth(state)
        else:
            worth = self._last_drawers_worth(state)
        return worth or estimate.drawing_worth(self.view)

    def _first_drawers_worth(self, state: int) -> dict[Move, float] | None:
        """Read the worth of each move from the solution."""
        solution = self.solution
        chance_by_rivals_card = solution.deck.chance[state, :, self.card]
        weight = chance_by_rivals_card @ solution.reach[1 - self.me, self.node]
        if not weight:
            return None
        shares = solution.first_values[:, state, self.card, self._showdown] / weight
        stopping, drawing = (shares * spots.contested(self.view)).tolist()
        return {ENOUGH: stopping, DRAW: drawing}

    def _last_drawers_worth(self, state: int) -> dict[Move, float] | None:
        """Count the worth of each move, against the cards with which the solution stops there."""
        view = self.view
        deck = self.solution.deck
        stopping = self.solution.first_flow[STOP, state, :, self._showdown]
        held = deck.chance[state, self.card] * stopping  # [the rival's card]
        if not held.any():
            return None
        closed = odds.chances(dict(zip(deck.points, held.tolist(), strict=True)))
        drawn = odds.totals(closed, sum(self._points(view.rivals[0].open)))
        [rival] = read(view, odds.unseen(view))
        return estimate.drawing_worth(view, [replace(rival, closed=closed, drawn=drawn)])

    def _draw_chance(self) -> float | None:
        """The chance of drawing, or None if the plan never comes here with our cards."""
        state = self._state()
        if state is None:  # the first drawer is plainly over
            return 0.0
        if self.me == self.spot.first_drawer:
            return self._first_drawers_chance(state)
        return self._last_drawers_chance(state)

    def _first_drawers_chance(self, state: int) -> float | None:
        stopping, drawing = self.solution.first_flow[:, state, self.card, self._showdown].tolist()
        if not stopping and not drawing:
            return None
        return float(drawing / (stopping + drawing))

    def _last_drawers_chance(self, state: int) -> float | None:
        """The plan picks a total to stop on. Those that we have drawn on are ruled out."""
        total = self.view.you.total or 0
        drawn = self._points(self.view.me.open)
        drew_on = total - drawn[-1] if drawn else 0
        plan = self.solution.last_plan[state, :, self.card, self._showdown].tolist()
        possible = higher = 0
        for stop, weight in zip(self.solution.deck.stops, plan, strict=True):
            if stop > drew_on:
                possible += weight
            if stop > total:
                higher += weight
        if not possible or not self._is_on_plan():
            return None
        return higher / possible

    @property
    def _showdown(self) -> int:
        """This node's number among those where the betting ends in a call."""
        return self.solution.showdowns[self.node]

    def _state(self) -> int | None:
        """The state of the first drawer's open cards, or None if they are plainly over."""
        first = still_in(self.view)[self.spot.first_drawer]
        return self.solution.deck.states.get(state_of(self._points(first.open)))

    def _points(self, cards: Sequence[str]) -> list[int]:
        return [self.view.rules.values[card[0]] for card in cards]

    def _move(self, choice: int) -> Move:
        """The legal move for one of the solver's choices."""
        if choice == betting.PASS:
            return PASS
        if choice == max(self.spot.bets):
            return Move("call")
        return bet(self.view, choice)
