"""Play between two after the deal: find this turn in a solution, and read off the move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fifteen_bots import estimate, odds, spots
from fifteen_bots.moves import DRAW, ENOUGH, PASS, Mix, bet, blend, still_in
from fifteen_bots.reading import read
from fifteen_bots.solver import betting, cache
from fifteen_bots.solver.betting import Spot, Surprise
from fifteen_bots.solver.deck import state_of
from fifteen_bots.solver.draws import STOP
from fifteen_bots.solver.solve import Solution
from fifteen_client.strategy import Move, View

ITERATIONS = 120
ROUGH_ITERATIONS = 25  # enough where the players' likely cards are only an estimate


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
        heads_up = cls(
            view, cache.shared.solution(spot, ITERATIONS if exact else ROUGH_ITERATIONS), 0, exact
        )
        for choice in choices:
            heads_up = heads_up.after(choice)
        return heads_up

    @property
    def spot(self) -> Spot:
        return self.solution.nodes[self.node].spot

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
        solution, mover = self.solution, self.spot.mover
        assert mover is not None
        child = solution.nodes[self.node].children.get(choice)
        if child and solution.reach[mover, child].any():
            return replace(self, node=child)
        scale = solution.reach[1 - mover, self.node].max()  # or it would shrink to zero
        reach = solution.reach[:, self.node] / scale
        forgone = solution.values[mover, self.node] / scale
        spot = replace(
            self.spot.after(choice),
            ranges=tuple(map(tuple, reach.tolist())),
            surprise=Surprise(mover, tuple(forgone.tolist())),
        )
        iterations = ITERATIONS if self.exact else ROUGH_ITERATIONS
        return replace(self, solution=cache.shared.solution(spot, iterations), node=0)

    def mix(self) -> Mix:
        """The chance of each move by the plan.

        A person who asks for a hint may have left the plan, and then gets the best single move.
        """
        if self.view.table.phase == "draw":
            draws = self._draws()
            if draws is None:
                worth = self.drawing_worth()
                draws = float(worth[DRAW] > worth[ENOUGH])
            return blend((DRAW, draws), (ENOUGH, 1 - draws))
        solution, me, card = self.solution, self.me, self.card
        children = solution.nodes[self.node].children
        if not solution.reach[me, self.node, card]:
            best = max(children, key=lambda choice: solution.values[me, children[choice], card])
            return {self._move(best): 1.0}
        plan = solution.plan[:, card].tolist()
        return blend(*((self._move(choice), plan[child]) for choice, child in children.items()))

    def card_worth(self) -> dict[int, float]:
        """The chips that each of our cards can expect from here, less what it has yet to pay."""
        solution, me = self.solution, self.me
        weight = solution.deck.pairs @ solution.reach[1 - me, self.node]
        chips = solution.values[me, self.node] / weight + self.spot.bets[me]
        if self.spot.mover is None and not any(self.spot.bets):  # solved for a pot of one chip
            chips *= spots.contested(self.view)
        return dict(zip(solution.deck.points, chips.tolist(), strict=True))

    def betting_worth(self, move: Move) -> float:
        """The chips that our own card can expect from a bet or a call, less its cost."""
        choice = min(move.amount or max(self.spot.bets), self.spot.max_bet)
        child = self.solution.nodes[self.node].children.get(choice)
        after = replace(self, node=child) if child else self.after(choice)
        return after.card_worth()[self.view.you.total or 0] - (choice - self.spot.bets[self.me])

    def drawing_worth(self) -> dict[Move, float]:
        """The chips that drawing can expect, and that stopping can."""
        view, solution, state = self.view, self.solution, self._state()
        if state is None:
            return estimate.drawing_worth(view)
        showdown, chance = solution.showdowns[self.node], solution.deck.chance[state]
        if self.me == self.spot.first_drawer:
            weight = chance[:, self.card] @ solution.reach[1 - self.me, self.node]
            if not weight:
                return estimate.drawing_worth(view)
            shares = solution.first_values[:, state, self.card, showdown] / weight
            stopping, drawing = (shares * spots.contested(view)).tolist()
            return {ENOUGH: stopping, DRAW: drawing}
        held = chance[self.card] * solution.first_flow[STOP, state, :, showdown]
        if not held.any():  # the solution never stops where the rival did
            return estimate.drawing_worth(view)
        closed = odds.chances(dict(zip(solution.deck.points, held.tolist(), strict=True)))
        drawn = odds.totals(closed, sum(self._points(view.rivals[0].open)))
        (rival,) = read(view, odds.unseen(view))
        return estimate.drawing_worth(view, [replace(rival, closed=closed, drawn=drawn)])

    def _draws(self) -> float | None:
        """The chance of drawing, or None if the plan never comes here with our cards."""
        solution, card, state = self.solution, self.card, self._state()
        if state is None:  # the first drawer is plainly over
            return 0.0
        showdown = solution.showdowns[self.node]
        if self.me == self.spot.first_drawer:
            stopping, drawing = solution.first_flow[:, state, card, showdown].tolist()
            return drawing / (stopping + drawing) if stopping or drawing else None
        total, drawn = self.view.you.total or 0, self._points(self.view.me.open)
        drew_on = total - drawn[-1] if drawn else 0
        plan = solution.last_plan[state, :, card, showdown].tolist()
        stops = {s: p for s, p in zip(solution.deck.stops, plan, strict=True) if s > drew_on and p}
        if not stops or not solution.reach[self.me, self.node, card]:
            return None
        return sum(p for stop, p in stops.items() if stop > total) / sum(stops.values())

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
        return Move("call") if choice == max(self.spot.bets) else bet(self.view, choice)
