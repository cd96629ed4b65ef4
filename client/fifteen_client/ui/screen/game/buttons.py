"""Which commands the footer offers, and which of them Enter stands for."""

from fifteen_client.ui import commands
from fifteen_client.ui.commands import Command
from fifteen_client.ui.screen.game.display import Display
from fifteen_client.ui.screen.table.motion import is_revealing
from fifteen_client.ui.situation import Situation

_AT_HAND = (commands.HINT, commands.HIDE, commands.RESULT, commands.CHAT)
_LAST = (commands.MENU, commands.HELP, commands.QUIT)


def main_buttons(situation: Situation) -> list[Command]:
    """Those beside the headline."""
    if situation.table is None:
        return []
    if moves := commands.moves(situation):
        return moves
    timely = _timely(situation)
    if commands.HURRY in commands.available(situation) and not situation.is_reading:
        return [*timely, commands.HURRY]
    return timely


def other_buttons(situation: Situation) -> list[Command]:
    """Those in the last row. Where it is too narrow, the menu has the rest."""
    speed = [commands.SPEED] if situation.role == "solo" else []
    wanted = dict.fromkeys([*_timely(situation), *_AT_HAND, *speed, *_LAST])
    offered, main = commands.available(situation), main_buttons(situation)
    if situation.table and situation.table.phase == "waiting" and not situation.hidden:
        del wanted[commands.HIDE]  # there is no card to hide
    return [command for command in wanted if command in offered and command not in main]


def marked_button(situation: Situation, display: Display) -> Command | None:
    """Until an arrow is pressed, only what is free and stays in the hand can be marked."""
    main = main_buttons(situation)
    if display.marked in [*main, *other_buttons(situation)]:
        return display.marked
    if display.page:  # Enter closes it
        return None
    free = [commands.CHECK, commands.PLAY, *([commands.HURRY] if situation.is_reading else [])]
    return next((command for command in main if command in free), None)


def _timely(situation: Situation) -> list[Command]:
    """An offer to rebuy would give away a showdown whose cards are still being turned."""
    return [] if is_revealing(situation) else commands.timely(situation)
