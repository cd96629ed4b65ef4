"""Plain facts of the table, and the moves that every level builds from them."""

from collections.abc import Iterable

from fifteen_client.strategy import Move, View
from fifteen_protocol import SEATS
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Rules, Seat
from fifteen_protocol.rules.showdown import beats

Mix = dict[Move, float]
"""The chance of each move."""

PASS = Move("pass")
PLAY = Move("play")
DRAW = Move("draw")
ENOUGH = Move("enough")

FRIENDLY_LIMIT = 2.0  # in pots: the most that the expert raises by with no ante
SMALL_BETS_IN_A_STACK = 50
SHORT_STACK_BETS = 10  # a small blind bet leaves chips for this many


def blend(*parts: tuple[Move, float]) -> Mix:
    """Turn weighted moves into chances. Moves that turn out to be the same are joined."""
    mix: Mix = {}
    whole = sum(weight for _, weight in parts)
    for move, weight in parts:
        if weight:
            mix[move] = mix.get(move, 0.0) + weight / whole
    return mix


def likeliest(mix: Mix) -> Move:
    return max(mix, key=lambda move: mix[move])


def turn_order(seat: Seat, after: int | None) -> int:
    """How far a seat is from the left of seat `after`, which orders ties and drawing."""
    return (seat.seat - (after or 0) - 1) % SEATS


def wins_tie_with(view: View, rival: Seat) -> bool:
    dealer = view.table.dealer
    return beats(LIMIT, turn_order(view.me, dealer), LIMIT, turn_order(rival, dealer))


def wins_ties(view: View) -> bool:
    """Whether we win a tie with every live rival."""
    return all(wins_tie_with(view, rival) for rival in view.rivals)


def still_in(view: View) -> list[Seat]:
    """The live players, ourselves included, from the dealer's left."""
    return sorted([view.me, *view.rivals], key=lambda seat: turn_order(seat, view.table.dealer))


def opener(view: View) -> int:
    """The seat that draws last. Until someone says play, guess the first who is asked."""
    if view.table.opener is None:
        return still_in(view)[0].seat
    return view.table.opener


def draws_before_us(view: View, rival: Seat) -> bool:
    last_to_draw = opener(view)
    return turn_order(rival, last_to_draw) < turn_order(view.me, last_to_draw)


def winnable_pot(view: View, paying: int) -> int:
    """The part of the pot that we could win if we pay this much and everyone calls."""
    our_stake = view.me.stake + paying
    pot = view.table.carried
    for seat in view.table.seats:
        could_add = seat.chips if seat.status == "playing" else 0
        pot += min(seat.stake + could_add, our_stake)
    return pot


def chips_in_slice(stakes: Iterable[int], low: int, high: int) -> int:
    """The chips that these stakes have put into the pot between two levels of stake."""
    return sum(min(stake, high) - low for stake in stakes if stake > low)


def even_share(view: View) -> float:
    """The share of the pot that each live player would have if all were equally placed."""
    return 1 / (len(view.rivals) + 1)


def highest_bet(view: View) -> int:
    return max(seat.bet for seat in view.table.seats)


def has_bet_above_least(view: View) -> bool:
    """Whether we have put more into this round than the one chip that staying in costs."""
    return view.me.bet > 1


def table_limit(rules: Rules) -> float | None:
    """The most that the rules let anyone raise by, in pots."""
    return 1.0 if rules.limit == "pot" else None


def expert_limit(rules: Rules) -> float | None:
    """The most that the expert raises by, in pots.

    With no ante the game is a friendly one, which frequent all-in bets would spoil.
    """
    limit = table_limit(rules)
    if limit is None and not rules.ante:
        return FRIENDLY_LIMIT
    return limit


def small_bet(view: View) -> int:
    """A fiftieth of the starting chips, or the ante: enough to play for, and no harm to lose."""
    return max(1, view.rules.chips // SMALL_BETS_IN_A_STACK, view.rules.ante)


def small_blind_bet(view: View) -> float:
    """A small bet, cut down for a player who is short of chips."""
    return min(small_bet(view), view.me.chips / SHORT_STACK_BETS)


def stay(view: View) -> Move:
    """The cheapest way to stay in a betting round."""
    if "check" in view.legal:
        return Move("check")
    if "call" in view.legal:
        return Move("call")
    return bet(view, 1)


def bet(view: View, amount: float) -> Move:
    """The legal bet nearest to `amount` that a rival could match, or else a call."""
    offer = view.legal.get("bet")
    if offer is None or offer.min is None or offer.max is None:
        return Move("call")
    matched = max(rival.bet + rival.chips for rival in view.rivals)
    if matched < offer.min:
        return Move("call")
    return Move("bet", min(max(round(amount), offer.min), offer.max, matched))


def raise_by(view: View, pots: float) -> Move:
    """The legal bet nearest to calling and then adding this many times the pot."""
    highest = highest_bet(view)
    pot_after_calling = view.table.pot + highest - view.me.bet
    return bet(view, highest + pots * max(pot_after_calling, small_bet(view)))


def cost(view: View, move: Move) -> int:
    """The chips that a move would add to the pot."""
    if move.amount is not None:
        return move.amount - view.me.bet
    return view.legal[move.action].cost or 0


def follow_blind_bet(view: View, limit: float) -> Move:
    """Stay in the ante round for a total of up to `limit`, or for a small raise beyond it."""
    cheap = stay(view)
    paying = cost(view, cheap)
    is_within_limit = view.me.bet + paying <= limit
    is_small_raise = paying <= view.me.bet / 2
    return cheap if is_within_limit or is_small_raise else PASS
