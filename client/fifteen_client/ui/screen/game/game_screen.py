"""The game's screen: it keeps what is on display, and passes keys to the controls."""

import math

import trio

from fifteen_client.text.words import Line, Page
from fifteen_client.ui.actions import Actions
from fifteen_client.ui.presenter import Presenter
from fifteen_client.ui.questions import Question, turn_of
from fifteen_client.ui.screen.game.controls import Controls
from fifteen_client.ui.screen.game.dialog import open_dialog
from fifteen_client.ui.screen.game.display import Display
from fifteen_client.ui.screen.game.layout import draw_game
from fifteen_client.ui.screen.rows import Frame, Row
from fifteen_client.ui.screen.terminal import Terminal

_NOTICE_SECONDS = 3.0


class GameScreen:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter, self._situation = presenter, presenter.situation
        self._display = Display()
        self._controls = Controls(presenter, Actions(presenter, self), self._display, self)
        self._terminal: Terminal
        self._turn: int | None = None  # my turn, as of the last change
        self._rung_for: int | None = None
        self._warned_at = -math.inf
        self._was_over = False

    async def run(self, terminal: Terminal) -> None:
        self._terminal = terminal
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._controls.run)
            await self._presenter.run(self)
            nursery.cancel_scope.cancel()

    def draw(self, width: int, height: int) -> Frame:
        rows, seconds_to_redraw = draw_game(self._presenter, self._display, width, height)
        if seconds := self._situation.seconds_left:  # the turn's clock ticks
            seconds_to_redraw = min(seconds % 1 + 0.01, seconds_to_redraw or 1)
        return Frame(rows, seconds_to_redraw)

    def press(self, key: str) -> None:
        self._controls.press(key)

    def click(self, key: str) -> None:
        self._controls.click(key)

    def paste(self, text: str) -> None:
        self._controls.paste(text)

    # What the presenter, the actions and the controls need of a console

    def rows_shown(self) -> list[Row]:
        return self.draw(*self._terminal.size).rows

    def tell(self, line: Line) -> None:
        self._display.log.append(line)

    def warn(self, text: str) -> None:
        self._display.notice, self._warned_at = text, self._situation.now()

    def show(self, page: Page) -> None:
        self._display.page, self._display.leaf = page, 0

    def ask(self, question: Question) -> None:
        draft = self._display.drafts.pop(question.text, "")
        self._display.dialog = open_dialog(question, self._situation, draft)

    def changed(self) -> None:
        """Put away what the news has outdated, ring for a new turn, and redraw."""
        display, turn = self._display, self._situation.my_turn_id
        if display.dialog and turn_of(display.dialog.question) not in (None, turn):
            display.dialog = None
        if self._situation.now() - self._warned_at > _NOTICE_SECONDS:
            display.notice = ""
        is_over = self._presenter.final_page is not None
        if self._was_over and not is_over:
            display.page = None
        self._was_over = is_over
        if turn != self._turn:
            self._turn, display.marked = turn, None
        if turn not in (None, self._rung_for):
            self._rung_for, display.notice = turn, ""
            self._terminal.ring()
        self._terminal.redraw()
