"""Which moves are legal. Nothing here reads a closed card, so the answer gives none away."""

from fifteen_protocol.errors import ProtocolError
from fifteen_protocol.messages import Legal
from fifteen_protocol.rules.inputs import Decision
from fifteen_protocol.rules.state import Hand


def legal_moves(hand: Hand) -> tuple[Legal, ...]:
    if hand.waits_for != "turn":
        return ()
    if hand.phase == "declare":
        return Legal("play"), Legal("pass")
    if hand.phase == "draw":
        return Legal("draw"), Legal("enough")
    mover, highest = hand.mover, hand.highest_bet
    owed = highest - mover.bet
    legal = [Legal("check" if hand.phase == "ante" and not owed else "pass")]
    if owed:
        legal.append(Legal("call", cost=min(owed, mover.chips)))
    most = mover.bet + mover.chips
    if hand.pot_limit:
        most = min(most, _pot_limit(hand, highest, owed))
    if most > highest and _can_be_answered(hand, hand.to_move[0]):
        legal.append(Legal("bet", min=highest + 1, max=most))
    return tuple(legal)


def check_move(hand: Hand, move: Decision) -> None:
    """Raise ProtocolError unless the move is among those that `legal_moves` lists."""
    offers = {offer.action: offer for offer in legal_moves(hand)}
    offer = offers.get(move.action)
    if offer is None:
        choices = " or ".join(f"`{action}`" for action in offers) or "nothing"
        raise ProtocolError("illegal_move", f"`{move.action}` is not legal now: say {choices}.")
    if offer.min is None or offer.max is None:
        if move.amount is not None:
            raise ProtocolError("bad_amount", f"`amount` goes with `bet`, not `{move.action}`.")
    elif move.amount is None or not offer.min <= move.amount <= offer.max:
        raise ProtocolError(
            "bad_amount",
            f"A bet needs an `amount` from {offer.min} to {offer.max}: your total for the round.",
        )


def forced_move(hand: Hand) -> Decision:
    """The move that costs nothing, for a player who does not answer."""
    if hand.phase == "declare" and not hand.mover.chips:
        return Decision("play", forced=True)
    free = ("check", "pass", "enough")
    return Decision(next(o.action for o in legal_moves(hand) if o.action in free), forced=True)


def has_betting_turn(hand: Hand, place: int) -> bool:
    """Whether this entrant has chips, and either a bet to answer or someone to bet against."""
    entrant = hand.entrants[place]
    return entrant.chips > 0 and (entrant.bet < hand.highest_bet or _can_be_answered(hand, place))


def _pot_limit(hand: Hand, highest: int, owed: int) -> int:
    """The largest total that the pot limit allows. It is never 0, or nobody could stay in."""
    return max(hand.ante if hand.phase == "ante" else highest + hand.pot + owed, 1)


def _can_be_answered(hand: Hand, place: int) -> bool:
    return any(hand.entrants[other].chips for other in hand.live() if other != place)
