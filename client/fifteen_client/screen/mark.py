"""The mark on a list of buttons, and how the arrows move it."""

from collections.abc import Sequence

from msgspec import Struct

from fifteen_client.languages import Language
from fifteen_client.model.inputs import Input
from fifteen_client.view.typed import find_option
from fifteen_client.view.types import Button

STEPS = {"up": -1, "left": -1, "s-tab": -1, "down": 1, "right": 1, "tab": 1}  # these wrap round
_LEAPS = {"pageup": -5, "pagedown": 5, "wheel-up": -1, "wheel-down": 1}  # these stop at the ends


class Mark(Struct, frozen=True):
    """Which button is marked. It goes by the input, and so stays put when the list changes."""

    input: Input | None = None

    def among(self, options: Sequence[Button], default: Button | None = None) -> Button | None:
        """The marked option, or else the default."""
        return next((option for option in options if option.input == self.input), default)

    def step(
        self, by: int, options: Sequence[Button], start: Button | None, main_count: int = 0
    ) -> "Mark":
        """Move on from `start`. With none, go to an end of the first `main_count`, or of all."""
        if not options:
            return self
        if start:
            index = (options.index(start) + by) % len(options)
            return Mark(options[index].input)
        main_options = options[:main_count] or options
        end = main_options[0] if by > 0 else main_options[-1]
        return Mark(end.input)

    def press(
        self, key: str, options: Sequence[Button], default: Button | None, language: Language
    ) -> tuple["Mark", Button | None]:
        """The mark after a key, and the option that the key chooses. An arrow chooses none."""
        marked = self.among(options, default)
        if key in STEPS:
            return self.step(STEPS[key], options, marked), None
        if key in _LEAPS and options:
            return _leap(_LEAPS[key], options, marked), None
        if key == "enter":
            return self, marked
        if len(key) == 1:
            return self, find_option(options, key, language)
        return self, None


def _leap(by: int, options: Sequence[Button], start: Button | None) -> Mark:
    if start:
        index = options.index(start)
    elif by > 0:
        index = -1
    else:
        index = len(options)
    index = max(0, min(index + by, len(options) - 1))
    return Mark(options[index].input)
