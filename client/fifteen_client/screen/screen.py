"""Joins a client to a terminal: gestures go to the controls, and the client's view is drawn."""

from collections.abc import Callable
from typing import Any

from fifteen_client.run import Client
from fifteen_client.screen.controls import Controls
from fifteen_client.screen.game_layout import draw_game
from fifteen_client.screen.rows import Frame
from fifteen_client.screen.start_layout import draw_start
from fifteen_client.view.types import GameView

_FRAME_SECONDS = 0.04  # while cards or chips are moving


class Screen:
    def __init__(self, client: Client[Any]) -> None:
        self.controls = Controls(client.view, client.dispatch)
        self.draws_blocks = True  # which the QR code needs
        self._client = client
        self._rung_for: int | None = None

    async def run(self, redraw: Callable[[], None]) -> None:
        """Run the client until it quits."""
        await self._client.run(redraw)

    def draw(self, width: int, height: int) -> Frame:
        view = self._client.view()
        self.controls.follow(view)
        if not isinstance(view, GameView):
            frame = Frame(draw_start(view, self.controls, width, height))
        else:
            view = view._replace(shows_qr=view.shows_qr and self.draws_blocks)
            is_moving = view.table and view.table.flights
            wait = _FRAME_SECONDS if is_moving else view.expires_in
            rings = view.turn is not None and view.turn.id != self._rung_for
            self._rung_for = view.turn.id if view.turn else self._rung_for
            frame = Frame(draw_game(view, self.controls, width, height), wait, rings)
        self.controls.note_drawn(frame.rows)
        return frame
