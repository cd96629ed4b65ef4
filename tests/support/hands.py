"""Hands of the pure rules, written as a script. Players are A, B, C…, and the last one deals."""

from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.events import Share
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import ClosedCards, Decision, Missing, OpenCard, Showing
from fifteen_protocol.rules.moves import legal_moves


def begin(*stacks, values="quinze", ante=0, carried=None, pot_limit=False):
    shares = [Share(name, chips) for name, chips in zip("ABCDEF", stacks, strict=False)]
    old = [Share(name, chips) for name, chips in (carried or {}).items()]
    return rules.begin(shares, VALUE_TABLES[values], ante, old, pot_limit=pot_limit)[0]


def play(hand, script):
    """Such as "A bet 5, B call, deal 7h Kc, A play". A step by the wrong player fails.

    A dealt "??" is sealed. "show A 7h" opens it, and "missing A" says that its holder is gone.
    """
    for step in script.split(","):
        for given in _inputs(hand, *step.split()):
            hand, _ = rules.take(hand, given)
        if hand.waits_for == "showing" and all(hand.entrants[p].closed for p in hand.live()):
            hand, _ = rules.take(hand, Showing())
    return hand


def _inputs(hand, who, *words):
    match who, words:
        case "deal", cards:
            return [ClosedCards(tuple(None if card == "??" else card for card in cards))]
        case "show", _:
            return [Showing(dict(zip(words[::2], words[1::2], strict=True)))]
        case "missing", [name]:
            return [Missing(name)]
    assert hand.mover.name == who, f"it is {hand.mover.name}'s turn, not {who}'s"
    action, *rest = words
    if action == "bet":
        return [Decision(action, int(rest[0]))]
    return [Decision(action), *map(OpenCard, rest)]


def stacks(hand):
    return [entrant.chips for entrant in hand.entrants]


def carried(hand):
    return {share.name: share.chips for share in hand.carried}


def offers(hand):
    fields = ((o.action, o.cost, o.min, o.max) for o in legal_moves(hand))
    return [" ".join(str(part) for part in offer if part is not None) for offer in fields]
