"""Judges a player's game: how much of the result was luck, and which decisions cost the most."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fifteen_bots.expert import expert, worth
from fifteen_bots.moves import likeliest
from fifteen_bots.review.luck import luck
from fifteen_bots.review.recorded import RecordedHand
from fifteen_bots.review.replay import replay
from fifteen_client.strategy import EVENTS_KEPT, Move, View
from fifteen_protocol.events import Event, HandBegan, Moved, gains

SHOWN = 3  # how many decisions a review keeps
SOUND = 0.05  # a move that the expert makes this often is no mistake
LEAST = 0.5  # nor is one that costs fewer chips than this

Progress = Callable[[int, int], None]
"""Told how many hands are done, and of how many. It may raise, to stop the review."""


@dataclass(frozen=True)
class Mistake:
    view: View
    made: Moved
    better: Move
    cost: float  # in chips, on average over the cards that the player could not see
    solved: bool


@dataclass
class Review:
    """`result` and `luck` count the hands that were judged, and `unjudged_result` the rest."""

    hands: int = 0
    result: int = 0
    luck: float = 0.0
    unjudged: int = 0
    unjudged_result: int = 0
    costliest: list[Mistake] = field(default_factory=list)


def review(hands: Sequence[RecordedHand], progress: Progress | None = None) -> Review:
    found = Review()
    past: deque[Event] = deque(maxlen=EVENTS_KEPT)
    for done, hand in enumerate(hands, 1):
        net = gains(hand.events)[hand.name]
        if moments := replay(hand, tuple(past)):
            found.hands += 1
            found.result += net
            found.luck += luck(moments)
            for view, event in moments:
                if isinstance(event, Moved) and event.name == hand.name:
                    mistake = judge(view, event)
                    if mistake:
                        found.costliest.append(mistake)
            found.costliest = sorted(found.costliest, key=lambda mistake: -mistake.cost)[:SHOWN]
        elif _may_have_played(hand):
            found.unjudged += 1
            found.unjudged_result += net
        else:
            found.result += net  # carried chips can come back to a player who is sitting out
        past.extend(hand.events)
        if progress:
            progress(done, len(hands))
    return found


def judge(view: View, made: Moved) -> Mistake | None:
    """The view is all that this is given, so it cannot judge by what came later."""
    move, mix = Move(made.action, made.amount if made.action == "bet" else None), expert(view)
    if mix.get(move, 0) >= SOUND:
        return None
    better = likeliest(mix)
    best, got = worth(view, better), worth(view, move)
    cost = best.chips - got.chips
    return Mistake(view, made, better, cost, best.solved and got.solved) if cost >= LEAST else None


def _may_have_played(hand: RecordedHand) -> bool:
    began = [event for event in hand.events if isinstance(event, HandBegan)]
    return not began or any(stack.name == hand.name for stack in began[0].stacks)
