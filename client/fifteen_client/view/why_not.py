"""Why a command is not offered just now. model/commands.py has the conditions."""

from fifteen_client.model import commands as c
from fifteen_client.model.commands import Command
from fifteen_client.model.state import AtTable
from fifteen_client.view import status
from fifteen_client.view.words import Voice
from fifteen_protocol import SEATS
from fifteen_protocol.phrases import Phrase

_GAME_IS_OVER = Phrase("The game is over.")
_NO_SEAT = Phrase("You have no seat.")
_NOT_WHEN_ALONE = Phrase("That is for a game with other people.")
_KNOCKED_OUT = Phrase("You are out of this game, so no more cards will come to you.")

# These have only one reason each.
_REASONS = {
    c.RESULT: Phrase("No hand has ended yet."),
    c.INVITE: Phrase("Nobody else can join this game."),
    c.NEXT_ADDRESS: Phrase("The host has no other address."),
    c.CHAT: Phrase("There is nobody to talk to here."),
    c.CLAIM: Phrase("Nobody is asking you to confirm a seat."),
    c.RESUME: Phrase("The game is not paused."),
    c.SETTINGS: Phrase("The game is over: choose the settings with a new game."),
    c.REMOVE_BOT: Phrase("There is no bot at the table."),
    c.LET_BACK: Phrase("Nobody has been removed."),
    c.NEW_GAME: Phrase("This game has not begun: change its settings instead."),
}


def why_not(command: Command, model: AtTable, voice: Voice) -> str:
    """Say why the command is not offered."""
    return voice.say(_reason(command, model, voice))


def _reason(command: Command, model: AtTable, voice: Voice) -> str:
    if command.kind in ("request", "owner") and model.link != "up":
        return Phrase("That cannot be sent: wait until the host is back.")
    if command.kind == "move":
        return _about_a_move(command, model, voice)
    if command.kind == "owner" and not model.is_owner:
        return Phrase("Only the table's owner can do that.")
    if command in _REASONS:
        return _REASONS[command]
    if command.kind == "owner":
        return _about_an_order(command, model)
    if command in (c.SIT, c.SIT_OUT, c.STAND_UP, c.REBUY):
        return _about_my_seat(command, model, voice)
    return _about_another_command(command, model)


def _about_a_move(command: Command, model: AtTable, voice: Voice) -> str:
    legal = model.legal
    if not legal and model.mover and model.link == "up":
        return Phrase("It is not your turn.")
    if not legal:
        return Phrase("No move now. {headline}.", headline=status.headline(model, voice))
    if "draw" in legal:
        return Phrase("The betting is over: draw a card, or say enough.")
    if command in (c.DRAW, c.ENOUGH):
        return Phrase("The drawing comes after the bets.")
    if "play" in legal:
        return Phrase("The bets come later: for now, play or pass.")
    match command:
        case c.CHECK if "call" in legal:
            return Phrase("There is a bet to match, so you cannot check.")
        case c.CHECK:
            return Phrase("You can check only in the ante.")
        case c.CALL:
            return Phrase("There is no bet to call.")
        case c.PASS:
            return Phrase("Checking is free, so there is no need to pass.")
        case c.PLAY:
            return Phrase("This is a round of betting. Play or pass comes with the deal.")
        case c.ALL_IN if "bet" in legal:
            return Phrase(
                "The pot limit is {most}, so you cannot go all-in.", most=model.bet_range[1]
            )
    if model.call_takes_all:
        return Phrase("A call takes all your chips, so you cannot raise.")
    return Phrase("No higher bet is possible, because of the limit or the others' chips.")


def _about_another_command(command: Command, model: AtTable) -> str:
    match command:
        case c.HURRY if model.has_company:
            return Phrase("Only someone who is alone with bots can hurry them.")
        case c.HURRY:
            return Phrase("No bot is keeping you waiting.")
        case c.HINT if not model.rules.hints:
            return Phrase("Hints are off at this table.")
        case c.HINT:
            return Phrase("A hint is for your own turn.")
        case c.PAST_HANDS if not model.runs_at_host:
            return Phrase("This computer keeps your hands: read them with fifteen history.")
        case c.PAST_HANDS:
            return Phrase("The first hand has not ended yet.")
        case c.REVIEW if not model.has_review:
            return Phrase("No record of your hands is kept here, so there is no review.")
        case c.REVIEW:
            return Phrase("The review comes when a game has been played to its end.")
        case c.TABLES if model.role == "guest":
            return Phrase("This host has only one table.")
        case c.TABLES:
            return Phrase("You run this game, so you stay at this table.")
    return _KNOCKED_OUT if model.me else _NO_SEAT


def _about_my_seat(command: Command, model: AtTable, voice: Voice) -> str:
    me = model.me
    if command is c.SIT and me is None and model.is_queued:
        return Phrase("You are in the queue for a seat already.")
    if command is c.SIT and me is None:
        return Phrase("This game takes no more newcomers: you can play in the next one.")
    if command is c.REBUY and not model.rules.rebuy:
        return Phrase("This game has no rebuys.")
    if command in (c.SIT_OUT, c.STAND_UP) and model.role == "solo":
        return _NOT_WHEN_ALONE
    if me is None:
        return _NO_SEAT
    if model.is_broke(me) and not model.rules.rebuy:
        return _KNOCKED_OUT
    match command:
        case c.SIT:
            return Phrase("You are seated and playing already.")
        case c.STAND_UP if me.leaving:
            return Phrase("You give up your seat when this hand ends.")
        case c.SIT_OUT if me.sitting_out:
            return Phrase("You are sitting out already.")
        case c.SIT_OUT | c.REBUY if model.is_over:
            return _GAME_IS_OVER
        case c.REBUY if model.awaits_chips:
            return Phrase("New chips are on their way.")
        case c.REBUY if me.chips:
            return voice.say_count(
                "You can rebuy when you have no chips, and you have {count} chip.",
                "You can rebuy when you have no chips, and you have {count} chips.",
                me.chips,
            )
        case c.REBUY:
            return Phrase("You can rebuy when this hand has ended, if you have no chips then.")
    return Phrase("In a tournament, everyone with chips is dealt in.")


def _about_an_order(command: Command, model: AtTable) -> str:
    table = model.table
    match command:
        case c.NEXT_LEVEL if model.role == "solo" and model.is_over:
            return Phrase("These are the hardest bots.")
        case c.NEXT_LEVEL:
            return Phrase("The next level is offered when a solo game is over.")
        case c.KICK | c.SKIP if model.role == "solo":
            return _NOT_WHEN_ALONE
        case c.KICK:
            return Phrase("Nobody else is at the table.")
        case _ if model.is_over:
            return _GAME_IS_OVER
        case c.SKIP:
            return Phrase("The table is not waiting for anyone else's move.")
        case c.HAND_OVER:
            return Phrase(
                "A seat can be handed over when its player has dropped, or is silent for a minute."
            )
        case c.ADD_BOT if len(table.seats) >= SEATS:
            return Phrase("Every seat is taken.")
        case c.ADD_BOT:
            return Phrase("With no rebuys, nobody joins once a player is broke.")
        case c.START if table.stage == "lobby":
            return Phrase("A game needs two players: wait, or add a bot.")
        case c.START:
            return Phrase("The game has begun already.")
        case _ if table.stage == "lobby":
            return Phrase("The game has not begun.")
        case c.PAUSE:
            return Phrase("The game is paused already.")
    return Phrase("The last hand has been called already.")
