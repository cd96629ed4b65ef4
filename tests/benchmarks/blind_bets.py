"""The most that a way of playing the ante round wins from a table of experts, with no ante.

    python -m tests.benchmarks.blind_bets [--seats N] [--plans N] [--games N]

A search tries plans for the ante round against the real bots on the real rules. It stops each
hand at the deal, and values it by the seats' shares of the pot, so no luck of the cards blurs the
figure. The experts use those same shares, so the best plan is then played out in full as a check,
with an expert playing its cards. Stacks of 100 are restored every hand.
"""

import argparse
from math import hypot
from random import Random
from statistics import mean
from typing import NamedTuple

from fifteen.authors.arena.match import Match
from fifteen.authors.direct_match import play_out, seeded_pick
from fifteen_bots import strategy_for
from fifteen_bots.account import blind_gain
from fifteen_client.strategy import Move
from fifteen_protocol.events import HandBegan, Moved
from fifteen_server.game.ledger import Ledger
from tests.support.games import winnings
from tests.support.room import settings_of
from tests.support.styles import Style, highest, on_the_left, owed

HANDS = 500


class Plan(NamedTuple):
    """A way to play the ante round. On the dealer's left it calls any bet."""

    opens: int = 0  # its bet from the dealer's left, or 0 to check
    raises: int = 0  # what it then adds to another's bet, or 0 to call
    often: float = 1.0  # the chance that it follows those two. Otherwise it bets 4
    opens_elsewhere: int = 0
    raises_elsewhere: int = 0
    calls: float = 1.0  # the chance that it calls, or raises, from another seat
    calls_up_to: int = 4


CHOICES = {
    "opens": (0, 1, 2, 3, 4, 5, 6, 8, 12, 25, 100),
    "raises": (0, 1, 2, 3, 4, 5, 6, 8, 12, 25, 100),
    "often": (0.1, 0.25, 0.5, 1.0),
    "opens_elsewhere": (0, 1, 2, 4, 8),
    "raises_elsewhere": (0, 1, 4, 25, 100),
    "calls": (0.0, 0.2, 0.42, 0.6, 0.8, 1.0),
    "calls_up_to": (1, 2, 4, 8),
}
FAIR = Plan(opens=4, opens_elsewhere=2)  # as the experts play
CHECK_RAISE = Plan(raises=4, calls=0.42)
STARTS = (CHECK_RAISE, Plan(opens=4, calls=0.0), Plan(opens=6), Plan(opens=100, calls=0.0))


def playing(plan, after_the_deal):
    """A strategy that follows the plan in the ante round."""
    random = Random(0)

    def wish(view):
        if not on_the_left(view):
            if not highest(view):
                return plan.opens_elsewhere or "stay"
            if owed(view) > plan.calls_up_to or random.random() >= plan.calls:
                return "pass"
            return raised_by(view, plan.raises_elsewhere)
        if highest(view):
            return raised_by(view, plan.raises)
        return (plan.opens or "stay") if random.random() < plan.often else 4

    def raised_by(view, chips):
        return highest(view) + chips if chips and not view.me.bet else "stay"

    blind = Style(betting=None, blind=wish)
    return lambda view: (blind if view.table.phase == "ante" else after_the_deal)(view)


def give_up(view):
    """Ends a hand as soon as it is dealt: the first to speak plays, and the rest pass."""
    return Move("play" if view.table.opener is None else "pass")


def by_shares(plan, seats, hands=HANDS):
    """The plan's chips a hand by the seats' shares, and the share of hands dealt with a pot."""
    expert = strategy_for("expert", Random(1))

    def blind_expert(view):
        return (expert if view.table.phase == "ante" else give_up)(view)

    players = {"0": playing(plan, give_up)} | {str(n): blind_expert for n in range(1, seats)}
    pick = seeded_pick(0)
    game = Match(Ledger("main"), settings_of(players=seats, hands=hands), pick)
    gains, pots = [], []
    for hand in play_out(game, players, pick):
        began = next(event for event in hand.events if isinstance(event, HandBegan))
        gains.append(blind_gain("0", began, hand.events, game.rules))
        pots.append(any(isinstance(e, Moved) and e.action == "call" for e in hand.events))
    return mean(gains), mean(pots)


def search(seats, plans):
    """Try the known tricks, then random plans, then changes to the best so far."""
    random, tried = Random(seats), {}

    def best():
        return max(tried, key=tried.get)

    def changed(plan, count):
        fields = random.sample(list(CHOICES), count)
        return plan._replace(**{field: random.choice(CHOICES[field]) for field in fields})

    waiting = list(STARTS)
    while len(tried) < plans:
        if waiting:
            plan = waiting.pop()
        elif len(tried) < plans / 2:
            plan = changed(Plan(), len(CHOICES))
        else:
            plan = changed(best(), random.choice((1, 2)))
        if plan not in tried:
            tried[plan], _ = by_shares(plan, seats)
    return best(), tried[best()]


def in_real_play(plan, seats, games):
    """Chips a hand over several games, each against new experts, with a 95% interval."""
    scores = []
    for seed in range(games):
        experts = [strategy_for("expert", Random(f"{seed} {n}")) for n in range(seats)]
        scores.append(winnings([playing(plan, experts[0]), *experts[1:]], HANDS, seed))
    won, margins = zip(*scores, strict=True)
    return f"{mean(won):+.2f} ± {hypot(*margins) / games:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seats", type=int, choices=range(2, 7), action="append")
    parser.add_argument("--plans", type=int, default=100, help="how many to try at each table")
    parser.add_argument("--games", type=int, default=12, help="in which to play the best")
    options = parser.parse_args()
    for seats in options.seats or (2, 4, 6):
        fair, pots = by_shares(FAIR, seats)
        print(f"{seats} seats. A fair player wins {fair:+.3f}, with a pot in {pots:.0%} of hands")
        print(f"  checking and raising by 4: {by_shares(CHECK_RAISE, seats)[0]:+.3f}")
        plan, gain = search(seats, options.plans)
        print(f"  the best found: {gain:+.3f}, by {plan}", flush=True)
        print(f"  that in real play: {in_real_play(plan, seats, options.games)}", flush=True)


if __name__ == "__main__":
    main()
