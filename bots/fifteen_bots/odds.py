"""The arithmetic of drawing. Cards are their points, and every total past 15 is `OVER`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import exp

from fifteen_client.strategy import View
from fifteen_protocol.cards import LIMIT, SUITS, Values
from fifteen_protocol.rules.showdown import beats

OVER = LIMIT + 1
TOTALS = range(OVER + 1)

RISK_AGAINST_ONE = 0.56  # the chance of going over at which a sound player stops, heads-up
RISK_FOR_EACH_MORE = 0.04  # added for each further rival
RISK_SPREAD = 0.07  # how widely strangers differ about that risk

ValuesKey = tuple[tuple[str, int], ...]
"""The points of each rank, as pairs, so that they can be a cache's key."""

Cards = Mapping[int, float]
"""How many cards there are of each value, or how likely each value is."""

Curve = Sequence[float]
"""A number for each total, from 0 to `OVER`."""


def full_deck(values: Values) -> Counter[int]:
    """How many cards there are of each value, lowest first."""
    return Counter(sorted(values.values()) * len(SUITS))


def unseen(view: View) -> Counter[int]:
    """The deck without our own card and the open ones."""
    seen = [view.you.card] if view.you.card else []
    for seat in view.table.seats:
        seen.extend(seat.open)
    values = view.rules.values
    return full_deck(values) - Counter(values[card[0]] for card in seen)


def chances(cards: Cards) -> dict[int, float]:
    """Scale counts or weights so that they add up to 1."""
    whole = sum(cards.values())
    return {card: count / whole for card, count in cards.items()}


def totals(closed: Cards, shown: int) -> Curve:
    """The chance of each total, for a player with these open points."""
    curve = [0.0 for _ in TOTALS]
    for card, chance in closed.items():
        curve[min(card + shown, OVER)] += chance
    return curve


def certainly(total: int) -> Curve:
    """The chance of each total, for a player who is known to end on this one."""
    return totals({total: 1.0}, shown=0)


def risk(total: int, deck: Cards) -> float:
    """The share of the deck that takes this total over."""
    return sum(count for card, count in deck.items() if total + card > LIMIT) / sum(deck.values())


def acceptable_risk(rivals: int) -> float:
    """The risk at which a sound player stops. It takes a higher total to beat more rivals."""
    return RISK_AGAINST_ONE + RISK_FOR_EACH_MORE * (rivals - 1)


def typical_stops(deck: Cards, rivals: int) -> Curve:
    """The chance that a stranger is content with each total."""
    return _typical_stops(tuple(deck.items()), rivals)


@lru_cache(maxsize=64)
def _typical_stops(deck: tuple[tuple[int, float], ...], rivals: int) -> Curve:
    stops = []
    for total in range(LIMIT):
        excess_risk = risk(total, dict(deck)) - acceptable_risk(rivals)
        stops.append(logistic(excess_risk / RISK_SPREAD))
    return (*stops, 1.0, 1.0)  # everyone stops on 15, and when over


def logistic(x: float) -> float:
    """Rise smoothly from 0 to 1, through a half where `x` is 0."""
    return 1 / (1 + exp(-x))


def finish(closed: Cards, deck: Cards, stops: Curve) -> Curve:
    """The chance of each final total, for a player who has yet to draw.

    A player ends on a total if they are content with it, and were not with the one before.
    """
    # The chance of coming to each total, for a player who never stopped.
    reached = [closed.get(total, 0.0) for total in TOTALS]
    ends = [chance * stop for chance, stop in zip(reached, stops, strict=True)]
    draws = chances(deck).items()
    for total in range(1, LIMIT):
        for card, chance in draws:
            after = min(total + card, OVER)
            arriving = reached[total] * chance
            reached[after] += arriving
            ends[after] += arriving * (stops[after] - stops[total])
    return ends


def card_worth(prize: Curve, deck: Cards) -> dict[int, float]:
    """What each closed card is worth with the best drawing. The deck is taken as endless."""
    worth = list(prize) + [prize[OVER]] * LIMIT  # by total, with room for any card past 15
    draws = chances(deck).items()
    for total in reversed(range(1, LIMIT)):
        drawn = sum([chance * worth[total + card] for card, chance in draws])
        worth[total] = max(worth[total], drawn)
    return {card: worth[card] for card in deck}


def draw_worth(total: int, prize: Curve, deck: Cards) -> float:
    """What one more card is worth with the best drawing after it, each card leaving the deck."""
    size = sum(deck.values())

    @cache
    def draw(taken: tuple[int, ...]) -> float:
        now = total + sum(taken)
        worth = 0.0
        for card, count in deck.items():
            left = count - taken.count(card)
            if left > 0:
                best = prize[min(now + card, OVER)]
                if now + card < LIMIT:
                    best = max(best, draw(tuple(sorted((*taken, card)))))
                worth += left * best
        return worth / (size - len(taken))

    return draw(())


def outranked(view: View) -> float:
    """The share of the deck that is a better closed card than ours."""
    deck = full_deck(view.rules.values)
    best_first = ranking(view.rules.values, len(view.rivals))
    better_cards = best_first[: best_first.index(view.you.total or 0)]
    return sum(deck[card] for card in better_cards) / deck.total()


def ranking(values: Values, rivals: int) -> tuple[int, ...]:
    """Closed cards from best to worst, against this many strangers."""
    return _ranking(tuple(values.items()), rivals)


@lru_cache(maxsize=64)
def _ranking(values: ValuesKey, rivals: int) -> tuple[int, ...]:
    deck = full_deck(dict(values))
    ends = finish(chances(deck), deck, typical_stops(deck, rivals))
    wins = []
    for total in range(OVER):
        # A rival loses by going over, by stopping lower, or in half of the ties.
        beats_one = ends[OVER] + sum(ends[:total]) + ends[total] / 2
        wins.append(beats_one**rivals)
    worth = card_worth([*wins, 0.0], deck)
    return tuple(sorted(worth, key=lambda card: -worth[card]))


def chances_to_beat(ends: Curve, place: int, rival_place: int) -> Curve:
    """For each total that is not over, the chance that it beats a rival whose hand `ends` so."""
    # For each total, the chance that the rival is over or below it.
    below = list(accumulate(ends[:OVER], initial=ends[OVER]))
    return [below[count] for count in _totals_beaten(place, rival_place)]


@cache
def _totals_beaten(place: int, rival_place: int) -> tuple[int, ...]:
    """For each total, how many of a rival's totals it beats, from the lowest up."""
    totals = range(OVER)
    return tuple(
        sum(beats(ours, place, theirs, rival_place) for theirs in totals) for ours in totals
    )
