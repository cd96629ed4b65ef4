"""What a seat is worth before any card is seen. Ties and the last draw favour the dealer's left."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log, prod
from typing import NamedTuple

from fifteen_bots import odds
from fifteen_bots.moves import chips_in_slice, expert_limit
from fifteen_bots.odds import ValuesKey
from fifteen_bots.solver import cache
from fifteen_bots.solver.betting import ROOT, Spot, full_ranges
from fifteen_protocol.messages import Rules

DEPTHS = (0, 1, 5, 25)  # the chips left to bet, in pots, at which two players are solved
POT = 4  # in chips, in those solutions
ITERATIONS = 25  # few, because the solver finds a game's value long before its best play
MAX_SHARE = 0.98  # of the pot, for the better of two seats
MAX_SHARE_IN_A_CROWD = 0.75  # more takes huge bets, which are too risky against several players


class Contender(NamedTuple):
    """A player who will see a card."""

    name: str
    stake: int
    chips: int  # left to bet


def takings(
    rules: Rules, staying: Sequence[Contender], stakes: Sequence[int], carried: int
) -> dict[str, float]:
    """The chips that each contender can expect from the pot, slice by slice.

    `staying` runs from the dealer's left. `stakes` also has the stakes of those who passed.
    """
    expected = {contender.name: 0.0 for contender in staying}
    pot = max(carried + sum(stakes), 1)
    levels = sorted({contender.stake for contender in staying})
    for index, (low, high) in enumerate(pairwise([0, *levels])):
        chips = chips_in_slice(stakes, low, high)
        if index == 0:  # the first slice holds the carried chips, even if nobody has staked any
            chips += carried
        claimants = [contender for contender in staying if contender.stake >= high]
        if len(claimants) == 1:
            parts = [1.0]
        else:
            # Nobody can be made to bet more than the second largest stack.
            effective_stack = sorted(claimant.chips for claimant in claimants)[-2]
            parts = shares(rules, len(claimants), depth=effective_stack / pot)
        for claimant, share in zip(claimants, parts, strict=True):
            expected[claimant.name] += chips * share
    return expected


def shares(rules: Rules, players: int, depth: float) -> list[float]:
    """Each player's share of the pot, from the dealer's left, with `depth` pots left to bet.

    For two it is solved. Betting widens the gaps that ties make, and less so in a crowd.
    """
    values = tuple(sorted(rules.values.items()))
    solved = _first_of_two(values, expert_limit(rules), min(depth, DEPTHS[-1]))
    solved = min(solved, MAX_SHARE if players == 2 else MAX_SHARE_IN_A_CROWD)

    # Raising every share to a power widens the gaps. Between two, this power turns the better
    # seat's odds by ties alone into its solved odds.
    first, second = _shares_by_ties(values, 2)
    odds_by_ties = first / max(second, 1 - MAX_SHARE)
    solved_odds = solved / (1 - solved)
    power_for_two = log(solved_odds) / log(odds_by_ties)

    power = 1 + (power_for_two - 1) / (players - 1)  # nearer 1 with each further player
    weights = [share**power for share in _shares_by_ties(values, players)]
    return [weight / sum(weights) for weight in weights]


@lru_cache(maxsize=32)
def _shares_by_ties(values: ValuesKey, players: int) -> tuple[float, ...]:
    """Each seat's share of the pot if all draw alike and nobody bets, so that only ties differ."""
    deck = odds.full_deck(dict(values))
    ends = odds.finish(odds.chances(deck), deck, odds.typical_stops(deck, players - 1))
    all_over = ends[odds.OVER] ** players / players  # a carried pot counts as shared evenly
    shares = []
    for place in range(players):
        other_places = [other for other in range(players) if other != place]
        beats_each = [odds.chances_to_beat(ends, place, other) for other in other_places]
        wins = [
            ends[total] * prod(beats[total] for beats in beats_each) for total in range(odds.OVER)
        ]
        shares.append(all_over + sum(wins))
    return tuple(shares)


def _first_of_two(values: ValuesKey, limit: float | None, depth: float) -> float:
    """The better seat's share between two, interpolated from the nearest solved depths."""
    low, high = next((low, high) for low, high in pairwise(DEPTHS) if depth <= high)
    # The depths are far apart, and each further pot matters less, so the scale is logarithmic.
    along = log((1 + depth) / (1 + low)) / log((1 + high) / (1 + low))
    low_share = _solved(values, limit, low)
    if not along:  # there is no need to solve the deeper one
        return low_share
    return low_share + along * (_solved(values, limit, high) - low_share)


@lru_cache(maxsize=32)
def _solved(values: ValuesKey, limit: float | None, depth: int) -> float:
    """The better seat's share between two, with `depth` pots left to bet."""
    deck = odds.full_deck(dict(values))
    spot = Spot(
        tuple(deck.elements()),
        first_drawer=1,
        ranges=full_ranges(len(deck)),
        pot=POT,
        max_bet=POT * depth,
        mover=0 if depth else None,
        limits=(limit, limit),
    )
    # Against a rough plan each player's value is a little too high, so split the difference.
    at_root = cache.shared.solution(spot, ITERATIONS).values[:, ROOT]  # [player, card]
    first, second = at_root.sum(1).tolist()
    return float(1 + (first - second) / POT) / 2
