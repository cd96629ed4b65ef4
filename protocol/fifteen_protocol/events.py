"""What a state narrates. Every event is a public fact, so the history is made of them too."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from fifteen_protocol.fields import Action, Card, Count, Duration, Gain, Name, Phase


class Share(Struct, frozen=True):
    name: Name
    chips: Count


class LotCard(Struct, frozen=True):
    name: Name
    card: Card


class Outcome(Struct, frozen=True):
    """How a hand went for one player. `card` and `total` are nil unless shown at a showdown."""

    name: Name
    net: Gain
    open: tuple[Card, ...] = ()
    card: Card | None = None
    total: Count | None = None


class Slice(Struct, frozen=True):
    """A part of the pot. With no winner it is carried (`all_over`) or goes back to its payers."""

    chips: Count
    paid_by: tuple[Share, ...]
    claimants: tuple[Name, ...]
    reason: Literal["best", "tie", "unopposed", "all_over", "unclaimed"]
    winner: Name | None = None


class _Event(Struct, frozen=True, tag_field="kind"):
    pass


class Lot(_Event, frozen=True, tag="lot"):
    """One round of the lot. `dealer` is nil if the best cards tie."""

    cards: tuple[LotCard, ...]
    dealer: Name | None


class HandBegan(_Event, frozen=True, tag="hand"):
    """A hand begins. `stacks`, before the ante, runs from the dealer's left to the dealer."""

    number: Count
    dealer: Name
    stacks: tuple[Share, ...]
    ante: Count
    carried: Count


class Dealt(_Event, frozen=True, tag="deal"):
    attempt: Count


class RoundBegan(_Event, frozen=True, tag="round"):
    phase: Literal["bet", "draw"]


class Moved(_Event, frozen=True, tag="move"):
    """A player's move. `amount` is the round's total for a bet, and the chips paid for a call."""

    name: Name
    phase: Phase
    action: Action
    amount: Count | None = None
    raised: bool = False
    all_in: bool = False
    out: bool = False
    forced: bool = False


class Drew(_Event, frozen=True, tag="card"):
    """A player draws a card. `stopped`: the open cards alone prove that the player is over."""

    name: Name
    card: Card
    shows: Count
    stopped: bool = False


class Result(_Event, frozen=True, tag="result"):
    """How a hand ended. `last` is the only live player, where the others all passed."""

    ending: Literal["showdown", "others_passed", "void"]
    outcomes: tuple[Outcome, ...]
    slices: tuple[Slice, ...]
    last: Name | None = None


RefundReason = Literal["too_few_players", "game_over", "arena"]


class Refund(_Event, frozen=True, tag="refund"):
    """Carried chips go back to those who paid them."""

    reason: RefundReason
    shares: tuple[Share, ...]


THE_HOST = "the host"  # in place of a name, for whoever answers a claim at the host's terminal

Change = Literal[
    "sat",
    "watching",
    "queued",
    "stood",
    "left",
    "dropped",
    "returned",
    "sitting_out",
    "timed_out",
    "sitting_in",
    "wants_chips",
    "rebought",
    "yielded",
    "removed",
    "handed_over",
    "owner",
]


class PlayerChanged(_Event, frozen=True, tag="player"):
    """`by` comes only with `handed_over`, and is whoever allowed a claim to the seat."""

    name: Name
    change: Change
    by: Name | None = None


Order = Literal["start", "pause", "resume", "skip", "kick", "hand_over", "last_hand", "new_game"]


class Ordered(_Event, frozen=True, tag="order"):
    """The owner used a power. `name` is whom it concerns, and `to` who receives a seat."""

    by: Name
    order: Order
    name: Name | None = None
    to: Name | None = None
    one_more: bool = False  # the last hand that is called is the next one to be dealt


class Adjusted(_Event, frozen=True, tag="adjusted"):
    """The owner changed the settings that are not None. 0 is no clock, or no finishing time."""

    by: Name
    turn_time: Duration | None = None
    pace: Duration | None = None
    hints: bool | None = None
    minutes: Duration | None = None


class Readmitted(_Event, frozen=True, tag="readmitted"):
    """The owner lets someone who was kicked join again."""

    by: Name
    name: Name


class TimeCalled(_Event, frozen=True, tag="time"):
    """The finishing time is this many minutes away. At 0, the last hand is called."""

    minutes: Count


class Missed(_Event, frozen=True, tag="missed"):
    """A player's client did not do its part in the sealed deal, and this is what came of it."""

    name: Name
    effect: Literal["unsealed", "out", "over", "returned"]


Event = (
    (Lot | HandBegan | Dealt | RoundBegan | Moved | Drew | Missed | Result | Refund)  # of a hand
    | (PlayerChanged | Ordered | Adjusted | Readmitted | TimeCalled)  # of the table
)


def gains(events: Iterable[Event]) -> Counter[str]:
    """What each player's stack gained or lost by these events' results and refunds."""
    nets: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Result):
            nets.update({outcome.name: outcome.net for outcome in event.outcomes})
        elif isinstance(event, Refund):
            nets.update({share.name: share.chips for share in event.shares})
    return nets


class Payout(NamedTuple):
    """What a result gives one player: chips won, and chips of their own that come back."""

    won: int = 0
    returned: int = 0


def payouts(result: Result) -> dict[str, Payout]:
    """What each player of the hand won, and what came back to them. An uncalled bet is no win."""
    won: Counter[str] = Counter()
    returned: Counter[str] = Counter()
    for piece in result.slices:
        if piece.winner:
            back = uncalled(result, piece)
            won[piece.winner] += piece.chips - back
            returned[piece.winner] += back
        elif piece.reason == "unclaimed":
            returned.update({share.name: share.chips for share in piece.paid_by})
    names = dict.fromkeys([*(outcome.name for outcome in result.outcomes), *returned])
    return {name: Payout(won[name], returned[name]) for name in names}


def winners(result: Result) -> dict[str, int]:
    """Who won chips, and how many. `result.last` names the last player in, who may win none."""
    return {name: paid.won for name, paid in payouts(result).items() if paid.won}


def uncalled(result: Result, piece: Slice) -> int:
    """How much of this slice is its winner's own bet, which nobody matched."""
    if not piece.winner or len(piece.claimants) > 1:
        return 0
    # `paid_by` mixes in chips that were carried, so a stake is what came back, less the net.
    stakes = Counter({outcome.name: -outcome.net for outcome in result.outcomes})
    for each in result.slices:
        if each.winner:
            stakes[each.winner] += each.chips
        elif each.reason == "unclaimed":
            stakes.update({share.name: share.chips for share in each.paid_by})
    own = stakes.pop(piece.winner, 0)
    return max(0, min(own - max(stakes.values(), default=0), piece.chips))
