"""The expert's likeliest move, and the odds behind it, in a sentence or two."""

from fifteen_client.bots import odds
from fifteen_client.bots.expert import blind_worth, draw_or_stop, expert, worth
from fifteen_client.bots.reading import read
from fifteen_client.bots.table import cost, stay
from fifteen_client.view import Move, View
from fifteen_protocol.cards import LIMIT


def hint(view: View) -> str:
    turn = view.table.turn
    if turn is None or turn.seat != view.you.seat:
        return "It is not your turn. Ask again when it is."
    mix = expert(view)
    move = max(mix, key=lambda move: mix[move])
    advice = move.action.capitalize() + (f" {move.amount}" if move.amount else "")
    match view.table.phase:
        case "ante":
            reason = _blind(view, move)
        case "declare":
            reason = _declare(view)
        case "bet":
            reason = _bet(view, move)
        case _:
            reason = _draw(view)
    mixed = f" The expert does this {mix[move]:.0%} of the time." if mix[move] < 0.8 else ""
    return f"{advice}: {reason}.{mixed}"


def _share(view: View) -> str:
    """What the seat, or the card if there is one, can expect if everyone calls."""
    rivals, move = read(view, odds.full_deck(view.rules.values)), stay(view)
    paying = cost(view, move)
    if view.you.card:
        chips = worth(view, rivals, move)[view.rules.values[view.you.card[0]]]
    else:
        chips = blind_worth(view, rivals, move)
    return f"{chips + paying:.1f}"


def _blind(view: View, move: Move) -> str:
    if move.action == "check":
        return "it is free, and your seat has no edge to bet on before the deal"
    if move.action == "bet":
        if view.table.pot or (move.amount or 0) > 1:
            return "nobody has a card yet, and a blind bet gives you something to play for"
        return "the pot is empty, and a small bet gives you something to play for"
    return (
        f"a call costs {cost(view, stay(view))}, and your seat can expect about {_share(view)} back"
    )


def _declare(view: View) -> str:
    deck, points = odds.full_deck(view.rules.values), view.you.total or 0
    order = odds.ranking(view.rules.values, len(view.rivals))
    better = sum(deck[card] for card in order[: order.index(points)]) / deck.total()
    rank = (
        f"{better:.0%} of cards are better than yours" if better else "no card is better than yours"
    )
    why = "the opener draws last" if view.table.opener is None else "it gives nothing away"
    return f"it costs nothing, and {why}. To start from, {rank}"


def _bet(view: View, move: Move) -> str:
    return (
        f"it costs {cost(view, stay(view))} to stay, and your card can expect {_share(view)} back"
    )


def _draw(view: View) -> str:
    total = view.you.total or 0
    if total > LIMIT:
        return "you are over, but the others cannot be sure of it, and they may go over too"
    if total == LIMIT:
        return f"you have {LIMIT}, and any card takes you over"
    drawing, stopping = draw_or_stop(view)
    return (
        f"{odds.risk(total, odds.unseen(view)):.0%} of the unseen cards take you over. "
        f"Drawing is worth about {drawing:.0%} of the pot, and stopping {stopping:.0%}"
    )
