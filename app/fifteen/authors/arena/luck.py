"""How much of a hand's result was the luck of the cards.

A card's luck is what the hand is worth with that card, less what it is worth on average over all
the cards that could have come instead. The worth is only a guess. But the guess is fixed before the
card is picked, so luck averages exactly zero, however the players play and whatever they remember.
A poor guess takes out less noise, and never favours anyone.

Each figure here is in chips, with one for each place from the dealer's left, and they sum to zero.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from fifteen_protocol.cards import LIMIT, SUITS, total
from fifteen_protocol.rules.showdown import strength
from fifteen_protocol.rules.state import Entrant, Hand

_OVER = LIMIT + 1  # stands for any total that is over
_STOPS_ON = 11  # everyone is assumed to draw until they have this total
_PRIOR_HANDS = 30  # a closed card's past winnings are half believed after this many hands with it

Points = tuple[int, ...]  # of the thirteen ranks


class _Contender(NamedTuple):
    total: int
    may_draw: bool


def luck_of_draw(hand: Hand, card: str) -> list[float]:
    """Each player's luck when `card` is the open card that `hand` waits for."""
    live = hand.live()
    drawer = live.index(hand.to_move[0])
    chances = _chances_by_card(_contenders(hand), drawer, tuple(hand.values.values()))
    left = _cards_left(hand)

    # What the card adds to each live player's chance of the pot, against the average card.
    gained = []
    for index, chance in enumerate(chances[hand.values[card[0]]]):
        average = sum(count * chances[value][index] for value, count in left.items()) / left.total()
        gained.append(chance - average)

    # What they gain together comes from the chance that all are over, when each stake goes back.
    all_over = -sum(gained)
    luck = [all_over * entrant.stake for entrant in hand.entrants]
    for place, chance in zip(live, gained, strict=True):
        luck[place] += chance * hand.pot
    return luck


def _contenders(hand: Hand) -> tuple[_Contender, ...]:
    """The live players, from the dealer's left."""
    contenders = []
    for place in hand.live():
        points_held = min(total(_cards_of(hand.entrants[place]), hand.values), _OVER)
        contenders.append(_Contender(points_held, may_draw=place in hand.to_move))
    return tuple(contenders)


def _cards_left(hand: Hand) -> Counter[int]:
    """How many cards of each value are in the deck. A passed card stays out of it."""
    left = Counter(list(hand.values.values()) * len(SUITS))
    for entrant in hand.entrants:
        left.subtract(hand.values[card[0]] for card in _cards_of(entrant))
    return left


def _cards_of(entrant: Entrant) -> tuple[str, ...]:
    return (entrant.closed, *entrant.open) if entrant.closed else ()


@cache
def _ranks_by_points(points: Points) -> Counter[int]:
    return Counter(points)


@lru_cache(maxsize=4096)
def _chances_by_card(
    contenders: tuple[_Contender, ...], drawer: int, points: Points
) -> dict[int, list[float]]:
    """Each contender's chance of the pot, by the points of the drawer's next card."""
    endings = [
        _final_totals(points_held, points) if may_draw else {points_held: 1.0}
        for points_held, may_draw in contenders
    ]
    by_ending = {}  # everyone's chances, by the total that the drawer ends on
    for final in range(_STOPS_ON, _OVER + 1):
        endings[drawer] = {final: 1.0}
        by_ending[final] = _chances(endings)
    by_card = {}
    for value in set(points):
        finals = _final_totals(min(contenders[drawer].total + value, _OVER), points)
        by_card[value] = [
            sum(chance * by_ending[final][index] for final, chance in finals.items())
            for index in range(len(contenders))
        ]
    return by_card


@cache
def _final_totals(points_held: int, points: Points) -> dict[int, float]:
    """The chance of each final total, for one who draws from an endless deck."""
    if points_held >= _STOPS_ON:
        return {points_held: 1.0}
    finals: dict[int, float] = defaultdict(float)
    for value in points:
        for final, chance in _final_totals(min(points_held + value, _OVER), points).items():
            finals[final] += chance / len(points)
    return dict(finals)


def _chances(endings: Sequence[dict[int, float]]) -> list[float]:
    """Each one's chance of the pot, given each one's chance of each final total.

    Totals are called out from the strongest down, and the first that anyone holds wins.
    """
    chances = [0.0] * len(endings)
    nobody_has_won = 1.0
    not_yet_called = [1.0] * len(endings)  # the chance that each one's total is still to come
    for final, index in _strongest_first(len(endings)):
        chance = endings[index].get(final)
        if chance and nobody_has_won:
            holds_it = min(chance / not_yet_called[index], 1.0)
            chances[index] += nobody_has_won * holds_it
            nobody_has_won *= 1 - holds_it
            not_yet_called[index] -= chance
    return chances


@cache
def _strongest_first(players: int) -> list[tuple[int, int]]:
    """Each total that is not over, at each place, in the order in which they win."""
    hands = [(final, place) for final in range(1, LIMIT + 1) for place in range(players)]
    return sorted(hands, key=lambda hand: strength(*hand), reverse=True)


class DealLuck:
    """Estimates the luck of closed cards.

    A closed card's worth depends on the betting to come, so it is learned from earlier hands.
    """

    def __init__(self) -> None:
        # By player and size of stake, and then by the card's points: hands held, and chips won.
        self._held: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        self._won: dict[tuple[str, int], dict[int, float]] = defaultdict(lambda: defaultdict(float))

    def of(self, hand: Hand) -> list[float]:
        """Each player's luck in a hand just dealt. What one gains, the others lose evenly."""
        luck = [0.0] * len(hand.entrants)
        live = hand.live()
        for place in live:
            gained = self._above_average(hand, place)
            for other in live:
                if other == place:
                    luck[other] += gained
                else:
                    luck[other] -= gained / (len(live) - 1)
        return luck

    def _above_average(self, hand: Hand, place: int) -> float:
        """What a player's closed card is worth to them, less what the average card is."""
        key, points_held = _situation(hand, place)
        held = self._held[key]
        won = self._won[key]
        ranks = _ranks_by_points(tuple(hand.values.values()))
        mean_won = sum(won.values()) / max(held.total(), 1)
        worth = {}
        for value in ranks:
            # The prior is that a card wins no more than the mean.
            won_above_mean = won[value] - mean_won * held[value]
            worth[value] = won_above_mean / (held[value] + _PRIOR_HANDS)
        average = sum(worth[value] * count for value, count in ranks.items()) / len(hand.values)
        return worth[points_held] - average

    def learn(self, hand: Hand, won: Sequence[float]) -> None:
        """Learn from a hand's result. Call `of` first, so that no hand is judged by its own."""
        for place in hand.live():
            key, points_held = _situation(hand, place)
            self._held[key][points_held] += 1
            self._won[key][points_held] += won[place]


def _situation(hand: Hand, place: int) -> tuple[tuple[str, int], int]:
    """The player's name with the rough size of their stake, and their closed card's points."""
    entrant = hand.entrants[place]
    assert entrant.closed is not None
    stake_size = entrant.stake.bit_length() // 2  # one more for each fourfold rise
    return (entrant.name, stake_size), hand.values[entrant.closed[0]]
