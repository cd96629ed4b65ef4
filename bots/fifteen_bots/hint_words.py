"""A hint in words. It is a Phrase, so each reader can have it in their own language."""

from fifteen_bots.hints import (
    Advice,
    AtTheLimit,
    BluffBet,
    DrawRisk,
    DrawShares,
    EmptyPot,
    FreeCheck,
    FreePlay,
    HiddenOver,
    HintReason,
    PotOdds,
    ValueBet,
)
from fifteen_client.strategy import Move
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.phrases import Phrase

_MOVES = {
    "check": Phrase.in_context("advice", "Check."),
    "call": Phrase.in_context("advice", "Call."),
    "pass": Phrase.in_context("advice", "Pass."),
    "play": Phrase.in_context("advice", "Play."),
    "draw": Phrase.in_context("advice", "Draw."),
    "enough": Phrase.in_context("advice", "Enough."),
}


def in_words(advice: Advice | None) -> Phrase:
    """The move, and then the reason for it. With no advice, it is not the player's turn."""
    if advice is None:
        return Phrase("It is not your turn. Ask again when it is.")
    hint = _joined(_move(advice.move), _reason(advice.reason))
    if advice.is_close:
        return _joined(hint, Phrase("It is a close choice."))
    return hint


def _move(move: Move) -> Phrase:
    if move.action == "bet":
        return Phrase("Bet {amount}.", amount=move.amount)
    return _MOVES[move.action]


def _reason(reason: HintReason) -> Phrase:
    match reason:
        case EmptyPot():
            return Phrase(
                "The pot is empty, and a small bet before the deal gives you something to play for."
            )
        case FreeCheck():
            return Phrase("It is free, and you have no reason to stake more before you see a card.")
        case ValueBet():
            return _value_bet(reason)
        case BluffBet():
            return _bluff(reason)
        case PotOdds():
            return _pot_odds(reason)
        case FreePlay():
            return _free_play(reason)
        case HiddenOver(draws_again=True):
            return Phrase(
                "You are over, but drawing again may hide it, and the others may go over too."
            )
        case HiddenOver():
            return Phrase(
                "You are over, but the others cannot be sure of it, and they may go over too."
            )
        case AtTheLimit():
            return Phrase("You have {limit}, and any card takes you over.", limit=LIMIT)
        case DrawRisk(risk):
            return _risk(risk)
        case DrawShares(risk, drawing, stopping):
            shares = Phrase(
                "Drawing is worth about {drawing:.0%} of the pot, and stopping {stopping:.0%}.",
                drawing=drawing,
                stopping=stopping,
            )
            return _joined(_risk(risk), shares)


def _value_bet(bet: ValueBet) -> Phrase:
    if bet.is_blind:
        return Phrase(
            "Your seat is worth about {share:.0%} of the pot, above an even share of {even:.0%}.",
            share=bet.share,
            even=bet.even,
        )
    return Phrase(
        "Your card is worth about {share:.0%} of the pot, above an even share of {even:.0%}.",
        share=bet.share,
        even=bet.even,
    )


def _bluff(bluff: BluffBet) -> Phrase:
    if bluff.is_blind:
        return Phrase(
            "Your seat is worth about {share:.0%} of the pot, but the others may pass.",
            share=bluff.share,
        )
    return Phrase(
        "Your card is worth about {share:.0%} of the pot, but the others may pass.",
        share=bluff.share,
    )


def _pot_odds(odds: PotOdds) -> Phrase:
    if not odds.is_blind:
        return Phrase(
            "Your card is worth about {share:.0%} of the pot, "
            "and staying in costs {price:.0%} of it.",
            share=odds.share,
            price=odds.price,
        )
    facts = Phrase(
        "Your seat is worth about {share:.0%} of the pot, and staying in costs {price:.0%} of it.",
        share=odds.share,
        price=odds.price,
    )
    if odds.is_a_courtesy:
        return _joined(facts, Phrase("That is a small loss, to keep the game going."))
    return facts


def _free_play(play: FreePlay) -> Phrase:
    if play.would_open:
        why = Phrase("It is free, and the opener draws last.")
    else:
        why = Phrase("It is free, and it gives nothing away.")
    rank = Phrase("{part:.0%} of cards make a better start than yours.", part=play.outranked)
    return _joined(why, rank)


def _risk(risk: float) -> Phrase:
    return Phrase("{risk:.0%} of the unseen cards take you over.", risk=risk)


def _joined(first: Phrase, second: Phrase) -> Phrase:
    """Whole sentences, one after the other."""
    return Phrase("{first} {second}", first=first, second=second)
