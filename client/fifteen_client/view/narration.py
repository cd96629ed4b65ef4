"""Events as sentences. The screen, plain mode, the host's log and the history all use these.

This file tells the play of a hand. narrate_result.py tells how it ends, and narrate_table.py
tells what happens around it.
"""

from fifteen_client.view import narrate_result, narrate_table
from fifteen_client.view.words import Line, Voice
from fifteen_protocol import events
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.phrases import Phrase

# Each pair is what is said to the player, and what is said of them to everyone else.
_MOVES_WITHOUT_CHIPS = {
    "check": (Phrase("You check."), Phrase("{name} checks.")),
    "play": (Phrase("You play."), Phrase("{name} plays.")),
    "pass": (Phrase("You pass for now."), Phrase("{name} passes for now.")),
    "pass_out": (Phrase("You pass and are out."), Phrase("{name} passes and is out.")),
    "enough": (Phrase("You have enough."), Phrase("{name} has enough.")),
}
_FORCED_MOVES = {
    "check": (Phrase("With no answer, you check."), Phrase("With no answer, {name} checks.")),
    "play": (Phrase("With no answer, you play."), Phrase("With no answer, {name} plays.")),
    "pass": (
        Phrase("With no answer, you pass for now."),
        Phrase("With no answer, {name} passes for now."),
    ),
    "pass_out": (
        Phrase("With no answer, you pass and are out."),
        Phrase("With no answer, {name} passes and is out."),
    ),
    "enough": (
        Phrase("With no answer, you have enough."),
        Phrase("With no answer, {name} has enough."),
    ),
}
_BETS = {
    "bet": (Phrase("You bet {chips}."), Phrase("{name} bets {chips}.")),
    "raise": (Phrase("You raise to {chips}."), Phrase("{name} raises to {chips}.")),
    "call": (Phrase("You call {chips}."), Phrase("{name} calls {chips}.")),
}
_ALL_IN_BETS = {
    "bet": (Phrase("You bet {chips}, all-in."), Phrase("{name} bets {chips}, all-in.")),
    "raise": (Phrase("You raise to {chips}, all-in."), Phrase("{name} raises to {chips}, all-in.")),
    "call": (Phrase("You call {chips}, all-in."), Phrase("{name} calls {chips}, all-in.")),
}
_MISSED = {
    "unsealed": (
        Phrase("Your computer did not answer, so the host holds that card this hand."),
        Phrase("{name}'s computer did not answer, so the host holds that card this hand."),
    ),
    "out": (
        Phrase("Your computer did not answer, so you are out of the hand."),
        Phrase("{name}'s computer did not answer, so {name} is out of the hand."),
    ),
    "over": (
        Phrase("Your computer did not answer, so you count as over {limit}."),
        Phrase("{name}'s computer did not answer, so {name} counts as over {limit}."),
    ),
    "returned": (
        Phrase(
            "Your computer did not answer, so that passed card goes back into the deck, unseen."
        ),
        Phrase(
            "{name}'s computer did not answer, so that passed card goes back into the deck, unseen."
        ),
    ),
}


def narrate(event: events.Event, voice: Voice) -> list[Line]:
    """The lines that tell of an event."""
    match event:
        case events.Lot():
            return [Line(_lot(event, voice), "news")]
        case events.HandBegan():
            return [Line(_hand_began(event, voice), "heading")]
        case events.Dealt(attempt):
            return [Line(_dealt(attempt, voice), "news")]
        case events.RoundBegan("bet"):
            return [Line(voice.say("Betting begins."), "news")]
        case events.RoundBegan():
            return [Line(voice.say("Drawing begins."), "news")]
        case events.Moved(action="draw"):
            return []  # the next event tells of it, with the card
        case events.Moved(action="bet" | "call"):
            return [Line(_bet(event, voice))]
        case events.Moved():
            return [Line(_move_without_chips(event, voice))]
        case events.Drew():
            return [Line(_drew(event, voice))]
        case events.Missed(name, effect):
            return [Line(voice.about(name, *_MISSED[effect], limit=LIMIT), "warning")]
        case events.Result():
            return [Line(text, "result") for text in narrate_result.result(event, voice)]
        case events.Refund():
            return [Line(narrate_result.refund(event, voice), "result")]
        case events.PlayerChanged(name, "handed_over", by):
            return [Line(narrate_table.seat_moved(name, by, voice), "warning")]
        case events.PlayerChanged():
            return [Line(narrate_table.player_changed(event, voice), "news")]
        case events.Ordered():
            return [Line(narrate_table.ordered(event, voice), "warning")]
        case events.Adjusted():
            return [Line(text, "warning") for text in narrate_table.adjusted(event, voice)]
        case events.Readmitted():
            return [Line(narrate_table.readmitted(event, voice), "warning")]
        case events.TimeCalled(minutes):
            return [Line(narrate_table.time_called(minutes, voice), "warning")]


def _lot(lot: events.Lot, voice: Voice) -> str:
    cards = ", ".join(f"{voice.name(each.name)} {voice.card(each.card)}" for each in lot.cards)
    # In play an ace is usually 1, so its rank is mentioned only where it matters.
    if any(each.card[0] == "A" for each in lot.cards):
        drawn = voice.say(
            "The highest card deals first (here an ace is high): {cards}.", cards=cards
        )
    else:
        drawn = voice.say("The highest card deals first: {cards}.", cards=cards)
    outcome = _who_deals(lot.dealer, voice) if lot.dealer else voice.say("The best cards tie.")
    return f"{drawn} {outcome}"


def _who_deals(dealer: str, voice: Voice) -> str:
    return voice.about(dealer, "You deal.", "{name} deals.")


def _hand_began(hand: events.HandBegan, voice: Voice) -> str:
    sentences = [voice.say("Hand {number}.", number=hand.number), _who_deals(hand.dealer, voice)]
    if hand.ante and any(stack.chips <= hand.ante for stack in hand.stacks):
        sentences.append(voice.say("Everyone antes {ante}, or goes all-in.", ante=hand.ante))
    elif hand.ante:
        sentences.append(voice.say("Everyone antes {ante}.", ante=hand.ante))
    if hand.carried:
        sentences.append(voice.say("The pot starts with {chips} carried over.", chips=hand.carried))
    return " ".join(sentences)


def _dealt(attempt: int, voice: Voice) -> str:
    if attempt <= 1:
        return voice.say("Each player gets a closed card.")
    return voice.say(
        "Everyone passed, so the cards are dealt again (deal {number}).", number=attempt
    )


def _bet(move: events.Moved, voice: Voice) -> str:
    messages = _ALL_IN_BETS if move.all_in else _BETS
    kind = "raise" if move.raised else move.action
    return voice.about(move.name, *messages[kind], chips=move.amount)


def _move_without_chips(move: events.Moved, voice: Voice) -> str:
    """A move that puts in no chips. Only these are ever forced."""
    messages = _FORCED_MOVES if move.forced else _MOVES_WITHOUT_CHIPS
    kind = "pass_out" if move.out else move.action
    return voice.about(move.name, *messages[kind])


def _drew(drew: events.Drew, voice: Voice) -> str:
    card = voice.card(drew.card)
    if not drew.stopped:
        return voice.about(drew.name, "You draw {card}.", "{name} draws {card}.", card=card)
    return voice.about(
        drew.name,
        "You draw {card}: the open cards alone make {total}, so with any closed card you are over.",
        "{name} draws {card}: the open cards alone make {total}, "
        "so with any closed card {name} is over.",
        card=card,
        total=drew.shows,
    )
