"""The expert: it works out what each move is worth in chips, and leans toward the best."""

from collections.abc import Sequence
from math import exp, prod

from fifteen_client.bots import odds
from fifteen_client.bots.prize import answers, prize
from fifteen_client.bots.reading import STICKY, Rival, read
from fifteen_client.bots.table import (
    PASS,
    Mix,
    bet,
    blend,
    cost,
    highest_bet,
    place,
    raise_by,
    small_blind_bet,
    stay,
    wins_ties,
)
from fifteen_client.strategy import Move, View

# These, and the picture of a stranger in `reading`, were chosen against the best response.
SIZES = (1.0, 2.0)  # of a raise, in pots heads-up, and less with more rivals
LATER_DRAW = 0.02  # what drawing after one rival adds to a card's worth
BLUR = 0.01  # moves whose worth differs by about this share of the pot are mixed
TRAPS = 0.35  # how often a card that is worth a raise only calls
BLIND_ANTES = 10  # a blind bet that costs a lone rival more to call than to pass
UNDERDOG = 0.17  # the share of a blind pot left to one who loses ties to a perfect bettor


def expert(view: View) -> Mix:
    match view.table.phase:
        case "ante":
            return _blind(view)
        case "declare":
            # It is free, it says nothing of the card, and the opener draws last.
            return {Move("play"): 1.0}
        case "bet":
            return _bet(view)
    risk = odds.risk(view.you.total or 0, odds.unseen(view))
    if risk in (0, 1):
        return {Move("enough" if risk else "draw"): 1.0}
    drawing, stopping = draw_or_stop(view)
    return {Move("draw" if drawing > stopping else "enough"): 1.0}


def draw_or_stop(view: View) -> tuple[float, float]:
    """The share of the chips within reach that drawing can expect, and that stopping can."""
    total, deck = view.you.total or 0, odds.unseen(view)
    rivals = read(view, deck)
    # Some of the unseen cards are in the rivals' hands, and we have an idea which.
    left = {c: max(n - sum(rival.closed[c] for rival in rivals), 0) for c, n in deck.items()}
    curve = prize(view, answers(view, rivals, left, 0), 0)
    pot = within_reach(view, 0) + 0.001
    return odds.draw_worth(total, curve, left) / pot, curve[total] / pot


def within_reach(view: View, paying: int) -> int:
    """The part of the pot that we could win if we pay this much and everyone calls."""
    stakes = (s.stake + s.chips * (s.status == "playing") for s in view.table.seats)
    return view.table.carried + sum(min(stake, view.me.stake + paying) for stake in stakes)


def worth(view: View, rivals: Sequence[Rival], move: Move) -> dict[int, float]:
    """The chips that each closed card can expect from this move, less its cost."""
    deck, paying = odds.full_deck(view.rules.values), cost(view, move)
    replies = answers(view, rivals, deck, paying)
    gross = odds.card_worth(prize(view, replies, paying), deck)
    opener = view.table.opener
    if opener is None:
        opener = min(view.me, *view.rivals, key=lambda seat: place(seat, view.table.dealer)).seat
    lead = sum(
        (1 - reply.passes) * (1 if place(rival.seat, opener) < place(view.me, opener) else -1)
        for rival, reply in zip(rivals, replies, strict=True)
    )
    return {card: chips * (1 + LATER_DRAW * lead) - paying for card, chips in gross.items()}


def blind_worth(view: View, rivals: Sequence[Rival], move: Move) -> float:
    deck, cards = odds.chances(odds.full_deck(view.rules.values)), worth(view, rivals, move)
    chips = sum(chance * cards[card] for card, chance in deck.items())
    # Ties count for more when there is betting to come, unless the rival cannot be made to pass.
    rival, paying = rivals[0], cost(view, move)
    sharp = len(rivals) == 1 and rival.seat.chips and rival.stickiness < 3 * STICKY
    if sharp and not wins_ties(view) and not _sporting(view, rivals):
        return min(chips, UNDERDOG * within_reach(view, paying) - paying)
    return chips


def _sporting(view: View, rivals: Sequence[Rival]) -> bool:
    """With no ante there is no game unless players risk a little blind, so we do if others do."""
    return not view.rules.ante and not all(rival.habits.shuns_blind_bets() for rival in rivals)


def _blind(view: View) -> Mix:
    """Before the deal only the seats differ: ties and the last draw favour the dealer's left."""
    rivals, cheap = read(view, odds.full_deck(view.rules.values)), stay(view)
    staying = blind_worth(view, rivals, cheap)
    gift = small_blind_bet(view) * _sporting(view, rivals)
    if "pass" in view.legal and staying < -gift / 2:
        return {PASS: 1.0}
    amount = BLIND_ANTES * view.rules.ante / len(rivals) or 2 * gift
    if wins_ties(view) and not view.me.bet and amount > highest_bet(view):
        press = bet(view, amount)
        if blind_worth(view, rivals, press) > staying:
            return {press: 1.0}
    return {bet(view, gift) if gift and not view.table.pot else cheap: 1.0}


def _bet(view: View) -> Mix:
    deck, me, card = odds.full_deck(view.rules.values), view.me, view.you.total or 0
    rivals, cheap = read(view, deck), stay(view)
    paying = cost(view, cheap)
    pot, calling = within_reach(view, paying), worth(view, rivals, cheap)
    weakness = {c: 2 / (len(rivals) + 1) - (calling[c] + paying) / pot for c in deck}

    def exposed(move: Move) -> float:
        """The pot, times the chance of a raise after this move. A weak card may lose its share."""
        level = me.bet + cost(view, move)
        behind = [r for r in rivals if r.seat.bet < level < r.seat.bet + r.seat.chips]
        raised = 1 - prod(1 - rival.habits.raises(2, rival.shyness) / 2 for rival in behind)
        return raised * within_reach(view, level - me.bet) if level < me.bet + me.chips else 0.0

    danger, gains = exposed(cheap), {}
    staying = {c: calling[c] - danger * weakness[c] for c in deck}
    stays = _lean(staying[card] / (BLUR * pot))
    # With no ante the game is a friendly one: one raise each, and the smaller size.
    sizes = SIZES if view.rules.ante else SIZES[:1] if me.bet <= 1 else ()
    for move in dict.fromkeys(raise_by(view, 2 * pots / (len(rivals) + 1)) for pots in sizes):
        raising, danger = worth(view, rivals, move), exposed(move)
        gains[move] = {c: raising[c] - danger * weakness[c] - max(staying[c], 0) for c in deck}
    # The size is the one that suits the whole deck best, so it says nothing about this card.
    merit = {m: sum(deck[c] * max(gain, 0) for c, gain in gains[m].items()) for m in gains}
    move = max(merit, key=lambda m: merit[m], default=cheap)
    raises = _lean(gains[move][card] / (BLUR * (pot + cost(view, move)))) if move != cheap else 0
    if cost(view, move) < me.chips:
        raises *= 1 - TRAPS * stays
    return blend((move, raises), (cheap, (1 - raises) * stays), (PASS, (1 - raises) * (1 - stays)))


def _lean(lead: float) -> float:
    """A chance that grows with a move's lead, and is certain once the lead is clear."""
    return float(lead > 0) if abs(lead) > 4 else 1 / (1 + exp(-lead))
