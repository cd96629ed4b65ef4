"""What each rival's closed card is likely to be, and so their final total."""

from collections.abc import Iterable
from dataclasses import dataclass

from fifteen_bots import odds
from fifteen_bots.habits import Habits, Observation, last_step, observe, study
from fifteen_bots.moves import opener, still_in, turn_order
from fifteen_bots.odds import OVER, Cards, Curve
from fifteen_client.strategy import View
from fifteen_protocol.messages import Seat

BLUFFS = 0.15  # the share of raises taken to be made with any card
LOOSE_CALLS = 0.15  # the same for calls, and for `play`
SHYNESS = 1.25  # the odds against a stranger's raising by a pot or more, for each rival
SEAT_EFFECT = 1.5  # the player who wins ties is this much less shy, and the others more so
MAX_PASS_CHANCE = 0.92  # nobody is bet off the best card


@dataclass(frozen=True)
class Rival:
    """What we make of one rival in this hand."""

    seat: Seat
    habits: Habits
    closed: Cards  # the chance of each closed card, best card first
    stops: Curve  # the chance that they are content with each total
    shyness: float  # the odds against their raising by a pot or more, if they were a stranger
    drawn: Curve | None  # the chance of each total, once they have had their draw

    def pass_chance(self, pots: float) -> float:
        """The chance that they pass to a bet of this many pots."""
        return min(pots / (pots + self.habits.stickiness), MAX_PASS_CHANCE)


def read(view: View, deck: Cards) -> list[Rival]:
    """Estimate each rival's closed card and total. `deck` holds the cards that they could have."""
    values, rivals, habits = view.rules.values, view.rivals, study(view)
    typical = odds.typical_stops(odds.full_deck(values), len(rivals))
    observed, last, readings = list(observe(view.this_hand)), opener(view), []
    for seat in rivals:
        known, drawn = habits[seat.name], None
        closed, stops = closed_card(view, seat, known, deck, observed), known.stops(typical)
        if seat.forfeit:
            drawn = odds.totals({OVER: 1.0}, 0)
        elif view.table.phase == "draw" and turn_order(seat, last) < turn_order(view.me, last):
            steps = {card: last_step(card, seat.open, values) for card in closed}
            # Never zero: people also stop short, and draw on when they are over.
            fits = {card: stops[end] - stops[at] + 0.01 for card, (at, end) in steps.items()}
            closed = odds.chances({card: closed[card] * fits[card] for card in closed})
            drawn = odds.totals(closed, sum(values[card[0]] for card in seat.open))
        shyness = _shyness(view, seat, len(rivals))
        readings.append(Rival(seat, known, closed, stops, shyness, drawn))
    return readings


def closed_card(
    view: View, seat: Seat, habits: Habits, deck: Cards, observed: Iterable[Observation]
) -> dict[int, float]:
    """The chance of each closed card, best first, from a player's betting in this hand."""
    ranking = odds.ranking(view.rules.values, len(view.rivals))
    closed = odds.chances({card: deck.get(card, 0) for card in ranking})
    closed = narrow(closed, habits.plays, LOOSE_CALLS)
    turns = [turn for turn in observed if turn.name == seat.name and turn.phase == "bet"]
    if not view.this_hand and view.table.phase == "bet" and seat.last == "bet":
        # After a rejoin the events are gone, but a bet is still on the table.
        pot = view.table.pot - sum(other.bet for other in view.table.seats)
        shyness = _shyness(view, seat, len(view.rivals))
        return narrow(closed, habits.raises((seat.bet - 1) / (pot + 1), shyness), BLUFFS)
    for turn in turns:
        if turn.added:
            share = habits.raises(turn.added, _shyness(view, seat, turn.rivals))
            closed = narrow(closed, share, BLUFFS)
        else:
            closed = narrow(
                closed, habits.stickiness / (turn.faced + habits.stickiness), LOOSE_CALLS
            )
    return closed


def narrow(closed: Cards, share: float, any_card: float) -> dict[int, float]:
    """Update the chance of each closed card, after a move that is made with `share` of them.

    `closed` runs from the best card. The move is taken to be made with the best cards, except
    that the part `any_card` of such moves is spread over the rest.
    """
    left = share * (1 - any_card)
    rest = share * any_card / (1 - left)
    kept = {}
    for card, chance in closed.items():
        best = min(chance, left)
        kept[card], left = best + (chance - best) * rest, left - best
    return odds.chances(kept)


def _shyness(view: View, seat: Seat, rivals: int) -> float:
    return (
        SHYNESS * rivals * (1 / SEAT_EFFECT if seat.seat == still_in(view)[0].seat else SEAT_EFFECT)
    )
