"""Paying out a hand. The pot is never stored: its slices come from the stakes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from fifteen_protocol.cards import LIMIT, total
from fifteen_protocol.events import Outcome, Result, Share, Slice
from fifteen_protocol.rules.showdown import winning_place
from fifteen_protocol.rules.state import Entrant, Hand


def settle(hand: Hand) -> Hand:
    """Pay every slice. In the hand that comes back, `carried` is what goes to the next pot."""
    live = [entrant for entrant in hand.entrants if entrant.live]
    is_showdown = len(live) > 1
    shown = {e.name: _total(hand, e) for e in live if is_showdown and not e.forfeit}
    slices = tuple(_award(claimants, paid, shown) for claimants, paid in _cut(hand).items())
    received: Counter[str] = Counter()
    carried: Counter[str] = Counter()
    for piece in slices:
        for share in piece.paid_by:
            if piece.reason == "all_over":
                carried[share.name] += share.chips
            else:
                received[piece.winner or share.name] += share.chips
    outcomes = tuple(_outcome(entrant, received[entrant.name], shown) for entrant in hand.entrants)
    result = (
        Result("showdown", outcomes, slices)
        if is_showdown
        else Result("others_passed", outcomes, slices, last=live[0].name)
    )
    return _paid(replace(hand, carried=_shares(carried)), received, result)


def void(hand: Hand) -> Hand:
    """Give back this hand's stakes. A carried pot stays carried."""
    outcomes = tuple(Outcome(entrant.name, 0) for entrant in hand.entrants)
    stakes = {entrant.name: entrant.stake for entrant in hand.entrants}
    return _paid(hand, stakes, Result("void", outcomes, ()))


def _total(hand: Hand, entrant: Entrant) -> int:
    if entrant.closed is None:
        raise ValueError(f"{entrant.name} has neither shown a card nor forfeited.")
    return total((entrant.closed, *entrant.open), hand.values)


def _cut(hand: Hand) -> dict[tuple[str, ...], Counter[str]]:
    """Cut the pot into slices: for each set of claimants, who paid how much of their slice."""
    slices: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for share in hand.carried:
        slices[tuple(e.name for e in hand.entrants if e.live)][share.name] += share.chips
    for low, high in pairwise(sorted({0, *(entrant.stake for entrant in hand.entrants)})):
        payers = [entrant for entrant in hand.entrants if entrant.stake >= high]
        claimants = tuple(payer.name for payer in payers if payer.live)
        slices[claimants].update({payer.name: high - low for payer in payers})
    return slices


def _award(claimants: tuple[str, ...], paid: Counter[str], totals: Mapping[str, int]) -> Slice:
    """Decide who gets one slice. `totals` has those who showed their cards."""
    piece = Slice(paid.total(), _shares(paid), claimants, "unclaimed")
    if not claimants:
        return piece
    if len(claimants) == 1:
        return replace(piece, reason="unopposed", winner=claimants[0])
    # Claimants run from the dealer's left. One who showed no card counts as over.
    in_order = [totals.get(name, LIMIT + 1) for name in claimants]
    place = winning_place(in_order)
    if place is None:
        return replace(piece, reason="all_over")
    is_tie = in_order.count(in_order[place]) > 1
    return replace(piece, reason="tie" if is_tie else "best", winner=claimants[place])


def _outcome(entrant: Entrant, received: int, shown: Mapping[str, int]) -> Outcome:
    net = received - entrant.stake
    if entrant.name not in shown:
        return Outcome(entrant.name, net)
    return Outcome(entrant.name, net, entrant.open, entrant.closed, shown[entrant.name])


def _paid(hand: Hand, received: Mapping[str, int], result: Result) -> Hand:
    entrants = tuple(
        replace(entrant, chips=entrant.chips + received[entrant.name], stake=0, bet=0)
        for entrant in hand.entrants
    )
    return replace(hand, entrants=entrants, result=result)


def _shares(chips: Mapping[str, int]) -> tuple[Share, ...]:
    return tuple(Share(name, amount) for name, amount in chips.items())
