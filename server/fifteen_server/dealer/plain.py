"""Dealing with no keepers: the host picks each card, and holds it."""

from fifteen_protocol.rules.inputs import ClosedCards, OpenCard, Showing
from fifteen_protocol.rules.lot import Pick
from fifteen_server.game.game import Game


def deal_plainly(game: Game, pick: Pick) -> None:
    """Give the game any cards that it waits for. Each is picked only now, so none is foreseen."""
    while (hand := game.hand) and hand.waits_for not in ("turn", None):
        if hand.waits_for == "deal":
            deck, cards = hand.deck(), []
            for _ in hand.live():
                cards.append(card := pick(deck))
                deck.remove(card)
            game.take(ClosedCards(tuple(cards)))
        elif hand.waits_for == "draw":
            game.take(OpenCard(pick(hand.deck())))
        else:
            game.take(Showing())
