"""All that a hand can be given. Their fields are part of the protocol, and of a saved game."""

from msgspec import Struct

from fifteen_protocol.fields import Action, Card


class _Input(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    pass


class Decision(_Input, frozen=True, tag="move"):
    """The answer to a turn. `forced`: the host made it for a player who did not answer."""

    action: Action
    amount: int | None = None
    forced: bool = False


class ClosedCards(_Input, frozen=True, tag="closed"):
    """A card for each live player, from the dealer's left. None stands for a sealed one."""

    cards: tuple[Card | None, ...]


class OpenCard(_Input, frozen=True, tag="open"):
    card: Card


class Showing(_Input, frozen=True, tag="showing"):
    """The sealed cards that are opened for the showdown, by their players' names."""

    cards: dict[str, Card] = {}


class Missing(_Input, frozen=True, tag="missing"):
    """A live player's client was gone when the sealed deal could not go on without it."""

    name: str


Input = Decision | ClosedCards | OpenCard | Showing | Missing
