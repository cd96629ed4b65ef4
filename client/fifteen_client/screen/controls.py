"""Which inputs each key, click and paste means.

    where                          a key
    a question is open             goes to its dialog (dialogs.py)
    a yes-or-no question is open   answers it; but a word, or any answer to an all-in, is typed
    a table with other people      goes into the line, and Enter sends what that means (line.py)
    solo play, the start screen    acts at once; but a letter that may begin a Russian word is typed

`press`, `click` and `paste` are pure. Each takes the controls (state.py) and the view that they
have followed, and returns the new controls and the inputs for the model. The view has the time.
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
    Stray,
    TextDialog,
)
from fifteen_client.screen.guard import Position
from fifteen_client.screen.keyboard import FOCUS_KEYS, NOT_ESCAPE
from fifteen_client.screen.mark import STEPS, Mark
from fifteen_client.screen.state import Cancelled, ClearedLine, Controls, OpenedMenu
from fifteen_client.view import controls as words
from fifteen_client.view.command_words import may_begin_a_command
from fifteen_client.view.keys import is_from_unknown_layout, latin_key
from fifteen_client.view.typed import is_too_soon
from fifteen_client.view.types import Button, Confirmation, ConsoleView, GameView, Preset, StartView
from fifteen_client.view.wording import BY_KEY

Outcome = tuple[Controls, list[Input]]

_PAGE_STEPS = {"up": -1, "pageup": -1, "wheel-up": -1, "down": 1, "pagedown": 1, "wheel-down": 1}


def press(controls: Controls, key: str, view: ConsoleView) -> Outcome:
    """Take a key: one character, or a name from keyboard.py."""
    if key in FOCUS_KEYS:
        guard = controls.guard.after_focus(view.now, has_focus=FOCUS_KEYS[key])
        return replace(controls, guard=guard), []
    guard = controls.guard.after_key(key, view.now)
    if key == "enter" and (guard.is_habit or guard.is_repeat):
        return replace(controls, guard=guard), [Touched()]
    controls, inputs = _take_key(replace(controls, guard=guard, remark=""), key, view)
    return controls, [Touched(), *inputs]


def click(controls: Controls, target: object, position: Position, view: ConsoleView) -> Outcome:
    """Take a click on `target`: a button, the name of a key, or a part of a dialog."""
    guard = controls.guard.after_click(position, view.now)
    controls, inputs = _take_click(replace(controls, guard=guard, remark=""), target, view)
    return controls, [Touched(), *inputs]


def paste(controls: Controls, text: str, view: ConsoleView) -> Outcome:
    """Put pasted text where typing would go. At the start screen, it is an address."""
    if isinstance(view, StartView) and controls.dialog is None:
        return replace(controls, pasted_address=text), [Pick("join")]
    if isinstance(view, GameView) and view.can_chat and controls.is_line_open:
        return replace(controls, line=controls.line.paste(text, view)), []
    if controls.dialog:
        return replace(controls, dialog=controls.dialog.paste(text)), []
    return controls, []


def _take_click(controls: Controls, target: object, view: ConsoleView) -> Outcome:
    is_meant = controls.guard.is_meant_click
    match target, controls.dialog:
        case Button() as button, _ if is_meant:
            return _send(controls, [button.input], view)
        case FieldClick() as field_click, FormDialog() as form:
            form, inputs = form.click(field_click)
            return _send(replace(controls, dialog=form), inputs, view)
        case Preset() as preset, AmountDialog() as box:
            return replace(controls, dialog=box.suggesting(preset.amount)), []
        case str(key), _ if is_meant or key not in ("enter", "escape"):
            return _take_key(controls, key, view)
    return controls, []


def _take_key(controls: Controls, key: str, view: ConsoleView) -> Outcome:
    """Act on a key, or remark that it means nothing here."""
    if len(key) == 1 and controls.is_line_open:
        controls = replace(controls, line=controls.line.making_way_for(key))
    try:
        return _route_key(controls, key, view)
    except Stray as stray:
        if is_from_unknown_layout(key, view.voice.language):
            return replace(controls, remark=words.unknown_layout(key)), []
        return replace(controls, remark=str(stray)), []


def _route_key(controls: Controls, key: str, view: ConsoleView) -> Outcome:
    if key == "interrupt":
        return controls, [Interrupt()]
    if key == NOT_ESCAPE:
        return _undo_escape(controls)
    if key == "escape" and not isinstance(controls.dialog, FormDialog):
        return _escape(controls, view)
    if isinstance(view, GameView) and _is_for_the_line(controls, key, view):
        return _press_in_line(controls, key, view)
    if controls.dialog:
        return _press_in_dialog(controls, controls.dialog, key, view)
    if view.page and key in _PAGE_STEPS:
        return _turn_page(controls, _PAGE_STEPS[key]), []
    if isinstance(view, GameView):
        return _press_at_table(controls, key, view)
    return _press_at_start(controls, key, view)


# The line


def _is_for_the_line(controls: Controls, key: str, view: GameView) -> bool:
    if not controls.is_line_open or key in _PAGE_STEPS:
        return False
    if controls.line:
        return True
    if len(key) > 1 or key in " ?":
        return False
    if controls.dialog and isinstance(controls.dialog.question, Confirmation):
        return not _answers_at_once(controls.dialog.question, key, view)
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


def _press_in_line(controls: Controls, key: str, view: GameView) -> Outcome:
    if key == "enter":
        return _submit_line(controls, view)
    # In solo play, the A that opened the all-in question may still be down.
    is_first_solo_letter = not (controls.line or view.can_chat or key.isdecimal())
    if is_first_solo_letter and controls.guard.is_repeat:
        return controls, []
    line = controls.line.press(key, view)
    remark = words.LINE_IS_FULL if len(key) == 1 and line.field.is_full else ""
    return replace(controls, line=line, remark=remark), []


def _submit_line(controls: Controls, view: GameView) -> Outcome:
    """Send what the line means. It is then cleared, unless it is worth another try."""
    line = controls.line
    meaning = line.meaning(view)
    if meaning.input is None:
        remark = "" if meaning.is_possible else meaning.hint
        return replace(controls, line=line.cleared(), remark=remark), []
    controls, sent = _send(controls, [meaning.input], view)
    if not sent:
        return replace(controls, line=line.kept_to_mend()), []
    sent_line = line if meaning.can_be_mended else None
    return replace(controls, line=line.cleared(), sent_line=sent_line), sent


# With an empty line


def _press_at_table(controls: Controls, key: str, view: GameView) -> Outcome:
    marked = controls.marked_button(view)
    hurry = view.button_for(commands.HURRY)
    if key in STEPS:
        buttons = (*view.buttons, *view.shortcuts)
        mark = controls.mark.step(STEPS[key], buttons, marked, main=len(view.buttons))
        return replace(controls, mark=mark), []
    if key == "enter" and marked:
        return _send(controls, [marked.input], view)
    if key in ("enter", " ") and view.page:
        return controls, [Cancel()]
    if key == "enter" and view.turn:
        raise Stray(words.NOTHING_MARKED)
    if key == " " and hurry:
        return _send(controls, [hurry.input], view)
    if len(key) > 1 or key == " " or controls.guard.is_repeat:
        return controls, []
    command = BY_KEY.get(latin_key(key, view.voice.language))
    if command is None:
        raise Stray(words.TO_THE_MENU)
    turn = view.turn.id if view.turn and command.kind == "move" else None
    return _send(controls, [Do(command, turn=turn)], view)


def _press_at_start(controls: Controls, key: str, view: StartView) -> Outcome:
    if view.page:
        return controls, [Cancel()]
    mark, chosen = controls.mark.press(key, view.options, view.options[0], view.voice.language)
    if chosen:
        return _send(controls, [chosen.input], view)
    if len(key) == 1:
        raise Stray("")
    return replace(controls, mark=mark), []


def _press_in_dialog(controls: Controls, dialog: Dialog, key: str, view: ConsoleView) -> Outcome:
    is_character = len(key) == 1
    if isinstance(dialog, ListDialog) and is_character and controls.guard.is_repeat:
        return controls, []  # the key that opened it is still down
    dialog, inputs = dialog.press(key, view.voice.language)
    controls = replace(controls, dialog=dialog)
    if isinstance(dialog, TextDialog) and dialog.question.is_chat:
        controls = replace(controls, draft="" if inputs else dialog.field.text)
    if isinstance(dialog, TextDialog) and is_character and dialog.field.is_full:
        controls = replace(controls, remark=words.LINE_IS_FULL)
    if isinstance(dialog.question, Confirmation) and is_character:
        rest = _rest_of_answer(dialog.question, key.lower())
        controls = replace(controls, line=replace(controls.line, rest_of_answer=rest))
    if key == "escape":
        controls = replace(controls, last_escape=Cancelled() if inputs else None)
    return _send(controls, inputs, view)


def _rest_of_answer(question: Confirmation, key: str) -> str:
    """What would follow this key, if it were the first letter of its answer typed in full."""
    for option in question.options:
        for word in (option.label, *option.words):
            if option.key == key and len(word) > 1 and word.startswith(key):
                return word[1:]
    return ""


def _turn_page(controls: Controls, by: int) -> Controls:
    if by > 0 and not controls.has_next_page:
        return controls
    return replace(controls, page_number=max(controls.page_number + by, 0))


# Esc


def _escape(controls: Controls, view: ConsoleView) -> Outcome:
    """Close the nearest thing: the line, a question or a page. With none, open the menu."""
    line = controls.line
    if line and controls.is_line_open:
        if len(line.field.text) > 1:
            controls = replace(controls, draft=line.field.text)
        return replace(controls, line=line.cleared(), last_escape=ClearedLine(line)), []
    if view.asked or view.page:
        return replace(controls, last_escape=Cancelled()), [Cancel()]
    if isinstance(view, GameView) and view.table:
        controls = replace(controls, mark=Mark(), last_escape=OpenedMenu(controls.mark))
        return controls, [Do(commands.MENU)]
    return replace(controls, last_escape=None), []


def _undo_escape(controls: Controls) -> Outcome:
    match controls.last_escape:
        case ClearedLine(line):
            return replace(controls, line=line), []
        case Cancelled():
            return controls, [UndoCancel()]
        case OpenedMenu(mark):
            return replace(controls, mark=mark), [Cancel()]
    return controls, []


# Sending


def _send(controls: Controls, inputs: Iterable[Input], view: ConsoleView) -> Outcome:
    """Pass inputs on, apart from a move that came too fast."""
    sent = []
    for given in inputs:
        if _is_hasty_move(controls, given, view):
            remark = "" if controls.guard.is_repeat else words.TOO_FAST
            controls = replace(controls, remark=remark)
            continue
        if isinstance(given, Do | Answer | Pick):
            controls = replace(controls, guard=controls.guard.after_action())
        if isinstance(given, Do):
            controls = replace(controls, mark=Mark())
        sent.append(given)
    return controls, sent


def _is_hasty_move(controls: Controls, given: Input, view: ConsoleView) -> bool:
    if not isinstance(view, GameView) or view.turn is None:
        return False
    is_move = isinstance(given, Do) and given.command.kind == "move"
    is_asked_about_turn = view.asked is not None and view.asked.is_about_turn
    is_move_by_answer = isinstance(given, Answer) and is_asked_about_turn
    is_hasty = controls.guard.may_be_repeat or is_too_soon(view.turn)
    return is_hasty and (is_move or is_move_by_answer)
