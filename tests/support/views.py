"""A player's view at the end of a script of the real rules. See `hands.py` for the script."""

from fifteen_client.strategy import View
from fifteen_protocol.cards import VALUE_TABLES, total
from fifteen_protocol.events import HandBegan, Share
from fifteen_protocol.messages import Rules, Seat, TableState, Turn, You
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import Showing
from fifteen_protocol.rules.moves import legal_moves
from tests.support.hands import _inputs, begin


def acted(script, *stacks, ante=2, carried=0):
    """The hand after the script, and its events."""
    hand = begin(*stacks, ante=ante, carried={"Z": carried} if carried else None)
    shares = tuple(Share(name, chips) for name, chips in zip("ABCDEF", stacks, strict=False))
    events = [HandBegan(999, shares[-1].name, shares, ante, carried)]
    for step in filter(None, script.split(",")):
        for given in _inputs(hand, *step.split()):
            hand, news = rules.take(hand, given)
            events += news
    if hand.waits_for == "showing":
        hand, news = rules.take(hand, Showing())
        events += news
    return hand, events


def view_after(script, *stacks, ante=2, carried=0, past=()):
    """For the player whose turn it is. `past` has the events of earlier hands."""
    hand, events = acted(script, *stacks, ante=ante, carried=carried)
    seats = tuple(
        Seat(n, e.name, e.chips, e.bet, "playing" if e.live else "passed", e.open, None, e.stake)
        for n, e in enumerate(hand.entrants)
    )
    turn, mover = Turn(1, hand.to_move[0], legal_moves(hand)), hand.mover
    pot = carried + sum(seat.stake for seat in seats)
    table = TableState(999, hand.phase, pot, seats, len(seats) - 1, turn, hand.opener, carried)
    points = mover.closed and total((mover.closed, *mover.open), hand.values)
    terms = Rules(VALUE_TABLES["quinze"], ante, 100)
    return View(terms, table, You(turn.seat, mover.closed, points), (*past, *events))
