"""What a perfect counter-strategy wins from a bot, heads-up under `quinze`.

    python -m tests.benchmarks.best_response expert

It walks the real rules, and asks the shipped bot for the chance of each move with each card.
The counter-strategy is then played on the real engine, as a check on these approximations:

- It bets only the sizes in MENU, at most BETS times a round.
- Cards come from an endless deck, and the bot is asked about one example of each set of open
  cards that have the same total and the same last card.
- The bot remembers no earlier hand.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from random import Random

import numpy as np

from fifteen_client.bots import MIXES, strategy_for
from fifteen_client.strategy import Move, View
from fifteen_protocol.cards import LIMIT, VALUE_TABLES, total
from fifteen_protocol.events import Dealt, HandBegan, Moved, Share
from fifteen_protocol.messages import Rules, Seat, TableState, Turn, You
from fifteen_server.rules import hand as rules
from fifteen_server.rules.moves import Move as Played
from fifteen_server.rules.moves import legal_moves
from tests.support.offline import winnings

MENU = (0, 0.5, 1, 2, 4, 1000)  # pots added after calling: from the least bet to all-in
BETS = {"ante": 1, "bet": 2}
VALUES = VALUE_TABLES["quinze"]
CARDS = {points: rank + "c" for rank, points in VALUES.items()}
POINTS = np.arange(1, 11)
CHANCE = np.array([1] * 9 + [4]) / 13
OVER = LIMIT + 1
DRAW = Move("draw")


class Responder:
    """The best response from one place: 0 is the dealer's left and 1 is the dealer.

    `reach` is the chance that the bot holds each card and has played this way. A value is the
    chips won with each of our cards, weighted by `reach`.
    """

    def __init__(self, mix, place, ante=2, chips=100, blind=True, menu=MENU):
        self.mix, self.place, self.blind, self.menu = mix, place, blind, menu
        self.rules = Rules(VALUES, ante, chips)
        self.plan, self.solved, self.deals = {}, {}, {}

    def solve(self):
        """Chips won a hand."""
        stacks = (Share("0", self.rules.chips), Share("1", self.rules.chips))
        hand, _ = rules.begin(stacks, VALUES, self.rules.ante, ())
        return CHANCE @ self.value(hand, (HandBegan(1, "1", stacks, self.rules.ante, 0),), CHANCE)

    def value(self, hand, events, reach):
        if hand.result:
            return np.full(10, hand.result.outcomes[self.place].net * reach.sum())
        if hand.owed_cards:
            return np.full(10, self.deal(hand, events) * reach.sum())
        if hand.opener is None:
            return self.turn(hand, events, reach)
        key = story(events, hand.entrants[0].stake)
        if key not in self.solved:
            solve = self.showdown if hand.phase == "draw" else self.turn
            self.solved[key] = solve(hand, events, reach)
        return self.solved[key]

    def deal(self, hand, events):
        """What a deal is worth. If both pass, the next is worth the same but for the last."""
        stake = hand.entrants[0].stake
        if stake not in self.deals:
            self.deals[stake] = 0.0
            for card in ("2c", "2d"):  # stand-ins: the walk covers every card
                hand, _ = rules.deal(hand, card)
            for _ in range(rules.MAX_DEALS):
                self.deals[stake] = CHANCE @ self.turn(hand, events, CHANCE)
        return self.deals[stake]

    def turn(self, hand, events, reach):
        def after(move, reach):
            following, news = rules.play(hand, Played(*move))
            return self.value(following, (*events, *news), reach)

        if hand.to_move[0] == self.place:
            moves = self.moves(hand, events)
            values = np.array([after(move, reach) for move in moves])
            self.plan[story(events, hand.entrants[0].stake)] = [moves[i] for i in values.argmax(0)]
            return values.max(0)
        chances = defaultdict(lambda: np.zeros(10))
        for points in POINTS:
            closed = None if hand.phase == "ante" else CARDS[points]
            for move, chance in self.ask(hand, events, closed).items():
                chances[move][points - 1] = chance * reach[points - 1]
        return sum(after(move, part) for move, part in chances.items() if part.any())

    def moves(self, hand, events):
        offers = {offer.action: offer for offer in legal_moves(hand)}
        moves, bet = [Move(action) for action in offers if action != "bet"], offers.get("bet")
        mine = (str(self.place), hand.phase, "bet")
        made = sum(isinstance(e, Moved) and (e.name, e.phase, e.action) == mine for e in events)
        if bet and made < BETS[hand.phase] and (self.blind or hand.phase != "ante"):
            pot = 2 * max(entrant.stake for entrant in hand.entrants)
            amounts = {hand.highest_bet + round(pots * pot) for pots in self.menu}
            moves += [
                Move("bet", n) for n in sorted({min(max(a, bet.min), bet.max) for a in amounts})
            ]
        return moves

    def ask(self, hand, events, closed, own=(), ours=()):
        """The bot's chance of each move, given the open cards of both sides."""
        bot = 1 - self.place
        if hand.phase == "ante" and not self.blind:
            return {Move("check"): 1.0}
        seats = tuple(
            Seat(
                n,
                e.name,
                e.chips,
                e.bet,
                "playing",
                own if n == bot else ours,
                None,
                e.stake,
                e.last,
            )
            for n, e in enumerate(hand.entrants)
        )
        pot, turn = sum(seat.stake for seat in seats), Turn(1, bot, legal_moves(hand))
        table = TableState(1, hand.phase, pot, seats, 1, turn, hand.opener)
        you = You(bot, closed, closed and total((closed, *own), VALUES))
        return self.mix(View(self.rules, table, you, events))

    def showdown(self, hand, events, reach):
        ours, theirs = np.ogrid[: OVER + 1, : OVER + 1]
        ahead = (ours > theirs) | ((ours == theirs) & (self.place == 0))
        wins = np.where(
            ours == OVER, (theirs == OVER) - 1, np.where(theirs == OVER, 1, 2 * ahead - 1)
        )
        draw = self.draw_first if hand.to_move[0] == self.place else self.draw_last
        plan = self.plan[story(events, hand.entrants[0].stake)] = {}
        return hand.entrants[0].stake * draw(hand, events, reach, wins, plan)

    def draw_last(self, hand, events, reach, wins, plan):
        """A state is the bot's open total before its last card, and after."""
        arrivals, value = defaultdict(dict, {0: {0: reach}}), np.zeros(10)
        for shows in range(LIMIT + 10):
            if not arrivals[shows]:
                continue
            draws, here = np.zeros(10), sum(arrivals[shows].values())
            for points in POINTS[here > 0] if shows < LIMIT else ():
                draws[points - 1] = self.ask(hand, events, CARDS[points], spell(shows)).get(DRAW, 0)
            for points in POINTS if draws.any() else ():
                arrivals[shows + points][shows] = here * draws * CHANCE[points - 1]
            for before, part in arrivals[shows].items():
                stopping = wins[:, capped(POINTS + shows)] @ (part * (1 - draws))
                best = stopping.copy()
                for now in reversed(range(1, LIMIT)):
                    best[now] = max(best[now], CHANCE @ best[capped(now + POINTS)])
                plan[before, shows] = best > stopping
                value += best[POINTS]
        return value

    def draw_first(self, hand, events, reach, wins, plan):
        """A state is our open total before our last card, and after."""

        def stop(before, shows):
            ours = (*spell(before), *spell(shows - before)) if shows < LIMIT else spell(LIMIT)
            outcome = wins.astype(float)
            for now in reversed(range(1, LIMIT)):
                closed, *own = spell(now)
                draws = self.ask(hand, events, closed, tuple(own), ours).get(DRAW, 0)
                drawn = outcome[:, capped(now + POINTS)] @ CHANCE
                outcome[:, now] += draws * (drawn - outcome[:, now])
            return outcome[capped(POINTS + shows)][:, POINTS] @ reach

        plainly_over = stop(0, LIMIT)
        best = defaultdict(lambda: plainly_over)
        for shows in reversed(range(LIMIT)):
            drawing = sum(CHANCE[points - 1] * best[shows, shows + points] for points in POINTS)
            for before in range(max(shows - 10, 0), max(shows, 1)):
                stopping = stop(before, shows)
                best[before, shows] = np.maximum(stopping, drawing)
                plan[before, shows] = drawing > stopping
        return best[0, 0]

    def __call__(self, view):
        """Play the plan at a real table."""
        left = next(seat for seat in view.table.seats if seat.seat != view.table.dealer)
        plan = self.plan[story(view.this_hand, left.stake)]
        points = VALUES[view.you.card[0]] if view.you.card else 1
        if view.table.phase != "draw":
            return plan[points - 1]
        last = view.table.opener == view.you.seat
        cards = view.rivals[0].open if last else view.me.open
        draws = plan.get((total(cards[:-1], VALUES), total(cards, VALUES)))
        if draws is None:  # a real deck can lead the bot where the endless one never did
            return Move("draw" if view.you.total < 10 else "enough")
        return Move(
            "draw" if draws[min(view.you.total, OVER) if last else points - 1] else "enough"
        )


def story(events, stake):
    """A key for the public play. After the deal, the ante round matters only by the stake."""
    start = max((n for n, event in enumerate(events) if isinstance(event, Dealt)), default=0)
    moves = [e for e in events[start:] if isinstance(e, Moved) and e.phase != "draw"]
    return stake, bool(start), *((move.action, move.amount) for move in moves)


def spell(points):
    """Cards with this total."""
    return (CARDS[10], *spell(points - 10)) if points > 10 else (CARDS[points],) if points else ()


def capped(totals):
    return np.minimum(totals, OVER)


def replay(responders, level, hands, blind):
    """Antes won a hand on the real engine, and the half-width of the 95% interval."""
    bot = strategy_for(level, Random(0))

    def respond(view):
        return responders[view.table.dealer == view.you.seat](view)

    def forgetful(view):
        if view.table.phase == "ante" and not blind:
            return Move("check")
        return bot(replace(view, events=view.this_hand))

    ante = responders[0].rules.ante
    mean, margin = winnings([respond, forgetful], hands, ante=ante)
    return mean / ante, margin / ante


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", choices=MIXES)
    parser.add_argument("--no-blind", action="store_true", help="both sides check the ante round")
    parser.add_argument("--hands", type=int, default=40_000, help="for the check")
    options = parser.parse_args()
    blind = not options.no_blind
    responders = [Responder(MIXES[options.level], place, blind=blind) for place in (0, 1)]
    left, dealer = (responder.solve() / responder.rules.ante for responder in responders)
    print(f"antes a hand: {(left + dealer) / 2:+.3f}", end=" ")
    print(f"({left:+.3f} on the dealer's left, {dealer:+.3f} as dealer)")
    mean, margin = replay(responders, options.level, options.hands, blind)
    print(f"played for {options.hands} hands: {mean:+.3f} ± {margin:.3f}")


if __name__ == "__main__":
    main()
