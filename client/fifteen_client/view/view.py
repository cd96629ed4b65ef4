"""`view`, the one entry point of this package."""

from fifteen_client.model.state import Model, Start
from fifteen_client.view.game import game_view
from fifteen_client.view.start import start_view
from fifteen_client.view.types import View
from fifteen_client.view.words import Voice


def view(model: Model, voice: Voice) -> View:
    """What to show for this model, in the words of this kind of console."""
    return start_view(model, voice) if isinstance(model, Start) else game_view(model, voice)
