"""Betting and drawing among three or more: estimate what each move is worth, and take the best."""

from collections.abc import Sequence
from math import prod

from fifteen_bots import odds
from fifteen_bots.moves import (
    DRAW,
    ENOUGH,
    PASS,
    Mix,
    blend,
    cost,
    draws_before_us,
    has_bet_above_least,
    raise_by,
    stay,
    winnable_pot,
)
from fifteen_bots.prize import expected_replies, prize_by_total
from fifteen_bots.reading import Rival, read
from fifteen_client.strategy import Move, View

SIZES = (2.0, 4.0)  # of a raise, in pots, shared among the players who are still in
LATER_DRAW = 0.02  # what drawing after one rival adds to a card's worth
MIXING_MARGIN = 0.01  # moves whose worth differs by about this share of the pot are mixed
CLEAR_LEAD = 4  # a move that leads by this many such margins is always made
FEARED_RAISE = 2  # in pots: the size of a later player's raise that is allowed for
SLOW_PLAYS = 0.35  # how often a card that is worth a raise only calls


def drawing_worth(view: View, rivals: Sequence[Rival] = ()) -> dict[Move, float]:
    """The chips that drawing can expect, and that stopping can. By default it reads the rivals."""
    total = min(view.you.total or 0, odds.OVER)
    unseen = odds.unseen(view)
    if not rivals:
        rivals = read(view, unseen)
    # Some of the unseen cards are in the rivals' hands, and we have an idea which.
    deck = {}
    for card, count in unseen.items():
        held = sum(rival.closed.get(card, 0) for rival in rivals)
        deck[card] = max(count - held, 0)
    replies = expected_replies(view, rivals, deck, paying=0)
    prize = prize_by_total(view, replies, paying=0)
    return {ENOUGH: prize[total], DRAW: odds.draw_worth(total, prize, deck)}


def drawing(view: View) -> Mix:
    """Draw if that is safe, or if it can expect more chips than stopping."""
    risk = odds.risk(view.you.total or 0, odds.unseen(view))
    if risk == 0:
        return {DRAW: 1.0}
    if risk == 1:
        return {ENOUGH: 1.0}
    worth = drawing_worth(view)
    return {DRAW if worth[DRAW] > worth[ENOUGH] else ENOUGH: 1.0}


def card_worth(view: View, rivals: Sequence[Rival], move: Move) -> dict[int, float]:
    """The chips that each closed card can expect from a bet or a call, less its cost."""
    deck = odds.full_deck(view.rules.values)
    paying = cost(view, move)
    replies = expected_replies(view, rivals, deck, paying)
    gross = odds.card_worth(prize_by_total(view, replies, paying), deck)
    # How many more of those who stay will draw before us than after us.
    lead = sum(
        (1 - reply.passes) * (1 if draws_before_us(view, rival.seat) else -1)
        for rival, reply in zip(rivals, replies, strict=True)
    )
    return {card: chips * (1 + LATER_DRAW * lead) - paying for card, chips in gross.items()}


def betting_worth(view: View, moves: Sequence[Move]) -> dict[Move, dict[int, float]]:
    """What each closed card can expect from these moves, and from the cheapest way to stay.

    Unlike `card_worth`, it allows for a raise by a later player.
    """
    cheap = stay(view)
    rivals = read(view, odds.full_deck(view.rules.values))
    unraised = {move: card_worth(view, rivals, move) for move in dict.fromkeys((cheap, *moves))}

    # A raise takes a weak card's share of the pot away, and adds to a strong one's. The line
    # between them is twice an even share.
    paying = cost(view, cheap)
    pot = winnable_pot(view, paying)
    strong_share = 2 / (len(rivals) + 1)
    weakness = {}
    for card, chips in unraised[cheap].items():
        share = (chips + paying) / pot
        weakness[card] = strong_share - share

    worth = {}
    for move, by_card in unraised.items():
        exposure = _exposure(view, rivals, move)
        worth[move] = {card: chips - exposure * weakness[card] for card, chips in by_card.items()}
    return worth


def _exposure(view: View, rivals: Sequence[Rival], move: Move) -> float:
    """The pot that a raise after this move would put at risk, times the chance of one."""
    paying = cost(view, move)
    if paying >= view.me.chips:  # nobody can raise a player who is all-in
        return 0.0
    level = view.me.bet + paying
    may_raise = [
        rival for rival in rivals if rival.seat.bet < level < rival.seat.bet + rival.seat.chips
    ]
    # Facing our bet, each is taken to raise half as often as is their habit.
    nobody_raises = prod(
        1 - rival.habits.raise_share(FEARED_RAISE, rival.shyness) / 2 for rival in may_raise
    )
    return (1 - nobody_raises) * winnable_pot(view, paying)


def betting(view: View) -> Mix:
    """Raise, stay or pass by what each is worth, and mix them where they are close."""
    card = view.you.total or 0
    cheap = stay(view)
    pot = winnable_pot(view, cost(view, cheap))
    worth = betting_worth(view, _raises_to_consider(view))
    staying = worth.pop(cheap)
    stays = _chance_from_lead(staying[card], pot)
    if not worth:
        return blend((cheap, stays), (PASS, 1 - stays))

    # What each raise gains with each card, over the better of staying and passing.
    gains = {}
    for move, raising in worth.items():
        gains[move] = {each: chips - max(staying[each], 0) for each, chips in raising.items()}
    best_raise = _best_for_the_deck(gains, odds.full_deck(view.rules.values))
    raises = _chance_from_lead(gains[best_raise][card], pot + cost(view, best_raise))
    if cost(view, best_raise) < view.me.chips:
        raises *= 1 - SLOW_PLAYS * stays
    return blend(
        (best_raise, raises),
        (cheap, (1 - raises) * stays),
        (PASS, (1 - raises) * (1 - stays)),
    )


def _raises_to_consider(view: View) -> list[Move]:
    """With no ante the game is a friendly one: one raise each, and the smaller size."""
    sizes: Sequence[float]
    if view.rules.ante:
        sizes = SIZES
    elif has_bet_above_least(view):
        sizes = ()
    else:
        sizes = SIZES[:1]
    players = len(view.rivals) + 1
    return [raise_by(view, size / players) for size in sizes]


def _best_for_the_deck(gains: dict[Move, dict[int, float]], deck: odds.Cards) -> Move:
    """The raise that gains most over the whole deck, so that its size hides our own card."""

    def total_gain(move: Move) -> float:
        return sum(count * max(gains[move][card], 0) for card, count in deck.items())

    return max(gains, key=total_gain)


def _chance_from_lead(chips: float, pot: int) -> float:
    """The chance of making a move that is worth this much more than the alternative."""
    lead = chips / (MIXING_MARGIN * pot)
    if lead > CLEAR_LEAD:
        return 1.0
    if lead < -CLEAR_LEAD:
        return 0.0
    return odds.logistic(lead)
