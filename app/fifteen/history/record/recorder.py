"""Turns the host's messages into rows of the record, which is the file of hands seen here."""

import hashlib
import secrets
import time
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from fifteen.history.record import file
from fifteen.history.record.file import HandProgress, Piece, RecordError, Role, Visit
from fifteen.history.record.games import RecordedGame, group_visits
from fifteen.history.record.writer import Writer
from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.net.reconnector import LinkLost
from fifteen_client.net.session import Session
from fifteen_protocol.events import (
    Dealt,
    Drew,
    Event,
    HandBegan,
    Missed,
    Moved,
    Refund,
    Result,
    RoundBegan,
)
from fifteen_protocol.messages import (
    Message,
    NewRules,
    Over,
    Standing,
    Standings,
    State,
    TableState,
    Welcome,
)
from fifteen_protocol.phrases import Phrase

# Limits on what a host can make us write, in one run of the program and in one hand.
BYTES_IN_A_RUN = 64 * 2**20
BYTES_IN_A_HAND = 2**20
_BYTES_FOR_A_VISIT = 4096  # its row, without the standings
_BYTES_FOR_A_PIECE = 256  # its row, without the events
_MOST_DEALS = 10
_HANDS_IN_MEMORY = 1000
_HAND_EVENTS = (HandBegan, Dealt, RoundBegan, Moved, Drew, Missed, Result, Refund)


class Recorder:
    """Records one session. Give `hear` each message, and `close` it after the session.

    The session must follow the standings. With no `path` nothing is saved, and the review has only
    what is heard from now on.
    """

    def __init__(self, session: Session, role: Role, path: Path | None) -> None:
        self._session = session
        self._role = role
        self._writer = Writer(path) if path else None
        self._welcome: Welcome | None = None
        self._visits: deque[Visit] = deque(maxlen=_HANDS_IN_MEMORY)
        self._pieces: deque[Piece] = deque(maxlen=_HANDS_IN_MEMORY)
        self._is_visiting = False  # the last of `_visits` is still going on
        self._deal = 0  # the `attempt` of the latest deal in the last of `_pieces`
        self._bytes_left = BYTES_IN_A_RUN
        self._has_warned = False

    def hear(self, message: Message | LinkLost) -> None:
        if self._bytes_left <= 0:
            return
        match message:
            case Welcome():
                self._welcome = message
                self._is_visiting = False
            case NewRules(rules) if self._welcome:
                self._welcome = replace(self._welcome, rules=rules)
            case State() if self._welcome:
                self._take_state(message, self._welcome)
            case Standings(standings) | Over(standings) if self._is_visiting:
                self._take_standings(standings)

    def take_trouble(self) -> Phrase | None:
        """A sentence on why the record cannot be written. It is given only once."""
        if self._has_warned or self._writer is None:
            return None
        problem = self._writer.problem
        if problem:
            cause = str(problem)
        elif self._bytes_left <= 0:
            cause = Phrase("this sitting has filled its {size} MiB", size=BYTES_IN_A_RUN // 2**20)
        else:
            return None
        self._has_warned = True
        return Phrase(
            "Your record of the game, {file}, cannot be written, because {cause}.",
            file=self._writer.path,
            cause=cause,
        )

    def close(self) -> None:
        """Write what is left. That may fail too, so call `take_trouble` once more."""
        if self._writer:
            self._writer.close()

    def hands(self) -> list[RecordedHand]:
        """Read the latest game's hands, earlier visits included. Call it in a thread."""
        recent_visits = self._visits.copy()
        recent_pieces = self._pieces.copy()
        if not recent_visits:
            return []
        saved_visits: list[Visit] = []
        if self._writer:
            with suppress(RecordError):
                saved_visits = file.read_visits(self._writer.path)

        by_key = {visit.key: visit for visit in [*saved_visits, *recent_visits]}
        latest = recent_visits[-1]
        visits = next(game for game in group_visits(by_key.values()) if latest in game)
        game = RecordedGame(visits, partial(self._read_pieces, recent_pieces))
        return game.for_review(latest.name)

    def _read_pieces(
        self, recent: deque[Piece], visit: Visit, first: int, last: int
    ) -> list[Piece]:
        """A visit's pieces of hands `first` to `last`. One in memory is newer than the file's."""
        by_hand: dict[int, Piece] = {}
        if self._writer:
            with suppress(RecordError):
                for piece in file.read_pieces(self._writer.path, visit, first, last):
                    by_hand[piece.hand] = piece
        for piece in recent:
            if piece.visit == visit.key and first <= piece.hand <= last:
                by_hand[piece.hand] = piece
        return [by_hand[hand] for hand in sorted(by_hand)]

    def _take_standings(self, standings: tuple[Standing, ...]) -> None:
        visit = self._visits[-1]
        self._bytes_left -= len(encode(standings)) - len(encode(visit.standings))
        self._visits[-1] = replace(visit, standings=standings)
        self._save(self._visits[-1])

    def _take_state(self, state: State, welcome: Welcome) -> None:
        table = state.table
        if not table.hand:  # a lobby
            self._is_visiting = False
            return
        is_same_visit = self._is_visiting and self._visits[-1].game == table.game
        if not is_same_visit:
            self._begin_visit(state, welcome)
        visit = self._visits[-1]
        if visit.is_over:
            return

        changed: dict[int, Piece] = {}  # by hand
        for event in _hand_events(state):
            piece = self._add(event, visit)
            if piece:
                changed[piece.hand] = piece
        piece = self._note_position_and_card(state, visit)
        if piece:
            changed[piece.hand] = piece
        self._visits[-1] = replace(
            visit,
            heard=time.time(),
            last_hand=table.hand,
            hands_played=table.hands_played,
            was_seated=visit.was_seated or state.you is not None,
            is_over=table.stage == "over",
        )
        self._save(self._visits[-1], *changed.values())

    def _begin_visit(self, state: State, welcome: Welcome) -> None:
        table = state.table
        now = time.time()
        news = _hand_events(state)
        sees_this_hand = table.is_in_play or any(isinstance(event, Result) for event in news)
        visit = Visit(
            key=secrets.token_hex(8),
            role=self._role,
            host=self._session.fingerprint or "",
            game=table.game,
            table=welcome.table,
            name=welcome.name,
            seat=_hash(welcome.token),
            rules=welcome.rules,
            began=now,
            heard=now,
            first_hand=table.hand if sees_this_hand else table.hand + 1,
        )
        self._visits.append(visit)
        self._is_visiting = True
        self._bytes_left -= _BYTES_FOR_A_VISIT
        saw_it_begin = any(isinstance(event, HandBegan) for event in news)
        if sees_this_hand and not saw_it_begin:
            since = None if news else _position(table)
            self._begin_piece(visit, table.hand, since)

    def _begin_piece(self, visit: Visit, hand: int, since: HandProgress | None) -> None:
        self._pieces.append(Piece(visit.key, hand, Raw(b"[]"), since=since))
        self._deal = 0
        self._bytes_left -= _BYTES_FOR_A_PIECE

    def _add(self, event: Event, visit: Visit) -> Piece | None:
        """Add an event to the open piece, and return that piece if there is one."""
        if isinstance(event, HandBegan):
            self._begin_piece(visit, event.number, None)
        piece = self._open_piece(visit)
        if piece is None:
            return None
        # Join the event to the JSON array, without decoding those that are in it.
        before = bytes(piece.events)[1:-1]
        more = encode(event)
        self._bytes_left -= len(more)
        items = b"%b,%b" % (before, more) if before else more
        self._pieces[-1] = replace(piece, events=Raw(b"[%b]" % items), until=None)
        if isinstance(event, Dealt):
            self._deal = event.attempt
        return self._pieces[-1]

    def _note_position_and_card(self, state: State, visit: Visit) -> Piece | None:
        """Put the closed card and how far the hand has come in the open piece, and return it."""
        piece = self._open_piece(visit)
        if not piece or piece.hand != state.table.hand:
            return None
        cards = piece.cards
        if state.you and state.you.card and 1 <= self._deal <= _MOST_DEALS:
            cards = cards | {self._deal: state.you.card}
        until = _position(state.table) if state.table.is_in_play else None
        self._pieces[-1] = replace(piece, cards=cards, until=until)
        return self._pieces[-1]

    def _open_piece(self, visit: Visit) -> Piece | None:
        """The visit's latest piece, unless it has outgrown the limit: its hand is then missed."""
        if not self._pieces:
            return None
        piece = self._pieces[-1]
        if piece.visit != visit.key or len(piece.events) >= BYTES_IN_A_HAND:
            return None
        return piece

    def _save(self, *rows: Visit | Piece) -> None:
        if self._writer:
            self._writer.put(*rows)


def _hand_events(state: State) -> list[Event]:
    return [event for event in state.events if isinstance(event, _HAND_EVENTS)]


def _position(table: TableState) -> HandProgress:
    """How far the open hand has come, for a later visit to tell whether it missed anything."""
    dealt_in = [seat for seat in table.seats if seat.status != "waiting"]
    seats = [(seat.name, seat.status, seat.stake, seat.open, seat.last) for seat in dealt_in]
    return HandProgress(_hash(repr((table.phase, seats))), table.turn.id if table.turn else None)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
