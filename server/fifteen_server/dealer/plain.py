"""Dealing with no keepers: the host picks each card, and holds it."""

from fifteen_protocol.rules.inputs import ClosedCards, OpenCard, Showing
from fifteen_protocol.rules.lot import Pick
from fifteen_server.game.game import Game


def deal_plainly(game: Game, pick: Pick) -> None:
    """Give the game any cards that it waits for. Each is picked only now, so none is foreseen."""
    while game.hand and game.hand.waits_for not in ("turn", None):
        hand = game.hand
        if hand.waits_for == "deal":
            deck = hand.deck()
            cards = []
            for _ in hand.live():
                card = pick(deck)
                deck.remove(card)
                cards.append(card)
            game.take(ClosedCards(tuple(cards)))
        elif hand.waits_for == "draw":
            game.take(OpenCard(pick(hand.deck())))
        else:
            game.take(Showing())
