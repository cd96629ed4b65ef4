"""Every step of a hand. Each takes a hand and an input, and gives the next hand and its events.

A hand says what it `waits_for`, and that alone decides which input it takes:

    "turn"      a Decision, by the mover; or Missing, since a reshuffle can run behind the drawing
    "deal"      ClosedCards, or Missing
    "draw"      an OpenCard for the mover, or Missing
    "showing"   a Showing, or Missing
    None        nothing: the hand has its result
"""

from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from msgspec.structs import replace

from fifteen_protocol.cards import Values, proves_over, total
from fifteen_protocol.events import Dealt, Drew, Event, Missed, Moved, RoundBegan, Share
from fifteen_protocol.rules import pots
from fifteen_protocol.rules.inputs import ClosedCards, Decision, Input, Missing, OpenCard, Showing
from fifteen_protocol.rules.moves import check_move, has_betting_turn
from fifteen_protocol.rules.state import Entrant, Hand

MAX_DEALS = 10

Transition = tuple[Hand, list[Event]]
"""The hand after an input, and the events that the input brought about."""


def begin(
    stacks: Sequence[Share],
    values: Values,
    ante: int,
    carried: Sequence[Share],
    *,
    pot_limit: bool = False,
) -> Transition:
    """Begin a hand, and take its antes. `stacks` runs from the dealer's left to the dealer."""
    entrants = tuple(
        Entrant(stack.name, max(stack.chips - ante, 0), stake=min(ante, stack.chips))
        for stack in stacks
    )
    hand = Hand(values, entrants, tuple(carried), ante, pot_limit)
    return _advance(replace(hand, to_move=hand.live()), [])


def take(hand: Hand, given: Input) -> Transition:
    """Apply one input to the hand.

    Raises ProtocolError for a move that is not legal, and ValueError for a card out of place.
    """
    match given, hand.waits_for:
        case Decision() as decision, _:
            return _move(hand, decision)
        case ClosedCards(cards), "deal":
            for place, card in zip(hand.live(), cards, strict=True):
                hand = _change(hand, place, closed=card, sealed=card is None)
            return replace(hand, waits_for="turn"), [Dealt(hand.deals)]
        case OpenCard(card), "draw":
            return _draw(hand, card)
        case Showing(cards), "showing":
            for name, card in cards.items():
                hand = _change(hand, hand.place_of(name), closed=card)
            return _end(pots.settle(hand), [])
        case Missing(name), "deal" | "draw" | "showing":
            return _go_on_without(hand, name)
        case Missing(name), "turn" if hand.phase == "draw":
            return _go_on_without(hand, name)
    raise ValueError(f"The hand waits for {hand.waits_for}, and got {type(given).__name__}.")


def _move(hand: Hand, move: Decision) -> Transition:
    check_move(hand, move)
    place, mover, rest = hand.to_move[0], hand.mover, hand.to_move[1:]
    event = Moved(mover.name, hand.phase, move.action, forced=move.forced)
    hand = _change(hand, place, last=move.action)
    match move.action:
        case "bet":
            assert move.amount is not None
            paid = move.amount - mover.bet
            raised = hand.highest_bet > 0
            event = replace(event, amount=move.amount, raised=raised, all_in=paid == mover.chips)
            hand = replace(_pay(hand, place, paid), to_move=hand.live_after(place)[:-1])
        case "call":
            paid = min(hand.highest_bet - mover.bet, mover.chips)
            event = replace(event, amount=paid, all_in=paid == mover.chips)
            hand = replace(_pay(hand, place, paid), to_move=rest)
        case "play" if hand.opener is None:
            hand = replace(hand, opener=place, to_move=hand.live_after(place)[:-1])
        case "pass" if hand.phase != "declare" or hand.opener is not None:
            event = replace(event, out=True)
            hand = replace(_change(hand, place, live=False), to_move=rest)
        case "draw":
            return replace(hand, waits_for="draw"), [event]
        case _:
            hand = replace(hand, to_move=rest)
    return _advance(hand, [event])


def _draw(hand: Hand, card: str) -> Transition:
    cards = (*hand.mover.open, card)
    shows = total(cards, hand.values)
    # Judged without the closed card: stopping a player must tell the table nothing new.
    stopped = proves_over(cards, hand.values)
    event = Drew(hand.mover.name, card, shows, stopped)
    to_move = hand.to_move[1:] if stopped else hand.to_move
    hand = _change(hand, hand.to_move[0], open=cards)
    return _advance(replace(hand, to_move=to_move, waits_for="turn"), [event])


def _go_on_without(hand: Hand, name: str) -> Transition:
    """Make a missing player lose the hand, so that vanishing is never better than staying."""
    place = hand.place_of(name)
    to_move = tuple(other for other in hand.to_move if other != place)
    if hand.waits_for == "deal":
        hand = replace(_change(hand, place, live=False), to_move=to_move)
        return _advance(hand, [Missed(name, "out")])
    if hand.waits_for == "draw" and place == hand.to_move[0]:
        hand = replace(hand, waits_for="turn")  # the card was theirs, so it is no longer owed
    hand = replace(_change(hand, place, forfeit=True), to_move=to_move)
    return _advance(hand, [Missed(name, "over")])


def _advance(hand: Hand, events: list[Event]) -> Transition:
    """Go on to the next point where an input is needed, or to the end."""
    if len(hand.live()) == 1:
        return _end(pots.settle(hand), events)
    if hand.phase in ("ante", "bet"):
        waiting = tuple(dropwhile(lambda place: not has_betting_turn(hand, place), hand.to_move))
        hand = replace(hand, to_move=waiting)
    if hand.to_move:
        return hand, events

    if hand.phase == "draw":
        return replace(hand, waits_for="showing"), events
    opener = hand.opener
    if opener is None and hand.deals == MAX_DEALS:
        return _end(pots.void(hand), events)
    hand = replace(hand, entrants=tuple(replace(e, bet=0, last=None) for e in hand.entrants))
    if opener is None:
        return _new_deal(hand), events
    if hand.phase == "declare":
        hand = replace(hand, phase="bet", to_move=hand.live())
        if any(has_betting_turn(hand, place) for place in hand.to_move):
            events.append(RoundBegan("bet"))
        return _advance(hand, events)
    hand = replace(hand, phase="draw", to_move=hand.live_after(opener))
    return hand, [*events, RoundBegan("draw")]


def _new_deal(hand: Hand) -> Hand:
    return replace(
        hand,
        phase="declare",
        entrants=tuple(replace(entrant, closed=None, sealed=False) for entrant in hand.entrants),
        to_move=hand.live(),
        waits_for="deal",
        deals=hand.deals + 1,
    )


def _end(hand: Hand, events: list[Event]) -> Transition:
    assert hand.result is not None
    return replace(hand, phase="result", to_move=(), waits_for=None), [*events, hand.result]


def _pay(hand: Hand, place: int, chips: int) -> Hand:
    payer = hand.entrants[place]
    return _change(
        hand, place, chips=payer.chips - chips, bet=payer.bet + chips, stake=payer.stake + chips
    )


def _change(hand: Hand, place: int, **changes: Any) -> Hand:
    entrants = list(hand.entrants)
    entrants[place] = replace(entrants[place], **changes)
    return replace(hand, entrants=tuple(entrants))
