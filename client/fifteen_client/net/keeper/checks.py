"""Compares a host's states with its log. Each check raises Cheat, with words for a person.

The proofs show that the cards are honest. These show that they are dealt and opened when the game
says so, and that the table on the screen is the one in the log.
"""

from fifteen_protocol.cards import LIMIT, VALUE_TABLES, Values, total
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import Log
from fifteen_protocol.events import Drew, Moved, Result
from fifteen_protocol.messages import State, TableState

_PHASES_AT = {
    "dealt": ("declare", "bet", "draw"),
    "drawing": ("draw",),
    "shown": ("draw",),
}


def check_players(log: Log, table: TableState | None) -> None:
    """For the log just after a `deal` or a `stay`, and the table just before it."""
    playing = {seat.seat for seat in table.seats if seat.status == "playing"} if table else None
    if playing != set(log.live):
        raise Cheat("the host's deal has other players in it than the table has")


def check_drawer(log: Log, drawer: int, values: Values) -> None:
    """Otherwise a host could draw the whole stock, and name a closed card by elimination."""
    if values not in VALUE_TABLES.values():
        raise Cheat("the host counts the cards in a way that the rules do not have")
    if _is_stopped(log, drawer, values):
        raise Cheat("the host drew a card for a player whose open cards were already over 15")


def check_drawing_is_over(log: Log, state: State, values: Values) -> None:
    """For a log in which the showdown has been called."""
    if state.you is None or state.you.seat not in log.live:
        return
    seat = state.you.seat
    had_enough = any(s.seat == seat and s.last == "enough" for s in state.table.seats)
    if not had_enough and not _is_stopped(log, seat, values):
        raise Cheat("the host called the showdown before you had finished drawing")


def check_state(log: Log, state: State, values: Values) -> None:
    _check_order_of_play(log, state, values)
    _check_seats(log, state.table)
    _check_events(log, state, values)


def _check_order_of_play(log: Log, state: State, values: Values) -> None:
    table = state.table
    phases = {event.phase for event in state.events if isinstance(event, Moved)} | {table.phase}
    # A log that has dealt nothing may come with the last moves of the deal before it.
    if log.stage != "new" and not phases <= {*_PHASES_AT[log.stage], "result"}:
        raise Cheat("the host went back to a round of betting that was over")
    offered = {offer.action for offer in table.turn.legal} if table.turn else set()
    if log.stage == "drawing" and not offered <= {"draw", "enough"}:
        raise Cheat("the host went back to a round of betting that was over")
    if log.stage == "shown" and offered:
        raise Cheat("the host asked for a move after it had called the showdown")
    if log.stage == "shown" and table.phase != "result":
        check_drawing_is_over(log, state, values)


def _check_seats(log: Log, table: TableState) -> None:
    for seat in table.seats:
        if seat.status == "waiting" and not (seat.open or seat.card or seat.forfeit):
            continue  # not in this hand, though it may be the seat of someone who was
        if seat.open != log.open_cards(seat.seat):
            raise Cheat(f"the host shows open cards for {seat.name} that were not the ones drawn")
        if seat.card != log.shown.get(seat.seat):
            raise Cheat(f"the host shows a closed card for {seat.name} that was not the one dealt")
        if seat.forfeit != (seat.seat in log.forfeits):
            raise Cheat(f"the host is wrong about whether {seat.name} counts as over")


def _check_events(log: Log, state: State, values: Values) -> None:
    """A screen narrates from the events, so they must agree with the log too."""
    seats = {seat.name: seat.seat for seat in state.table.seats}
    for event in state.events:
        if isinstance(event, Drew) and (seats.get(event.name), event.card) not in log.open:
            raise Cheat(f"the host says that {event.name} drew a card that was not the one drawn")
        for outcome in event.outcomes if isinstance(event, Result) else ():
            if (seat := seats.get(outcome.name)) is None:
                continue
            card, drawn = log.shown.get(seat), log.open_cards(seat)
            counted = total((card, *drawn), values) if card else None
            if (outcome.card, outcome.total) != (card, counted) or outcome.open not in ((), drawn):
                raise Cheat(f"the host's result gives {outcome.name} cards that were not dealt")


def _is_stopped(log: Log, seat: int, values: Values) -> bool:
    return total(log.open_cards(seat), values) + min(values.values()) > LIMIT
