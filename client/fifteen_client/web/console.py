"""Runs a client for one browser, which asks for views and sends back taps."""

import math

import trio

from fifteen_client.languages import Language, best_language
from fifteen_client.model import commands
from fifteen_client.model.inputs import Do, Touched
from fifteen_client.model.state import AtTable, Model
from fifteen_client.run import Client
from fifteen_client.view.phone import PhoneView, phone_view
from fifteen_client.view.room import room_view
from fifteen_client.view.types import GameView
from fifteen_client.web import VOICE
from fifteen_client.web.controls import Controls, Json
from fifteen_client.web.fitting import fit
from fifteen_client.web.room_scene import room_scene
from fifteen_client.web.scene import scene

_LONGEST_TEXT = 1000  # well over what any question takes, so that the model can say why it refuses


class WebConsole:
    """One browser's console.

    A view is made only when one is asked for, so a phone that is locked costs next to nothing. A
    view is outdated by each input and by its own `expires_in`, whatever it holds. So the time at
    which a new one comes tells nothing of a closed card.
    """

    def __init__(self, client: Client[Model]) -> None:
        self._client = client
        self._number = 1
        self._expires_at = math.inf
        self._changed = trio.Event()
        self._controls: Controls | None = None  # of this number's view, once it has been made
        self._last_tap: Json | None = None
        self._has_restored = False  # the switches that the browser remembers

    async def run(self) -> None:
        """Run the client until the person quits or the session ends."""
        await self._client.run(self._outdate)

    async def next_view(self, after: int, seconds: float) -> Json:
        """The latest view, as soon as its number is above `after`, or else after `seconds`."""
        with trio.move_on_after(seconds):
            while self._number <= after:
                with trio.move_on_at(self._expires_at):
                    await self._changed.wait()
                self._outdate_if_expired()
        await trio.lowlevel.checkpoint()
        self._outdate_if_expired()
        view = self._view()
        json, expires_in = self._scene(view)
        # Never later than before, or a change that is just about due would get no new number.
        self._expires_at = min(self._expires_at, trio.current_time() + expires_in)
        header = {
            "number": self._number,
            "language": self._client.model.language.code,
            "switches": self._switches(view),
        }
        return fit(header | json)

    def tap(self, message: Json) -> None:
        """Take a tap: the `id` of a control, any `text` for it, and the number of the `view` seen.

        A tap on a control that has since gone does nothing. Nor does the same tap twice on one
        view. Three ids are in no view: "touch" is a tap anywhere else, "restore" names the switches
        that were on last time, and "language" names a language.
        """
        control_id = message.get("id")
        text = message.get("text", "")
        is_well_formed = isinstance(control_id, str) and isinstance(text, str)
        if not is_well_formed or message == self._last_tap:
            return
        if control_id == "touch":
            self._client.dispatch(Touched())
        elif control_id == "restore":
            self._restore(text.split())
        elif control_id == "language":
            self.set_language(best_language([text]))
        else:
            given = self._current_controls().input_for(message["id"], text[:_LONGEST_TEXT])
            if given:
                self._last_tap = message
                self._client.dispatch(given)

    def set_language(self, language: Language) -> None:
        model = self._client.model
        if isinstance(model, AtTable) and language != model.language:
            self._client.dispatch(Do(commands.LANGUAGE, language.code))

    def _current_controls(self) -> Controls:
        if self._controls is None:
            self._scene(self._view())
        assert self._controls
        return self._controls

    def _view(self) -> GameView:
        view = self._client.view()
        assert isinstance(view, GameView)  # a guest has no start screen
        return view

    def _scene(self, view: GameView) -> tuple[Json, float]:
        """The view as JSON, and the seconds until it expires. Its controls are kept for a tap."""
        model = self._client.model
        voice = VOICE._replace(language=model.language)
        controls = self._controls = Controls()
        expires_in = view.expires_in or math.inf
        if not isinstance(model, AtTable):
            return scene(view, PhoneView(news=(view.advice,)), controls, voice), expires_in
        if model.is_room_screen:
            room = room_view(model, view, voice)
            expires_in = min(expires_in, room.expires_in or math.inf)
            return room_scene(view, room, controls, voice), expires_in
        return scene(view, phone_view(model, view, voice), controls, voice), expires_in

    def _switches(self, view: GameView) -> Json | None:
        """What the browser is to remember, since this computer keeps no files for a guest."""
        model = self._client.model
        if not (isinstance(model, AtTable) and view.button_for(commands.AUTO_PLAY)):
            return None
        states = {commands.HIDE.name: model.hidden, commands.AUTO_PLAY.name: model.auto_plays}
        on = [name for name, is_on in states.items() if is_on]
        return {"on": on, "areRestored": self._has_restored}

    def _restore(self, wanted: list[str]) -> None:
        switches = self._switches(self._view())
        if switches and not self._has_restored:
            self._has_restored = True
            for command in commands.HIDE, commands.AUTO_PLAY:
                if command.name in wanted and command.name not in switches["on"]:
                    self._client.dispatch(Do(command))
            self._outdate()

    def _outdate_if_expired(self) -> None:
        if trio.current_time() >= self._expires_at:
            self._outdate()

    def _outdate(self) -> None:
        self._number += 1
        self._controls = None
        self._expires_at = math.inf
        self._changed.set()
        self._changed = trio.Event()
