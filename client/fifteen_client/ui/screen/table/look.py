"""What the table shows just now. felt.py and narrow.py each decide where to put it.

It runs a little behind the state while cards and chips are still moving.
"""

from typing import Literal, NamedTuple

from fifteen_client.text.words import sentence
from fifteen_client.ui.invitation import Direction
from fifteen_client.ui.screen.table.cards import FACE_DOWN, ON_ITS_WAY, OUTLINE, TURNING
from fifteen_client.ui.screen.table.motion import THE_POT, Flight, Motion, Reveal, Spot
from fifteen_client.ui.seats import HELD_MARK, SEALED_MARK, is_sealed, seat_status
from fifteen_client.ui.situation import Situation
from fifteen_client.ui.waits import late_keeper
from fifteen_protocol import SEATS
from fifteen_protocol.cards import DECK, LIMIT, total
from fifteen_protocol.events import Result, gains, winners
from fifteen_protocol.messages import Seat, State, TableState


class Label(NamedTuple):
    style: str = ""
    text: str = ""


class SeatLook(NamedTuple):
    seat: int
    name: str
    mine: bool
    bot: bool
    dealer: bool
    role: Literal["moving", "winning", "in", "out"]
    seal: str
    chips: int
    bet: int
    cards: tuple[str, ...]
    status: Label
    total: Label
    short_total: Label


class TableLook(NamedTuple):
    """`seats` run clockwise from mine, or for a spectator from the first."""

    seats: tuple[SeatLook, ...]
    is_in_play: bool
    pot: int
    pot_label: Label
    note: Label
    my_card: str  # what to say of my closed card
    flights: tuple[tuple[Flight, float], ...]
    directions: tuple[Direction, ...]


class _Ending(NamedTuple):
    result: Result
    state: State
    before: TableState


def look_at(
    situation: Situation, table: TableState, motion: Motion, directions: list[Direction]
) -> TableLook:
    return _Onlooker(situation, table, motion).look(directions)


class _Onlooker:
    def __init__(self, situation: Situation, table: TableState, motion: Motion) -> None:
        self._situation, self._table, self._motion = situation, table, motion
        self._flights = motion.flights
        self._ending = _ending_on_show(situation)
        self._payouts = [done for flight, done in self._flights.items() if flight.start == THE_POT]

    def look(self, directions: list[Direction]) -> TableLook:
        table, me = self._table, self._situation.me
        first = me.seat if me else 0
        seats = sorted(table.seats, key=lambda seat: (seat.seat - first) % SEATS)
        pot, pot_label = self._pot()
        wants_players = table.phase == "waiting" and not (
            table.stage == "over" or table.paused or pot
        )
        return TableLook(
            seats=tuple(map(self._seat, seats)),
            is_in_play=table.phase not in ("waiting", "result"),
            pot=pot,
            pot_label=pot_label,
            note=self._note(),
            my_card=self._my_card(),
            flights=tuple((flight, done) for flight, done in self._flights.items() if done >= 0),
            directions=tuple(directions) if wants_players else (),
        )

    def _pot(self) -> tuple[int, Label]:
        table = self._table
        if self._ending and self._motion.is_revealing:
            chips = sum(piece.chips for piece in self._ending.result.slices)
            return chips, Label("strong", f"pot {chips}")
        if table.phase not in ("waiting", "result"):
            return table.pot, Label("strong", f"pot {table.pot}")
        if table.carried:
            return table.carried, Label("strong", f"{table.carried} carried over")
        return 0, Label()

    def _note(self) -> Label:
        table = self._table
        if self._motion.is_revealing:
            return Label("quiet", "Showdown")
        if table.stage == "over":
            return Label("strong", "Game over")
        if table.paused:
            return Label("good", "Paused")
        if self._ending:
            return Label() if self._payouts else self._verdict(self._ending)
        if self._awaits_the_deal():
            return Label("quiet", "Shuffling…")
        if table.carried and table.phase != "waiting":
            return Label("quiet", f"{table.carried} carried over")
        return Label()

    def _verdict(self, ending: _Ending) -> Label:
        won, voice = winners(ending.result), self._situation.voice
        if len(won) > 1:
            return Label("good", f"{len(won)} pots, {len(won)} winners")
        if won:
            [(name, chips)] = won.items()
            return Label("good", sentence(f"{voice.does(name, 'win')} {chips or 'the hand'}"))
        return Label("quiet", "Nobody wins" if ending.result.slices else "The pot is empty")

    def _my_card(self) -> str:
        situation, me, you = self._situation, self._situation.me, self._situation.you
        if not (me and you and me.status == "playing") or me.card:
            return ""
        if self._table.phase == "ante":
            return "no card yet"
        if not you.card:
            return ""
        if situation.hidden:
            return "card and total hidden"
        return f"only you see the {situation.voice.card(you.card)}"

    def _seat(self, seat: Seat) -> SeatLook:
        situation, cards = self._situation, self._cards(seat)
        sealed = is_sealed(situation, seat)
        bet = Spot("bet", seat.seat)
        on_the_way = sum(flight.chips for flight in self._flights if flight.end == bet)
        long_total, short_total = self._totals(seat, cards)
        return SeatLook(
            seat=seat.seat,
            name=seat.name,
            mine=seat is situation.me,
            bot=seat.bot,
            dealer=seat.seat == self._table.dealer,
            role=self._role(seat),
            seal={True: SEALED_MARK, False: HELD_MARK, None: ""}[sealed],
            chips=self._chips(seat),
            bet=0 if self._table.phase == "result" else max(seat.bet - on_the_way, 0),
            cards=cards,
            status=self._status(seat),
            total=long_total,
            short_total=short_total,
        )

    def _role(self, seat: Seat) -> Literal["moving", "winning", "in", "out"]:
        if seat is self._situation.mover:
            return "moving"
        is_decided = self._ending and not self._motion.is_revealing
        if self._ending and is_decided and seat.name in winners(self._ending.result):
            return "winning"
        return "in" if seat.status == "playing" or self._table.phase == "waiting" else "out"

    def _chips(self, seat: Seat) -> int:
        """A stack keeps what it had at the end of the betting until the pot has reached it."""
        if self._ending and (self._payouts or self._motion.is_revealing):
            for earlier in self._ending.before.seats:
                if earlier.name == seat.name and self._ending.before.hand == self._table.hand:
                    return earlier.chips + earlier.stake - max(seat.stake, earlier.stake)
        return seat.chips

    def _cards(self, seat: Seat) -> tuple[str, ...]:
        situation, table = self._situation, self._table
        if seat.status != "playing":
            return ()
        mine = situation.you.card if situation.you and seat is situation.me else None
        if table.phase == "ante" or self._awaits_the_deal():
            return (OUTLINE,)
        if table.phase == "result" and table.opener is None and not mine:
            return ()
        closed = seat.card or (mine if mine and not situation.hidden else FACE_DOWN)
        if (turned := self._motion.unfinished.get(Reveal(seat.seat))) is not None:
            closed = FACE_DOWN if turned < 0 else TURNING
        arriving = {flight.end for flight in self._flights}
        return tuple(
            ON_ITS_WAY if Spot("hand", seat.seat, index) in arriving else card
            for index, card in enumerate([closed, *seat.open])
        )

    def _awaits_the_deal(self) -> bool:
        table = self._table
        return table.phase == "declare" and not table.turn and not table.paused

    def _totals(self, seat: Seat, cards: tuple[str, ...]) -> tuple[Label, Label]:
        """In words, and as briefly as can be."""
        situation, you = self._situation, self._situation.you
        if situation.welcome is None or not cards or seat.forfeit:
            return Label(), Label()
        points = total((card for card in cards if card in DECK), situation.welcome.rules.values)
        is_whole = cards[0] in DECK
        # My own total is there at once, so that I need not wait for a card to land.
        if seat is situation.me and you and you.total and not situation.hidden:
            points, is_whole = you.total, True
        if not points:
            return Label(), Label()
        if not is_whole:
            return Label("", f"shows {points}"), Label("", f"+{points}")
        if points > LIMIT:
            return Label("bad", f"total {points}, over"), Label("bad", f"={points}")
        return Label("strong", f"total {points}"), Label("strong", f"={points}")

    def _status(self, seat: Seat) -> Label:
        if self._ending and not self._motion.is_revealing:
            net = gains(self._ending.state.events)[seat.name]
            if net > 0:
                return Label("good", f"up {net}")
            if net < 0:
                return Label("quiet", f"down {-net}")
        text = seat_status(self._situation, self._table, seat)
        if not seat.connected or seat.forfeit or seat is late_keeper(self._situation):
            return Label("bad", text)
        return Label("" if seat.status == "playing" else "quiet", text)


def _ending_on_show(situation: Situation) -> _Ending | None:
    """None also for someone who arrived after the result was announced."""
    states = [state for _, state in situation.recent]
    while len(states) > 1 and states[-1].table.phase == "result":
        state = states.pop()
        for event in state.events:
            if isinstance(event, Result):
                return _Ending(event, state, states[-1].table)
        if states[-1].table.hand != state.table.hand:
            break
    return None
