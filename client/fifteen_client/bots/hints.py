"""The expert's likeliest move, and the odds behind it, in a sentence or two."""

from fifteen_client.bots import odds
from fifteen_client.bots.expert import blind_worth, draw_or_stop, expert, within_reach, worth
from fifteen_client.bots.reading import read
from fifteen_client.bots.table import cost, stay
from fifteen_client.strategy import Move, View
from fifteen_protocol.cards import LIMIT


def hint(view: View) -> str:
    turn = view.table.turn
    if turn is None or turn.seat != view.you.seat:
        return "It is not your turn. Ask again when it is."
    mix = expert(view)
    move = max(mix, key=lambda move: mix[move])
    advice = move.action.capitalize() + (f" {move.amount}" if move.amount else "")
    match view.table.phase:
        case "declare":
            reason = _declare(view)
        case "draw":
            reason = _draw(view)
        case _:
            reason = _stake(view, move)
    return f"{advice}: {reason}." + " It is a close choice." * (mix[move] < 0.7)


def _stake(view: View, move: Move) -> str:
    if not view.table.pot and move.action == "bet" and not view.you.card:
        return "the pot is empty, and a small bet before the deal gives you something to play for"
    if move.action == "check":
        return "it is free, and you have no reason to stake more before you see a card"
    rivals, cheap = read(view, odds.full_deck(view.rules.values)), stay(view)
    paying, points = cost(view, cheap), view.you.total
    chips = worth(view, rivals, cheap)[points] if points else blind_worth(view, rivals, cheap)
    pot = within_reach(view, paying)
    share = min((chips + paying) / pot, 1)
    facts = f"your {'card' if points else 'seat'} is worth about {share:.0%} of the pot"
    if move.action == "bet" and move != cheap:
        even = 1 / (len(rivals) + 1)
        why = f"above an even share of {even:.0%}" if share > even else "but the others may pass"
        return f"{facts}, {why if points else 'since you win every tie'}"
    facts += f", and staying in costs {paying / pot:.0%} of it"
    if move.action == "pass":
        return facts + ", with a raise to fear" * (chips > 0)
    return facts + ", which is a small loss to keep the game going" * (chips < 0 and not points)


def _declare(view: View) -> str:
    why = "the opener draws last" if view.table.opener is None else "it gives nothing away"
    return (
        f"it is free, and {why}. {odds.outranked(view):.0%} of cards make a better start than yours"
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
