"""Where this player stands while they are not asked to move, and what they can do about it."""

from fifteen_client.model.state import AtTable
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Seat
from fifteen_protocol.phrases import Phrase

_MISSED_MOVES = {
    "check": Phrase("Your time ran out, so the host checked for you."),
    "pass": Phrase("Your time ran out, so the host passed for you."),
    "play": Phrase('Your time ran out, so the host said "play" for you.'),
    "enough": Phrase('Your time ran out, so the host said "enough" for you.'),
}


def missed_turn(model: AtTable, voice: Voice) -> str:
    """What the host did when my time ran out. It is said until I move, or sit out for it."""
    is_sitting_out = model.me is not None and model.me.sitting_out
    if model.missed_move is None or model.is_over or is_sitting_out:
        return ""
    return voice.say(_MISSED_MOVES.get(model.missed_move.action, ""))


def planned_exit(model: AtTable, voice: Voice) -> str:
    """What I have asked for that waits for this hand to end."""
    me = model.me
    if me is None or me.status == "waiting":
        return ""
    if me.leaving:
        return voice.say("You give up your seat when this hand ends.")
    if me.sitting_out and not model.has_timed_out:
        return voice.say("You sit out from the next hand.")
    return ""


def my_position(model: AtTable, voice: Voice) -> str:
    """Why I am not playing just now. It is empty while I am."""
    table = model.table
    me = model.me
    if me is None:
        return _without_a_seat(model, voice)
    if model.has_no_chips:
        return _without_chips(model, me, voice)
    if me.sitting_out and model.has_timed_out:
        return voice.say(
            "You missed two turns, so you sit out with your chips safe. Sit in to play again."
        )
    if me.sitting_out and me.status == "waiting":
        return voice.say("You are sitting out, and your chips are safe. Sit in to play again.")
    if table.phase == "waiting":
        return _who_has_all_the_chips(model, voice)
    if table.phase == "result":
        return ""
    if me.forfeit:
        return voice.say("You count as over {limit} in this hand.", limit=LIMIT)
    if me.status == "waiting":
        return voice.say("You are in from the next hand.")
    if me.status == "passed" and not model.missed_move:
        return voice.say("You passed, so you are out of this hand.")
    if me.status == "passed":
        return voice.say("You are out of this hand.")
    return ""


def _without_a_seat(model: AtTable, voice: Voice) -> str:
    table = model.table
    if model.is_queued and any(seat.bot for seat in table.seats) and not model.is_tournament:
        return voice.say("The table is full. A bot gives you its seat when this hand ends.")
    if model.is_queued:
        return voice.say(
            "The table is full, so you are in the queue. You get a seat when one is free."
        )
    may_sit = any(each.may_sit and each.name == model.name for each in table.spectators)
    if may_sit or model.is_onlooker:
        return voice.say("You are watching. Sit down to play.")
    return voice.say(
        "With no rebuys, nobody joins once a player is broke. You can play in the next game."
    )


def _without_chips(model: AtTable, me: Seat, voice: Voice) -> str:
    if model.awaits_chips:
        return voice.say("New chips are on their way.")
    if not model.is_broke(me):
        return voice.say(
            "Your chips are in the carried pot. They come back if nobody can play for it."
        )
    if model.rules.rebuy:
        return voice.say("You have no chips. Rebuy to get a new stack, and play on.")
    return voice.say(
        "You have no chips, and this game has no rebuys. You play again in the next game."
    )


def _who_has_all_the_chips(model: AtTable, voice: Voice) -> str:
    table = model.table
    funded = [seat.name for seat in table.seats if seat.chips]
    if len(funded) != 1 or len(table.seats) == 1 or table.carried:
        return ""
    return voice.about(funded[0], "You have all the chips.", "{name} has all the chips.")
