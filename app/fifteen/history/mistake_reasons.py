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
from fifteen_client.strategy import Move, View
from fifteen_client.view.words import Voice


def explain(mistake: Mistake, voice: Voice) -> str:
    """The reason for the better move, in a sentence or two.

    Before the deal a player has no card, so it speaks of their seat instead.
    """
    has_card = mistake.view.you.card is not None
    match mistake.reason:
        case DrawOdds() as odds:
            return _draw_odds(odds, voice)
        case AlreadyOver():
            return _already_over(mistake.better, voice)
        case FreeToPlay():
            return _free_to_play(voice)
        case Overbet():
            return _overbet(has_card, voice)
        case MissedBluff():
            return _missed_bluff(has_card, voice)
        case Price() as price:
            what_it_buys = _what_paying_buys(mistake.view, price, voice)
            return f"{what_it_buys} {_worth(price, has_card, voice)}"
        case Strength() as strength:
            return _strength(strength, has_card, voice)


def _draw_odds(odds: DrawOdds, voice: Voice) -> str:
    return voice.say(
        "The chance of going over was {risk:.0%}, and drawing was worth about "
        "{drawing:.0%} of the pot, against {stopping:.0%} for stopping.",
        risk=odds.risk,
        drawing=odds.drawing,
        stopping=odds.stopping,
    )


def _already_over(better: Move, voice: Voice) -> str:
    if better.action == "draw":
        return voice.say("You were over, but another card might have hidden that from the others.")
    return voice.say("You were already over, and another card could only give that away.")


def _free_to_play(voice: Voice) -> str:
    return voice.say("Saying play costs nothing, and passing gives up your chance of the pot.")


def _overbet(has_card: bool, voice: Voice) -> str:
    if has_card:
        return voice.say(
            "A bet like that drives out the cards that you beat, and keeps in the rest."
        )
    return voice.say(
        "Before the deal, a bet like that is called only by the seats that gain by it."
    )


def _missed_bluff(has_card: bool, voice: Voice) -> str:
    if has_card:
        return voice.say("Your card was weak, but a bold bet often makes the others pass.")
    return voice.say("Your seat was weak, but a bold bet often makes the others pass.")


def _what_paying_buys(view: View, price: Price, voice: Voice) -> str:
    """The pot that a call would play for, and the share of it that would repay the call.

    A player who cannot match the highest stake plays for only part of the pot.
    """
    stake = view.me.stake + price.chips
    cannot_match = any(seat.stake > stake for seat in view.table.seats)
    others_must_call = any(rival.chips and rival.stake < stake for rival in view.rivals)
    figures = {"chips": price.chips, "pot": price.pot, "needed": price.needed}
    if cannot_match and others_must_call:
        return voice.say(
            "Paying {chips} would let you play for {pot} of the pot if the others called too, "
            "so you need to win {needed:.0%} of it.",
            **figures,
        )
    if cannot_match:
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
