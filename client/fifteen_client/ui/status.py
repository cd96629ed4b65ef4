"""Where the game stands, and what a newcomer should make of it, in a line each."""

import math

from fifteen_client.text.words import counted, duration, listing, sentence
from fifteen_client.ui.seats import is_broke
from fifteen_client.ui.situation import Situation
from fifteen_client.ui.waits import countdown, last_hand_in, late_keeper
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.fields import Phase
from fifteen_protocol.messages import Seat, TableState

PHASE_NAMES: dict[Phase, str] = {
    "waiting": "waiting",
    "ante": "ante",
    "declare": "play or pass",
    "bet": "betting",
    "draw": "drawing",
    "result": "result",
}


def headline(situation: Situation) -> str:
    table, mover = situation.table, situation.mover
    if table is None:
        return "Not at a table yet"
    if situation.trouble:
        return "Waiting for the host"
    if table.stage == "over":
        return "Game over"
    if table.paused == "owner":
        return "Paused"
    if table.paused:
        return f"Paused until {_awaited(table)} back"
    if mover:
        return "Your turn" if mover is situation.me else f"Waiting for {mover.name}"
    if table.phase == "result":
        return f"Hand {table.hand} is over"
    if late := late_keeper(situation):
        return f"Waiting for {situation.voice.whose(late.name)} computer"
    if table.phase != "waiting":
        return "Dealing" if table.phase == "draw" else "Shuffling"
    return "Waiting to start" if table.stage == "lobby" else "Waiting for two players with chips"


def guidance(situation: Situation) -> str:
    """A sentence or two under the headline, from the state of the game alone."""
    table, me = situation.table, situation.me
    if situation.trouble or table is None:
        return situation.trouble or ""
    if situation.legal and me:
        return _on_my_turn(situation, table)
    owner = situation.voice.name(table.owner or "")
    if table.stage == "over":
        return f"{table.owner} can start a new game." if owner not in ("", "you") else ""
    if table.paused == "deserted" and table.awaited and owner and table.owner not in table.awaited:
        return sentence(f"{owner} can go on without them.")
    if table.stage == "lobby":
        if not situation.is_owner:
            return f"It is up to {owner} to start." if owner else "More players are needed."
        if len(table.seats) < 2:
            return "Wait for friends to join, or add a bot."
        return "Start the game when everyone is here. Latecomers can still join."
    if (seconds := countdown(situation)) is None:
        return _my_position(situation, table)
    time_left = counted(math.ceil(seconds), "second")
    if late := late_keeper(situation):
        needs = f"The deal needs {situation.voice.whose(late.name)} computer."
        return f"{needs} In {time_left}, {_cost_of_silence(situation, late)}."
    ending = f"The game ends in {time_left}, unless two can play."
    return f"{_my_position(situation, table)} {ending}".lstrip()


def terms(situation: Situation) -> list[str]:
    """How this table differs from the traditional game, a sentence each."""
    if situation.welcome is None:
        return []
    rules, table, lines = situation.welcome.rules, situation.table, []
    if rules.style == "tournament":
        lines.append("This is a tournament: the last player with chips wins.")
    elif rules.style != "traditional":
        lines.append(f"This is a {rules.style} game.")
    if rules.limit == "pot":
        lines.append("Bets have a pot limit: you may raise by at most the pot, counting your call.")
    if table and table.rise:
        lines.append(f"The ante rises to {table.rise.ante} at hand {table.rise.hand}.")
    return lines


def finishing_time(situation: Situation) -> list[str]:
    seconds = last_hand_in(situation)
    return [] if seconds is None else [f"The last hand is called in {duration(seconds)}."]


def _my_position(situation: Situation, table: TableState) -> str:
    me = situation.me
    if me is None:
        return "You get the next free seat." if situation.is_queued else "You are watching."
    if me.sitting_out and me.status == "waiting":
        return "You are sitting out, and your chips are safe."
    if situation.has_no_chips:
        if situation.awaits_chips:
            return "New chips are on their way."
        if is_broke(situation, me):
            return "You have no chips."
        return "Your chips are in the carried pot. They come back if nobody can play for it."
    if table.phase == "waiting":
        funded = [seat.name for seat in table.seats if seat.chips]
        if len(funded) == 1 < len(table.seats) and not table.carried:
            return sentence(f"{situation.voice.does(funded[0], 'have')} all the chips.")
        return ""
    if table.phase == "result":
        return ""
    if me.forfeit:
        return f"You count as over {LIMIT} in this hand."
    absent = {"waiting": "You are in from the next hand.", "passed": "You are out of this hand."}
    return absent.get(me.status, "")


def _on_my_turn(situation: Situation, table: TableState) -> str:
    if "draw" in situation.legal:
        # Hiding the card must hide its total too, from whoever is in the next chair.
        total = situation.you.total or 0 if situation.you and not situation.hidden else 0
        if total == LIMIT:
            return f"You have {LIMIT}, which is the best total. One more card would put you over."
        if total > LIMIT:
            return f"You are over {LIMIT}, but nobody knows. You may bluff on, or say enough."
        return f"Get close to {LIMIT} without going over. Everyone sees what you draw."
    if "play" in situation.legal:
        passing = "all pass, all get new cards" if table.opener is None else "you pass, you are out"
        return f"Aim for {LIMIT}, not over. Playing is free; if {passing}."
    if "check" in situation.legal:
        return "The ante: bet before you see a card, or check to stay in for free."
    lead = "The ante, before any card" if table.phase == "ante" else "Bets, before the drawing"
    stay = "call" if "call" in situation.legal else "bet"
    or_raise = " raise," if stay == "call" and "bet" in situation.legal else ""
    return f"{lead}: {stay} to stay in,{or_raise} or pass to drop out."


def _awaited(table: TableState) -> str:
    if not table.awaited:  # an older host does not say
        return "a player comes"
    return f"{listing(table.awaited)} {'come' if len(table.awaited) > 1 else 'comes'}"


def _cost_of_silence(situation: Situation, late: Seat) -> str:
    if late.status == "playing" and situation.table and situation.table.phase == "draw":
        return f"{situation.voice.name(late.name)} will count as over {LIMIT}"
    return "the table goes on without it"
