"""The first player's private record of a game among strategies, as a review is given it."""

from fifteen_bots.review.recorded import RecordedHand
from fifteen_protocol.events import Dealt, HandBegan
from tests.support.games import results


def recorded(strategies, hands, seed=0, **terms):
    """The last hand is not kept, since its end is never in anyone's view."""
    events, cards, rules = {}, {}, []

    def watching(strategy, first):
        def watch(view):
            rules[:] = [view.rules]
            for event in view.events[-400:]:
                events.setdefault(id(event), event)
            if first and view.you.card:
                deals = sum(isinstance(event, Dealt) for event in view.this_hand)
                cards.setdefault(view.table.hand, {})[deals] = view.you.card
            return strategy(view)

        return watch

    players = [watching(strategy, n == 0) for n, strategy in enumerate(strategies)]
    list(results(players, hands + 1, seed, arena=False, **terms))
    by_hand = []
    for event in events.values():
        if isinstance(event, HandBegan):
            by_hand.append([])
        if by_hand:
            by_hand[-1].append(event)
    return [
        RecordedHand(seen, "0", list(cards.get(seen[0].number, {}).values()), rules[0])
        for seen in by_hand[:-1]
    ]
