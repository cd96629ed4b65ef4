"""Where this player stands while they are not asked to move, and what they can do about it."""

from fifteen_client.model.state import AtTable
from fifteen_client.view.words import Voice
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.messages import Seat

_MISSED_MOVES = {
    "check": "Your time ran out, so the host checked for you.",
    "pass": "Your time ran out, so the host passed for you.",
    "play": 'Your time ran out, so the host said "play" for you.',
    "enough": 'Your time ran out, so the host said "enough" for you.',
}


def missed_turn(model: AtTable, voice: Voice) -> str:
    """What the host did when my time ran out. It is said until I move, or sit out for it."""
    if model.missed_move is None or model.is_over or (model.me and model.me.sitting_out):
        return ""
    return _MISSED_MOVES.get(model.missed_move.action, "")


def planned_exit(model: AtTable, voice: Voice) -> str:
    """What I have asked for that waits for this hand to end."""
    me = model.me
    if me is None or me.status == "waiting":
        return ""
    if me.leaving:
        return "You give up your seat when this hand ends."
    if me.sitting_out and not model.has_timed_out:
        return "You sit out from the next hand."
    return ""


def my_position(model: AtTable) -> str:
    table, me = model.table, model.me
    if me is None:
        return _without_a_seat(model)
    if model.has_no_chips:
        return _without_chips(model, me)
    if me.sitting_out and model.has_timed_out:
        return "You missed two turns, so you sit out with your chips safe. Sit in to play again."
    if me.sitting_out and me.status == "waiting":
        return "You are sitting out, and your chips are safe. Sit in to play again."
    if table.phase == "waiting":
        return _who_has_all_the_chips(model)
    if table.phase == "result":
        return ""
    if me.forfeit:
        return f"You count as over {LIMIT} in this hand."
    if me.status == "waiting":
        return "You are in from the next hand."
    if me.status == "passed" and not model.missed_move:
        return "You passed, so you are out of this hand."
    return "You are out of this hand." if me.status == "passed" else ""


def _without_a_seat(model: AtTable) -> str:
    table = model.table
    if model.is_queued and any(seat.bot for seat in table.seats) and not model.is_tournament:
        return "The table is full. A bot gives you its seat when this hand ends."
    if model.is_queued:
        return "The table is full, so you are in the queue. You get a seat when one is free."
    may_sit = any(each.may_sit and each.name == model.name for each in table.spectators)
    if may_sit or model.is_onlooker:
        return "You are watching. Sit down to play."
    return "With no rebuys, nobody joins once a player is broke. You can play in the next game."


def _without_chips(model: AtTable, me: Seat) -> str:
    if model.awaits_chips:
        return "New chips are on their way."
    if not model.is_broke(me):
        return "Your chips are in the carried pot. They come back if nobody can play for it."
    if model.rules.rebuy:
        return "You have no chips. Rebuy to get a new stack, and play on."
    return "You have no chips, and this game has no rebuys. You play again in the next game."


def _who_has_all_the_chips(model: AtTable) -> str:
    table = model.table
    funded = [seat.name for seat in table.seats if seat.chips]
    if len(funded) != 1 or len(table.seats) == 1 or table.carried:
        return ""
    return (
        "You have all the chips." if funded[0] == model.name else f"{funded[0]} has all the chips."
    )
