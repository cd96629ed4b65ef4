"""Finds the bluffs in a hand, from its public events."""

from collections.abc import Iterable
from typing import NamedTuple

from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Drew, Event, HandBegan, Moved, Result


class Bluff(NamedTuple):
    """A player said enough while over, and those who were `fooled` then drew and went over."""

    name: str
    total: int
    fooled: tuple[str, ...]


def bluffs_in(events: Iterable[Event]) -> list[Bluff]:
    """The bluffs of the last hand among these events. Only cards that were shown count."""
    drew_after: dict[str, list[str]] = {}  # by each player who chose to say enough
    over: dict[str, int] = {}
    for event in events:
        match event:
            case HandBegan():
                drew_after = {}
                over = {}
            case Moved(name, action="enough", forced=False):
                drew_after[name] = []
            case Drew(name):
                for drawers in drew_after.values():
                    drawers.append(name)
            case Result(outcomes=outcomes):
                over = {o.name: o.total for o in outcomes if o.total and o.total > LIMIT}
    bluffs = []
    for name, drawers in drew_after.items():
        fooled = tuple(other for other in dict.fromkeys(drawers) if other in over)
        if name in over and fooled:
            bluffs.append(Bluff(name, over[name], fooled))
    return bluffs
