"""Turns the view of one of two remaining players into the spot that the solver is given."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from fifteen_bots import odds
from fifteen_bots.habits import observe, study
from fifteen_bots.moves import expert_limit, opener, still_in, table_limit, turn_order
from fifteen_bots.reading import closed_card
from fifteen_bots.solver.betting import Spot
from fifteen_client.strategy import View
from fifteen_protocol.events import Moved

RANGE_STEPS = 20  # a range from a reading is rounded, so that cached solutions serve again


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

    def bets_after(count: int) -> tuple[int, int]:
        first, second = _bets(moves[:count], names)
        return min(first, now.max_bet), min(second, now.max_bet)

    before = max((n + 1 for n, move in enumerate(moves) if move.name not in names), default=0)
    mover = names.index(moves[before].name) if moves[before:] else now.mover
    reached = root = replace(now, bets=bets_after(before), mover=mover)
    choices = []
    for index in range(before, len(moves)):
        player = names.index(moves[index].name)
        choice = bets_after(index + 1)[player]
        if player != reached.mover or choice < max(*reached.bets, 1):
            break
        choices.append(choice)
        reached = reached.after(choice)
    if reached != now or before + len(choices) < len(moves):
        root, choices, before = now, [], len(moves)

    exact = not any(root.bets) and not any(move.amount for move in moves[:before])
    if not exact:
        root = replace(root, ranges=_read_ranges(view, unread=moves[before:]))
    if root.mover is None:  # the best way to draw does not depend on the chips
        root = Spot(root.cards, root.first_drawer, root.ranges)
    return Location(root, choices, exact)


def contested(view: View) -> int:
    """The chips now in the pot that either of the two could win."""
    cap = min(seat.stake + seat.chips for seat in still_in(view))
    return view.table.carried + sum(min(seat.stake, cap) for seat in view.table.seats)


def _spot_now(view: View, bets_heard: tuple[int, int]) -> Spot:
    """The spot that the table shows. While declaring, it is the one that will begin the betting."""
    pair, deck = still_in(view), odds.full_deck(view.rules.values)
    if view.table.phase == "declare":
        mover, bets = 0 if all(seat.chips for seat in pair) else None, (0, 0)
    elif view.table.phase == "bet":
        mover, bets = pair.index(view.me), (pair[0].bet, pair[1].bet)
    else:  # the table no longer shows the bets
        mover, bets = None, bets_heard
    most = min(bet + seat.chips for bet, seat in zip(bets, pair, strict=True))
    bets = min(bets[0], most), min(bets[1], most)
    ours, theirs = expert_limit(view.rules), table_limit(view.rules)
    return Spot(
        cards=tuple(deck.elements()),
        first_drawer=pair.index(min(pair, key=lambda seat: turn_order(seat, opener(view)))),
        ranges=((1.0,) * len(deck),) * 2,
        pot=contested(view) - sum(bets),
        bets=bets,
        max_bet=most,
        mover=mover,
        limits=(ours, theirs) if pair[0] == view.me else (theirs, ours),
    )


def _bets(moves: Sequence[Moved], names: Sequence[str]) -> tuple[int, int]:
    """What each of the two has bet by these moves."""
    bets: Counter[str] = Counter()
    for move in moves:
        bets[move.name] = (move.amount or 0) + (0 if move.action == "bet" else bets[move.name])
    return bets[names[0]], bets[names[1]]


def _read_ranges(view: View, unread: Sequence[Moved]) -> tuple[tuple[float, ...], ...]:
    """Both players' reach as anyone at the table would judge it, before the `unread` moves."""
    deck, habits, ranges = odds.full_deck(view.rules.values), study(view), []
    observed = list(observe(takewhile(lambda e: not unread or e is not unread[0], view.this_hand)))
    for seat in still_in(view):
        closed = closed_card(view, seat, habits[seat.name], deck, observed)
        reach = [closed[card] / count for card, count in deck.items()]
        # Never zero, since the reading may be wrong.
        ranges.append(
            tuple(max(round(RANGE_STEPS * r / max(reach)), 0.5) / RANGE_STEPS for r in reach)
        )
    return tuple(ranges)
