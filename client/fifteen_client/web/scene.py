"""A view as JSON for the page, and the input that each of its controls stands for."""

from collections.abc import Callable
from typing import Any

from fifteen_client.model.inputs import Do, Input
from fifteen_client.view.types import Button, GameView

Json = dict[str, Any]

_LOG_LINES = 30


class Scene:
    """`controls` has, by id, a function from a tap's text to its input."""

    def __init__(self, view: GameView) -> None:
        self.controls: dict[str, Callable[[str], Input]] = {}
        self.json: Json = {
            "headline": view.headline,
            "buttons": [self._button(each) for each in view.buttons],
            "shortcuts": [self._button(each) for each in view.shortcuts],
            "log": [each.line.text for each in view.log[-_LOG_LINES:]],
        }
        if view.has_quit:
            self.json["farewell"] = list(view.farewell)

    def _button(self, button: Button) -> Json:
        given = button.input
        assert isinstance(given, Do)
        name = f"{given.command.name} {given.turn}"
        self.controls[name] = lambda text: given
        return {"id": name, "label": button.label}
