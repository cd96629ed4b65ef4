"""The expert's likeliest move and the reason for it, as facts. hint_words.py words them.

A "share" is the part of the pot that the player can expect to win, from 0 to 1.
"""

from dataclasses import dataclass

from fifteen_bots import odds
from fifteen_bots.expert import expert, pot_share, worth
from fifteen_bots.moves import DRAW, ENOUGH, PASS, cost, even_share, likeliest, stay, winnable_pot
from fifteen_client.strategy import Move, View
from fifteen_protocol.cards import LIMIT

CLEAR_CHANCE = 0.7  # a move that is made less often than this is a close choice


@dataclass(frozen=True)
class EmptyPot:
    """There is nothing to play for until someone bets before the deal."""


@dataclass(frozen=True)
class FreeCheck:
    """Checking costs nothing, and the player has not seen a card."""


@dataclass(frozen=True)
class ValueBet:
    """The player's share is above an even one, so they want a larger pot."""

    share: float
    even: float
    is_blind: bool  # before the deal, the share is the seat's and not a card's


@dataclass(frozen=True)
class BluffBet:
    """The player's share is no better than even, but a bet may make the others pass."""

    share: float
    is_blind: bool


@dataclass(frozen=True)
class PotOdds:
    """The player's share, against the part of the pot that staying in costs."""

    share: float
    price: float
    is_blind: bool
    is_a_courtesy: bool  # the expert stays in at a small loss, to keep the game going


@dataclass(frozen=True)
class FreePlay:
    """Saying play costs nothing."""

    would_open: bool  # and so draw last
    outranked: float  # the part of the cards that make a better start than the player's


@dataclass(frozen=True)
class HiddenOver:
    """The player is over, which the others cannot know for sure."""

    draws_again: bool


@dataclass(frozen=True)
class AtTheLimit:
    """The player has the best total there is."""


@dataclass(frozen=True)
class DrawRisk:
    """The part of the unseen cards that would take the player over, when there is no pot."""

    risk: float


@dataclass(frozen=True)
class DrawShares:
    """The risk of another card, and the share that drawing and stopping can each expect."""

    risk: float
    drawing: float
    stopping: float


BettingReason = EmptyPot | FreeCheck | ValueBet | BluffBet | PotOdds
DrawingReason = HiddenOver | AtTheLimit | DrawRisk | DrawShares
HintReason = BettingReason | FreePlay | DrawingReason


@dataclass(frozen=True)
class Advice:
    move: Move
    reason: HintReason
    is_close: bool  # the expert often makes another move here


def advise(view: View) -> Advice | None:
    """The advice for this turn, or None if it is not the player's turn."""
    turn = view.table.turn
    if turn is None or turn.seat != view.you.seat:
        return None
    mix = expert(view)
    move = likeliest(mix)
    reason: HintReason
    if view.table.phase == "declare":
        reason = FreePlay(would_open=view.table.opener is None, outranked=odds.outranked(view))
    elif view.table.phase == "draw":
        reason = _drawing_reason(view, move)
    else:
        reason = _betting_reason(view, move)
    return Advice(move, reason, is_close=mix[move] < CLEAR_CHANCE)


def _betting_reason(view: View, move: Move) -> BettingReason:
    is_blind = view.table.phase == "ante"
    if is_blind and not view.table.pot and move.action == "bet":
        return EmptyPot()
    if move.action == "check":
        return FreeCheck()

    staying = stay(view)
    share = pot_share(view, staying)
    if move in (staying, PASS):
        paying = cost(view, staying)
        price = paying / winnable_pot(view, paying)
        is_a_courtesy = is_blind and move == staying and worth(view, staying).chips < 0
        return PotOdds(share, price, is_blind, is_a_courtesy)
    even = even_share(view)
    if share > even:
        return ValueBet(share, even, is_blind)
    return BluffBet(share, is_blind)


def _drawing_reason(view: View, move: Move) -> DrawingReason:
    total = view.you.total or 0
    if total > LIMIT:
        return HiddenOver(draws_again=move == DRAW)
    if total == LIMIT:
        return AtTheLimit()
    risk = odds.risk(total, odds.unseen(view))
    if not winnable_pot(view, 0):
        return DrawRisk(risk)
    return DrawShares(risk, drawing=pot_share(view, DRAW), stopping=pot_share(view, ENOUGH))
