"""`ScreenState`: all that the full screen keeps for itself, such as a half-typed line."""

from msgspec import Struct
from msgspec.structs import replace

from fifteen_client.screen.dialogs import Dialog, open_dialog
from fifteen_client.screen.guard import Guard
from fifteen_client.screen.line import TypedLine
from fifteen_client.screen.mark import Mark
from fifteen_client.screen.rows import Row, targets_in
from fifteen_client.view.types import Asked, Button, Confirmation, ConsoleView, GameView

# What the latest Esc did. On a slow link it may turn out to be the start of an arrow key's
# sequence, and is then taken back.


class ClearedLine(Struct, frozen=True):
    line: TypedLine


class Cancelled(Struct, frozen=True):
    """It closed a question or a page."""


class OpenedMenu(Struct, frozen=True):
    mark: Mark  # as it was before


class ScreenState(Struct, frozen=True):
    """The state that controls.py changes, and that the layouts draw."""

    line: TypedLine = TypedLine()
    mark: Mark = Mark()  # on the start screen's menu, or on a table's buttons
    dialog: Dialog | None = None  # for the open question
    page_number: int = 0
    remark: str = ""  # about the last key, where the model has nothing to say
    guard: Guard = Guard()

    # What Esc has put aside.
    last_escape: ClearedLine | Cancelled | OpenedMenu | None = None
    closed_dialog: Dialog | None = None
    draft: str = ""  # of chat

    # What waits to see how the model takes the latest gesture's inputs.
    sent_line: TypedLine | None = None  # which comes back if it is refused
    pasted_address: str = ""  # for the question that is about to open

    # What was last shown.
    question_id: tuple[int, type] | None = None
    page_title: str | None = None
    has_next_page: bool = False
    turn: int | None = None

    @property
    def is_line_open(self) -> bool:
        """Whether the line is on the screen. Any dialog but a confirmation takes its place."""
        return self.dialog is None or isinstance(self.dialog.question, Confirmation)

    @property
    def has_unfinished_gesture(self) -> bool:
        """Whether `finish_gesture` has anything to do."""
        return self.sent_line is not None or bool(self.pasted_address)

    def marked_button(self, view: GameView) -> Button | None:
        """What Enter on an empty line chooses. With a page open, it closes that instead."""
        default = None if view.page else view.default
        return self.mark.among((*view.buttons, *view.shortcuts), default)


def follow(state: ScreenState, view: ConsoleView) -> ScreenState:
    """Catch up with a view: open or close the dialog, and forget what it has outdated."""
    state = _follow_question(state, view.asked)
    page_title = view.page.title if view.page else None
    if page_title != state.page_title:
        state = replace(state, page_title=page_title, page_number=0)
    turn = view.turn.id if isinstance(view, GameView) and view.turn else None
    if turn != state.turn:
        state = replace(state, turn=turn, mark=Mark(), remark="")
    return state


def finish_gesture(state: ScreenState, view: ConsoleView) -> ScreenState:
    """Finish a gesture, given the view after the model has taken its inputs."""
    state = follow(state, view)
    if state.sent_line is not None and view.notice is not None:
        state = replace(state, line=state.sent_line.kept_for_editing())
    if state.pasted_address and state.dialog:
        state = replace(state, dialog=state.dialog.paste(state.pasted_address))
    return replace(state, sent_line=None, pasted_address="")


def note_drawn(state: ScreenState, rows: list[Row]) -> ScreenState:
    """Note whether the open page has more to come, which only the drawing knows."""
    has_next_page = bool(state.page_title) and "pagedown" in targets_in(rows)
    return replace(state, has_next_page=has_next_page)


def warning_for(view: ConsoleView, state: ScreenState) -> str:
    """The remark on the last key, or else why the model refused the last input."""
    if state.remark:
        return view.voice.say(state.remark)
    return view.notice.text if view.notice else ""


def _follow_question(state: ScreenState, asked: Asked | None) -> ScreenState:
    """A question that comes back, as when Esc is taken back, finds its dialog as it was left."""
    latest = state.dialog or state.closed_dialog
    if asked is None:
        return replace(state, dialog=None, closed_dialog=latest)
    question_id = asked.number, type(asked.question)
    if latest and question_id == state.question_id:
        dialog = replace(latest, question=asked.question)
    else:
        dialog = open_dialog(asked.question, state.draft)
    return replace(state, dialog=dialog, closed_dialog=None, question_id=question_id)
