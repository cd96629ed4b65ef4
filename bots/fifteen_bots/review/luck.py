"""The chips that the cards gave or took in one hand.

Each card that the player saw counts for what it was worth to them, less what the average card in
its place would have been. So over many hands luck comes to about nothing, however anyone draws.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec

from fifteen_bots import odds
from fifteen_bots.expert import dealt_worth
from fifteen_bots.odds import OVER, Curve
from fifteen_bots.prize import expected_replies, prize_by_total
from fifteen_bots.reading import read
from fifteen_bots.review.replay import ReplayStep
from fifteen_client.strategy import View
from fifteen_protocol.events import Dealt, Drew, Moved, Result


def luck(steps: Sequence[ReplayStep]) -> float:
    """The chips that luck gave the player in a replayed hand, or took if negative."""
    return _of_the_deal(steps) + _of_the_showdown(steps)


def _of_the_deal(steps: Sequence[ReplayStep]) -> float:
    """The luck of the player's own closed card, in the deal that was played."""
    deals = [index for index, (_, event) in enumerate(steps) if isinstance(event, Dealt)]
    if not deals:
        return 0.0
    view, _ = steps[deals[-1] + 1]
    if view.me.status != "playing" or not view.you.total:
        return 0.0
    worth = {card: each.chips for card, each in dealt_worth(view).items()}
    return _above_average(view.you.total, worth, odds.full_deck(view.rules.values))


def _above_average(card: int, worth: Mapping[int, float], deck: odds.Cards) -> float:
    """What a card is worth, less what the deck's average card is."""
    average = sum(chance * worth[each] for each, chance in odds.chances(deck).items())
    return worth[card] - average


def _of_the_showdown(steps: Sequence[ReplayStep]) -> float:
    """The luck of the rivals' closed cards, given their betting, and then of each open card."""
    drawing = [step for step in steps if step.view.table.phase == "draw"]
    last_view, result = steps[-1]
    assert isinstance(result, Result)
    values = last_view.rules.values
    closed = {shown.name: values[shown.card[0]] for shown in result.outcomes if shown.card}
    if not drawing or last_view.me.name not in closed:
        return 0.0

    showdown = _Showdown(drawing[0].view, closed)
    chips = showdown.luck_of_closed_cards()
    for _, event in drawing:
        if isinstance(event, Drew) and event.name in closed:
            chips += showdown.draw(event.name, values[event.card[0]])
        elif isinstance(event, Moved) and event.action == "enough" and event.name in closed:
            showdown.stop(event.name)
    return chips


class _Showdown:
    """Follows the drawing with every closed card known, and values it for the player.

    Those who have yet to stop are taken to draw in the usual way.
    """

    def __init__(self, view: View, closed: Mapping[str, int]) -> None:
        """`view` is from the start of the drawing. `closed` has the points of each shown card."""
        # Set back to the betting, so that `read` does not assume that any rival has drawn.
        self._view = replace(view, table=msgspec.structs.replace(view.table, phase="bet"))
        self._rivals = read(self._view, odds.unseen(view))
        self._full_deck = odds.full_deck(view.rules.values)
        self._left = self._full_deck - Counter(closed.values())
        self._totals = dict(closed)
        # The chance of each final total, by name. One who shows no card counts as over.
        self._ends = {seat.name: odds.certainly(OVER) for seat in view.rivals}
        for name, total in closed.items():
            self._ends[name] = self._drawing_from({total: 1.0})

    def luck_of_closed_cards(self) -> float:
        """What the rivals' cards are worth to the player, less what their betting suggested."""
        suggested = {
            rival.seat.name: self._drawing_from(rival.closed)
            for rival in self._rivals
            if rival.seat.name in self._totals
        }
        return self._worth(self._ends) - self._worth(self._ends | suggested)

    def draw(self, name: str, drawn: int) -> float:
        """Give someone an open card of these points, and return the player's luck in it."""
        ends_after = {}
        worth = {}
        for card in self._left:
            ends_after[card] = self._drawing_from({min(self._totals[name] + card, OVER): 1.0})
            worth[card] = self._worth(self._ends | {name: ends_after[card]})
        chips = _above_average(drawn, worth, self._left)
        self._ends[name] = ends_after[drawn]
        self._totals[name] += drawn
        self._left[drawn] -= 1
        return chips

    def stop(self, name: str) -> None:
        self._ends[name] = odds.certainly(self._totals[name])

    def _drawing_from(self, totals: odds.Cards) -> Curve:
        """The chance of each final total, for a typical player who starts from these."""
        stops = odds.typical_stops(self._full_deck, len(self._rivals))
        return odds.finish(totals, self._full_deck, stops)

    def _worth(self, ends: Mapping[str, Curve]) -> float:
        """The chips that the player can expect from the pot, if the hands end like this."""
        rivals = [replace(rival, drawn=ends[rival.seat.name]) for rival in self._rivals]
        replies = expected_replies(self._view, rivals, self._full_deck, paying=0)
        prize = prize_by_total(self._view, replies, paying=0)
        own_ends = ends[self._view.me.name]
        return sum(chance * chips for chance, chips in zip(own_ends, prize, strict=True))
