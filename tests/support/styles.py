"""Simple ways to play, for measuring the bots. The styles share no code with them."""

from dataclasses import dataclass
from random import Random

from fifteen_bots import strategy_for
from fifteen_client.strategy import Move

# The closed cards that do best under each value table, by the ace's points.
GOOD = {1: (5, 4, 3), 11: (4, 11, 5), 14: (14, 13, 12)}


@dataclass
class Style:
    """Each rule is given the view and returns a total to bet, or "stay", or "pass"."""

    betting: object
    blind: object = lambda view: "stay"
    stand: int | None = 11  # None draws by the rivals' open cards
    plays: object = lambda view: True

    def __call__(self, view):
        legal = view.legal
        if "draw" in legal:
            draws = view.you.total < self.stand if self.stand else draws_well(view)
            return Move("draw" if draws else "enough")
        if "play" in legal:
            return Move("play" if self.plays(view) or not view.me.chips else "pass")
        wish = (self.blind if view.table.phase == "ante" else self.betting)(view)
        if wish == "pass":
            return Move("check" if "check" in legal else "pass")
        if wish != "stay" and "bet" in legal:
            return Move("bet", min(max(wish, legal["bet"].min), legal["bet"].max))
        return next((Move(a) for a in ("check", "call") if a in legal), Move("bet", 1))


def bot(level, name):
    """A seeded bot that a match seats under this name, which gives a `normal` its character."""
    strategy = strategy_for(level, Random(name))
    strategy.__name__ = name
    return strategy


def draws_well(view):
    """Stop lower when the rivals who have drawn look over, and higher against more of them."""
    values = view.rules.values
    shown = [sum(values[card[0]] for card in rival.open) for rival in view.rivals]
    threats = sum(points < 12 for points in shown)
    return view.you.total < (1, 10, 11, 11, 12, 12)[threats]


def on_the_left(view):
    """Whether no player who was dealt in sits between the dealer and us."""
    dealt = [seat.seat for seat in view.table.seats if seat.status != "waiting"]
    return view.you.seat == min(dealt, key=lambda seat: (seat - view.table.dealer - 1) % 6)


def by_seat(left, elsewhere):
    return lambda view: (left if on_the_left(view) else elsewhere)(view)


def at_random(random):
    """Any legal move, with any amount."""

    def strategy(view):
        offer = random.choice(view.table.turn.legal)
        if offer.action != "bet":
            return Move(offer.action)
        return Move("bet", random.randint(offer.min, random.choice((offer.min, offer.max))))

    return strategy


def good(view, count=3):
    return view.you.total in GOOD[view.rules.values["A"]][:count]


def owed(view):
    return view.legal["call"].cost if "call" in view.legal else 0


def highest(view):
    return max(seat.bet for seat in view.table.seats)


def pots(view, times):
    return highest(view) + times * (view.table.pot + owed(view))


def everything(view):
    return view.me.bet + view.me.chips


def cheaply(view):
    return "stay" if owed(view) <= 4 else "pass"


def tight(view):
    if not good(view):
        return "stay" if owed(view) <= 1 else "pass"
    return pots(view, 1) if good(view, 1) or not highest(view) else "stay"


def styles(seed=0):
    random = Random(seed)

    return {
        "caller": Style(lambda view: "stay", stand=10),
        "maniac": Style(lambda view: pots(view, 1), lambda view: "stay" if highest(view) else 5),
        "all-in": Style(everything, stand=10),
        "blind all-in": Style(everything, blind=everything, stand=10),
        "rock": Style(
            lambda view: everything(view) if good(view, 1) else cheaply(view),
            blind=cheaply,
            plays=good,
        ),
        "tight": Style(tight, blind=cheaply, stand=10),
        "min-raiser": Style(lambda view: 1 if highest(view) < 20 else "stay"),
        "overbettor": Style(lambda view: pots(view, 5) if good(view) else cheaply(view), stand=10),
        "bluffer": Style(lambda view: "stay" if good(view) or view.me.bet else pots(view, 2)),
        "odd sizes": Style(lambda view: random.choice(("stay", "stay", 3, 7, 13, 37)), stand=12),
        "timid": Style(cheaply, blind=cheaply, stand=8),
        "greedy": Style(lambda view: "stay", stand=14),
        "random": at_random(random),
    }


def seat_styles():
    """Each plays one way from the dealer's left, who wins every tie, and another way elsewhere."""

    def blind(amount):
        return lambda view: "stay" if view.me.bet else amount

    def sound(blind):
        return Style(tight, blind, stand=None)

    def squeeze(view):
        return everything(view) if highest(view) else "stay"

    def squeeze_by_turns(view):
        return squeeze(view) if view.table.hand // len(view.table.seats) % 2 else "stay"

    def shove(view):
        return everything(view) if good(view) or view.you.total == 10 else cheaply(view)

    miser = sound(lambda view: "pass")
    return {
        "blind all-in": by_seat(sound(everything), miser),
        "blind 6": by_seat(sound(blind(6)), miser),
        "blind 8, and calls small ones": by_seat(sound(blind(8)), sound(cheaply)),
        "checks, then raises blind": by_seat(sound(squeeze), miser),
        "checks, raises half the time, and calls small ones": by_seat(
            sound(squeeze_by_turns), sound(cheaply)
        ),
        "bets big after the deal": by_seat(Style(shove, blind(2), None), sound(cheaply)),
    }
