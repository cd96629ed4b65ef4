"""What blind bets have won or cost the expert, over a whole game with no ante.

With no ante there is no game unless players call blind bets from the seats that lose by them.
The expert does so on credit: fair players return the favour when the deal moves on, and the
account stays near zero. Any way of taking more than one gives, whatever its sizes and however
rarely it is used, drives the account down, and then the expert stops.

There is one account for the whole table, because a rival can also gain by a third player's bet.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from fifteen_bots import seat_shares
from fifteen_bots.moves import small_bet
from fifteen_bots.seat_shares import Contender
from fifteen_client.strategy import View
from fifteen_protocol.events import Event, HandBegan, Moved
from fifteen_protocol.messages import Rules

CREDIT = 3  # how far behind the expert will go, in small bets


class BlindAccount:
    """What blind betting has won or lost a bot so far.

    `balance` sums the share of each blind pot that our seat was worth, less what we put in. So it
    does not depend on the cards, or on how well anyone played them.
    """

    def __init__(self) -> None:
        self.balance = 0.0
        self._hand = 0  # every hand before this one is in the balance

    def update(self, view: View) -> None:
        """Add the hands that have ended since the last update. A new game starts from zero."""
        if view.table.hand < self._hand:
            self.balance = 0.0
            self._hand = 0
        for began, events in _hands_between(view.events, self._hand, view.table.hand):
            self.balance += blind_gain(view.me.name, began, events, view.rules)
        self._hand = view.table.hand

    def is_overdrawn(self, view: View) -> bool:
        return self.balance < -CREDIT * small_bet(view)


def blind_gain(name: str, began: HandBegan, events: Sequence[Event], rules: Rules) -> float:
    """The chips that a player could expect from one hand's blind bets, less their own."""
    stakes: Counter[str] = Counter()
    passed = set()
    for event in events:
        if isinstance(event, Moved) and event.phase == "ante":
            if event.action == "bet":  # its amount is the total for the round
                stakes[event.name] = event.amount or 0
            else:
                stakes[event.name] += event.amount or 0
            if event.out:
                passed.add(event.name)
    staying = [
        Contender(stack.name, stakes[stack.name], max(stack.chips - stakes[stack.name], 0))
        for stack in began.stacks
        if stack.name not in passed
    ]
    takings = seat_shares.takings(rules, staying, list(stakes.values()), carried=0)
    return takings.get(name, 0.0) - stakes[name]


def _hands_between(
    events: Sequence[Event], first: int, current: int
) -> Iterator[tuple[HandBegan, Sequence[Event]]]:
    """This game's hands from number `first` to the one before `current`, latest first."""
    end = len(events)
    later_number = current + 1
    for index in reversed(range(len(events))):
        began = events[index]
        if isinstance(began, HandBegan):
            is_of_an_earlier_game = began.number >= later_number
            if began.number < first or is_of_an_earlier_game:
                return
            if began.number < current:
                yield began, events[index:end]
            end = index
            later_number = began.number
