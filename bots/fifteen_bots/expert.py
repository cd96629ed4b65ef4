"""The expert: which way of thinking answers each turn, and what it makes of each move.

Importing this loads numpy.
"""

from typing import NamedTuple

from fifteen_bots import blind, estimate, odds
from fifteen_bots.account import BlindAccount
from fifteen_bots.duel import Duel
from fifteen_bots.moves import PASS, PLAY, Mix, cost, within_reach
from fifteen_bots.reading import read
from fifteen_client.strategy import Move, View


class Worth(NamedTuple):
    """The chips that a move can expect from the pot, less all that it has yet to pay."""

    chips: float
    solved: bool = False  # if not, it rests on a reading of the rivals


class Expert:
    """The expert in one seat. All that it keeps between turns is its account of blind bets."""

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
    duel = Duel.of(view)  # even while declaring, so that the next turn has less to solve
    if view.table.phase == "declare":
        # Always play: it is free, it says nothing of the card, and the opener draws last.
        return {PLAY: 1.0}
    if duel:
        return duel.mix()
    return estimate.betting(view) if view.table.phase == "bet" else estimate.drawing(view)


def worth(view: View, move: Move) -> Worth:
    """For any legal move."""
    # Until someone says play, a pass is not out of the hand.
    if view.table.phase == "declare" and (move == PLAY or view.table.opener is None):
        return dealt_worth(view)[view.you.total or 0]
    if move == PASS:
        return Worth(0.0, solved=True)
    if view.table.phase == "ante":
        return Worth(blind.worth(view, move))
    duel = Duel.of(view)
    if view.table.phase == "draw":
        if duel:
            return Worth(duel.drawing_worth()[move], duel.exact)
        return Worth(estimate.drawing_worth(view)[move])
    if duel:
        return Worth(duel.betting_worth(move), duel.exact)
    return Worth(estimate.betting_worth(view, [move])[move][view.you.total or 0])


def pot_share(view: View, move: Move) -> float:
    """The share of the pot that a move can expect, from 0 to 1, if everyone calls it."""
    paying = cost(view, move)
    share = (worth(view, move).chips + paying) / max(within_reach(view, paying), 1)
    return min(max(share, 0), 1)


def dealt_worth(view: View) -> dict[int, Worth]:
    """What each closed card would be worth to a player who is about to say play."""
    if duel := Duel.of(view):
        return {card: Worth(chips, duel.exact) for card, chips in duel.card_worth().items()}
    rivals, least = read(view, odds.full_deck(view.rules.values)), min(view.me.chips, 1)
    cards = estimate.card_worth(view, rivals, Move("bet", least))
    return {card: Worth(max(chips, 0)) for card, chips in cards.items()}
