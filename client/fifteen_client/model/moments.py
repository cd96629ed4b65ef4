"""Finds the moments that a room reacts to. Each is a line of the log, and for a while a banner."""

from collections.abc import Iterator

from msgspec.structs import replace

from fifteen_client.model import notes
from fifteen_client.model.notes import News
from fifteen_client.model.state import AtTable, append_log
from fifteen_protocol.bluffs import bluffs_in
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import HandBegan, Moved, Result, gains


def note_state(model: AtTable, before: AtTable | None) -> AtTable:
    """Tell the moments that the latest state brings. `before` is the model without it."""
    news = list(_of_the_hand(model, before))
    broke = _just_broke(model)
    if model.rules.rebuy:
        return append_log(model, *news, *map(notes.WentBroke, broke))
    # Only the host knows the places, and its standings follow every result.
    return append_log(replace(model, knocked_out=model.knocked_out + broke), *news)


def note_standings(model: AtTable) -> AtTable:
    """Tell the place of each player who has just been knocked out."""
    rows = (row for row in reversed(model.standings) if row.name in model.knocked_out)
    news = [notes.KnockedOut(row.name, row.place) for row in rows if not row.chips]
    return append_log(replace(model, knocked_out=()), *news)


def _just_broke(model: AtTable) -> tuple[str, ...]:
    """Who has lost their last chip in the result that has just come."""
    if not model.is_at_result:
        return ()
    nets = gains(model.recent[-1].state.events)
    losers = [seat for seat in model.table.seats if nets.get(seat.name, 0) < 0]
    return tuple(seat.name for seat in losers if model.is_broke(seat))


def _of_the_hand(model: AtTable, before: AtTable | None) -> Iterator[News]:
    for event in model.recent[-1].state.events:
        match event:
            case HandBegan() if before and _has_ante_risen(event, before):
                yield notes.AnteRose(event.ante)
            case Moved(all_in=True):
                yield notes.WentAllIn(event.name)
            case Result():
                yield from map(notes.Bluffed, bluffs_in(model.events))
                names = tuple(each.name for each in event.outcomes if each.total == LIMIT)
                if names:
                    yield notes.ExactFifteen(names)
    was_in_last_hand = before and before.is_in_last_hand
    if model.is_in_last_hand and not was_in_last_hand:
        yield notes.LastHandBegan()


def _has_ante_risen(hand: HandBegan, before: AtTable) -> bool:
    antes = [event.ante for event in before.events if isinstance(event, HandBegan)]
    return hand.number > 1 and bool(antes) and hand.ante > antes[-1]
