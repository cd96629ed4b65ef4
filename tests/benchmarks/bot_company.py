"""What a default solo game is like: three `normal` bots, and a player who always calls.

python -m tests.benchmarks.bot_company [--games N]
"""

import argparse
from collections import Counter
from random import Random
from statistics import quantiles
from typing import NamedTuple

from fifteen.authors.direct_match import play_out, seeded_pick
from fifteen_bots import strategy_for
from fifteen_protocol.events import Moved, Result, gains
from fifteen_server.game.game import Game
from fifteen_server.game.ledger import Ledger
from fifteen_server.game.names import bot_name
from tests.support.room import settings_of
from tests.support.styles import Style

PLAYER, BOTS, HANDS, CHIPS = "Player", 3, 15, 100


class Company(NamedTuple):
    """All but `pots` are shares. The betting that is counted is the round after the deal."""

    one_chip_rounds: float  # of those rounds: they ended at one chip
    raised_hands: float  # of hands: somebody raised a bet of more than one chip
    all_in_hands: float  # of hands: a bot was all-in, in either round
    broke_games: float  # of games: the player lost every chip
    real_bets: dict[str, float]  # of each bot's rounds: it bet more than one chip
    pots: list[int]


def solo_game(seed):
    """The events of each hand, until the game ends or the player is broke."""
    players = {PLAYER: Style(lambda view: "stay")}
    for _ in range(BOTS):
        name = bot_name(players, players.keys() - {PLAYER})
        players[name] = strategy_for("normal", Random(f"{seed} {name}"))
    pick, chips = seeded_pick(seed), CHIPS
    settings = settings_of(players=len(players), hands=HANDS, chips=CHIPS, rebuy=False)
    for hand in play_out(Game(Ledger("main"), settings, pick), players, pick):
        yield hand.events
        chips += gains(hand.events)[PLAYER]
        if not chips:
            return


def company(games):
    counts, rounds, real_bets, pots = Counter(), Counter(), Counter(), []
    for seed in range(games):
        chips = CHIPS
        for events in solo_game(seed):
            moves = [event for event in events if isinstance(event, Moved)]
            betting = [move for move in moves if move.phase == "bet"]
            bets = [move for move in betting if move.action == "bet"]
            counts["rounds"] += bool(bets)
            counts["one chip"] += bool(bets) and bets[-1].amount == 1
            counts["raised"] += any(bet.amount > 1 for bet in bets[:-1])
            counts["all-in"] += any(move.all_in and move.name != PLAYER for move in moves)
            rounds.update({move.name for move in betting})
            real_bets.update({bet.name for bet in bets if bet.amount > 1})
            (result,) = (event for event in events if isinstance(event, Result))
            pots.append(sum(piece.chips for piece in result.slices))
            chips += gains(events)[PLAYER]
        counts["broke"] += not chips
    return Company(
        counts["one chip"] / counts["rounds"],
        counts["raised"] / len(pots),
        counts["all-in"] / len(pots),
        counts["broke"] / games,
        {name: real_bets[name] / rounds[name] for name in sorted(rounds) if name != PLAYER},
        pots,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    found = company(parser.parse_args().games)
    print(f"Betting rounds that end at one chip: {found.one_chip_rounds:.1%}")
    print(f"Hands with a raise over a bet of more than one chip: {found.raised_hands:.1%}")
    print(f"Hands with a bot all-in: {found.all_in_hands:.1%}")
    print(f"Games in which the player goes broke: {found.broke_games:.1%}")
    for name, share in found.real_bets.items():
        print(f"Rounds in which {name} bets more than one chip: {share:.1%}")
    low, *_, median, _, _, _, high = quantiles(found.pots, n=10)
    ((commonest, times),) = Counter(found.pots).most_common(1)
    print(f"Pots: median {median:.0f}, and eight in ten from {low:.0f} to {high:.0f}")
    print(f"The commonest pot, {commonest}: {times / len(found.pots):.1%}")


if __name__ == "__main__":
    main()
