"""Betting and drawing among three or more: estimate what each move is worth, and take the best."""

from collections.abc import Sequence
from math import exp, prod

from fifteen_bots import odds
from fifteen_bots.moves import (
    DRAW,
    ENOUGH,
    PASS,
    Mix,
    blend,
    cost,
    opener,
    raise_by,
    stay,
    turn_order,
    winnable_pot,
)
from fifteen_bots.prize import expected_replies, prize_by_total
from fifteen_bots.reading import Rival, read
from fifteen_client.strategy import Move, View

SIZES = (2.0, 4.0)  # of a raise, in pots, shared among the players who are still in
LATER_DRAW = 0.02  # what drawing after one rival adds to a card's worth
MIXING_MARGIN = 0.01  # moves whose worth differs by about this share of the pot are mixed
SLOW_PLAYS = 0.35  # how often a card that is worth a raise only calls


def drawing_worth(view: View, rivals: Sequence[Rival] = ()) -> dict[Move, float]:
    """The chips that drawing can expect, and that stopping can."""
    total, deck = min(view.you.total or 0, odds.OVER), odds.unseen(view)
    rivals = rivals or read(view, deck)
    # Some of the unseen cards are in the rivals' hands, and we have an idea which.
    left = {c: max(n - sum(r.closed.get(c, 0) for r in rivals), 0) for c, n in deck.items()}
    curve = prize_by_total(view, expected_replies(view, rivals, left, 0), 0)
    return {ENOUGH: curve[total], DRAW: odds.draw_worth(total, curve, left)}


def drawing(view: View) -> Mix:
    """Draw if that can expect more chips than stopping."""
    worth, risk = drawing_worth(view), odds.risk(view.you.total or 0, odds.unseen(view))
    draws = worth[DRAW] > worth[ENOUGH] if 0 < risk < 1 else risk == 0
    return {DRAW if draws else ENOUGH: 1.0}


def card_worth(view: View, rivals: Sequence[Rival], move: Move) -> dict[int, float]:
    """The chips that each closed card can expect from a bet or a call, less its cost."""
    deck = odds.full_deck(view.rules.values)
    paying, last = cost(view, move), opener(view)
    replies = expected_replies(view, rivals, deck, paying)
    gross = odds.card_worth(prize_by_total(view, replies, paying), deck)
    lead = sum(
        (1 - reply.passes) * (1 if turn_order(rival.seat, last) < turn_order(view.me, last) else -1)
        for rival, reply in zip(rivals, replies, strict=True)
    )
    return {card: chips * (1 + LATER_DRAW * lead) - paying for card, chips in gross.items()}


def betting_worth(view: View, moves: Sequence[Move]) -> dict[Move, dict[int, float]]:
    """What each closed card can expect from these moves, and from the cheapest way to stay.

    Unlike `card_worth`, it allows for a raise by a later player.
    """
    me, cheap, rivals = view.me, stay(view), read(view, odds.full_deck(view.rules.values))
    plain = {move: card_worth(view, rivals, move) for move in dict.fromkeys((cheap, *moves))}
    paying = cost(view, cheap)
    pot = winnable_pot(view, paying)
    # A raise takes a weak card's share of the pot away, and adds to a strong one's.
    weakness = {c: 2 / (len(rivals) + 1) - (w + paying) / pot for c, w in plain[cheap].items()}

    def exposed(move: Move) -> float:
        """The pot that a raise after this move would put at risk, times the chance of one."""
        level = me.bet + cost(view, move)
        behind = [r for r in rivals if r.seat.bet < level < r.seat.bet + r.seat.chips]
        raised = 1 - prod(1 - rival.habits.raises(2, rival.shyness) / 2 for rival in behind)
        return raised * winnable_pot(view, level - me.bet) if level < me.bet + me.chips else 0.0

    danger = {move: exposed(move) for move in plain}
    return {m: {c: w - danger[m] * weakness[c] for c, w in plain[m].items()} for m in plain}


def betting(view: View) -> Mix:
    """Raise, stay or pass by what each is worth, and mix them where they are close."""
    deck, me, card = odds.full_deck(view.rules.values), view.me, view.you.total or 0
    cheap, sizes = stay(view), list(SIZES)
    if not view.rules.ante:  # a friendly game: one raise each, and the smaller size
        sizes = sizes[:1] if me.bet <= 1 else []
    worth = betting_worth(view, [raise_by(view, size / (len(view.rivals) + 1)) for size in sizes])
    staying, pot = worth.pop(cheap), winnable_pot(view, cost(view, cheap))
    stays = _chance_from_lead(staying[card] / (MIXING_MARGIN * pot))
    gains = {move: {c: worth[move][c] - max(staying[c], 0) for c in deck} for move in worth}
    # The size is the one that suits the whole deck best, so it says nothing about this card.
    merit = {m: sum(deck[c] * max(gain, 0) for c, gain in gains[m].items()) for m in gains}
    move = max(merit, key=lambda m: merit[m], default=cheap)
    raises = (
        _chance_from_lead(gains[move][card] / (MIXING_MARGIN * (pot + cost(view, move))))
        if move != cheap
        else 0
    )
    if cost(view, move) < me.chips:
        raises *= 1 - SLOW_PLAYS * stays
    return blend((move, raises), (cheap, (1 - raises) * stays), (PASS, (1 - raises) * (1 - stays)))


def _chance_from_lead(lead: float) -> float:
    """A chance that grows with a move's lead, and is certain once the lead is clear."""
    return float(lead > 0) if abs(lead) > 4 else 1 / (1 + exp(-lead))
