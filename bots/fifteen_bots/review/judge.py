"""Judges a player's game: how much of the result was luck, and which decisions cost the most."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from fifteen_bots.expert import expert, worth
from fifteen_bots.moves import likeliest
from fifteen_bots.review.luck import luck
from fifteen_bots.review.reasons import Reason, reason_for
from fifteen_bots.review.recorded import RecordedHand
from fifteen_bots.review.replay import ReplayStep, replay
from fifteen_client.strategy import EVENTS_KEPT, Move, View
from fifteen_protocol.events import Event, HandBegan, Moved, gains

MISTAKES_KEPT = 3  # how many decisions a review keeps
SOUND_CHANCE = 0.05  # a move that the expert makes this often is no mistake
LEAST_COST = 0.5  # nor is one that costs fewer chips than this

Progress = Callable[[int, int], None]
"""Told how many hands are done, and of how many. It may raise, to stop the review."""


@dataclass(frozen=True)
class Mistake:
    """A decision that could expect fewer chips than the expert's move."""

    view: View
    made: Moved
    better: Move
    cost: float  # in chips, on average over the cards that the player could not see
    solved: bool  # if not, the cost is an estimate
    reason: Reason


@dataclass
class Review:
    """What a review found.

    `result` and `luck` count the hands that were judged, and `unjudged_result` the rest.
    """

    hands: int = 0
    result: int = 0
    luck: float = 0.0
    unjudged: int = 0
    unjudged_result: int = 0
    costliest: list[Mistake] = field(default_factory=list)
    lesson: Mistake | None = None  # the costliest that the player chose, and not the host for them


def review(hands: Sequence[RecordedHand], progress: Progress | None = None) -> Review:
    """Judge each hand in turn, knowing only what the player had seen by then."""
    found = Review()
    mistakes: list[Mistake] = []
    past: deque[Event] = deque(maxlen=EVENTS_KEPT)
    for done, hand in enumerate(hands, 1):
        net = gains(hand.events)[hand.name]
        steps = replay(hand, tuple(past))
        if steps:
            found.hands += 1
            found.result += net
            found.luck += luck(steps)
            mistakes += _mistakes_in(steps, hand.name)
        elif _may_have_played(hand):
            found.unjudged += 1
            found.unjudged_result += net
        else:
            found.result += net  # carried chips can come back to a player who is sitting out
        past.extend(hand.events)
        if progress:
            progress(done, len(hands))
    mistakes.sort(key=lambda mistake: -mistake.cost)
    found.costliest = mistakes[:MISTAKES_KEPT]
    found.lesson = next((mistake for mistake in mistakes if not mistake.made.forced), None)
    return found


def _mistakes_in(steps: Sequence[ReplayStep], name: str) -> Iterator[Mistake]:
    for view, event in steps:
        if isinstance(event, Moved) and event.name == name:
            mistake = judge(view, event)
            if mistake:
                yield mistake


def judge(view: View, made: Moved) -> Mistake | None:
    """Compare a move with the expert's. Only the view is given, so hindsight plays no part."""
    move = Move(made.action, made.amount if made.action == "bet" else None)
    mix = expert(view)
    if mix.get(move, 0) >= SOUND_CHANCE:
        return None
    better = likeliest(mix)
    better_worth = worth(view, better)
    made_worth = worth(view, move)
    cost = better_worth.chips - made_worth.chips
    if cost < LEAST_COST:
        return None
    solved = better_worth.solved and made_worth.solved
    return Mistake(view, made, better, cost, solved, reason_for(view, move, better))


def _may_have_played(hand: RecordedHand) -> bool:
    """Whether the player was dealt in, or the record does not say."""
    began = [event for event in hand.events if isinstance(event, HandBegan)]
    return not began or any(stack.name == hand.name for stack in began[0].stacks)
