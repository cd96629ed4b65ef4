"""Keeps standings current from events, since one who leaves early is sent none."""

from collections.abc import Sequence

from msgspec.structs import replace

from fifteen_protocol import limits
from fifteen_protocol.events import Event, HandBegan, Refund, Result, gains
from fifteen_protocol.messages import Seat, Standing

_CHART_POINTS = 256


def tally(
    standings: tuple[Standing, ...], event: Event, seats: Sequence[Seat]
) -> tuple[Standing, ...]:
    """The standings after this event. Those that change have no `place`, and so go by net."""
    if not isinstance(event, HandBegan | Result | Refund):
        return standings
    rows = {row.name: replace(row, place=None) for row in standings}
    if isinstance(event, HandBegan):
        bots = {seat.name for seat in seats if seat.bot}
        for stack in event.stacks:
            name = stack.name
            row = rows.get(name) or Standing(name, 0, chart=(stack.chips,), bot=name in bots)
            rows[name] = replace(row, chips=stack.chips)  # a rebuy shows only here
    for name, gain in gains([event]).items():
        if name in rows:
            rows[name] = _after(rows[name], gain, event)
    return tuple(sorted(rows.values(), key=lambda row: -row.net)[: limits.ITEMS])


def _after(row: Standing, gain: int, event: Event) -> Standing:
    chips = _within(row.chips + gain, 0)
    chart = row.chart if len(row.chart) < _CHART_POINTS else row.chart[::2]
    row = replace(row, chips=chips, net=_within(row.net + gain, 1 - 2**32), chart=(*chart, chips))
    if not isinstance(event, Result):
        return row
    # A bet that nobody matched comes back, and is no win.
    won = [
        pot_slice.chips
        for pot_slice in event.slices
        if pot_slice.winner == row.name
        and any(share.name != row.name for share in pot_slice.paid_by)
    ]
    if not won and event.last != row.name:
        return row
    biggest = _within(max(row.biggest_pot, sum(won)), 0)
    return replace(row, hands_won=_within(row.hands_won + 1, 0), biggest_pot=biggest)


def _within(number: int, least: int) -> int:
    """A host that lies must not put a figure in the file that cannot be read back."""
    return max(least, min(number, 2**32 - 1))
