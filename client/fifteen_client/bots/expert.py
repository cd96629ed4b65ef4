"""The expert: it works out what each move is worth in chips, and leans toward the best."""

from collections.abc import Sequence
from math import exp, prod

from fifteen_client.bots import odds
from fifteen_client.bots.prize import answers, prize
from fifteen_client.bots.reading import Rival, read
from fifteen_client.bots.table import Mix, bet, blend, cost, place, raise_by, small_bet, stay
from fifteen_client.view import Move, View
from fifteen_protocol.cards import LIMIT

SIZES = (0.5, 1.0, 2.0)  # of a raise, in pots
LATER_DRAW = 0.03  # what drawing after one rival adds to a card's worth
RERAISE = 0.1  # the share of a raise that is written off, since it may be raised again
RAISE_BLUR = 0.05  # moves whose worth differs by about this share of the pot are mixed
CALL_BLUR = 0.015
TRAPS = 0.15  # how often a card that is worth a raise only calls
BLIND_ANTES = 10  # a blind bet, heads-up, that costs more to call than to pass


def expert(view: View) -> Mix:
    match view.table.phase:
        case "ante":
            return _blind(view)
        case "declare":
            # It is free, it says nothing of the card, and the opener draws last.
            return {Move("play"): 1.0}
        case "bet":
            return _bet(view)
    if (view.you.total or 0) >= LIMIT:
        return {Move("enough"): 1.0}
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
    """The part of the pot that we could win after paying this much."""
    mine = view.me.stake + paying
    return view.table.carried + paying + sum(min(seat.stake, mine) for seat in view.table.seats)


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
    return sum(chance * cards[card] for card, chance in deck.items())


def _blind(view: View) -> Mix:
    """Before the deal only the seats differ: ties and the last draw favour the dealer's left."""
    rivals, cheap = read(view, odds.full_deck(view.rules.values)), stay(view)
    staying, small, ante = blind_worth(view, rivals, cheap), small_bet(view), view.rules.ante
    # With no ante, never betting blind would be safe, and there would be no game.
    sporting = not ante and not all(rival.habits.shuns_blind_bets() for rival in rivals)
    if "pass" in view.legal and staying < -small / 2 * sporting:
        return {Move("pass"): 1.0}
    first = all(
        place(view.me, view.table.dealer) < place(s, view.table.dealer) for s in view.rivals
    )
    amount = BLIND_ANTES * ante / len(rivals) or min(2 * small, view.me.chips / 10)
    if first and not any(seat.bet >= amount for seat in view.table.seats) and not view.me.bet:
        press = bet(view, amount)
        if blind_worth(view, rivals, press) > staying:
            return {press: 1.0}
    return {cheap if view.table.pot else bet(view, small / 2): 1.0}


def _bet(view: View) -> Mix:
    deck = odds.full_deck(view.rules.values)
    rivals, cheap = read(view, deck), stay(view)
    card, paying = view.rules.values[(view.you.card or "A")[0]], cost(view, cheap)
    pot, calling = within_reach(view, paying), worth(view, rivals, cheap)

    # Those who are still to speak may raise, and a poor card then loses what it paid.
    behind = [r for r in rivals if r.seat.chips and r.seat.bet < view.me.bet + paying]
    quiet = prod(1 - rival.habits.raises(4) for rival in behind) if paying < view.me.chips else 1
    staying = (
        calling[card] if calling[card] > pot / 2 else quiet * (calling[card] + paying) - paying
    )
    stays = _lean(max(staying, calling[card] - paying / 2) / (CALL_BLUR * pot))

    gains = {}
    for move in dict.fromkeys(raise_by(view, pots) for pots in SIZES):
        if move != cheap:
            toll = RERAISE * (cost(view, move) - paying)
            raising = worth(view, rivals, move)
            gains[move] = {c: raising[c] - toll - max(calling[c], 0) for c in deck}
    if not gains:
        return blend((cheap, stays), (Move("pass"), 1 - stays))
    # The size is the one that suits the whole deck best, so it says nothing about this card.
    move = max(gains, key=lambda m: sum(deck[c] * max(gain, 0) for c, gain in gains[m].items()))
    raises = _lean(gains[move][card] / (RAISE_BLUR * (pot + cost(view, move))))
    raises *= 1 - TRAPS * stays
    return blend(
        (move, raises), (cheap, (1 - raises) * stays), (Move("pass"), (1 - raises) * (1 - stays))
    )


def _lean(lead: float) -> float:
    """A chance that grows with a move's lead, and is certain once the lead is clear."""
    return float(lead > 0) if abs(lead) > 4 else 1 / (1 + exp(-lead))
