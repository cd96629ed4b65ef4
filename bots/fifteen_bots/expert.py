"""The `expert` level: picks the method that suits each turn, and values any move by it.

Importing this loads numpy.
"""

from typing import NamedTuple

from fifteen_bots import blind, estimate, odds
from fifteen_bots.account import BlindAccount
from fifteen_bots.heads_up import HeadsUp
from fifteen_bots.moves import PASS, PLAY, Mix, cost, winnable_pot
from fifteen_bots.reading import read
from fifteen_client.strategy import Move, View


class Worth(NamedTuple):
    """The chips that a move can expect from the pot, less all that it has yet to pay."""

    chips: float
    solved: bool = False  # if not, it rests on a reading of the rivals


class Expert:
    """The expert in one seat. All that it keeps between turns is its account of blind bets.

    It works out its rivals' habits afresh, from the events in each view.
    """

    def __init__(self) -> None:
        self.account = BlindAccount()

    def __call__(self, view: View) -> Mix:
        if view.table.phase == "ante" and not view.rules.ante:
            self.account.update(view)
        return expert(view, overdrawn=self.account.is_overdrawn(view))


def expert(view: View, *, overdrawn: bool = False) -> Mix:
    """The chance of each move. Hints and the review keep no account, so are never overdrawn."""
    if view.table.phase == "ante":
        return blind.betting(view, overdrawn=overdrawn)
    heads_up = HeadsUp.of(view)  # even while declaring, so that the next turn has less to solve
    if view.table.phase == "declare":
        # Always play: it is free, it says nothing of the card, and the opener draws last.
        return {PLAY: 1.0}
    if heads_up:
        return heads_up.mix()
    if view.table.phase == "bet":
        return estimate.betting(view)
    return estimate.drawing(view)


def worth(view: View, move: Move) -> Worth:
    """What any legal move is worth, whether or not the expert would make it."""
    total = view.you.total or 0
    if view.table.phase == "declare":
        # Until someone says play, a pass is not out of the hand.
        stays_in = move == PLAY or view.table.opener is None
        if stays_in:
            return dealt_worth(view)[total]
    if move == PASS:
        return Worth(0.0, solved=True)
    if view.table.phase == "ante":
        return Worth(blind.worth(view, move))
    heads_up = HeadsUp.of(view)
    if view.table.phase == "draw":
        if heads_up:
            return Worth(heads_up.drawing_worth()[move], heads_up.exact)
        return Worth(estimate.drawing_worth(view)[move])
    if heads_up:
        return Worth(heads_up.betting_worth(move), heads_up.exact)
    by_card = estimate.betting_worth(view, [move])[move]
    return Worth(by_card[total])


def pot_share(view: View, move: Move) -> float:
    """The share of the pot that a move can expect, from 0 to 1, if everyone calls it."""
    paying = cost(view, move)
    share = (worth(view, move).chips + paying) / max(winnable_pot(view, paying), 1)
    return min(max(share, 0), 1)


def dealt_worth(view: View) -> dict[int, Worth]:
    """What each closed card would be worth to a player who is about to say play."""
    heads_up = HeadsUp.of(view)
    if heads_up:
        return {card: Worth(chips, heads_up.exact) for card, chips in heads_up.card_worth().items()}
    rivals = read(view, odds.full_deck(view.rules.values))
    least_bet = Move("bet", min(view.me.chips, 1))
    cards = estimate.card_worth(view, rivals, least_bet)
    return {card: Worth(max(chips, 0)) for card, chips in cards.items()}
