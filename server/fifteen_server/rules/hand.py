"""Every step of a hand. Each takes a hand and an input, and gives the next hand and its events."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from msgspec.structs import replace

from fifteen_protocol.cards import LIMIT, Values, total
from fifteen_protocol.events import Dealt, Drew, Event, Moved, RoundBegan, Share
from fifteen_server.rules import pots
from fifteen_server.rules.moves import Move, has_betting_turn, judge
from fifteen_server.rules.state import Entrant, Hand

MAX_DEALS = 10

Step = tuple[Hand, list[Event]]


def begin(stacks: Sequence[Share], values: Values, ante: int, carried: Sequence[Share]) -> Step:
    """`stacks` runs from the dealer's left to the dealer."""
    entrants = tuple(
        Entrant(stack.name, max(stack.chips - ante, 0), stake=min(ante, stack.chips))
        for stack in stacks
    )
    hand = Hand(values, entrants, tuple(carried))
    return _advance(replace(hand, to_move=hand.live()), [])


def play(hand: Hand, move: Move) -> Step:
    """Make the move for the player whose turn it is, or raise ProtocolError."""
    judge(hand, move)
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
            hand = replace(hand, owed_cards=(place,))
        case _:
            hand = replace(hand, to_move=rest)
    return _advance(hand, [event])


def deal(hand: Hand, card: str) -> Step:
    """Give the next card that is owed: closed while declaring, open while drawing."""
    place = hand.owed_cards[0]
    hand = replace(hand, owed_cards=hand.owed_cards[1:])
    if hand.phase == "declare":
        return _change(hand, place, closed=card), []
    cards = (*hand.mover.open, card)
    shows = total(cards, hand.values)
    # Judged without the closed card: stopping a player must tell the table nothing new.
    stopped = shows + min(hand.values.values()) > LIMIT
    event = Drew(hand.mover.name, card, shows, stopped)
    hand = _change(hand, place, open=cards)
    return _advance(replace(hand, to_move=hand.to_move[1:]) if stopped else hand, [event])


def _advance(hand: Hand, events: list[Event]) -> Step:
    """Go on to the next point where a move or a card is needed, or to the end."""
    if len(hand.live()) == 1:
        return _end(pots.settle(hand), events)
    if hand.phase in ("ante", "bet"):
        waiting = tuple(dropwhile(lambda place: not has_betting_turn(hand, place), hand.to_move))
        hand = replace(hand, to_move=waiting)
    if hand.to_move:
        return hand, events

    if hand.phase == "draw":
        return _end(pots.settle(hand), events)
    opener = hand.opener
    if opener is None and hand.deals == MAX_DEALS:
        return _end(pots.void(hand), events)
    hand = replace(hand, entrants=tuple(replace(e, bet=0, last=None) for e in hand.entrants))
    if opener is None:
        return _new_deal(hand), [*events, Dealt(hand.deals + 1)]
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
        entrants=tuple(replace(entrant, closed=None) for entrant in hand.entrants),
        to_move=hand.live(),
        owed_cards=hand.live(),
        deals=hand.deals + 1,
    )


def _end(hand: Hand, events: list[Event]) -> Step:
    assert hand.result is not None
    return replace(hand, phase="result", to_move=()), [*events, hand.result]


def _pay(hand: Hand, place: int, chips: int) -> Hand:
    payer = hand.entrants[place]
    return _change(
        hand, place, chips=payer.chips - chips, bet=payer.bet + chips, stake=payer.stake + chips
    )


def _change(hand: Hand, place: int, **changes: Any) -> Hand:
    entrants = list(hand.entrants)
    entrants[place] = replace(entrants[place], **changes)
    return replace(hand, entrants=tuple(entrants))
