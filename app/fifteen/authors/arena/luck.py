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
from fifteen_protocol.rules.state import Hand

_OVER = LIMIT + 1  # stands for any total that is over
_STOPS_ON = 11  # everyone is assumed to draw until they have this total
_PRIOR_HANDS = 30  # a closed card's past winnings are half believed after this many hands with it

Points = tuple[int, ...]  # of the thirteen ranks


class _Contender(NamedTuple):
    total: int
    may_draw: bool


def luck_of_draw(hand: Hand, card: str) -> list[float]:
    """Each player's luck when `card` is the open card that `hand` waits for."""
    live, points = hand.live(), tuple(hand.values.values())
    left = {value: len(SUITS) * count for value, count in _ranks_by_points(points).items()}
    contenders = []
    for place, entrant in enumerate(hand.entrants):
        cards = (entrant.closed, *entrant.open) if entrant.closed else ()
        for dealt in cards:  # those of a player who passed stay out of the deck too
            left[hand.values[dealt[0]]] -= 1
        if entrant.live:
            points_held = min(total(cards, hand.values), _OVER)
            contenders.append(_Contender(points_held, place in hand.to_move))
    chances = _chances_by_card(tuple(contenders), live.index(hand.to_move[0]), points)
    size, came = sum(left.values()), chances[hand.values[card[0]]]
    gained = [
        chance - sum([count * chances[value][index] for value, count in left.items()]) / size
        for index, chance in enumerate(came)
    ]
    # If everyone is over, nobody wins, and each stake goes back.
    all_over, pot = -sum(gained), hand.pot
    luck = [all_over * entrant.stake for entrant in hand.entrants]
    for place, chance in zip(live, gained, strict=True):
        luck[place] += chance * pot
    return luck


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
    by_ending = {
        final: _chances([*endings[:drawer], {final: 1.0}, *endings[drawer + 1 :]])
        for final in range(_STOPS_ON, _OVER + 1)
    }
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
    """Each one's chance of the pot. Totals are called from the strongest down."""
    chances, unbeaten = [0.0] * len(endings), 1.0
    uncalled = [1.0] * len(endings)
    for final, index in _strongest_first(len(endings)):
        if unbeaten and (chance := endings[index].get(final)):
            holds_it = min(chance / uncalled[index], 1.0)
            chances[index] += unbeaten * holds_it
            unbeaten *= 1 - holds_it
            uncalled[index] -= chance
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
        # By player and size of pot, and then by the card's points: hands held, and chips won.
        self._held: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        self._won: dict[tuple[str, int], dict[int, float]] = defaultdict(lambda: defaultdict(float))

    def of(self, hand: Hand) -> list[float]:
        """Each player's luck in a hand just dealt. What one gains, the others lose evenly."""
        luck, live = [0.0] * len(hand.entrants), hand.live()
        ranks = _ranks_by_points(tuple(hand.values.values()))
        for place in live:
            key, points_held = _situation(hand, place)
            held, won = self._held[key], self._won[key]
            mean_won = sum(won.values()) / max(held.total(), 1)
            worth = {v: (won[v] - mean_won * held[v]) / (held[v] + _PRIOR_HANDS) for v in ranks}
            average = sum([worth[v] * count for v, count in ranks.items()]) / len(hand.values)
            gained = worth[points_held] - average
            for other in live:
                luck[other] += gained if other == place else -gained / (len(live) - 1)
        return luck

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
    return (entrant.name, entrant.stake.bit_length() // 2), hand.values[entrant.closed[0]]
