"""What both consoles say to someone who has a choice to make."""

from fifteen_client.text.words import listing
from fifteen_client.ui import commands, status
from fifteen_client.ui.commands import MOVES, OWNER_COMMANDS, Command
from fifteen_client.ui.situation import Situation


def advice(situation: Situation) -> str:
    """The guidance, unless the lesson, a hint or a plan to leave has something to say."""
    if situation.lesson and not situation.trouble:
        step = situation.lesson_step
        if step is None:
            return ""
        command = next((move for move in MOVES if move.word == step.action), commands.HURRY)
        how = commands.how_to(command, situation)
        return f"{step.text} {how[0].upper()}{how[1:]}."
    if situation.busy_with:
        return situation.busy_with
    if situation.hint:
        return situation.hint
    if situation.leaving and not (situation.legal or situation.trouble):
        what = "The game ends" if situation.leaving == "with_game" else "You leave"
        return f"{what} when this hand is over."
    return status.guidance(situation)


def why_not(command: Command, situation: Situation) -> str:
    if command in MOVES and situation.is_reading:
        return f"Not yet: {commands.how_to(commands.HURRY, situation)} when you have read this."
    if command in MOVES and not situation.legal:
        if situation.mover and not situation.trouble:
            return "It is not your turn."
        return f"No move now. {status.headline(situation)}."
    if command is commands.CHECK and "call" in situation.legal:
        return "There is a bet to match, so you cannot check."
    if command is commands.CHECK and "bet" in situation.legal:
        return "You can check only in the ante."
    if command is commands.CALL and "bet" in situation.legal:
        return "There is no bet to call."
    if command in (commands.DRAW, commands.ENOUGH):
        return "The drawing comes after the bets."
    if command is commands.ALL_IN and "bet" in situation.legal:
        return f"The pot limit is {situation.bet_range()[1]}, so you cannot go all-in."
    if command in OWNER_COMMANDS and not situation.is_owner:
        return "Only the table's owner can do that."
    if command is commands.HINT and situation.welcome and not situation.welcome.rules.hints:
        return "Hints are off at this table."
    return f'"{command.word.capitalize()}" is not possible now.'


def what_now(situation: Situation) -> str:
    moves = commands.moves(situation)
    choices = [commands.label(c, situation) for c in moves or commands.timely(situation)]
    if moves:
        return f"Your choices: {listing(choices, 'or')}."
    return f"You can type {listing([*choices, 'state', 'menu', 'help'], 'or')}."
