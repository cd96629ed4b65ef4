"""Finds the moments that a room reacts to. Each is a line of the log, and for a while a banner."""

from collections.abc import Iterator

from msgspec.structs import replace

from fifteen_client.model import notes
from fifteen_client.model.notes import News
from fifteen_client.model.state import AtTable, tell
from fifteen_protocol.bluffs import bluffs_in
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import HandBegan, Moved, Result, gains


def note_state(model: AtTable, before: AtTable | None) -> AtTable:
    """Tell the moments that the latest state brings. `before` is the model without it."""
    table, events = model.table, model.recent[-1].state.events
    news = [*_of_the_hand(model, before)]
    nets = gains(events) if model.is_at_result else {}
    broke = tuple(s.name for s in table.seats if nets.get(s.name, 0) < 0 and model.is_broke(s))
    if model.rules.rebuy:
        return tell(model, *news, *map(notes.WentBroke, broke))
    # Only the host knows the places, and its standings follow every result.
    return tell(replace(model, knocked_out=model.knocked_out + broke), *news)


def note_standings(model: AtTable) -> AtTable:
    """Tell the place of each player who has just been knocked out."""
    rows = (row for row in reversed(model.standings) if row.name in model.knocked_out)
    news = [notes.KnockedOut(row.name, row.place) for row in rows if not row.chips]
    return tell(replace(model, knocked_out=()), *news)


def _of_the_hand(model: AtTable, before: AtTable | None) -> Iterator[News]:
    for event in model.recent[-1].state.events:
        if isinstance(event, HandBegan) and before and event.number > 1:
            earlier = (e.ante for e in reversed(before.events) if isinstance(e, HandBegan))
            if event.ante > next(earlier, event.ante):
                yield notes.AnteRose(event.ante)
        if isinstance(event, Moved) and event.all_in:
            yield notes.WentAllIn(event.name)
        if isinstance(event, Result):
            yield from map(notes.Bluffed, bluffs_in(model.events))
        outcomes = event.outcomes if isinstance(event, Result) else ()
        if names := tuple(outcome.name for outcome in outcomes if outcome.total == LIMIT):
            yield notes.ExactFifteen(names)
    if model.is_in_last_hand and not (before and before.is_in_last_hand):
        yield notes.LastHandBegan()
