"""What a review is given. It stands apart so that the record can be read without loading numpy."""

from collections.abc import Sequence
from dataclasses import dataclass

from fifteen_protocol.events import Event
from fifteen_protocol.messages import Rules


@dataclass(frozen=True)
class RecordedHand:
    """One hand as one player saw it.

    `events` runs from the `hand` event to the result, and any refund after it. `cards` has the
    player's closed card for each deal in turn, or None where it is not known.
    """

    events: Sequence[Event]
    name: str
    cards: Sequence[str | None]
    rules: Rules
