"""Which inputs each key, click and paste means.

    where                          a key
    a question is open             goes to its dialog (dialogs.py)
    a yes-or-no question is open   answers it; but a word, or any answer to an all-in, is typed
    a table with other people      goes into the line, and Enter sends what that means (line.py)
    solo play, the start screen    acts at once; but a letter that may begin a Russian word is typed

`press`, `click` and `paste` are pure. Each takes the screen's state (state.py) and the view that it
has followed, and returns the new state and the inputs for the model. The view has the time.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from fifteen_client.model import commands
from fifteen_client.model.inputs import (
    Answer,
    Cancel,
    Do,
    Input,
    Interrupt,
    Pick,
    Touched,
    UndoCancel,
)
from fifteen_client.screen.dialogs import (
    AmountDialog,
    Dialog,
    FieldClick,
    FormDialog,
    ListDialog,
    TextDialog,
    UnhandledKey,
)
from fifteen_client.screen.guard import Position
from fifteen_client.screen.keyboard import FOCUS_KEYS, NOT_ESCAPE
from fifteen_client.screen.mark import STEPS, Mark
from fifteen_client.screen.state import Cancelled, ClearedLine, OpenedMenu, ScreenState
from fifteen_client.view import controls as words
from fifteen_client.view.command_words import may_begin_a_command
from fifteen_client.view.keys import is_from_unknown_layout, latin_key
from fifteen_client.view.typed import is_too_soon
from fifteen_client.view.types import Button, Confirmation, ConsoleView, GameView, Preset, StartView
from fifteen_client.view.wording import BY_KEY

Outcome = tuple[ScreenState, list[Input]]

_PAGE_STEPS = {"up": -1, "pageup": -1, "wheel-up": -1, "down": 1, "pagedown": 1, "wheel-down": 1}


def press(state: ScreenState, key: str, view: ConsoleView) -> Outcome:
    """Take a key: one character, or a name from keyboard.py."""
    if key in FOCUS_KEYS:
        guard = state.guard.after_focus(view.now, has_focus=FOCUS_KEYS[key])
        return replace(state, guard=guard), []
    guard = state.guard.after_key(key, view.now)
    if key == "enter" and (guard.is_habit or guard.is_repeat):
        return replace(state, guard=guard), [Touched()]
    state, inputs = _take_key(replace(state, guard=guard, remark=""), key, view)
    return state, [Touched(), *inputs]


def click(state: ScreenState, target: object, position: Position, view: ConsoleView) -> Outcome:
    """Take a click on `target`: a button, the name of a key, or a part of a dialog."""
    guard = state.guard.after_click(position, view.now)
    state, inputs = _take_click(replace(state, guard=guard, remark=""), target, view)
    return state, [Touched(), *inputs]


def paste(state: ScreenState, text: str, view: ConsoleView) -> Outcome:
    """Put pasted text where typing would go. At the start screen, it is an address."""
    if isinstance(view, StartView) and state.dialog is None:
        return replace(state, pasted_address=text), [Pick("join")]
    if isinstance(view, GameView) and view.can_chat and state.is_line_open:
        return replace(state, line=state.line.paste(text, view)), []
    if state.dialog:
        return replace(state, dialog=state.dialog.paste(text)), []
    return state, []


def _take_click(state: ScreenState, target: object, view: ConsoleView) -> Outcome:
    is_meant = state.guard.is_meant_click
    dialog = state.dialog
    if isinstance(target, Button) and is_meant:
        return _send(state, [target.input], view)
    if isinstance(target, FieldClick) and isinstance(dialog, FormDialog):
        dialog, inputs = dialog.click(target)
        return _send(replace(state, dialog=dialog), inputs, view)
    if isinstance(target, Preset) and isinstance(dialog, AmountDialog):
        return replace(state, dialog=dialog.suggesting(target.amount)), []
    # Apart from these two, a key may be clicked in quick succession, as to step an amount.
    if isinstance(target, str) and (is_meant or target not in ("enter", "escape")):
        return _take_key(state, target, view)
    return state, []


def _take_key(state: ScreenState, key: str, view: ConsoleView) -> Outcome:
    """Act on a key, or remark that it means nothing here."""
    if len(key) == 1 and state.is_line_open:
        state = replace(state, line=state.line.making_way_for(key))
    try:
        return _route_key(state, key, view)
    except UnhandledKey as unhandled:
        if is_from_unknown_layout(key, view.voice.language):
            return replace(state, remark=words.unknown_layout(key)), []
        return replace(state, remark=str(unhandled)), []


def _route_key(state: ScreenState, key: str, view: ConsoleView) -> Outcome:
    if key == "interrupt":
        return state, [Interrupt()]
    if key == NOT_ESCAPE:
        return _undo_escape(state)
    if key == "escape" and not isinstance(state.dialog, FormDialog):
        return _escape(state, view)
    if isinstance(view, GameView) and _is_for_the_line(state, key, view):
        return _press_in_line(state, key, view)
    if state.dialog:
        return _press_in_dialog(state, state.dialog, key, view)
    if view.page and key in _PAGE_STEPS:
        return _turn_page(state, _PAGE_STEPS[key]), []
    if isinstance(view, GameView):
        return _press_at_table(state, key, view)
    return _press_at_start(state, key, view)


# The line


def _is_for_the_line(state: ScreenState, key: str, view: GameView) -> bool:
    """Whether this key is typed into the line, where it waits for Enter."""
    if not state.is_line_open or key in _PAGE_STEPS:
        return False
    if state.line:
        return True
    if len(key) > 1 or key in " ?":
        return False
    if state.dialog and isinstance(state.dialog.question, Confirmation):
        return not _answers_at_once(state.dialog.question, key, view)
    if view.can_chat or key.isdecimal():
        return True
    # Acting at once, the letters of "хватит" would draw a card and then pass.
    return not key.isascii() and may_begin_a_command(key, view.voice.language)


def _answers_at_once(question: Confirmation, key: str, view: GameView) -> bool:
    if question.is_all_in:
        return False
    if not key.isascii():
        return False  # a Russian letter waits for Enter, since "нет" begins on the Y key
    is_an_answer = any(option.key == key.lower() for option in question.options)
    return is_an_answer or not view.can_chat


def _press_in_line(state: ScreenState, key: str, view: GameView) -> Outcome:
    if key == "enter":
        return _submit_line(state, view)
    # In solo play, the A that opened the all-in question may still be down.
    is_first_solo_letter = not (state.line or view.can_chat or key.isdecimal())
    if is_first_solo_letter and state.guard.is_repeat:
        return state, []
    line = state.line.press(key, view)
    remark = words.LINE_IS_FULL if len(key) == 1 and line.field.is_full else ""
    return replace(state, line=line, remark=remark), []


def _submit_line(state: ScreenState, view: GameView) -> Outcome:
    """Send what the line means. It is then cleared, unless it is worth another try."""
    line = state.line
    meaning = line.meaning(view)
    if meaning.input is None:
        remark = "" if meaning.is_possible else meaning.hint
        return replace(state, line=line.cleared(), remark=remark), []
    state, sent = _send(state, [meaning.input], view)
    if not sent:
        return replace(state, line=line.kept_for_editing()), []
    sent_line = line if meaning.keep_if_refused else None
    return replace(state, line=line.cleared(), sent_line=sent_line), sent


# With an empty line


def _press_at_table(state: ScreenState, key: str, view: GameView) -> Outcome:
    marked = state.marked_button(view)
    hurry = view.button_for(commands.HURRY)
    if key in STEPS:
        buttons = (*view.buttons, *view.shortcuts)
        mark = state.mark.step(STEPS[key], buttons, marked, main_count=len(view.buttons))
        return replace(state, mark=mark), []
    if key == "enter" and marked:
        return _send(state, [marked.input], view)
    if key in ("enter", " ") and view.page:
        return state, [Cancel()]
    if key == "enter" and view.turn:
        raise UnhandledKey(words.NOTHING_MARKED)
    if key == " " and hurry:
        return _send(state, [hurry.input], view)
    if len(key) > 1 or key == " " or state.guard.is_repeat:
        return state, []
    return _press_command_key(state, key, view)


def _press_command_key(state: ScreenState, key: str, view: GameView) -> Outcome:
    command = BY_KEY.get(latin_key(key, view.voice.language))
    if command is None:
        raise UnhandledKey(words.TO_THE_MENU)
    turn = view.turn.id if view.turn and command.kind == "move" else None
    return _send(state, [Do(command, turn=turn)], view)


def _press_at_start(state: ScreenState, key: str, view: StartView) -> Outcome:
    if view.page:
        return state, [Cancel()]
    mark, chosen = state.mark.press(key, view.options, view.options[0], view.voice.language)
    if chosen:
        return _send(state, [chosen.input], view)
    if len(key) == 1:
        raise UnhandledKey("")
    return replace(state, mark=mark), []


def _press_in_dialog(state: ScreenState, dialog: Dialog, key: str, view: ConsoleView) -> Outcome:
    is_character = len(key) == 1
    if isinstance(dialog, ListDialog) and is_character and state.guard.is_repeat:
        return state, []  # the key that opened it is still down
    dialog, inputs = dialog.press(key, view.voice.language)
    state = replace(state, dialog=dialog)
    if isinstance(dialog, TextDialog):
        if dialog.question.is_chat:
            state = replace(state, draft="" if inputs else dialog.field.text)
        if is_character and dialog.field.is_full:
            state = replace(state, remark=words.LINE_IS_FULL)
    if isinstance(dialog.question, Confirmation) and is_character:
        rest = _rest_of_answer(dialog.question, key.lower())
        state = replace(state, line=replace(state.line, rest_of_answer=rest))
    if key == "escape":  # only a form gets it, and sends nothing if it just closes an editor
        state = replace(state, last_escape=Cancelled() if inputs else None)
    return _send(state, inputs, view)


def _rest_of_answer(question: Confirmation, key: str) -> str:
    """What would follow this key, if it were the first letter of its answer typed in full."""
    for option in question.options:
        if option.key != key:
            continue
        for word in (option.label, *option.words):
            if len(word) > 1 and word.startswith(key):
                return word[1:]
    return ""


def _turn_page(state: ScreenState, by: int) -> ScreenState:
    if by > 0 and not state.has_next_page:
        return state
    return replace(state, page_number=max(state.page_number + by, 0))


# Esc


def _escape(state: ScreenState, view: ConsoleView) -> Outcome:
    """Close the nearest thing: the line, a question or a page. With none, open the menu."""
    line = state.line
    if line and state.is_line_open:
        if len(line.field.text) > 1:
            state = replace(state, draft=line.field.text)
        return replace(state, line=line.cleared(), last_escape=ClearedLine(line)), []
    if view.asked or view.page:
        return replace(state, last_escape=Cancelled()), [Cancel()]
    if isinstance(view, GameView) and view.table:
        state = replace(state, mark=Mark(), last_escape=OpenedMenu(state.mark))
        return state, [Do(commands.MENU)]
    return replace(state, last_escape=None), []


def _undo_escape(state: ScreenState) -> Outcome:
    match state.last_escape:
        case ClearedLine(line):
            return replace(state, line=line), []
        case Cancelled():
            return state, [UndoCancel()]
        case OpenedMenu(mark):
            return replace(state, mark=mark), [Cancel()]
    return state, []


# Sending


def _send(state: ScreenState, inputs: Iterable[Input], view: ConsoleView) -> Outcome:
    """Pass inputs on, apart from a move that came too fast."""
    sent = []
    for given in inputs:
        if _is_hasty_move(state, given, view):
            remark = "" if state.guard.is_repeat else words.TOO_FAST
            state = replace(state, remark=remark)
            continue
        if isinstance(given, Do | Answer | Pick):
            state = replace(state, guard=state.guard.after_action())
        if isinstance(given, Do):
            state = replace(state, mark=Mark())
        sent.append(given)
    return state, sent


def _is_hasty_move(state: ScreenState, given: Input, view: ConsoleView) -> bool:
    if not isinstance(view, GameView) or view.turn is None:
        return False
    is_move = isinstance(given, Do) and given.command.kind == "move"
    is_asked_about_turn = view.asked is not None and view.asked.is_about_turn
    is_move_by_answer = isinstance(given, Answer) and is_asked_about_turn
    is_hasty = state.guard.may_be_repeat or is_too_soon(view.turn)
    return is_hasty and (is_move or is_move_by_answer)
