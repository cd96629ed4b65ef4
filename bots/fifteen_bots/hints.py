"""The expert's likeliest move, and the odds behind it, in a sentence or two."""

from fifteen_bots import odds
from fifteen_bots.expert import expert, pot_share, worth
from fifteen_bots.moves import DRAW, ENOUGH, PASS, cost, even_share, likeliest, stay, winnable_pot
from fifteen_client.strategy import Move, View
from fifteen_protocol.cards import LIMIT

CLEAR_CHANCE = 0.7  # a move that is made less often than this is a close choice


def advise(view: View) -> str:
    """The hint for this turn."""
    turn = view.table.turn
    if turn is None or turn.seat != view.you.seat:
        return "It is not your turn. Ask again when it is."
    mix = expert(view)
    move = likeliest(mix)
    match view.table.phase:
        case "declare":
            reason = _declaring_reason(view)
        case "draw":
            reason = _drawing_reason(view, move)
        case _:
            reason = _betting_reason(view, move)
    advice = f"{_move_in_words(move).capitalize()}: {reason}."
    return advice if mix[move] >= CLEAR_CHANCE else f"{advice} It is a close choice."


def _move_in_words(move: Move) -> str:
    return f"{move.action} {move.amount}" if move.amount else move.action


def _betting_reason(view: View, move: Move) -> str:
    blind, cheap = view.table.phase == "ante", stay(view)
    if blind and not view.table.pot and move.action == "bet":
        return "the pot is empty, and a small bet before the deal gives you something to play for"
    if move.action == "check":
        return "it is free, and you have no reason to stake more before you see a card"
    paying, chips = cost(view, cheap), worth(view, cheap).chips
    pot = winnable_pot(view, paying)
    share, even = pot_share(view, cheap), even_share(view)
    facts = f"your {'seat' if blind else 'card'} is worth about {share:.0%} of the pot"
    if move not in (cheap, PASS):
        if share > even:
            return f"{facts}, above an even share of {even:.0%}"
        return f"{facts}, but the others may pass"
    facts += f", and staying in costs {paying / pot:.0%} of it"
    if blind and move == cheap and chips < 0:
        return f"{facts}, which is a small loss to keep the game going"
    return facts


def _declaring_reason(view: View) -> str:
    why = "the opener draws last" if view.table.opener is None else "it gives nothing away"
    return (
        f"it is free, and {why}. {odds.outranked(view):.0%} of cards make a better start than yours"
    )


def _drawing_reason(view: View, move: Move) -> str:
    total = view.you.total or 0
    if total > LIMIT and move == DRAW:
        return "you are over, but drawing again may hide it, and the others may go over too"
    if total > LIMIT:
        return "you are over, but the others cannot be sure of it, and they may go over too"
    if total == LIMIT:
        return f"you have {LIMIT}, and any card takes you over"
    facts = f"{odds.risk(total, odds.unseen(view)):.0%} of the unseen cards take you over"
    if not winnable_pot(view, 0):
        return facts
    drawing, stopping = pot_share(view, DRAW), pot_share(view, ENOUGH)
    return f"{facts}. Drawing is worth about {drawing:.0%} of the pot, and stopping {stopping:.0%}"
