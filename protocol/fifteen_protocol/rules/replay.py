"""Replays a hand from its record: how it began, and the public part of each input."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from fifteen_protocol import SEATS
from fifteen_protocol.cards import VALUE_TABLES
from fifteen_protocol.events import Event, HandBegan
from fifteen_protocol.messages import HandStart, Seat, TableState, Turn
from fifteen_protocol.rules import hand as rules
from fifteen_protocol.rules.inputs import ClosedCards, Decision, Input, Missing, Showing
from fifteen_protocol.rules.moves import forced_move, legal_moves
from fifteen_protocol.rules.state import Entrant, Hand

EDITION = 1  # of the rules. Any change to what a record comes to needs a new one.


def has_known_rules(start: HandStart) -> bool:
    """Whether this package can replay a hand that begins so."""
    has_known_values = start.values in VALUE_TABLES.values()
    return start.edition == EDITION and start.limit in ("none", "pot") and has_known_values


def open_hand(start: HandStart) -> rules.Transition:
    """Begin the hand that `start` describes."""
    carried = sum(share.chips for share in start.carried)
    began = HandBegan(start.number, start.stacks[-1].name, start.stacks, start.ante, carried)
    hand, events = rules.begin(
        start.stacks, start.values, start.ante, start.carried, pot_limit=start.limit == "pot"
    )
    return hand, [began, *events]


def ends_turn(before: Hand, given: Input) -> bool:
    """Whether this input uses up a turn's id."""
    if isinstance(given, Missing):
        return before.waits_for == "turn" and given.name == before.mover.name
    return isinstance(given, Decision)


def public_part(given: Input, after: Hand) -> Input:
    """An input as the record has it: a deal has no cards, and a showing has all that are shown."""
    if isinstance(given, ClosedCards):
        return ClosedCards((None,) * len(given.cards))
    if isinstance(given, Showing):
        assert after.result is not None
        return Showing({o.name: o.card for o in after.result.outcomes if o.card})
    return given


class Replay(Struct, frozen=True):
    """What a record comes to. `turn` is the id of the open turn, or else of the next."""

    start: HandStart
    inputs: tuple[Input, ...]
    hand: Hand
    events: tuple[Event, ...]
    turn: int

    @classmethod
    def begin(cls, start: HandStart, inputs: tuple[Input, ...] = ()) -> Self:
        """Replay a record. Raises ValueError or ProtocolError if the rules do not allow it."""
        names = {stack.name for stack in start.stacks}
        if not 2 <= len(names) == len(start.stacks) == len(set(start.seats)) == len(start.seats):
            raise ValueError("A hand needs two or more players, each with one name and one seat.")
        if sorted(start.seats, key=lambda s: (s - start.seats[0]) % SEATS) != list(start.seats):
            raise ValueError("The players must run clockwise.")
        hand, events = open_hand(start)
        replay = cls(start, (), hand, tuple(events), start.turn)
        for given in inputs:
            replay = replay.after(given)
        return replay

    def after(self, given: Input) -> Self:
        """The replay with one more input. Raises ValueError or ProtocolError, as `begin` does."""
        hand, events = rules.take(self.hand, given)
        if given != public_part(given, hand):
            raise ValueError("The record has a card that is not public.")
        if isinstance(given, Decision) and given.forced and given != forced_move(self.hand):
            raise ValueError("A forced move must be the one that costs nothing.")
        return replace(
            self,
            inputs=(*self.inputs, given),
            hand=hand,
            events=(*self.events, *events),
            turn=self.turn + ends_turn(self.hand, given),
        )

    @property
    def deal_number(self) -> int:
        """Which of the hand's deals is under way, or comes next."""
        return max(self.hand.deals, 1)

    @property
    def players(self) -> dict[int, Entrant]:
        """Those who were dealt in, by seat, from the dealer's left."""
        return dict(zip(self.start.seats, self.hand.entrants, strict=True))

    def seat_of(self, name: str) -> int | None:
        return next((seat for seat, e in self.players.items() if e.name == name), None)

    def table(self) -> TableState:
        """The table as far as the rules decide it. Every other field has its default."""
        hand, seats = self.hand, self.start.seats
        turn = opener = None
        if hand.waits_for == "turn":
            turn = Turn(self.turn, seats[hand.to_move[0]], legal_moves(hand))
        if hand.opener is not None:
            opener = seats[hand.opener]
        return TableState(
            hand=self.start.number,
            phase=hand.phase,
            pot=hand.pot,
            seats=tuple(_seat(seat, self.players[seat]) for seat in sorted(seats)),
            dealer=seats[-1],
            turn=turn,
            opener=opener,
            carried=sum(share.chips for share in hand.carried),
            game=self.start.game,
        )


def _seat(seat: int, entrant: Entrant) -> Seat:
    return Seat(
        seat=seat,
        name=entrant.name,
        chips=entrant.chips,
        bet=entrant.bet,
        status="playing" if entrant.live else "passed",
        open=entrant.open,
        card=entrant.closed,  # which a replay learns only at the showdown
        stake=entrant.stake,
        last=entrant.last,
        forfeit=entrant.forfeit,
    )
