"""What a console says about its own keys, clicks and typed lines, for `Voice.say` to translate."""

from fifteen_protocol import limits
from fifteen_protocol.phrases import Phrase

# The labels of a console's own buttons

BACK = Phrase.in_context("button: leave a question", "back")
CLOSE = Phrase.in_context("button", "close")
DONE = Phrase.in_context("button", "done")
UNDO = Phrase.in_context("button", "undo")
QUIT = Phrase.in_context("button", "quit")
CHOOSE = Phrase.in_context("button", "choose")
BET = Phrase.in_context("button: make this bet", "bet")
LESS = Phrase.in_context("button: a smaller bet", "less")
MORE = Phrase.in_context("button: a larger bet", "more")
NEXT_PAGE = Phrase.in_context("button: the next page", "more")
PREVIOUS_PAGE = Phrase.in_context("button: the page before", "back")

# The full screen

LOG_TITLE = Phrase("So far")
TABLE_PRINT = Phrase("F I F T E E N")
EMPTY_LINE = Phrase("type a key, or talk")
EMPTY_LINE_IN_BRIEF = Phrase("type here")
HOW_TO_CHOOSE = Phrase("Press a key, or use the arrows and Enter.")
NOTHING_MARKED = Phrase("Choose with ← and →, then Enter, or type a move's key.")
NOT_IN_LIST = Phrase("That key is not in the list.")
NOT_A_SETTING = Phrase("Press a setting's key, or use the arrows.")
TO_THE_MENU = Phrase("Press Esc for the menu.")
ESCAPE_FIRST = Phrase("press Esc first, to move")
NOBODY_TO_TALK_TO = Phrase(
    "There is nobody to talk to here: press a move's key, or type an amount."
)
LINE_IS_FULL = Phrase("A line takes {most} characters.", most=limits.CHAT_LENGTH)
TOO_FAST = Phrase("That came very fast: do it again if you mean it.")
ENTER_SAYS = Phrase("Enter: say it")
SAY_OR_SWITCH_LAYOUT = Phrase("Enter: say it. For a move, use a Latin keyboard layout.")
ALREADY_ANSWERED = Phrase("The first letter has answered. Enter clears this.")
BEGUN_TOO_EARLY = Phrase("That was begun before your turn. Enter clears it.")


def too_small(width: int, height: int) -> Phrase:
    return Phrase(
        "Too small: Fifteen needs {width}×{height}, or --plain. Ctrl-C quits.",
        width=width,
        height=height,
    )


def enter_chooses(label: str) -> Phrase:
    return Phrase("Enter: {label}", label=label)


def enter_bets(amount: str, *, is_raise: bool) -> Phrase:
    if is_raise:
        return Phrase("Enter: raise to {amount}", amount=amount)
    return Phrase("Enter: bet {amount}", amount=amount)


def amount_range(least: int, most: int) -> Phrase:
    return Phrase("type {least} to {most}", least=least, most=most)


def unknown_layout(key: str) -> Phrase:
    return Phrase(
        'Your keyboard layout typed "{key}". Switch to Latin, or use the arrows and Enter.', key=key
    )


def and_more(count: int) -> Phrase:
    return Phrase("and {number} more", number=count)
