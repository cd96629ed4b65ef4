"""Turns the view of one of two remaining players into the spot that the solver is given."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fifteen_bots import odds
from fifteen_bots.habits import observe, study
from fifteen_bots.moves import expert_limit, opener, still_in, table_limit, turn_order
from fifteen_bots.reading import closed_card
from fifteen_bots.solver.betting import Ranges, Spot, full_ranges
from fifteen_client.strategy import View
from fifteen_protocol.events import Event, Moved

RANGE_STEPS = 20  # a range from a reading is rounded, so that cached solutions serve again
LEAST_STEPS = 0.5  # never zero, since the reading may be wrong


class Location(NamedTuple):
    """Where a turn lies: the spot to solve, and the path from it."""

    root: Spot  # where the two were left alone
    choices: list[int]  # their bets and calls since
    exact: bool  # nobody had bet before the root, so its ranges need no reading


def locate(view: View) -> Location:
    """Find the spot at which the two were left alone, and their choices since.

    If the events do not add up to the table, as after a rejoin, the root is the spot now.
    """
    names = [seat.name for seat in still_in(view)]
    moves = [event for event in view.this_hand if type(event) is Moved and event.phase == "bet"]
    now = _spot_now(view, _bets(moves, names))

    start = _moves_until_alone(moves, names)
    root = replace(now, bets=_capped(_bets(moves[:start], names), now.max_bet))
    if start < len(moves):
        root = replace(root, mover=names.index(moves[start].name))
    choices = _path(root, now, moves, start, names)
    if choices is None:
        root = now
        choices = []
        start = len(moves)

    exact = not any(root.bets) and not any(move.amount for move in moves[:start])
    if not exact:
        root = replace(root, ranges=_read_ranges(view, unread=moves[start:]))
    if root.mover is None:  # the best way to draw does not depend on the chips
        root = Spot(root.cards, root.first_drawer, root.ranges)
    return Location(root, choices, exact)


def _moves_until_alone(moves: Sequence[Moved], names: Sequence[str]) -> int:
    """Count the moves up to and including the last one by a third player."""
    count = 0
    for number, move in enumerate(moves, 1):
        if move.name not in names:
            count = number
    return count


def _path(
    root: Spot, now: Spot, moves: Sequence[Moved], start: int, names: Sequence[str]
) -> list[int] | None:
    """The moves from `start` on as the solver's choices, or None if they do not lead to `now`."""
    choices = []
    reached = root
    for index in range(start, len(moves)):
        player = names.index(moves[index].name)
        choice = min(_bets(moves[: index + 1], names)[player], now.max_bet)
        least_to_stay = max(*reached.bets, 1)
        if player != reached.mover or choice < least_to_stay:
            return None
        choices.append(choice)
        reached = reached.after(choice)
    return choices if reached == now else None


def contested(view: View) -> int:
    """The chips now in the pot that either of the two could win."""
    cap = min(seat.stake + seat.chips for seat in still_in(view))
    return view.table.carried + sum(min(seat.stake, cap) for seat in view.table.seats)


def _spot_now(view: View, bets_in_events: tuple[int, int]) -> Spot:
    """The spot that the table shows. While declaring, it is the one that will begin the betting."""
    pair = still_in(view)
    me = pair.index(view.me)
    mover: int | None
    if view.table.phase == "declare":
        can_bet = all(seat.chips for seat in pair)
        mover = 0 if can_bet else None
        bets = (0, 0)
    elif view.table.phase == "bet":
        mover = me
        bets = (pair[0].bet, pair[1].bet)
    else:
        mover = None
        bets = bets_in_events  # the table no longer shows them
    max_bet = min(bet + seat.chips for bet, seat in zip(bets, pair, strict=True))
    bets = _capped(bets, max_bet)

    deck = odds.full_deck(view.rules.values)
    first_drawer = min(pair, key=lambda seat: turn_order(seat, opener(view)))
    our_limit = expert_limit(view.rules)
    their_limit = table_limit(view.rules)
    return Spot(
        cards=tuple(deck.elements()),
        first_drawer=pair.index(first_drawer),
        ranges=full_ranges(len(deck)),
        pot=contested(view) - sum(bets),
        bets=bets,
        max_bet=max_bet,
        mover=mover,
        limits=(our_limit, their_limit) if me == 0 else (their_limit, our_limit),
    )


def _capped(bets: tuple[int, int], max_bet: int) -> tuple[int, int]:
    """Leave out the chips that the other player cannot match."""
    return min(bets[0], max_bet), min(bets[1], max_bet)


def _bets(moves: Sequence[Moved], names: Sequence[str]) -> tuple[int, int]:
    """What each of the two has bet by these moves."""
    bets: Counter[str] = Counter()
    for move in moves:
        if move.action == "bet":  # its amount is the total for the round
            bets[move.name] = move.amount or 0
        else:
            bets[move.name] += move.amount or 0
    return bets[names[0]], bets[names[1]]


def _read_ranges(view: View, unread: Sequence[Moved]) -> Ranges:
    """Both players' reach as anyone at the table would judge it, before the `unread` moves."""
    events: list[Event] = []
    for event in view.this_hand:
        if unread and event is unread[0]:
            break
        events.append(event)
    observed = list(observe(events))

    deck = odds.full_deck(view.rules.values)
    habits = study(view)
    ranges = []
    for seat in still_in(view):
        closed = closed_card(view, seat, habits[seat.name], deck, observed)
        # The solver allows for how common each card is, so take that out.
        reach = [closed[card] / count for card, count in deck.items()]
        ranges.append(_rounded(reach))
    return tuple(ranges)


def _rounded(reach: Sequence[float]) -> tuple[float, ...]:
    """Scale a reach so that its highest is 1, and round it to whole steps."""
    steps = [round(RANGE_STEPS * chance / max(reach)) for chance in reach]
    return tuple(max(count, LEAST_STEPS) / RANGE_STEPS for count in steps)
