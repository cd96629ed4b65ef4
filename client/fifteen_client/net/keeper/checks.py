"""Compares what a host shows with its log. Each check raises Cheat, with words for a person.

The proofs show that the log's cards are honest. These show that the seats, the cards and the
winners on the screen are the log's. They hold no state, and do not check the betting.
"""

from collections.abc import Mapping

from fifteen_protocol.cards import LIMIT, VALUE_TABLES, Values, proves_over, total
from fifteen_protocol.deal.group import Cheat
from fifteen_protocol.deal.log import HOST, Log
from fifteen_protocol.events import Drew, Result, Slice
from fifteen_protocol.messages import State, TableState

OTHER_PLAYERS = "the host's deal has other players in it than the table has"


def dealt_in(table: TableState) -> dict[str, int]:
    """The seat of each player in the hand, whether or not they have passed."""
    return {seat.name: seat.seat for seat in table.seats if seat.status != "waiting"}


def playing(table: TableState) -> set[int]:
    return {seat.seat for seat in table.seats if seat.status == "playing"}


def is_stopped(log: Log, seat: int, values: Values) -> bool:
    """Whether the seat's open cards alone prove that it is over."""
    return proves_over(log.open_cards(seat), values)


def shows_cards(state: State) -> bool:
    """Whether the state has any open or shown card in it."""
    return any(seat.open or seat.card for seat in state.table.seats) or any(
        isinstance(event, Drew)
        or (isinstance(event, Result) and any(o.card or o.open for o in event.outcomes))
        for event in state.events
    )


def check_values(values: Values) -> None:
    if values not in VALUE_TABLES.values():
        raise Cheat("the host counts the cards in a way that the rules do not have")


def check_own_seat(state: State, name: str) -> None:
    seats = {seat.name: seat.seat for seat in state.table.seats}
    if state.you and state.you.seat != seats.get(name):
        raise Cheat("the host gave you a seat that is not yours")


def check_seats(log: Log, table: TableState) -> None:
    """Check that everyone in the log is at the table, and that both agree on who is still in."""
    seats = table.seats
    if not len(seats) == len({s.seat for s in seats}) == len({s.name for s in seats}):
        raise Cheat("the host's table has one seat or one name twice")
    in_log = {*log.keepers, *log.live, *log.forfeits} - {HOST}
    still_in = {*log.live, *log.forfeits}
    match log.stage:
        case "new":
            agrees = True
        case "dealt":  # passes reach the log only with `stay`
            agrees = playing(table) <= still_in
        case "drawing" | "shown":
            agrees = playing(table) == still_in
    if not agrees or not in_log <= set(dealt_in(table).values()):
        raise Cheat(OTHER_PLAYERS)


def check_cards(log: Log, state: State) -> None:
    """Check that each open or shown card in the state is the log's."""
    for seat in state.table.seats:
        if seat.open != log.open_cards(seat.seat):
            raise Cheat(f"the host shows open cards for {seat.name} that were not the ones drawn")
        if seat.card != log.shown.get(seat.seat):
            raise Cheat(f"the host shows a closed card for {seat.name} that was not the one dealt")
        if seat.forfeit != (seat.seat in log.forfeits):
            raise Cheat(f"the host is wrong about whether {seat.name} counts as over")
    seats = dealt_in(state.table)
    for event in state.events:  # a screen narrates from these
        if isinstance(event, Drew) and (seats.get(event.name), event.card) not in log.open:
            raise Cheat(f"the host says that {event.name} drew a card that was not the one drawn")


def check_result(log: Log, table: TableState, result: Result, values: Values) -> None:
    """Check a result's ending, cards and winners. Call `check_seats` on the table first."""
    seats, players = dealt_in(table), [seat.name for seat in table.live_seats()]
    match result.ending:
        case "showdown":
            has_ended = log.stage == "shown" and log.due is None and bool(result.slices)
        case "others_passed":
            has_ended = log.stage in ("new", "dealt") and players == [result.last]
        case "void":
            has_ended = log.stage == "dealt" and not result.slices
    if not has_ended:
        raise Cheat("the host gave a result that the hand had not come to")

    totals = {
        name: total((log.shown[seat], *log.open_cards(seat)), values)
        for name, seat in seats.items()
        if seat in log.shown
    }
    for index, piece in enumerate(result.slices):
        _check_claimants(piece, players, is_first=index == 0)
        _check_winner(piece, players, totals)
    winners = {piece.winner for piece in result.slices}
    for outcome in result.outcomes:
        name, seat = outcome.name, seats.get(outcome.name, HOST)
        is_true = (outcome.card, outcome.total) == (log.shown.get(seat), totals.get(name))
        if not is_true or outcome.open not in ((), log.open_cards(seat)):
            raise Cheat(f"the host's result gives {name} cards that were not dealt")
        if outcome.net > 0 and name not in winners:
            raise Cheat(f"the host gave chips to {name}, who won no part of the pot")


def _check_claimants(piece: Slice, players: list[str], *, is_first: bool) -> None:
    """Check who claims a slice: all who are still in for the first, and its payers for others."""
    payers = {share.name for share in piece.paid_by}
    entitled = set(players) if is_first else payers.intersection(players)
    if _is_uncalled(piece) and not (is_first and len(players) > 1):
        entitled = set()
    if not entitled <= set(piece.claimants) <= set(players):
        raise Cheat("the host's result has the wrong players competing for the pot")


def _check_winner(piece: Slice, players: list[str], totals: Mapping[str, int]) -> None:
    rivals = [name for name in players if name in piece.claimants]
    if len(rivals) > 1:
        rivals = [name for name in rivals if name in totals and totals[name] <= LIMIT]
    elif _is_uncalled(piece):
        return
    best = max(rivals, key=lambda name: totals.get(name, 0), default=None)  # the first, in a tie
    if piece.winner != best:
        given, due = piece.winner or "nobody", best or "nobody"
        raise Cheat(f"the host gave a pot to {given} that the cards give to {due}")


def _is_uncalled(piece: Slice) -> bool:
    """Whether the slice only goes back to the one player who paid it."""
    return piece.winner is None and piece.reason != "all_over" and len(piece.paid_by) == 1
