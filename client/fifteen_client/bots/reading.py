"""What each rival's closed card is likely to be, and so their final total."""

from dataclasses import dataclass

from fifteen_client.bots import odds
from fifteen_client.bots.habits import Act, Habits, acts, last_step, study
from fifteen_client.bots.odds import TOTALS, Cards, Curve
from fifteen_client.bots.table import place, wins_tie_with
from fifteen_client.strategy import View
from fifteen_protocol.messages import Seat

BLUFFS = 0.15  # the share of raises taken to be made with any card
LOOSE = 0.15  # the same for calls, and for `play`
STICKY = 5.0  # a stranger passes half the time to a bet of this many pots
SHY = 1.25  # the odds against a stranger's raising by the pot or more, for each of their rivals
BOLD = 1.5  # how much less shy a stranger is for winning ties against us
MOST_PASSES = 0.92  # nobody is bet off the best card


@dataclass(frozen=True)
class Rival:
    seat: Seat
    habits: Habits
    closed: Cards  # the chance of each closed card, best card first
    stops: Curve
    stickiness: float
    shyness: float
    drawn: Curve | None  # the chance of each total, once they have had their draw

    def passes(self, pots: float) -> float:
        """The chance that they pass to a bet of this many pots."""
        return min(pots / (pots + self.stickiness), MOST_PASSES)


def read(view: View, deck: Cards) -> list[Rival]:
    """`deck` holds the cards that a rival could have."""
    values, rivals, habits = view.rules.values, view.rivals, study(view)
    usual = odds.usual_stops(odds.full_deck(values), len(rivals))
    dealt = odds.chances({card: deck.get(card, 0) for card in odds.ranking(values, len(rivals))})
    story, opener, readings = list(acts(view.this_hand)), view.table.opener, []
    for seat in rivals:
        known, closed, drawn = habits[seat.name], dealt, None
        ahead = -1 if wins_tie_with(view, seat) else 1
        stops, stickiness = known.stops(usual), known.stickiness(STICKY)
        shyness = SHY * len(rivals) / BOLD**ahead
        if view.table.phase != "ante":
            closed = narrow(closed, known.plays(), LOOSE)
        for act in [act for name, act in story if name == seat.name] or _last_act(view, seat):
            if act.phase == "bet" and act.added:
                closed = narrow(closed, known.raises(act.added, shyness), BLUFFS)
            elif act.phase == "bet":
                closed = narrow(closed, stickiness / (act.faced + stickiness), LOOSE)
        if view.table.phase == "draw" and place(seat, opener) < place(view.me, opener):
            steps = {card: last_step(card, seat.open, values) for card in closed}
            # Never zero: people also stop short, and draw on when they are over.
            fits = {card: stops[end] - stops[last] + 0.01 for card, (last, end) in steps.items()}
            closed = odds.chances({card: closed[card] * fits[card] for card in closed})
            drawn = [0.0 for _ in TOTALS]
            for card, chance in closed.items():
                drawn[steps[card][1]] += chance
        readings.append(Rival(seat, known, closed, stops, stickiness, shyness, drawn))
    return readings


def narrow(closed: Cards, share: float, any_card: float) -> dict[int, float]:
    """The cards behind a move that is made with this share of them: mostly the best ones."""
    left = share * (1 - any_card)
    rest = share * any_card / (1 - left)
    kept = {}
    for card, chance in closed.items():
        best = min(chance, left)
        kept[card], left = best + (chance - best) * rest, left - best
    return odds.chances(kept)


def _last_act(view: View, seat: Seat) -> list[Act]:
    """After a rejoin the events are gone, but a bet is still on the table."""
    if view.table.phase != "bet" or seat.last != "bet":
        return []
    pot = view.table.pot - sum(other.bet for other in view.table.seats)
    return [Act("bet", "bet", added=(seat.bet - 1) / (pot + 1))]
