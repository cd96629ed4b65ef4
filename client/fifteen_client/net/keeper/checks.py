"""Compares what a host shows with the replayed hand. Each check raises Cheat, and has no state."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST, Log
from fifteen_protocol.events import Dealt, Drew, Event, HandBegan, Missed, Moved, Result, RoundBegan
from fifteen_protocol.messages import HandStart, Rules, Seat, State, TableState
from fifteen_protocol.rules.replay import Replay

# The fields that the rules decide. The others are the host's word.
_TABLE_FACTS = attrgetter("game", "hand", "phase", "pot", "carried", "dealer", "opener")
_TURN_FACTS = attrgetter("id", "seat", "legal")
_SEAT_FACTS = attrgetter(
    "seat", "name", "chips", "bet", "status", "open", "card", "stake", "last", "forfeit"
)


def check_settings(start: HandStart, rules: Rules) -> None:
    if (start.ante, start.limit, start.values) != (rules.ante, rules.limit, rules.values):
        raise Cheat("the host plays this hand by other settings than it announced")


def check_seats(state: State, name: str) -> None:
    """Check that each seat and name is there once, and that `you` is this player's seat."""
    seats = {seat.name: seat.seat for seat in state.table.seats}
    if len(set(seats.values())) != len(state.table.seats):
        raise Cheat("the host's table has one seat or one name twice")
    own_seat = state.you.seat if state.you else None
    if own_seat != seats.get(name):
        raise Cheat("the host gave you a seat that is not yours")
    if not all(_is_bare(seat) for seat in state.table.seats if seat.status == "waiting"):
        raise Cheat("the host shows cards or bets for someone who is not in the hand")


def check_no_hand(state: State) -> None:
    table = state.table
    if table.phase != "waiting" or table.turn or _dealt_in(table) or _of_the_rules(state.events):
        raise Cheat("the host shows a hand that it has sent no record of")


def check_table(table: TableState, replay: Replay) -> None:
    expected = replay.table()
    if replay.hand.result and not table.carried:
        expected = _with_refund(expected, replay)
    if _TABLE_FACTS(table) != _TABLE_FACTS(expected):
        raise Cheat("the host's table is not the one that the rules give")
    if list(map(_SEAT_FACTS, _dealt_in(table))) != list(map(_SEAT_FACTS, expected.seats)):
        raise Cheat("the host shows cards, chips or players that the rules do not give")
    if table.turn is None:
        is_right = expected.turn is None or table.paused is not None
    else:
        is_right = bool(expected.turn and _TURN_FACTS(table.turn) == _TURN_FACTS(expected.turn))
    if not is_right:
        raise Cheat("the host offers a turn that the rules do not give")


def check_events(events: Sequence[Event], replay: Replay, events_seen: int | None) -> None:
    """Check that a state tells all that is new. After a welcome (None), it may tell less."""
    told = _of_the_rules(events)
    if events_seen is None:
        events_seen = max(len(replay.events) - len(told), 0)
    if told != replay.events[events_seen:]:
        raise Cheat("the host tells of moves, cards or a result that the rules do not give")


def check_log(log: Log, replay: Replay) -> None:
    """Check that the log has the hand's players and cards, and unlocks only what it waits for."""
    hand, players = replay.hand, replay.players
    dealt_to = {seat for seat, entrant in players.items() if entrant.sealed}
    forfeits = {seat for seat, entrant in players.items() if entrant.forfeit}
    live = {seat for seat, entrant in players.items() if entrant.live} - forfeits
    is_showdown = hand.result is not None and hand.result.ending == "showdown"

    if log.stage == "new":
        is_in_step = not dealt_to
    elif log.job == "deal":
        is_in_step = hand.deals > 0 and not dealt_to and set(log.live) == live
    elif log.stage == "dealt":
        is_in_step = bool(dealt_to) and set(log.live) == dealt_to
    elif log.stage == "shown":
        is_in_step = (hand.waits_for == "showing" or is_showdown) and set(log.live) == live
    elif log.drawer is not None:
        is_asked_for = hand.waits_for == "draw" and players.get(log.drawer) == hand.mover
        is_in_step = is_asked_for and set(log.live) == live
    else:
        is_in_step = hand.phase == "draw" and set(log.live) == live
    if not is_in_step or set(log.forfeits) != forfeits or not set(log.keepers) <= {*players, HOST}:
        raise Cheat("the host's deal is not at the point that the hand has come to")

    for seat, entrant in players.items():
        if (entrant.open, entrant.closed) != (log.open_cards(seat), log.shown.get(seat)):
            raise Cheat(f"the host gives {entrant.name} cards that were not the ones dealt")


def _dealt_in(table: TableState) -> list[Seat]:
    dealt_in = (seat for seat in table.seats if seat.status != "waiting")
    return sorted(dealt_in, key=lambda seat: seat.seat)


def _is_bare(seat: Seat) -> bool:
    return not (seat.open or seat.card or seat.bet or seat.stake or seat.last or seat.forfeit)


def _with_refund(table: TableState, replay: Replay) -> TableState:
    """The table with its carried pot given back, which a host does if no hand can follow."""
    shares = {share.name: share.chips for share in replay.hand.carried}
    seats = tuple(replace(s, chips=s.chips + shares.get(s.name, 0)) for s in table.seats)
    return replace(table, seats=seats, pot=0, carried=0)


def _of_the_rules(events: Sequence[Event]) -> tuple[Event, ...]:
    return tuple(
        event
        for event in events
        if isinstance(event, HandBegan | Dealt | RoundBegan | Moved | Drew | Result)
        or (isinstance(event, Missed) and event.effect in ("out", "over"))
    )
