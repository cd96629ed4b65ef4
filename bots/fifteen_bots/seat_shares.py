"""What a seat is worth before any card is seen. Ties and the last draw favour the dealer's left."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log, prod
from typing import NamedTuple

from fifteen_bots import odds
from fifteen_bots.moves import expert_limit
from fifteen_bots.solver import cache
from fifteen_bots.solver.betting import Spot
from fifteen_protocol.messages import Rules

DEPTHS = (0, 1, 5, 25)  # the chips left to bet, in pots, at which two players are solved
POT = 4  # in chips, in those solutions
ITERATIONS = 25  # few, because the solver finds a game's value long before its best play
MAX_SHARE = 0.98  # of the pot, for the better of two seats
MAX_SHARE_IN_A_CROWD = 0.75  # more takes huge bets, which are too risky against several players


class Entrant(NamedTuple):
    """A player who will see a card."""

    name: str
    stake: int
    chips: int  # left to bet


def takings(
    rules: Rules, staying: Sequence[Entrant], stakes: Sequence[int], carried: int
) -> dict[str, float]:
    """The chips that each entrant can expect from the pot, slice by slice.

    `staying` runs from the dealer's left. `stakes` also has the stakes of those who passed.
    """
    expected = {entrant.name: 0.0 for entrant in staying}
    pot = max(carried + sum(stakes), 1)
    # The slice from -1 holds the carried chips, even if nobody has staked any.
    for low, high in pairwise([-1, *sorted({entrant.stake for entrant in staying})]):
        chips = sum(max(min(stake, high) - max(low, 0), 0) for stake in stakes)
        if low < 0:
            chips += carried
        claimants = [entrant for entrant in staying if entrant.stake >= high]
        left = sorted(entrant.chips for entrant in claimants)
        parts = shares(rules, len(left), left[-2] / pot) if len(left) > 1 else [1.0]
        for entrant, share in zip(claimants, parts, strict=True):
            expected[entrant.name] += chips * share
    return expected


def shares(rules: Rules, players: int, depth: float) -> list[float]:
    """Each player's share of the pot, from the dealer's left, with `depth` pots left to bet.

    For two it is solved. Betting widens the gaps that ties make, and less so in a crowd.
    """
    points = tuple(sorted(rules.values.items()))
    first, second = _shares_by_ties(points, 2)
    solved = _first_of_two(points, expert_limit(rules), min(depth, DEPTHS[-1]))
    solved = min(solved, MAX_SHARE if players == 2 else MAX_SHARE_IN_A_CROWD)
    # Find the power of the shares by ties that gives the solved share, and weaken it in a crowd.
    widening = log(solved / (1 - solved)) / log(first / max(second, 1 - MAX_SHARE))
    power = 1 + (widening - 1) / (players - 1)
    weights = [share**power for share in _shares_by_ties(points, players)]
    return [weight / sum(weights) for weight in weights]


@lru_cache(maxsize=32)
def _shares_by_ties(points: tuple[tuple[str, int], ...], players: int) -> tuple[float, ...]:
    """Each seat's share of the pot if all draw alike and nobody bets, so that only ties differ."""
    deck = odds.full_deck(dict(points))
    ends = odds.finish(odds.chances(deck), deck, odds.typical_stops(deck, players - 1))
    all_over = ends[odds.OVER] ** players / players
    shares = []
    for place in range(players):
        rivals = [odds.chances_to_beat(ends, place, n) for n in range(players) if n != place]
        wins = (ends[total] * prod(rival[total] for rival in rivals) for total in range(odds.OVER))
        shares.append(all_over + sum(wins))
    return tuple(shares)


def _first_of_two(points: tuple[tuple[str, int], ...], limit: float | None, depth: float) -> float:
    """The better seat's share between two, interpolated from the nearest solved depths."""
    low, high = next((low, high) for low, high in pairwise(DEPTHS) if depth <= high)
    along = log((1 + depth) / (1 + low)) / log((1 + high) / (1 + low))
    share = _solved(points, limit, low)
    return share + along * (_solved(points, limit, high) - share) if along else share


@lru_cache(maxsize=32)
def _solved(points: tuple[tuple[str, int], ...], limit: float | None, depth: int) -> float:
    """The better seat's share between two, with `depth` pots left to bet."""
    deck = odds.full_deck(dict(points))
    spot = Spot(
        tuple(deck.elements()),
        first_drawer=1,
        ranges=((1.0,) * len(deck),) * 2,
        pot=POT,
        max_bet=POT * depth,
        mover=0 if depth else None,
        limits=(limit, limit),
    )
    # Against a rough plan each player's value is a little too high, so split the difference.
    first, second = cache.shared.solution(spot, ITERATIONS).values[:, 0].sum(1).tolist()
    return float(1 + (first - second) / POT) / 2
