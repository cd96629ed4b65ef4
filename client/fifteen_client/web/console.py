"""Runs a client for one browser, which asks for views and sends back taps."""

import math

import trio

from fifteen_client.model.state import Model
from fifteen_client.run import Client
from fifteen_client.view.types import GameView
from fifteen_client.web.fitting import fit
from fifteen_client.web.scene import Json, Scene

_LONGEST_TEXT = 1000  # well over what any question takes, so that the model can say why it refuses


class WebConsole:
    """A view is made only when one is asked for, so a phone that is locked costs next to nothing.

    A view is outdated by each input and by its own `expires_in`, whatever it holds. So the time at
    which a new one comes tells nothing of a closed card.
    """

    def __init__(self, client: Client[Model]) -> None:
        self._client = client
        self._number = 1
        self._scene: Scene | None = None  # for this number, once it has been wanted
        self._expires_at = math.inf
        self._changed = trio.Event()
        self._last_tap: object = None

    async def run(self) -> None:
        """Returns when the person quits or the session ends."""
        await self._client.run(self._outdate)

    async def next_view(self, after: int, seconds: float) -> Json:
        """The latest view, as soon as its number is above `after`, or else after `seconds`."""
        with trio.move_on_after(seconds):
            while self._number <= after:
                with trio.move_on_at(self._expires_at):
                    await self._changed.wait()
                self._outdate_if_expired()
        await trio.lowlevel.checkpoint()
        scene = self._current_scene()
        return fit({"number": self._number, **scene.json})

    def tap(self, message: Json) -> None:
        """Take a tap: the `id` of a control, any `text` for it, and the number of the `view` seen.

        An id names its turn or its question, so a late tap finds no control, and does nothing.
        Nor does the same tap twice on one view.
        """
        control, text = message.get("id"), message.get("text", "")
        if not (isinstance(control, str) and isinstance(text, str)) or message == self._last_tap:
            return
        if make_input := self._current_scene().controls.get(control):
            self._last_tap = message
            self._client.dispatch(make_input(_encodable(text[:_LONGEST_TEXT])))

    def _current_scene(self) -> Scene:
        self._outdate_if_expired()
        if self._scene is None:
            view = self._client.view()
            assert isinstance(view, GameView)  # a guest has no start screen
            self._scene = Scene(view)
            self._expires_at = trio.current_time() + (view.expires_in or math.inf)
        return self._scene

    def _outdate_if_expired(self) -> None:
        if trio.current_time() >= self._expires_at:
            self._outdate()

    def _outdate(self) -> None:
        self._number += 1
        self._scene, self._expires_at = None, math.inf
        self._changed.set()
        self._changed = trio.Event()


def _encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
