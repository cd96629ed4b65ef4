"""Messages from the host to a client."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fifteen_protocol import SEATS
from fifteen_protocol.cards import RANKS
from fifteen_protocol.events import Event, Share
from fifteen_protocol.fields import (
    Action,
    Card,
    Count,
    Duration,
    Gain,
    Name,
    Phase,
    SeatNumber,
    Sentence,
    Stage,
)
from fifteen_protocol.limits import KEEPER_REQUEST_BYTES
from fifteen_protocol.phrases import received_phrase
from fifteen_protocol.rules.inputs import Input


class Rules(Struct, frozen=True):
    values: dict[str, Annotated[int, Meta(ge=1, le=15)]]
    ante: Count
    chips: Count
    turn_time: Duration | None = None
    pace: Duration = 0.0
    hands: Count | None = None
    rebuy: bool = False
    hints: bool = False
    style: Name = "traditional"
    limit: Name = "none"
    first_ante: Count | None = None
    minutes: Duration | None = None
    bot_level: Name | None = None

    def __post_init__(self) -> None:
        if set(self.values) != set(RANKS):
            raise ValueError("`values` must give the points of each rank")


class Legal(Struct, frozen=True, omit_defaults=True):
    """A move that is allowed now: `cost` comes with call, `min` and `max` with bet."""

    action: Action
    cost: Count | None = None
    min: Count | None = None
    max: Count | None = None


class Turn(Struct, frozen=True):
    id: Count
    seat: SeatNumber
    legal: tuple[Legal, ...]
    seconds: Duration | None = None


class Seat(Struct, frozen=True):
    seat: SeatNumber
    name: Name
    chips: Count
    bet: Count
    status: Literal["playing", "passed", "waiting"]
    open: tuple[Card, ...]
    card: Card | None = None
    stake: Count = 0
    last: Action | None = None
    bot: bool = False
    connected: bool = True
    sitting_out: bool = False
    leaving: bool = False
    sealed: bool = False
    forfeit: bool = False
    away: bool = False
    character: Name | None = None


class Spectator(Struct, frozen=True):
    name: Name
    queued: bool = False
    may_sit: bool = True
    away: bool = False


class Claim(Struct, frozen=True):
    """Someone on a new device says that they are `name`. Any of those `asked` may answer.

    With `asks_host`, none of the players can, and the question is on the host's terminal.
    """

    id: Count
    name: Name
    asked: tuple[Name, ...]
    asks_host: bool = False


class AnteRise(Struct, frozen=True):
    hand: Count
    ante: Count


class DeckState(Struct, frozen=True):
    """Where the sealed deal stands. `seat` is a keeper whose step is late."""

    log: Name
    n: Count
    seat: SeatNumber | None = None
    seconds: Duration | None = None


class HandStart(Struct, frozen=True):
    """How a hand began. `stacks` and `seats` run from the dealer's left to the dealer."""

    edition: Count  # of the rules
    game: Name
    number: Count
    turn: Count  # the id of the hand's first turn
    stacks: tuple[Share, ...]
    seats: tuple[SeatNumber, ...]
    carried: tuple[Share, ...]
    ante: Count
    limit: Name
    values: dict[str, int]

    @property
    def id(self) -> str:
        return f"{self.game}/{self.number}"


class TableState(Struct, frozen=True):
    hand: Count
    phase: Phase
    pot: Count
    seats: Annotated[tuple[Seat, ...], Meta(max_length=SEATS)]
    dealer: SeatNumber | None = None
    turn: Turn | None = None
    opener: SeatNumber | None = None
    carried: Count = 0
    spectators: tuple[Spectator, ...] = ()
    owner: Name | None = None
    stage: Stage = "running"
    paused: Literal["owner", "deserted"] | None = None
    resumed: bool = False
    game: Name | None = None
    awaited: tuple[Name, ...] = ()
    barred: tuple[Name, ...] = ()
    pace: Duration | None = None
    rise: AnteRise | None = None
    ends_in: Duration | None = None
    last_hand_in: Duration | None = None
    deck: DeckState | None = None
    takes_newcomers: bool = True
    claims: tuple[Claim, ...] = ()
    starts_with: Count | None = None
    one_more: bool = False  # the owner has made the next hand to be dealt the last

    @property
    def is_in_play(self) -> bool:
        """Whether a hand has begun, and has no result yet."""
        return self.phase not in ("waiting", "result")

    @property
    def hands_played(self) -> int:
        """How many hands have ended."""
        return self.hand - 1 if self.is_in_play else self.hand

    def seats_from_dealers_left(self) -> list[Seat]:
        """The seats in the order in which they are dealt to, which also breaks a tie."""
        return sorted(self.seats, key=lambda seat: (seat.seat - (self.dealer or 0) - 1) % SEATS)

    def live_seats(self) -> list[Seat]:
        """The seats that are still in the hand, from the dealer's left."""
        return [seat for seat in self.seats_from_dealers_left() if seat.status == "playing"]


class You(Struct, frozen=True):
    seat: SeatNumber
    card: Card | None = None
    total: Count | None = None


class Standing(Struct, frozen=True):
    name: Name
    chips: Count
    net: Gain = 0
    hands_won: Count = 0
    biggest_pot: Count = 0
    chart: tuple[Count, ...] = ()
    bot: bool = False
    place: Count | None = None
    fifteens: Count = 0
    bluffs: Count = 0
    best_bluff: Count = 0  # the largest pot in which they bluffed
    lowest: Count | None = None  # their smallest stack after any hand


class Total(Struct, frozen=True):
    """One player's results over several games."""

    name: Name
    place: Count
    net: Gain
    games: Count
    wins: Count
    bot: bool = False


class PastHand(Struct, frozen=True):
    number: Count
    events: tuple[Event, ...]


class TableSummary(Struct, frozen=True):
    name: Name
    players: tuple[Name, ...]
    hand: Count


class _Message(Struct, frozen=True, tag_field="type"):
    pass


class Welcome(_Message, frozen=True, tag="welcome"):
    protocol: Count
    name: Name
    token: Sentence
    table: Name
    rules: Rules
    tables: Count = 1
    deck: Count | None = None


class NewRules(_Message, frozen=True, tag="rules"):
    """Replaces the `rules` of the welcome."""

    rules: Rules


class DeckEntry(_Message, frozen=True, tag="deck"):
    """Entry `n` of a sealed deal's log. `data` is base64."""

    log: Name
    n: Count
    kind: Literal["start", "step", "missing", "deal", "stay", "draw", "show"]
    data: Annotated[str, Meta(max_length=KEEPER_REQUEST_BYTES)]


class HandRecord(_Message, frozen=True, tag="record"):
    """The public part of a hand's inputs, from number `n` on. `start` begins another hand."""

    n: Count
    inputs: tuple[Input, ...]
    start: HandStart | None = None


class State(_Message, frozen=True, tag="state"):
    seq: Count
    events: tuple[Event, ...]
    table: TableState
    you: You | None = None


class Over(_Message, frozen=True, tag="over"):
    standings: tuple[Standing, ...]


class Standings(_Message, frozen=True, tag="standings"):
    standings: tuple[Standing, ...]


class Tables(_Message, frozen=True, tag="tables"):
    tables: tuple[TableSummary, ...]
    limit: Count


class Hands(_Message, frozen=True, tag="hands"):
    """A few of this game's ended hands, the latest first."""

    hands: tuple[PastHand, ...]


class Totals(_Message, frozen=True, tag="totals"):
    """The results of this evening's games, and the league of all that were hosted here."""

    evening: tuple[Total, ...]
    league: tuple[Total, ...]


class Chat(_Message, frozen=True, tag="chat"):
    name: Name
    text: Sentence


class ClaimStatus(_Message, frozen=True, tag="claim_status"):
    """Answers a hello that has `claim`. `people` are those who are asked, or have answered."""

    status: Literal[
        "yours", "free", "taken", "too_soon", "asked", "nobody", "after_hand", "refused"
    ]
    name: Name
    people: tuple[Name, ...] = ()
    seconds: Duration | None = None


class Pong(_Message, frozen=True, tag="pong"):
    pass


class Error(_Message, frozen=True, tag="error"):
    code: Name
    message: Sentence
    closing: bool = False
    template: Sentence = ""  # the message with `{names}` for its `fields`, so it can be translated
    fields: dict[Name, Sentence] = {}

    @property
    def text(self) -> str:
        """The message, as a `Phrase` if the host has said what it is made of."""
        return received_phrase(self.message, self.template, self.fields)


Message = (
    (Welcome | NewRules | State | DeckEntry | HandRecord | Over)  # the course of a game
    | (Standings | Tables | Hands | Totals)  # what was asked for
    | (Chat | ClaimStatus | Pong | Error)
)
