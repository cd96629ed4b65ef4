"""The controls of one view: an id for each, and the input that a tap on it stands for."""

from collections.abc import Callable
from typing import Any

from fifteen_client.model import commands
from fifteen_client.model.inputs import Do, Input
from fifteen_client.view.types import Button

Json = dict[str, Any]

TOOLS = (
    commands.MENU,
    commands.HELP,
    commands.CHAT,
    commands.RESULT,
    commands.HINT,
    commands.HURRY,
    commands.HIDE,
)
"""The commands that have an icon and a fixed place on the page, and so are not in its menu."""


class Controls:
    """The input for each control's id.

    An id names its turn or its question, so it means nothing once that has gone.
    """

    def __init__(self) -> None:
        self._inputs: dict[str, Callable[[str], Input]] = {}

    def add(self, control_id: str, given: Input) -> str:
        return self.add_field(control_id, lambda text: given)

    def add_field(self, control_id: str, make_input: Callable[[str], Input]) -> str:
        """Add a control whose tap brings some text."""
        self._inputs[control_id] = make_input
        return control_id

    def button(self, button: Button, question_id: str = "") -> Json:
        """Add a button, and return it as JSON. One that gives no command needs its question."""
        given = button.input
        if isinstance(given, Do):
            name = given.command.name
            control_id = f"{name}/{given.text}/{given.turn}"
        else:
            name = ""
            control_id = f"{question_id}/{button.key}"
        self.add(control_id, given)
        return {"id": control_id, "command": name, "label": button.label, "note": button.note}

    def tool(self, command: commands.Command, button: Button | None) -> Json:
        """Add a tool. One that is not offered has no button, and a tap on it is told why."""
        control_id = self.add_field(f"tool/{command.name}", lambda text: Do(command, text))
        return {
            "id": control_id,
            "label": button.label if button else "",
            "isOffered": bool(button),
        }

    def input_for(self, control_id: str, text: str) -> Input | None:
        make_input = self._inputs.get(control_id)
        return make_input(text) if make_input else None
