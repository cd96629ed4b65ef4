"""What the public events say about how each player bets and draws."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise
from math import sqrt
from typing import NamedTuple

from fifteen_client.bots.odds import OVER, Curve
from fifteen_client.strategy import View
from fifteen_protocol.cards import Values
from fifteen_protocol.events import Dealt, Event, HandBegan, Moved, Result
from fifteen_protocol.fields import Action, Phase

MEMORY = 1800  # events: fewer than a view holds, so that one study lasts the hand
TRUST = 5  # how many observations the picture of a stranger is worth


class Act(NamedTuple):
    """A move, with the bet that it faced and what it added, both as multiples of the pot."""

    phase: Phase
    action: Action
    faced: float = 0.0
    added: float = 0.0


def acts(events: Iterable[Event]) -> Iterator[tuple[str, Act]]:
    """Who did what before the draw. Gaps in the events only blur the sizes."""
    pot = highest = 0
    bets: dict[str, int] = {}
    for event in events:
        if type(event) is Moved:
            if event.phase == "draw" or event.forced:
                continue
            if event.phase == "declare" or event.action == "check":
                yield event.name, Act(event.phase, event.action)
                continue
            # With a card in hand the first chip is the price of staying, and says nothing.
            before = bets.get(event.name, 0)
            owed = max(highest - before, event.phase == "bet")
            paid = max((event.amount or 0) - (before if event.action == "bet" else 0), 0)
            faced, added = owed / max(pot - owed, 1), max(paid - owed, 0) / max(pot + owed, 1)
            yield event.name, Act(event.phase, event.action, faced, added)
            bets[event.name] = before + paid
            pot, highest = pot + paid, max(highest, before + paid)
        elif type(event) is HandBegan:
            pot, highest, bets = event.carried + event.ante * len(event.stacks), 0, {}
        elif type(event) is Dealt:
            highest, bets = 0, {}


def last_step(closed: int, open_cards: Sequence[str], values: Values) -> tuple[int, int]:
    """The last total that a player drew on (0 if none), and the total that they stopped at."""
    totals = [0, *accumulate((values[card[0]] for card in open_cards), initial=closed)]
    return min(totals[-2], OVER), min(totals[-1], OVER)


@dataclass
class Habits:
    """One player's record. Each estimate starts as a sound stranger's, and moves with the facts."""

    acts: dict[Phase, list[Act]] = field(default_factory=lambda: defaultdict(list))
    steps: list[tuple[int, int]] = field(default_factory=list)

    def plays(self) -> float:
        """The share of cards that they declare `play` with."""
        said = self.acts["declare"]
        return (sum(act.action == "play" for act in said) + TRUST) / (len(said) + TRUST)

    def raises(self, pots: float, shyness: float) -> float:
        """The share of their turns on which they raise by about this much, or more."""
        turns, usual = self.acts["bet"], 1 / (1 + shyness * sqrt(pots))
        # A player who always goes all-in shows a different multiple of each pot.
        seen = sum(act.added >= min(pots / 2, 2) for act in turns)
        return (seen + TRUST * usual) / (len(turns) + TRUST)

    def stickiness(self, usual: float) -> float:
        """The bet, in pots, that makes them pass half the time."""
        turns = self.acts["bet"]
        due = sum(act.faced / (act.faced + usual) for act in turns)
        passed, doubt = sum(act.action == "pass" for act in turns), TRUST / 2
        stayed_more = (len(turns) - passed + doubt) / (len(turns) - due + doubt)
        return usual * stayed_more * (due + doubt) / (passed + doubt)

    def shuns_blind_bets(self) -> bool:
        answers = [act.action for act in self.acts["ante"] if act.faced]
        return answers.count("pass") > 0.4 * len(answers) + 2

    def stops(self, usual: Curve) -> Curve:
        """The chance that they are content with each total, from their showdowns."""
        weights = [TRUST * (high - low) + 0.02 for low, high in pairwise((0.0, *usual[:OVER]))]
        for drew_on, stopped_at in self.steps:
            span = weights[drew_on + 1 : stopped_at + 1]
            whole = sum(span)
            weights[drew_on + 1 : stopped_at + 1] = [weight + weight / whole for weight in span]
        whole = sum(weights)
        return [*(weight / whole for weight in accumulate(weights)), 1.0]


def study(view: View) -> dict[str, Habits]:
    """Everyone's habits, from the hands before this one."""
    past = view.events[: len(view.events) - len(view.this_hand)]
    return _study(tuple(past[-MEMORY:]), tuple(view.rules.values.items()))


@lru_cache(maxsize=4)
def _study(past: tuple[Event, ...], points: tuple[tuple[str, int], ...]) -> dict[str, Habits]:
    habits: dict[str, Habits] = defaultdict(Habits)
    for name, act in acts(past):
        habits[name].acts[act.phase].append(act)
    values = dict(points)
    for result in [event for event in past if type(event) is Result]:
        for shown in result.outcomes:
            if shown.card:
                habits[shown.name].steps.append(
                    last_step(values[shown.card[0]], shown.open, values)
                )
    return habits
