"""Joins a client to a terminal: gestures go to controls.py, and the client's view is drawn."""

from collections.abc import Callable
from typing import Any

from fifteen_client.run import Client
from fifteen_client.screen.controls import Outcome, click, paste, press
from fifteen_client.screen.game_layout import draw_game
from fifteen_client.screen.guard import Position
from fifteen_client.screen.rows import Frame
from fifteen_client.screen.start_layout import draw_start
from fifteen_client.screen.state import ScreenState, finish_gesture, follow, note_drawn
from fifteen_client.view.types import ConsoleView, GameView
from fifteen_client.view.words import Voice

_FRAME_SECONDS = 0.04  # while cards or chips are moving


class Screen:
    """Passes keys, clicks and pastes to a client, and draws its view. It holds a `ScreenState`."""

    def __init__(self, client: Client[Any]) -> None:
        self.state = ScreenState()
        self.draws_blocks = True  # whether the terminal has the block characters of a QR code
        self._client = client
        self._last_turn_rung: int | None = None  # the bell rings once for each of my turns

    @property
    def voice(self) -> Voice:
        return self._client.view().voice

    async def run(self, redraw: Callable[[], None]) -> None:
        """Run the client until it quits."""
        await self._client.run(redraw)

    def press(self, key: str) -> None:
        view = self._follow_view()
        self._carry_out(press(self.state, key, view))

    def click(self, target: object, position: Position) -> None:
        view = self._follow_view()
        self._carry_out(click(self.state, target, position, view))

    def paste(self, text: str) -> None:
        view = self._follow_view()
        self._carry_out(paste(self.state, text, view))

    def draw(self, width: int, height: int) -> Frame:
        view = self._follow_view()
        if isinstance(view, GameView):
            frame = self._draw_game(view, width, height)
        else:
            frame = Frame(draw_start(view, self.state, width, height))
        self.state = note_drawn(self.state, frame.rows)
        return frame

    def _follow_view(self) -> ConsoleView:
        """Get the current view, and bring the state up to date with it."""
        view = self._client.view()
        self.state = follow(self.state, view)
        return view

    def _carry_out(self, outcome: Outcome) -> None:
        """Keep the state that a gesture led to, and give its inputs to the client."""
        self.state, inputs = outcome
        for given in inputs:
            self._client.dispatch(given)
        if self.state.has_unfinished_gesture:  # such as a typed line, which comes back if refused
            self.state = finish_gesture(self.state, self._client.view())

    def _draw_game(self, view: GameView, width: int, height: int) -> Frame:
        if not self.draws_blocks:
            view = view._replace(shows_qr=False)
        is_moving = view.table and view.table.flights
        seconds_to_redraw = _FRAME_SECONDS if is_moving else view.expires_in
        rings = False
        if view.turn and view.turn.id != self._last_turn_rung:
            rings = True
            self._last_turn_rung = view.turn.id
        return Frame(draw_game(view, self.state, width, height), seconds_to_redraw, rings)
