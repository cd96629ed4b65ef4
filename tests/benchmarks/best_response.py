"""What a perfect counter-strategy wins from the expert, heads-up, at ante 2 with 100 chips.

    python -m tests.benchmarks.best_response               after the deal, with no limit
    python -m tests.benchmarks.best_response --club        the whole club game
    python -m tests.benchmarks.best_response --no-ante     after the deal and a blind bet of 2

It walks the real rules, asks the shipped bot for the chance of each move with each card, and
counts the draws over a real deck (`real_deck.py`). It bets the sizes in MENU, most of which the
expert does not plan for, and every size where there are few. Then it plays on the real engine.
"""

import argparse
from collections import defaultdict
from random import Random

import numpy as np

from fifteen_bots import strategy_for
from fifteen_bots.expert import expert
from fifteen_bots.heads_up import HeadsUp
from fifteen_bots.solver.deck import state_of
from fifteen_client.strategy import Move, View
from fifteen_protocol.cards import LIMIT, VALUE_TABLES
from fifteen_protocol.events import Dealt, HandBegan, Moved, Share
from fifteen_protocol.messages import Rules, Seat, TableState, Turn, You
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import ClosedCards, Decision
from fifteen_protocol.rules.moves import legal_moves
from tests.benchmarks.real_deck import RealDeck
from tests.support.games import winnings

MENU = (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 1000)  # pots added after calling
FEW = 8  # where there are no more legal sizes than this, all are tried
BETS = 2  # that the response makes in a round
ANTE, CHIPS = 2, 100


class Responder:
    """The best response from one place: 0 is the dealer's left and 1 is the dealer.

    `reach` is the chance that the expert would have played this way with each card. A value is
    the chips won with each of our cards, weighted by the chance of the deal and by `reach`.
    """

    def __init__(self, deck, terms, place, blind, menu=MENU):
        self.deck, self.rules, self.place, self.blind, self.menu = deck, terms, place, blind, menu
        self.card_of = {points: rank + "c" for rank, points in terms.values.items()}
        self.plan, self.deals, self.states = {}, {}, None

    def solve(self):
        """Chips won a hand."""
        stacks = (Share("0", self.rules.chips), Share("1", self.rules.chips))
        limited = self.rules.limit == "pot"
        hand, _ = rules.begin(stacks, self.rules.values, self.rules.ante, (), pot_limit=limited)
        began = HandBegan(1, "1", stacks, self.rules.ante, 0)
        return self.value(hand, (began,), np.ones(len(self.deck.points), "f")).sum()

    def value(self, hand, events, reach):
        if hand.result:
            return hand.result.outcomes[self.place].net * self.deck.pairs @ reach
        if hand.waits_for == "deal":
            return self.deal(hand, events) * self.deck.pairs @ reach
        return (self.showdown if hand.phase == "draw" else self.turn)(hand, events, reach)

    def deal(self, hand, events):
        """What a deal is worth. The expert always says play, so there is never a second."""
        stake = hand.entrants[0].stake
        if stake not in self.deals:
            # Stand-ins: the walk covers every card.
            hand, news = rules.take(hand, ClosedCards(("2c", "2d")))
            events = (*events, *news)
            self.deals[stake] = self.turn(hand, events, np.ones(len(self.deck.points), "f")).sum()
        return self.deals[stake]

    def turn(self, hand, events, reach):
        def after(move, reach):
            following, news = rules.take(hand, Decision(*move))
            return self.value(following, (*events, *news), reach)

        if hand.phase == "ante" and not self.blind:
            return after(agreed_move(self.rules, hand.highest_bet), reach)
        if hand.to_move[0] == self.place:
            moves = self.moves(hand, events)
            values = np.array([after(move, reach) for move in moves])
            self.plan[story(events)] = [moves[best] for best in values.argmax(0)]
            return values.max(0)
        chances = defaultdict(lambda: np.zeros_like(reach))
        for card in np.flatnonzero(reach):
            for move, chance in expert(self.view(hand, events, card)).items():
                chances[move][card] = chance * reach[card]
        return sum(after(move, part) for move, part in chances.items())

    def moves(self, hand, events):
        offers = {offer.action: offer for offer in legal_moves(hand)}
        moves, bet = [Move(action) for action in offers if action != "bet"], offers.get("bet")
        mine = (str(self.place), hand.phase, "bet")
        made = sum(isinstance(e, Moved) and (e.name, e.phase, e.action) == mine for e in events)
        if not bet or made == BETS:
            return moves
        pot = 2 * max(entrant.stake for entrant in hand.entrants)
        amounts = {hand.highest_bet + round(pots * pot) for pots in self.menu}
        if bet.max - bet.min < FEW and self.menu is MENU:
            amounts = range(bet.min, bet.max + 1)
        return moves + [
            Move("bet", n) for n in sorted({min(max(a, bet.min), bet.max) for a in amounts})
        ]

    def view(self, hand, events, card):
        """The expert's, holding this card."""
        seats = tuple(
            Seat(n, e.name, e.chips, e.bet, "playing", (), stake=e.stake, last=e.last)
            for n, e in enumerate(hand.entrants)
        )
        bot, points = 1 - self.place, self.deck.points[card]
        pot, turn = sum(seat.stake for seat in seats), Turn(1, bot, legal_moves(hand))
        table = TableState(1, hand.phase, pot, seats, 1, turn, hand.opener)
        you = You(bot) if hand.phase == "ante" else You(bot, self.card_of[points], points)
        return View(self.rules, table, you, events)

    def showdown(self, hand, events, reach):
        """Asking about every run of cards would take hours, so this reads the expert's plan."""
        heads_up = HeadsUp.of(self.view(hand, events, 0))
        solution, showdown = heads_up.solution, heads_up.solution.showdowns[heads_up.node]
        if self.states is None:
            self.states = [solution.deck.states[state_of(run)] for run in self.deck.runs]
        if hand.opener == self.place:
            stopping, drawing = solution.first_flow[..., showdown][:, self.states]
            draws = drawing / np.maximum(stopping + drawing, 1e-30)
            share, plan = self.deck.draw_last(draws, reach, self.place == 0)
        else:
            stops = np.zeros((len(self.states), LIMIT + 1, len(reach)), "f")
            stops[:, solution.deck.stops] = solution.last_plan[..., showdown][self.states]
            stops *= reach / stops.sum(1, keepdims=True)
            share, plan = self.deck.draw_first(stops, self.place == 0)
        self.plan[story(events)] = np.packbits(plan, axis=1)
        return hand.entrants[0].stake * (2 * share - self.deck.pairs @ reach)

    def __call__(self, view):
        """Play the plan at a real table."""
        plan, values, deck = self.plan[story(view.this_hand)], self.rules.values, self.deck
        card = deck.points.index(values[view.you.card[0]]) if view.you.card else 0
        if view.table.phase != "draw":
            return plan[card]
        last = view.table.opener == view.you.seat
        shown = [values[name[0]] for name in (view.rivals[0] if last else view.me).open]
        run = deck.run_number.get((*sorted(shown[:-1]), *shown[-1:]))
        if last:
            mine = tuple(sorted(values[name[0]] for name in (view.you.card, *view.me.open)))
            row, column = deck.number.get(mine), run
        else:
            row, column = run, card
        draws = None not in (row, column) and np.unpackbits(plan[row])[column]
        return Move("draw" if draws else "enough")


def agreed_move(terms, staked):
    """An ante round that leaves each player with ANTE in the pot, even where none is forced."""
    if terms.ante:
        return Move("check")
    return Move("call") if staked else Move("bet", ANTE)


def story(events):
    """A key for the public play. After the deal, the ante round matters only by its highest bet."""
    moves = [e for e in events if isinstance(e, Moved) and e.phase != "draw"]
    blind = max((m.amount for m in moves if (m.phase, m.action) == ("ante", "bet")), default=0)
    dealt = any(isinstance(event, Dealt) for event in events)
    return blind, dealt, *((m.action, m.amount) for m in moves if not dealt or m.phase != "ante")


def respond(values, club, menu=MENU, chips=CHIPS, ante=ANTE):
    """The response from each place, and the antes a hand that it expects there."""
    terms = Rules(VALUE_TABLES[values], ante, chips, limit="pot" if club else "none")
    deck = RealDeck(terms.values)
    responders = [Responder(deck, terms, place, blind=club, menu=menu) for place in (0, 1)]
    return responders, [responder.solve() / ANTE for responder in responders]


def replay(responders, values, hands):
    """Antes won a hand on the real engine, and the half-width of the 95% interval."""
    bot, blind = strategy_for("expert", Random(0)), responders[0].blind

    def response(view):
        return responders[view.table.dealer == view.you.seat](view)

    def unopposed(strategy):
        def play(view):
            if view.table.phase == "ante":
                return agreed_move(view.rules, view.table.pot)
            return strategy(view)

        return play

    players = [response, bot] if blind else [unopposed(response), unopposed(bot)]
    mean, margin = winnings(
        players,
        hands,
        chips=responders[0].rules.chips,
        ante=responders[0].rules.ante,
        values=values,
        limit=responders[0].rules.limit,
    )
    return mean / ANTE, margin / ANTE


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    game = parser.add_mutually_exclusive_group()
    game.add_argument("--club", action="store_true", help="pot limit, and the ante round too")
    game.add_argument("--no-ante", action="store_true", help="a blind bet of 2 in its place")
    parser.add_argument("--values", choices=VALUE_TABLES, default="quinze")
    parser.add_argument("--hands", type=int, default=40_000, help="for the check")
    options = parser.parse_args()
    responders, (left, dealer) = respond(
        options.values, options.club, ante=0 if options.no_ante else ANTE
    )
    print(f"antes a hand: {(left + dealer) / 2:+.3f}", end=" ")
    print(f"({left:+.3f} on the dealer's left, {dealer:+.3f} as dealer)", flush=True)
    mean, margin = replay(responders, options.values, options.hands)
    print(f"played for {options.hands} hands: {mean:+.3f} ± {margin:.3f}")


if __name__ == "__main__":
    main()
