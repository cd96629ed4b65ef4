"""What a console says about its own keys, clicks and typed lines."""

from collections.abc import Iterable

from fifteen_client.view.keys import key_name
from fifteen_client.view.words import listing
from fifteen_protocol import limits
from fifteen_protocol.text import excerpt

# The labels of a console's own buttons

BACK, CLOSE, DONE, UNDO, QUIT = "back", "close", "done", "undo", "quit"
LESS, MORE, CHOOSE, BET = "less", "more", "choose", "bet"
LOG_TITLE = "So far"
TABLE_PRINT = "F I F T E E N"

# The full screen

EMPTY_LINE, EMPTY_LINE_IN_BRIEF = "type a key, or talk", "type here"
HOW_TO_CHOOSE = "Press a key, or use the arrows and Enter."
NOTHING_MARKED = "Choose with ← and →, then Enter, or type a move's key."
NOT_IN_LIST = "That key is not in the list."
NOT_A_SETTING = "Press a setting's key, or use the arrows."
TO_THE_MENU = "Press Esc for the menu."
ESCAPE_FIRST = "press Esc first, to move"
NOBODY_TO_TALK_TO = "There is nobody to talk to here: press a move's key, or type an amount."
LINE_IS_FULL = f"A line takes {limits.CHAT_LENGTH} characters."
TOO_FAST = "That came very fast: do it again if you mean it."
ENTER_SAYS = "say it"
SAY_OR_SWITCH_LAYOUT = "Enter: say it. For a move, use a Latin keyboard layout."
ALREADY_ANSWERED = "The first letter has answered. Enter clears this."
BEGUN_TOO_EARLY = "That was begun before your turn. Enter clears it."


def too_small(width: int, height: int) -> str:
    return f"Too small: Fifteen needs {width}×{height}, or --plain. Ctrl-C quits."


def enter_does(what: str) -> str:
    return f"{key_name('enter')}: {what}"


def bet_of(amount: str, *, is_raise: bool) -> str:
    return f"raise to {amount}" if is_raise else f"bet {amount}"


def amount_range(least: int, most: int) -> str:
    return f"type {least} to {most}"


def unknown_layout(key: str) -> str:
    return f'Your keyboard layout typed "{key}". Switch to Latin, or use the arrows and Enter.'


def and_more(count: int) -> str:
    return f"and {count} more"


# Plain mode

CANCEL_WORDS = ("cancel", "back", "отмена")
LIST_WORDS = ("list", "help", "?", "more")
LOOK_WORDS = ("l", "look", "")
QUIT_WORDS = ("q", "quit", "exit")
NO_PASSWORD_WORDS = ("none", "off")
CANCELLED = "Cancelled."
# The settings that can be changed by a line of their own, such as "clock 60".
SETTING_PHRASES = {
    "pace": ("speed", "pace", "set speed"),
    "turn_time": ("set clock", "clock"),
    "hints": ("set hints", "hints"),
    "minutes": ("set finish", "finish", "set length", "length"),
}


def could_be(line: str, meanings: Iterable[str]) -> str:
    return f'"{excerpt(line)}" could be {listing(meanings, "or")}.'


def not_a_command(line: str) -> str:
    return f'"{excerpt(line)}" is not a command.'


def takes_no_text(word: str) -> str:
    return f'Type "{word}" with nothing after it.'


def not_a_setting(word: str, labels: Iterable[str]) -> str:
    return f'"{excerpt(word)}" is not a setting: type {listing(map(str.lower, labels), "or")}.'
