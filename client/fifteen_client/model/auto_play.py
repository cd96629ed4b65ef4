"""The switch that checks, and says "play", whenever that is free. It never looks at the card.

It works only for someone who is there. After a turn that they miss, or a whole hand with no key or
tap, it waits for their next one. So an empty chair times out, and then sits out, as it always did.
"""

from msgspec.structs import replace

from fifteen_client.model import moves
from fifteen_client.model.effects import RememberAutoPlay
from fifteen_client.model.state import AtTable, UpdateResult
from fifteen_protocol.events import Event, HandBegan, Moved

FREE_MOVES = ("check", "play")
_AWAY = 2  # hands begun since the last key: the second shows that the first went by untouched


def toggle(model: AtTable, text: str) -> UpdateResult[AtTable]:
    """Carry out the command that turns the switch on or off. It ignores `text`."""
    model, effects = answer_if_free(replace(model, auto_plays=not model.auto_plays))
    return model, [RememberAutoPlay(model.auto_plays), *effects]


def notice_absence(model: AtTable, event: Event) -> AtTable:
    """Count the signs that the person has gone: hands that begin, and a turn that they miss."""
    if isinstance(event, HandBegan):
        return replace(model, hands_untouched=model.hands_untouched + 1)
    if isinstance(event, Moved) and event.forced and event.name == model.name:
        return replace(model, hands_untouched=_AWAY)
    return model


def answer_if_free(model: AtTable) -> UpdateResult[AtTable]:
    """Make the free move of the open turn, if there is one and the switch is on."""
    free = next((action for action in FREE_MOVES if action in model.legal), None)
    if free and model.auto_plays and model.hands_untouched < _AWAY:
        return moves.move(free, model)
    return model, []
