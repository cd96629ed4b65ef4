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
from fifteen_bots.review.replay import Step
from fifteen_client.strategy import View
from fifteen_protocol.events import Dealt, Drew, Moved, Result


def luck(steps: Sequence[Step]) -> float:
    """The chips that luck gave the player in a replayed hand, or took if negative."""
    return _of_the_deal(steps) + _of_the_showdown(steps)


def _of_the_deal(steps: Sequence[Step]) -> float:
    """The luck of the player's own closed card, in the deal that was played."""
    deals = [index for index, (_, event) in enumerate(steps) if isinstance(event, Dealt)]
    if not deals:
        return 0.0
    view, _ = steps[deals[-1] + 1]
    if view.me.status != "playing" or not view.you.total:
        return 0.0
    worth, deck = dealt_worth(view), odds.chances(odds.full_deck(view.rules.values))
    return worth[view.you.total].chips - sum(p * worth[card].chips for card, p in deck.items())


def _of_the_showdown(steps: Sequence[Step]) -> float:
    """The luck of the rivals' closed cards, given their betting, and then of each open card."""
    drawing, (end, result) = [m for m in steps if m[0].table.phase == "draw"], steps[-1]
    assert isinstance(result, Result)
    values = end.rules.values
    totals = {o.name: values[o.card[0]] for o in result.outcomes if o.card}
    if not drawing or end.me.name not in totals:
        return 0.0

    showdown = _Showdown(drawing[0][0])
    deck = odds.full_deck(values) - Counter(totals.values())
    ends = {seat.name: odds.totals({OVER: 1.0}, 0) for seat in end.rivals}  # if they forfeit
    ends |= {name: showdown.drawing_from({total: 1.0}) for name, total in totals.items()}
    suggested = {
        rival.seat.name: showdown.drawing_from(rival.closed)
        for rival in showdown.rivals
        if rival.seat.name in totals
    }
    chips = showdown.worth(ends) - showdown.worth(ends | suggested)
    for _, event in drawing:
        if isinstance(event, Drew) and event.name in totals:
            name, drawn = event.name, values[event.card[0]]
            after = {c: showdown.drawing_from({min(totals[name] + c, OVER): 1.0}) for c in deck}
            worth = {card: showdown.worth(ends | {name: after[card]}) for card in deck}
            chips += worth[drawn] - sum(p * worth[card] for card, p in odds.chances(deck).items())
            ends[name] = after[drawn]
            totals[name] += drawn
            deck[drawn] -= 1
        elif isinstance(event, Moved) and event.action == "enough" and event.name in totals:
            ends[event.name] = odds.totals({totals[event.name]: 1.0}, 0)
    return chips


class _Showdown:
    """What the player can expect from the pot, if those still to draw do so in the usual way."""

    def __init__(self, view: View) -> None:
        # Set back to the betting, so that `read` does not assume that any rival has drawn.
        self.view = replace(view, table=msgspec.structs.replace(view.table, phase="bet"))
        self.deck = odds.full_deck(view.rules.values)
        self.rivals = read(self.view, odds.unseen(view))

    def drawing_from(self, totals: odds.Cards) -> Curve:
        """The chance of each final total, for a typical player who starts from these."""
        return odds.finish(totals, self.deck, odds.typical_stops(self.deck, len(self.rivals)))

    def worth(self, ends: Mapping[str, Curve]) -> float:
        rivals = [replace(rival, drawn=ends[rival.seat.name]) for rival in self.rivals]
        curve = prize_by_total(self.view, expected_replies(self.view, rivals, self.deck, 0), 0)
        return sum(p * chips for p, chips in zip(ends[self.view.me.name], curve, strict=True))
