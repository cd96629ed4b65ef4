"""The game screen: what each key does."""

import time
from collections.abc import Callable
from functools import partial

from fifteen_client.text.words import Line, Page
from fifteen_client.ui import commands
from fifteen_client.ui.actions import Actions
from fifteen_client.ui.parser import Misunderstood, what_now, why_not
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.questions import Choice, Question
from fifteen_client.ui.screen.dialog import Dialog
from fifteen_client.ui.screen.display import Display
from fifteen_client.ui.screen.footer import ALWAYS_AT_HAND
from fifteen_client.ui.screen.layout import draw_game
from fifteen_client.ui.screen.rows import Frame
from fifteen_client.ui.screen.terminal import Terminal
from fifteen_client.ui.situation import SETTLE_SECONDS
from fifteen_protocol.messages import Tables

_SCROLL = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_MOVES_AT_ONCE = set(commands.MOVES) - {commands.BET, commands.ALL_IN}
_NOTICE_SECONDS = 3.0
_BY_KEY = {command.key: command for command in commands.COMMANDS}


class GameScreen:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter, self._situation = presenter, presenter.situation
        self._actions = Actions(presenter, self)
        self._display = Display()
        self._terminal: Terminal | None = None
        self._drafts: dict[str, str] = {}
        self._rung_for: int | None = None
        self._last_key, self._last_key_at = "", 0.0
        self._typed_at = self._warned_at = 0.0
        self._was_over = False

    async def run(self, terminal: Terminal) -> None:
        self._terminal = terminal
        await self._presenter.run(self)

    def draw(self, width: int, height: int) -> Frame:
        rows, stale_in = draw_game(self._presenter, self._display, width, height)
        if seconds := self._situation.seconds_left:
            stale_in = min(seconds % 1 + 0.01, stale_in or 1)
        return Frame(rows, stale_in)

    # The console

    def tell(self, line: Line) -> None:
        self._display.log.append(line)

    def warn(self, text: str) -> None:
        self._display.notice, self._warned_at = text, time.monotonic()

    def show(self, page: Page) -> None:
        self._display.page, self._display.scroll = page, 0

    def ask(self, question: Question) -> None:
        draft = self._drafts.pop(question.text, "")
        self._display.dialog, self._display.scroll = Dialog(question, self._situation, draft), 0

    def offer_tables(self, tables: Tables) -> None:
        self._attempt(partial(self._actions.offer_tables, tables))

    def changed(self) -> None:
        display, turn = self._display, self._situation.my_turn_id
        if display.dialog and display.dialog.question.turn not in (None, turn):
            display.dialog = None
        if time.monotonic() - self._warned_at > _NOTICE_SECONDS:
            display.notice = ""
        is_over = self._presenter.final_page is not None
        if self._was_over and not is_over:
            display.page = None
        self._was_over = is_over
        if self._terminal:
            if turn not in (None, self._rung_for):
                self._rung_for, display.notice = turn, ""
                self._terminal.ring()
            self._terminal.redraw()

    # Keys

    def press(self, key: str) -> None:
        display, now = self._display, time.monotonic()
        repeated = key == self._last_key and now - self._last_key_at < SETTLE_SECONDS
        self._last_key, self._last_key_at, display.notice = key, now, ""
        if key == "interrupt":
            self._presenter.quit()
        elif key in _SCROLL and not (display.dialog and display.dialog.is_bet):
            display.scroll += _SCROLL[key]
        elif display.dialog:
            self._answer(display.dialog, key)
        elif key in ("escape", "enter", " "):
            display.page = None
        else:
            # A move's key counts only once it can be an answer to this question.
            settled = now - max(self._situation.asked_at, self._typed_at) >= SETTLE_SECONDS
            self._command(key.lower(), deliberate=settled and not repeated)

    def paste(self, text: str) -> None:
        if self._display.dialog:
            self._display.dialog.paste(text)

    def _command(self, key: str, *, deliberate: bool) -> None:
        situation, display = self._situation, self._display
        command = commands.BET if key.isdecimal() else _BY_KEY.get(key)
        on_show = (*commands.MOVES, *ALWAYS_AT_HAND, *commands.pressing(situation))
        if command not in (*on_show, commands.STANDINGS, commands.STATE) or command is None:
            self.warn(what_now(situation) if situation.legal else "Press M for the menu.")
        elif command not in commands.available(situation):
            self.warn(
                f"{why_not(command, situation)} {what_now(situation) * bool(situation.legal)}"
            )
        elif command in _MOVES_AT_ONCE and not deliberate:
            self.warn(f"That came very fast: press {key.upper()} again if you mean it.")
        else:
            open_page, display.page = display.page, None
            self._attempt(partial(self._actions.do, command))
            if open_page and display.page == open_page:  # the key that opened it closes it
                display.page = None
            if key.isdecimal() and display.dialog:
                display.dialog.edit(key)

    def _answer(self, dialog: Dialog, key: str) -> None:
        question, display = dialog.question, self._display
        if key == "escape":
            display.dialog = None
            if question.turn is None and dialog.text:
                self._drafts[question.text] = dialog.text
        elif isinstance(question, Choice):
            if option := next((o for o in question.options if o.key == key.lower()), None):
                display.dialog = display.page = None
                self._attempt(option.choose)
            elif key.lower() == commands.MENU.key:
                display.dialog = None
        elif key == "enter":
            display.dialog, self._typed_at = None, time.monotonic()
            if not self._attempt(partial(question.submit, dialog.text)):
                display.dialog = dialog
        else:
            dialog.edit(key)

    def _attempt(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except Misunderstood as problem:
            self.warn(str(problem))
            return False
        return True
