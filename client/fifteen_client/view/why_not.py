"""Why a command is not offered just now. model/commands.py has the conditions."""

from fifteen_client.model import commands as c
from fifteen_client.model.commands import Command
from fifteen_client.model.state import AtTable
from fifteen_client.view import status
from fifteen_client.view.words import Voice, counted
from fifteen_protocol import SEATS

_GAME_IS_OVER = "The game is over."
_NO_SEAT = "You have no seat."
_NOT_BEGUN = "The game has not begun."
_NOT_WHEN_ALONE = "That is for a game with other people."
_KNOCKED_OUT = "You are out of this game, so no more cards will come to you."
_SEATS_ARE_FIXED = "In a tournament, everyone with chips is dealt in."
_NO_NEWCOMERS = "This game takes no more newcomers: you can play in the next one."

# These have only one reason each.
_REASONS = {
    c.RESULT: "No hand has ended yet.",
    c.INVITE: "Nobody else can join this game.",
    c.NEXT_ADDRESS: "The host has no other address.",
    c.CHAT: "There is nobody to talk to here.",
    c.CLAIM: "Nobody is asking you to confirm a seat.",
    c.RESUME: "The game is not paused.",
    c.SETTINGS: "The game is over: choose the settings with a new game.",
    c.REMOVE_BOT: "There is no bot at the table.",
    c.LET_BACK: "Nobody has been removed.",
    c.NEW_GAME: "This game has not begun: change its settings instead.",
}


def why_not(command: Command, model: AtTable, voice: Voice) -> str:
    if command.kind in ("request", "owner") and model.link != "up":
        return "That cannot be sent: wait until the host is back."
    if command.kind == "move":
        return _about_a_move(command, model, voice)
    if command.kind == "owner" and not model.is_owner:
        return "Only the table's owner can do that."
    if command in _REASONS:
        return _REASONS[command]
    if command.kind == "owner":
        return _about_an_order(command, model)
    if command in (c.SIT, c.SIT_OUT, c.STAND_UP, c.REBUY):
        return _about_my_seat(command, model)
    return _about_a_tool(command, model)


def _about_a_move(command: Command, model: AtTable, voice: Voice) -> str:
    legal = model.legal
    if not legal and model.mover and model.link == "up":
        return "It is not your turn."
    if not legal:
        return f"No move now. {status.headline(model, voice)}."
    if "draw" in legal:
        return "The betting is over: draw a card, or say enough."
    if command in (c.DRAW, c.ENOUGH):
        return "The drawing comes after the bets."
    if "play" in legal:
        return "The bets come later: for now, play or pass."
    match command:
        case c.CHECK if "call" in legal:
            return "There is a bet to match, so you cannot check."
        case c.CHECK:
            return "You can check only in the ante."
        case c.CALL:
            return "There is no bet to call."
        case c.PASS:
            return "Checking is free, so there is no need to pass."
        case c.PLAY:
            return "This is a round of betting. Play or pass comes with the deal."
        case c.ALL_IN if "bet" in legal:
            return f"The pot limit is {model.bet_range[1]}, so you cannot go all-in."
    if model.call_takes_all:
        return "A call takes all your chips, so you cannot raise."
    return "No higher bet is possible, because of the limit or the others' chips."


def _about_a_tool(command: Command, model: AtTable) -> str:
    match command:
        case c.HURRY if model.has_company:
            return "Only someone who is alone with bots can hurry them."
        case c.HURRY:
            return "No bot is keeping you waiting."
        case c.HINT if not model.rules.hints:
            return "Hints are off at this table."
        case c.HINT:
            return "A hint is for your own turn."
        case c.PAST_HANDS if not model.runs_at_host:
            return "This computer keeps your hands: read them with fifteen history."
        case c.PAST_HANDS:
            return "The first hand has not ended yet."
        case c.REVIEW if not model.has_review:
            return "No record of your hands is kept here, so there is no review."
        case c.REVIEW:
            return "The review comes when a game has been played to its end."
        case c.TABLES if model.role == "guest":
            return "This host has only one table."
        case c.TABLES:
            return "You run this game, so you stay at this table."
    return _KNOCKED_OUT if model.me else _NO_SEAT


def _about_my_seat(command: Command, model: AtTable) -> str:
    me = model.me
    if command is c.SIT and me is None:
        return "You are in the queue for a seat already." if model.is_queued else _NO_NEWCOMERS
    if command is c.REBUY and not model.rules.rebuy:
        return "This game has no rebuys."
    if command in (c.SIT_OUT, c.STAND_UP) and model.role == "solo":
        return _NOT_WHEN_ALONE
    if me is None:
        return _NO_SEAT
    if model.is_broke(me) and not model.rules.rebuy:
        return _KNOCKED_OUT
    match command:
        case c.SIT:
            return "You are seated and playing already."
        case c.STAND_UP if me.leaving:
            return "You give up your seat when this hand ends."
        case c.SIT_OUT if me.sitting_out:
            return "You are sitting out already."
        case c.SIT_OUT | c.REBUY if model.is_over:
            return _GAME_IS_OVER
        case c.REBUY if model.awaits_chips:
            return "New chips are on their way."
        case c.REBUY if me.chips:
            return (
                f"You can rebuy when you have no chips, and you have {counted(me.chips, 'chip')}."
            )
        case c.REBUY:
            return "You can rebuy when this hand has ended, if you have no chips then."
    return _SEATS_ARE_FIXED


def _about_an_order(command: Command, model: AtTable) -> str:
    table = model.table
    match command:
        case c.NEXT_LEVEL if model.role == "solo" and model.is_over:
            return "These are the hardest bots."
        case c.NEXT_LEVEL:
            return "The next level is offered when a solo game is over."
        case c.KICK | c.SKIP if model.role == "solo":
            return _NOT_WHEN_ALONE
        case c.KICK:
            return "Nobody else is at the table."
        case _ if model.is_over:
            return _GAME_IS_OVER
        case c.SKIP:
            return "The table is not waiting for anyone else's move."
        case c.HAND_OVER:
            return (
                "A seat can be handed over when its player has dropped, or is silent for a minute."
            )
        case c.ADD_BOT if len(table.seats) >= SEATS:
            return "Every seat is taken."
        case c.ADD_BOT:
            return "With no rebuys, nobody joins once a player is broke."
        case c.START if table.stage == "lobby":
            return "A game needs two players: wait, or add a bot."
        case c.START:
            return "The game has begun already."
        case _ if table.stage == "lobby":
            return _NOT_BEGUN
        case c.PAUSE:
            return "The game is paused already."
    return "The last hand has been called already."
