"""`view`, the one entry point of this package."""

from fifteen_client.model.state import AtStart, Model
from fifteen_client.view.game import game_view
from fifteen_client.view.start import start_view
from fifteen_client.view.types import ConsoleView
from fifteen_client.view.words import Voice


def view(model: Model, voice: Voice) -> ConsoleView:
    """What to show for this model, in its language and the words of this kind of console."""
    voice = voice._replace(language=model.language)
    if isinstance(model, AtStart):
        return start_view(model, voice)
    return game_view(model, voice)
