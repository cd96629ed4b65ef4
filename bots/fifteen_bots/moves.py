"""Plain facts of the table, and the moves that every level builds from them."""

from fifteen_client.strategy import Move, View
from fifteen_protocol import SEATS
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Rules, Seat
from fifteen_protocol.rules.showdown import beats

Mix = dict[Move, float]
"""The chance of each move."""

PASS, PLAY, DRAW, ENOUGH = Move("pass"), Move("play"), Move("draw"), Move("enough")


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
    return still_in(view)[0].seat if view.table.opener is None else view.table.opener


def winnable_pot(view: View, paying: int) -> int:
    """The part of the pot that we could win if we pay this much and everyone calls."""
    stakes = (s.stake + (s.chips if s.status == "playing" else 0) for s in view.table.seats)
    return view.table.carried + sum(min(stake, view.me.stake + paying) for stake in stakes)


def even_share(view: View) -> float:
    """The share of the pot that each live player would have if all were equally placed."""
    return 1 / (len(view.rivals) + 1)


def highest_bet(view: View) -> int:
    return max(seat.bet for seat in view.table.seats)


def table_limit(rules: Rules) -> float | None:
    """The most that the rules let anyone raise by, in pots."""
    return 1.0 if rules.limit == "pot" else None


def expert_limit(rules: Rules) -> float | None:
    """The most that the expert raises by, in pots.

    With no ante the game is a friendly one, which frequent all-in bets would spoil.
    """
    return table_limit(rules) or (None if rules.ante else 2.0)


def small_bet(view: View) -> int:
    """A fiftieth of the starting chips, or the ante: enough to play for, and no harm to lose."""
    return max(1, view.rules.chips // 50, view.rules.ante)


def small_blind_bet(view: View) -> float:
    """A small bet, cut down for a player who is short of chips."""
    return min(small_bet(view), view.me.chips / 10)


def stay(view: View) -> Move:
    """The cheapest way to stay in a betting round."""
    legal = view.legal
    return Move("check") if "check" in legal else Move("call") if "call" in legal else bet(view, 1)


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
    return bet(view, highest + pots * max(view.table.pot + highest - view.me.bet, small_bet(view)))


def cost(view: View, move: Move) -> int:
    """The chips that a move would add to the pot."""
    if move.amount is not None:
        return move.amount - view.me.bet
    return view.legal[move.action].cost or 0


def follow_blind_bet(view: View, limit: float) -> Move:
    """Stay in the ante round for a total of up to `limit`, or for a small raise beyond it."""
    cheap = stay(view)
    paying = cost(view, cheap)
    return cheap if view.me.bet + paying <= limit or paying <= view.me.bet / 2 else PASS
