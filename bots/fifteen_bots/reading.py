"""What each rival's closed card is likely to be, and so their final total."""

from collections.abc import Iterable
from dataclasses import dataclass

from fifteen_bots import odds
from fifteen_bots.habits import Habits, Observation, last_draw, observe, study
from fifteen_bots.moves import draws_before_us, still_in
from fifteen_bots.odds import OVER, Cards, Curve
from fifteen_client.strategy import View
from fifteen_protocol.cards import Values, total
from fifteen_protocol.messages import Seat

BLUFFS = 0.15  # the share of raises taken to be made with any card
LOOSE_CALLS = 0.15  # the same for calls, and for `play`
SHYNESS = 1.25  # the odds against a stranger's raising by a pot or more, for each rival
SEAT_EFFECT = 1.5  # the player who wins ties is this much less shy, and the others more so
MAX_PASS_CHANCE = 0.92  # nobody is bet off the best card
ODD_DRAWS = 0.01  # no card is ruled out: people also stop short, and draw on when they are over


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
    values = view.rules.values
    habits_by_name = study(view)
    typical_stops = odds.typical_stops(odds.full_deck(values), len(view.rivals))
    observed = list(observe(view.this_hand))
    readings = []
    for seat in view.rivals:
        habits = habits_by_name[seat.name]
        closed = closed_card(view, seat, habits, deck, observed)
        stops = habits.stops(typical_stops)
        drawn = None
        if seat.forfeit:
            drawn = odds.certainly(OVER)
        elif view.table.phase == "draw" and draws_before_us(view, seat):
            closed = _narrow_by_draws(closed, seat, stops, values)
            drawn = odds.totals(closed, total(seat.open, values))
        shyness = _shyness(view, seat, len(view.rivals))
        readings.append(Rival(seat, habits, closed, stops, shyness, drawn))
    return readings


def _narrow_by_draws(closed: Cards, seat: Seat, stops: Curve, values: Values) -> dict[int, float]:
    """Update the chance of each closed card, after a player has drawn and stopped."""
    weights = {}
    for card, chance in closed.items():
        drew_on, stopped_at = last_draw(card, seat.open, values)
        # With this card, they were content with their final total and not with the one before.
        likelihood = stops[stopped_at] - stops[drew_on] + ODD_DRAWS
        weights[card] = chance * likelihood
    return odds.chances(weights)


def closed_card(
    view: View, seat: Seat, habits: Habits, deck: Cards, observed: Iterable[Observation]
) -> dict[int, float]:
    """The chance of each closed card, best first, from a player's betting in this hand."""
    ranking = odds.ranking(view.rules.values, len(view.rivals))
    closed = odds.chances({card: deck.get(card, 0) for card in ranking})
    closed = narrow(closed, habits.play_share, LOOSE_CALLS)

    if not view.this_hand and view.table.phase == "bet" and seat.last == "bet":
        # After a rejoin the events are gone, but a bet is still on the table. Take it for the
        # first of the round, whose first chip is only the price of staying.
        pot_before = view.table.pot - sum(other.bet for other in view.table.seats)
        pots_raised = (seat.bet - 1) / (pot_before + 1)
        share = habits.raise_share(pots_raised, _shyness(view, seat, len(view.rivals)))
        return narrow(closed, share, BLUFFS)

    for move in observed:
        if move.name != seat.name or move.phase != "bet":
            continue
        if move.raised:
            share = habits.raise_share(move.pots_raised, _shyness(view, seat, move.rivals))
            closed = narrow(closed, share, BLUFFS)
        else:
            share = habits.stickiness / (move.pots_owed + habits.stickiness)
            closed = narrow(closed, share, LOOSE_CALLS)
    return closed


def narrow(closed: Cards, share: float, any_card: float) -> dict[int, float]:
    """Update the chance of each closed card, after a move that is made with `share` of them.

    `closed` runs from the best card. The move is taken to be made with the best cards, except
    that the part `any_card` of such moves is spread over the rest.
    """
    best_share = share * (1 - any_card)  # the top of the range, which always makes the move
    chance_below = share * any_card / (1 - best_share)  # that any lower card makes it
    unassigned = best_share
    weights = {}
    for card, chance in closed.items():
        among_best = min(chance, unassigned)
        unassigned -= among_best
        weights[card] = among_best + (chance - among_best) * chance_below
    return odds.chances(weights)


def _shyness(view: View, seat: Seat, rivals: int) -> float:
    """The odds against a stranger's raising by a pot or more, from this seat."""
    wins_ties = seat.seat == still_in(view)[0].seat
    seat_factor = 1 / SEAT_EFFECT if wins_ties else SEAT_EFFECT
    return SHYNESS * rivals * seat_factor
