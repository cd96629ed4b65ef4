"""Why the expert's move was better than the player's, in words."""

from fifteen_bots.review.judge import Mistake
from fifteen_bots.review.reasons import (
    AlreadyOver,
    DrawOdds,
    FreeToPlay,
    MissedBluff,
    Overbet,
    Price,
    Strength,
)
from fifteen_client.strategy import View
from fifteen_client.view.words import Voice


def explain(mistake: Mistake, voice: Voice) -> str:
    """The reason for the better move, in a sentence or two.

    Before the deal a player has no card, so it speaks of their seat instead.
    """
    view = mistake.view
    has_card = bool(view.you.card)
    match mistake.reason:
        case DrawOdds(risk, drawing, stopping):
            return voice.say(
                "The chance of going over was {risk:.0%}, and drawing was worth about "
                "{drawing:.0%} of the pot, against {stopping:.0%} for stopping.",
                risk=risk,
                drawing=drawing,
                stopping=stopping,
            )
        case AlreadyOver() if mistake.better.action == "draw":
            return voice.say(
                "You were over, but another card might have hidden that from the others."
            )
        case AlreadyOver():
            return voice.say("You were already over, and another card could only give that away.")
        case FreeToPlay():
            return voice.say(
                "Saying play costs nothing, and passing gives up your chance of the pot."
            )
        case Price() as price:
            return f"{_what_paying_buys(view, price, voice)} {_worth(price, has_card, voice)}"
        case Strength() as strength:
            return _strength(strength, has_card, voice)
        case Overbet() if has_card:
            return voice.say(
                "A bet like that drives out the cards that you beat, and keeps in the rest."
            )
        case Overbet():
            return voice.say(
                "Before the deal, a bet like that is called only by the seats that gain by it."
            )
        case MissedBluff() if has_card:
            return voice.say("Your card was weak, but a bold bet often makes the others pass.")
        case MissedBluff():
            return voice.say("Your seat was weak, but a bold bet often makes the others pass.")


def _what_paying_buys(view: View, price: Price, voice: Voice) -> str:
    """How the pot of a price follows from the one that was on the table."""
    stake = view.me.stake + price.chips
    is_short = any(seat.stake > stake for seat in view.table.seats)
    others_must_call = any(rival.chips and rival.stake < stake for rival in view.rivals)
    figures = {"chips": price.chips, "pot": price.pot, "needed": price.needed}
    if is_short and others_must_call:
        return voice.say(
            "Paying {chips} would let you play for {pot} of the pot if the others called too, "
            "so you need to win {needed:.0%} of it.",
            **figures,
        )
    if is_short:
        return voice.say(
            "Paying {chips} would let you play for {pot} of the pot, "
            "so you need to win {needed:.0%} of it.",
            **figures,
        )
    if others_must_call:
        return voice.say(
            "Paying {chips} would make the pot {pot} if the others called too, "
            "so you need to win {needed:.0%} of it.",
            **figures,
        )
    return voice.say(
        "Paying {chips} would make the pot {pot}, so you need to win {needed:.0%} of it.", **figures
    )


def _worth(price: Price, has_card: bool, voice: Voice) -> str:
    if has_card:
        return voice.say("Your card was worth about {share:.0%}.", share=price.share)
    return voice.say("Your seat was worth about {share:.0%}.", share=price.share)


def _strength(strength: Strength, has_card: bool, voice: Voice) -> str:
    figures = {"share": strength.share, "even": strength.even}
    is_strong = strength.share > strength.even
    if has_card and is_strong:
        return voice.say(
            "Your card was worth about {share:.0%} of the pot, where {even:.0%} is average, "
            "so it was strong enough to bet more.",
            **figures,
        )
    if has_card:
        return voice.say(
            "Your card was worth about {share:.0%} of the pot, where {even:.0%} is average, "
            "so it was too weak for that bet.",
            **figures,
        )
    if is_strong:
        return voice.say(
            "Your seat was worth about {share:.0%} of the pot, where {even:.0%} is average, "
            "so it was strong enough to bet more.",
            **figures,
        )
    return voice.say(
        "Your seat was worth about {share:.0%} of the pot, where {even:.0%} is average, "
        "so it was too weak for that bet.",
        **figures,
    )
