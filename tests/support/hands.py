"""Hands of the pure rules, written as a script. Players are A, B, C…, and the last one deals."""

from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.events import Share
from fifteen_server.rules import hand as rules
from fifteen_server.rules.moves import Move, legal_moves


def begin(*stacks, values="quinze", ante=0, carried=None):
    shares = [Share(name, chips) for name, chips in zip("ABCDEF", stacks, strict=False)]
    old = [Share(name, chips) for name, chips in (carried or {}).items()]
    return rules.begin(shares, VALUE_TABLES[values], ante, old)[0]


def play(hand, script):
    """Such as "A bet 5, B call, deal 7h Kc, A play". A step by the wrong player fails."""
    for step in script.split(","):
        who, *words = step.split()
        if who != "deal":
            assert hand.mover.name == who, f"{step}: it is {hand.mover.name}'s turn"
            action, *words = words
            amount = int(words.pop()) if action == "bet" else None
            hand, _ = rules.play(hand, Move(action, amount))
        for card in words:
            hand, _ = rules.deal(hand, card)
    return hand


def stacks(hand):
    return [entrant.chips for entrant in hand.entrants]


def carried(hand):
    return {share.name: share.chips for share in hand.carried}


def offers(hand):
    fields = ((o.action, o.cost, o.min, o.max) for o in legal_moves(hand))
    return [" ".join(str(part) for part in offer if part is not None) for offer in fields]
