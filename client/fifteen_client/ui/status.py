"""Where the game stands, and what a newcomer should make of it, in a line each."""

from fifteen_client.text.words import listing, sentence
from fifteen_client.ui.situation import Situation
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
    if table.paused:
        return "Paused" if table.paused == "owner" else "Paused until a player comes back"
    if mover:
        return "Your turn" if mover is situation.me else f"Waiting for {mover.name}"
    if table.phase == "result":
        return f"Hand {table.hand} is over"
    return "Waiting to start" if table.stage == "lobby" else "Waiting for two players with chips"


def guidance(situation: Situation) -> str:
    table, me = situation.table, situation.me
    if situation.trouble or table is None:
        return situation.trouble or ""
    if situation.legal and me:
        return _advice(situation, table, me)
    owner = situation.voice.name(table.owner or "")
    if table.stage == "over":
        return f"{table.owner} can start a new game." if owner not in ("", "you") else ""
    if table.stage == "lobby":
        if not situation.is_owner:
            return f"It is up to {owner} to start." if owner else "More players are needed."
        if len(table.seats) < 2:
            return "Wait for friends to join, or add a bot."
        return "Start the game when everyone is here. Latecomers can still join."
    if me is None:
        return "You get the next free seat." if situation.is_queued else "You are watching."
    if me.sitting_out and me.status == "waiting":
        return "You are sitting out, and your chips are safe."
    if situation.is_broke:
        return "New chips are on their way." if situation.awaits_chips else "You have no chips."
    if table.phase == "waiting":
        funded = [seat.name for seat in table.seats if seat.chips]
        if len(funded) == 1 < len(table.seats):
            return sentence(f"{situation.voice.does(funded[0], 'have')} all the chips.")
        return ""
    return {"waiting": "You are in from the next hand.", "passed": "You are out of this hand."}.get(
        me.status if table.phase != "result" else "", ""
    )


def seat_status(seat: Seat, table: TableState) -> str:
    """What a player is doing, in a few words. All of it is public."""
    if seat.status == "waiting":
        if seat.sitting_out:
            doing = "sitting out"
        elif not seat.chips:
            doing = "no chips"
        else:
            doing = (
                "in next hand" if table.phase != "waiting" else "ready" * (table.stage != "over")
            )
    elif seat.status == "passed":
        doing = "passed"
    elif seat.bet:
        doing = f"{'bet' if seat.chips else 'all-in'} {seat.bet}"
    else:
        said = {"check": "checks", "play": "plays", "pass": "passed for now", "enough": "enough"}
        all_in = "all-in" if not seat.chips and table.phase != "result" else ""
        doing = ", ".join(filter(None, [all_in, said.get(seat.last or "", "")]))
    presence = "leaving" if seat.leaving else "" if seat.connected else "offline"
    return ", ".join(filter(None, [presence, doing]))


def _advice(situation: Situation, table: TableState, me: Seat) -> str:
    if "draw" in situation.legal:
        return f"Get close to {LIMIT} without going over. Everyone sees what you draw."
    if "play" in situation.legal:
        if opener := situation.seat_at(table.opener):
            return f"{opener.name} is playing. Play on with your card, or pass out of this hand."
        return "Play on with your card? If everyone passes, you all get new ones."
    if "check" in situation.legal:
        return "The ante: bet before you see a card, or check to stay in for free."
    ways = {
        "call": "call to stay in",
        "bet": "raise" if "call" in situation.legal else "bet to stay in",
    }
    choices = [way for action, way in ways.items() if action in situation.legal]
    lead = "The ante, before any card" if table.phase == "ante" else "The last bets"
    return f"{lead}: {listing([*choices, 'pass out of this hand'], 'or')}."
