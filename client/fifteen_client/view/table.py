"""What the table shows just now: seats, cards and chips. A console decides where to put them.

It runs a little behind the state while cards and chips are still moving.
"""

from typing import NamedTuple

from fifteen_client.model.state import AtTable
from fifteen_client.view.avatars import CHARACTERS, avatar_at
from fifteen_client.view.form import rules_in_brief
from fifteen_client.view.invitation import directions
from fifteen_client.view.moments import Popups
from fifteen_client.view.motion import THE_POT, Motion, Reveal, TableSpot
from fifteen_client.view.seats import is_sealed, name_differs_at, seat_status
from fifteen_client.view.types import (
    FACE_DOWN,
    ON_ITS_WAY,
    OUTLINE,
    TURNING,
    Label,
    SeatRole,
    SeatView,
    TableView,
    TotalLabel,
)
from fifteen_client.view.waits import late_keeper
from fifteen_client.view.words import Voice
from fifteen_protocol import SEATS
from fifteen_protocol.cards import DECK, LIMIT, total
from fifteen_protocol.events import Result, gains, winners
from fifteen_protocol.messages import Seat, State, TableState


class _Ending(NamedTuple):
    """A hand's result, the state that brought it, and the table just before."""

    result: Result
    state: State
    before: TableState


def table_view(model: AtTable, voice: Voice, motion: Motion, popups: Popups) -> TableView:
    return _Scene(model, voice, motion, popups).view()


class _Scene:
    """Works out one view of the table, from the model and what is in motion."""

    def __init__(self, model: AtTable, voice: Voice, motion: Motion, popups: Popups) -> None:
        self._popups = popups
        self._model = model
        self._table = model.table
        self._voice = voice
        self._motion = motion
        self._flights = motion.flights
        self._ending = _ending_on_show(model)
        self._is_paying = any(flight.start == THE_POT for flight in self._flights)

    def view(self) -> TableView:
        model = self._model
        table = self._table
        first = model.me.seat if model.me else 0
        seats = sorted(table.seats, key=lambda seat: (seat.seat - first) % SEATS)
        pot, pot_label = self._pot()
        wants_players = table.phase == "waiting" and not (model.is_over or table.paused or pot)
        ways_in = directions(model.invitation, self._voice) if wants_players else ()
        settings = rules_in_brief(model, self._voice) if table.stage == "lobby" else ()
        return TableView(
            seats=tuple(map(self._seat, seats)),
            is_in_play=table.is_in_play,
            is_revealing=self._motion.is_revealing,
            pot=pot,
            pot_label=pot_label,
            note=self._note(),
            banners=self._popups.banners,
            my_card=self._my_card(),
            flights=tuple((flight, done) for flight, done in self._flights.items() if done >= 0),
            directions=tuple(ways_in),
            settings=tuple(settings),
        )

    def _pot(self) -> tuple[int, Label]:
        table = self._table
        if self._ending and self._motion.is_revealing:
            chips = sum(piece.chips for piece in self._ending.result.slices)
            return chips, Label("strong", self._voice.say("pot {chips}", chips=chips))
        if table.is_in_play:
            return table.pot, Label("strong", self._voice.say("pot {chips}", chips=table.pot))
        if table.carried:
            return table.carried, Label("strong", self._carried_over())
        return 0, Label()

    def _carried_over(self) -> str:
        return self._voice.say("{chips} carried over", chips=self._table.carried)

    def _note(self) -> Label:
        """The words in the middle of the table, under the pot."""
        table = self._table
        if self._motion.is_revealing:
            return Label("quiet", self._voice.say("Showdown"))
        if table.stage == "over":
            return Label("strong", self._voice.say("Game over"))
        if table.paused:
            return Label("good", self._voice.say("Paused"))
        if self._ending:
            return Label() if self._is_paying else self._verdict(self._ending.result)
        if self._awaits_the_deal():
            return Label("quiet", self._voice.say("Shuffling…"))
        if table.carried and table.phase != "waiting":
            return Label("quiet", self._carried_over())
        return Label()

    def _verdict(self, result: Result) -> Label:
        voice = self._voice
        won = winners(result)
        if len(won) > 1:
            text = voice.say_count(
                "Side pots: {count} winner", "Side pots: {count} winners", len(won)
            )
            return Label("good", text)
        if won:
            [(name, chips)] = won.items()
            if any(piece.reason == "tie" for piece in result.slices):
                text = voice.about(
                    name, "You win {chips} on a tie", "{name} wins {chips} on a tie", chips=chips
                )
            else:
                text = voice.about(name, "You win {chips}", "{name} wins {chips}", chips=chips)
            return Label("good", text)
        if result.last:
            return Label(
                "quiet", voice.about(result.last, "You win nothing", "{name} wins nothing")
            )
        if result.slices:
            return Label("quiet", voice.say("Nobody wins"))
        return Label("quiet", voice.say("The pot is empty"))

    def _my_card(self) -> str:
        """The caption under my closed card, which says who can see it."""
        model = self._model
        voice = self._voice
        me = model.me
        if me is None or model.you is None or me.status != "playing" or me.card:
            return ""
        if self._table.phase == "ante":
            return voice.say("no card yet")
        if not model.you.card:
            return ""
        if model.conceals_card and voice.in_browser:
            return voice.say("hold to peek")
        if model.conceals_card:
            return voice.say("card and total hidden")
        card = voice.card(model.you.card)
        if model.runs_at_host:  # the host's computer knows the card, so not "only you"
            return voice.say("no player sees the {card}", card=card)
        if model.role == "guest" and is_sealed(model, me) is False:  # shown, or never sealed
            return voice.say("the host can see it")
        return voice.say("only you see the {card}", card=card)

    def _seat(self, seat: Seat) -> SeatView:
        model = self._model
        cards = self._cards(seat)
        is_mine = seat is model.me
        bet = TableSpot("bet", seat.seat)
        on_the_way = sum(flight.chips for flight in self._flights if flight.end == bet)
        return SeatView(
            seat=seat.seat,
            name=self._voice.say("You") if is_mine else seat.name,
            name_differs_at=0 if is_mine else name_differs_at(seat.name, self._table),
            long_name=self._voice.say("You, {name}", name=seat.name) if is_mine else seat.name,
            tag=self._tag(seat),
            avatar=avatar_at(seat),
            mine=is_mine,
            dealer=seat.seat == self._table.dealer,
            role=self._role(seat),
            says=self._popups.bubbles.get(seat.name, ""),
            chips=self._chips(seat),
            bet=0 if model.is_at_result else max(seat.bet - on_the_way, 0),
            cards=cards,
            status=self._status(seat),
            total=self._total(seat, cards),
        )

    def _tag(self, seat: Seat) -> str:
        if self._voice.in_browser and seat.character in CHARACTERS:
            return self._voice.say(CHARACTERS[seat.character])
        return self._voice.say("(bot)") if seat.bot else ""

    def _role(self, seat: Seat) -> SeatRole:
        if seat is self._model.mover:
            return "moving"
        ending = self._ending
        if ending and not self._motion.is_revealing and seat.name in winners(ending.result):
            return "winning"
        if seat.status == "playing" or self._table.phase == "waiting":
            return "in"
        return "out"

    def _chips(self, seat: Seat) -> int:
        """The stack to show at a seat.

        A stack keeps what it had at the end of the betting until the pot has reached it.
        """
        if self._ending and (self._is_paying or self._motion.is_revealing):
            before = self._ending.before
            for earlier in before.seats:
                if earlier.name == seat.name and before.hand == self._table.hand:
                    paid_since = max(seat.stake - earlier.stake, 0)
                    return earlier.chips - paid_since
        return seat.chips

    def _cards(self, seat: Seat) -> tuple[str, ...]:
        model = self._model
        table = self._table
        if seat.status != "playing":
            return ()
        mine = model.you.card if model.you and seat is model.me else None
        if table.phase == "ante" or self._awaits_the_deal():
            return (OUTLINE,)
        if table.phase == "result" and table.opener is None and not mine:
            return ()
        closed = self._closed_card(seat, mine)
        arriving = {flight.end for flight in self._flights}
        return tuple(
            ON_ITS_WAY if TableSpot("hand", seat.seat, index) in arriving else card
            for index, card in enumerate([closed, *seat.open])
        )

    def _closed_card(self, seat: Seat, mine: str | None) -> str:
        turned = self._motion.unfinished.get(Reveal(seat.seat))
        if turned is not None:
            return FACE_DOWN if turned < 0 else TURNING
        if seat.card:
            return seat.card
        if mine and not self._model.conceals_card:
            return mine
        return FACE_DOWN

    def _awaits_the_deal(self) -> bool:
        table = self._table
        return table.phase == "declare" and not table.turn and not table.paused

    def _total(self, seat: Seat, cards: tuple[str, ...]) -> TotalLabel:
        model = self._model
        if not cards or seat.forfeit:
            return TotalLabel()
        points = total((card for card in cards if card in DECK), model.rules.values)
        is_whole = cards[0] in DECK
        # My own total is there at once, so that I need not wait for a card to land.
        if seat is model.me and model.visible_total:
            points = model.visible_total
            is_whole = True
        if not points:
            return TotalLabel()
        voice = self._voice
        if not is_whole:
            shows = voice.say("shows {total}", total=points)
            return TotalLabel("", shows, shows, f"+{points}")
        if points > LIMIT:
            long = voice.say("total {total}, over", total=points)
            medium = voice.say("{total}, over", total=points)
            return TotalLabel("bad", long, medium, f"={points}")
        return TotalLabel(
            "strong", voice.say("total {total}", total=points), str(points), f"={points}"
        )

    def _status(self, seat: Seat) -> Label:
        if self._ending and not self._motion.is_revealing:
            net = gains(self._ending.state.events)[seat.name]
            if net > 0:
                return Label("good", self._voice.say("up {chips}", chips=net))
            if net < 0:
                return Label("quiet", self._voice.say("down {chips}", chips=-net))
        text = seat_status(self._model, seat, self._voice)
        if seat.away:
            return Label("quiet", text)
        if not seat.connected or seat.forfeit or seat is late_keeper(self._model):
            return Label("bad", text)
        return Label("" if seat.status == "playing" else "quiet", text)


def _ending_on_show(model: AtTable) -> _Ending | None:
    """The result that the table is showing. None also for someone who arrived after it."""
    states = [state for _, state in model.recent]
    while len(states) > 1 and states[-1].table.phase == "result":
        state = states.pop()
        for event in state.events:
            if isinstance(event, Result):
                return _Ending(event, state, states[-1].table)
        if states[-1].table.hand != state.table.hand:
            break
    return None
