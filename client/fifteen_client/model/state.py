"""The model: all that the client knows. It is frozen, and only `update` makes a new one.

    AtStart ──▶ (the program opens a session) ──▶ Connecting ◀──▶ AtTable

A session is `Connecting` until a table's first state, and again while it moves to another table.
"I" and "my" mean the person who uses this client. Times that end in `_at` are on the clock of
`now`.
"""

from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fifteen_client.address import Address, Invitation, NearbyGame
from fifteen_client.languages import ENGLISH, Language
from fifteen_client.model.effects import Effect
from fifteen_client.model.form import Form, OwnGame, Plan
from fifteen_client.model.notes import LogEntry, News, RefusalNotice, RefusalReason
from fifteen_client.model.questions import Question, Unfinished
from fifteen_protocol.cards import LIMIT
from fifteen_protocol.events import Event, Moved, Refund, Result
from fifteen_protocol.fields import Action
from fifteen_protocol.messages import (
    Chat,
    Claim,
    Hands,
    Legal,
    Rules,
    Seat,
    Standing,
    State,
    TableState,
    Totals,
    Welcome,
    You,
)

LOG_ENTRIES = 200
CHAT_LINES = 50

Role = Literal["solo", "host", "guest"]
LinkStatus = Literal["up", "lost", "host_stopped", "cannot_save"]


class ReportPage(NamedTuple):
    """A page that was written outside the client, such as the review."""

    title: str
    lines: tuple[str, ...]


class LastGame(NamedTuple):
    """The page of a game's final standings, where the next game began before they were read."""

    standings: tuple[Standing, ...]


OpenPage = (
    Literal["help", "state", "result", "standings", "invitation"] | ReportPage | LastGame | Hands
)


class Hint(NamedTuple):
    """The expert bot's advice, in its own words."""

    text: str


class ReceivedState(NamedTuple):
    """A state from the host, and when it came."""

    at: float
    state: State


class ModelBase(Struct, frozen=True, kw_only=True):
    """The fields that all three models have."""

    language: Language = ENGLISH
    now: float = 0.0  # in seconds, on a monotonic clock
    wall_time: float = 0.0  # in seconds since 1970
    question: Question | None = None  # the one that waits for the person's answer
    questions_asked: int = 0  # so that a console can tell a new question from an edited one
    page: OpenPage | None = None  # a longer text that is open, such as the rules
    cancelled: tuple[Question | None, OpenPage | None] = (None, None)  # what the last Cancel closed
    notice: RefusalNotice | None = None  # why the last input was refused
    report_progress: tuple[int, int] | None = None  # done and total, while a report is written
    has_quit: bool = False


class AtStart(ModelBase, frozen=True, kw_only=True):
    """The start screen. When it has quit, `plan` is what the person chose, if anything."""

    name: str
    is_renamed: bool = False
    offers: Literal["everything", "joining", "name"] = "everything"
    nearby: tuple[NearbyGame, ...] | None = None  # None until the first look has ended
    none_found_advice: str = ""  # for when no game is found nearby; empty if none is looked for
    league_line: str = ""  # a sentence on this person's place in the league
    forms: dict[OwnGame, Form] = {}  # kept, so that a game that cannot start loses nothing typed
    unfinished: dict[OwnGame, Unfinished | None] = {}  # saved games that can be resumed
    plan: Plan | Address | Literal["learn"] | None = None


class SessionBase(ModelBase, frozen=True, kw_only=True):
    """The fields that last for as long as a session with a host, from one table to the next."""

    role: Role
    waits_for_host: bool = False  # whether to stay when the host stops, until it is back
    runs_at_host: bool = False  # the host's computer runs this client, for a browser or ssh
    is_onlooker: bool = False  # came in a browser only to watch, so must join anew to sit
    is_room_screen: bool = False  # a party's shared display, such as a TV, which has no seat
    has_review: bool = False  # whether the expert bot can go over my play after a game
    invitation: Invitation | None = None  # how others can join
    log: tuple[LogEntry, ...] = ()
    chat: tuple[LogEntry, ...] = ()  # kept apart too, since a few hands fill the log
    link: LinkStatus = "up"  # the connection to the host
    link_reason: str = ""  # why it is not up, in the words of the host or the session
    hidden: bool = False  # I have hidden my card and total from whoever can see this screen
    auto_plays: bool = False  # whether moves that cost nothing are made for me
    hands_untouched: int = 0  # how many hands have begun since the last key or tap
    wanted_table: str = ""  # a name that was typed before the list of tables came
    deal_warnings: dict[str, str] = {}  # the latest of each kind that may mean a cheating host
    is_seat_remembered: bool = True  # False if the token for coming back could not be saved
    has_dropped: bool = False  # I quit by dropping the link, which does not give up the hand
    ending: tuple[str, str] | None = None  # why the session ended, as a code and a text


class Connecting(SessionBase, frozen=True, kw_only=True):
    """A session that has no table to show yet. The host's `welcome` comes before any state."""

    welcome: Welcome | None = None


class AtTable(SessionBase, frozen=True, kw_only=True, dict=True):  # `dict` is for `cached_property`
    """A session at a table, as a player or a spectator."""

    welcome: Welcome
    recent: tuple[ReceivedState, ...]  # the latest states, oldest first; never empty
    events: tuple[Event, ...] = ()  # the latest events, for hints and for finding bluffs
    last_result: tuple[Result | Refund, ...] = ()
    result_at: float = 0.0  # when `last_result` came
    knocked_out: tuple[str, ...] = ()  # by `last_result`, until the standings give their places
    deals_seen: int = 0  # tells one deal from the next, which may bring the same card

    answered_turn: int | None = None  # the id of the last turn that a move was sent for
    asked_at: float = 0.0  # when my latest turn began
    hint: Hint | Literal["thinking", "none_possible"] | None = None  # for this turn
    missed_move: Moved | None = None  # the host made it for me, and I have made none since
    has_timed_out: bool = False  # I sit out because my time ran out, and not by choice
    awaits_chips: bool = False  # I have asked to rebuy, and the chips have not come
    leaving: Literal["after_hand", "with_game"] | None = None  # when I have chosen to quit
    draft_form: Form | None = None  # a set-up that was closed before it was submitted

    standings: tuple[Standing, ...] = ()
    standings_before_result: tuple[Standing, ...] = ()  # to show while cards are being turned
    has_final_standings: bool = False
    ended_at: float = 0.0  # when the final standings came
    totals: Totals | None = None  # over the evening, and the league
    # After a solo game, the lines about the decision that there is most to learn from.
    best_lesson: tuple[str, ...] | Literal["thinking"] = ()

    # The table

    @cached_property
    def table(self) -> TableState:
        return self.recent[-1].state.table

    @property
    def rules(self) -> Rules:
        return self.welcome.rules

    @cached_property
    def mover(self) -> Seat | None:
        """The player whose turn it is."""
        return self.seat_at(self.table.turn.seat) if self.table.turn else None

    @property
    def is_under_way(self) -> bool:
        return self.table.stage in ("running", "last_hand")

    @property
    def is_over(self) -> bool:
        return self.table.stage == "over"

    @property
    def is_at_result(self) -> bool:
        return self.table.phase == "result"

    @property
    def is_in_last_hand(self) -> bool:
        table = self.table
        is_last = table.stage == "last_hand" or table.hand == self.rules.hands
        return is_last and table.is_in_play

    @property
    def pace(self) -> float:
        """The seconds that the table gives to a move just now."""
        return self.rules.pace if self.table.pace is None else self.table.pace

    @property
    def is_tournament(self) -> bool:
        return self.rules.style == "tournament"

    @property
    def has_company(self) -> bool:
        """Whether there is any other person at this table, connected or not."""
        people = [seat.name for seat in self.table.seats if not seat.bot]
        people += [spectator.name for spectator in self.table.spectators]
        return any(name != self.name for name in people)

    def seat_at(self, number: int | None) -> Seat | None:
        return next((seat for seat in self.table.seats if seat.seat == number), None)

    def seconds_left(self, seconds: float | None) -> float | None:
        """What remains now of a time that the latest state gave."""
        return None if seconds is None else max(seconds - (self.now - self.recent[-1].at), 0)

    def is_broke(self, seat: Seat) -> bool:
        """Whether a player has no chips, none to win in this hand, and none in a carried pot."""
        is_in_undecided_hand = seat.status != "waiting" and not self.is_at_result
        if seat.chips or is_in_undecided_hand:
            return False
        if not self.table.carried:
            return True
        payers = self._payers_of_carried_pot()
        # Someone who joined since that result cannot know who paid, so calls nobody broke.
        return bool(payers) and seat.name not in payers

    def _payers_of_carried_pot(self) -> set[str]:
        payers: set[str] = set()
        for event in self.last_result:
            if isinstance(event, Result):
                carried = [piece for piece in event.slices if piece.reason == "all_over"]
                payers.update(share.name for piece in carried for share in piece.paid_by)
        return payers

    # This person

    @property
    def name(self) -> str:
        return self.welcome.name

    @property
    def you(self) -> You | None:
        """The private part of the latest state: my seat number, closed card and total."""
        return self.recent[-1].state.you

    @cached_property
    def me(self) -> Seat | None:
        """My seat as everyone sees it. None for a spectator."""
        return self.seat_at(self.you.seat) if self.you else None

    @property
    def is_owner(self) -> bool:
        """Whether I run the table, and so may start the game, pause it and remove players."""
        return self.table.owner == self.name

    @property
    def is_queued(self) -> bool:
        """Whether I am a spectator who waits for a seat."""
        return any(each.queued and each.name == self.name for each in self.table.spectators)

    @property
    def is_in_hand(self) -> bool:
        return bool(self.me and self.me.status == "playing" and not self.is_at_result)

    @property
    def has_no_chips(self) -> bool:
        """Whether my stack is empty. A player who is all-in has chips until the hand is decided."""
        me = self.me
        return bool(me and not me.chips and (me.status == "waiting" or self.is_at_result))

    @property
    def claim_to_answer(self) -> Claim | None:
        """The oldest claim to a seat that I am asked about."""
        claims = self.table.claims if self.link == "up" else ()
        return next((claim for claim in claims if self.name in claim.asked), None)

    @property
    def conceals_card(self) -> bool:
        """Whether my card is off the screen: I hid it, or the screen is one to show to others."""
        return self.hidden or self.page == "invitation"

    @property
    def visible_total(self) -> int | None:
        """My total, unless I have no card or it is concealed."""
        return self.you.total if self.you and not self.conceals_card else None

    @property
    def is_visibly_over(self) -> bool:
        return (self.visible_total or 0) > LIMIT

    # My turn

    @cached_property
    def my_turn(self) -> int | None:
        """The id of the turn that waits for my answer, if one does."""
        turn = self.table.turn
        if turn is None or self.me is None or turn.seat != self.me.seat:
            return None
        if self.link != "up" or turn.id == self.answered_turn:
            return None
        return turn.id

    @cached_property
    def legal(self) -> dict[Action, Legal]:
        """The moves that I may make now, by name."""
        if self.table.turn is None or self.my_turn is None:
            return {}
        return {offer.action: offer for offer in self.table.turn.legal}

    @property
    def bet_range(self) -> tuple[int, int]:
        """The least and the most that I may bet now, or zeros if I may not bet."""
        offer = self.legal.get("bet")
        return (offer.min or 0, offer.max or 0) if offer else (0, 0)

    @property
    def pot_sized_bet(self) -> int:
        """The total that calls and then raises by the pot, or the nearest that is allowed."""
        least, most = self.bet_range
        pot = self.table.pot
        if call := self.legal.get("call"):
            pot += call.cost or 0
        bet_to_match = least - 1  # the least bet is one chip above it
        return max(least, min(bet_to_match + pot, most))

    @property
    def may_bet_all(self) -> bool:
        """Whether the largest bet is all my chips. Under a pot limit it may be less."""
        me = self.me
        return bool(me and "bet" in self.legal and self.bet_range[1] >= me.bet + me.chips)

    @property
    def call_takes_all(self) -> bool:
        call = self.legal.get("call")
        return bool(call and self.me and call.cost == self.me.chips)


InSession = Connecting | AtTable
Model = AtStart | InSession

M = TypeVar("M", bound=ModelBase)
G = TypeVar("G", bound=InSession)

UpdateResult = tuple[M, list[Effect]]
"""What `update` and its parts return: the new model, and what is to be done outside it."""


def ask(model: M, question: Question) -> UpdateResult[M]:
    """Open a question, in place of any that is open."""
    return replace(model, question=question, questions_asked=model.questions_asked + 1), []


def warn(model: M, problem: RefusalReason) -> M:
    """Show why an input was refused."""
    return replace(model, notice=RefusalNotice(problem, model.now))


def append_log(model: G, *news: News) -> G:
    """Add news to the log. Any of it that is chat goes into `chat` too."""
    first = model.log[-1].number + 1 if model.log else 0
    me = model.welcome.name if model.welcome else None
    entries = [LogEntry(number, each, me, model.now) for number, each in enumerate(news, first)]
    chat = [entry for entry in entries if isinstance(entry.news, Chat)]
    return replace(
        model, log=(*model.log, *entries)[-LOG_ENTRIES:], chat=(*model.chat, *chat)[-CHAT_LINES:]
    )
