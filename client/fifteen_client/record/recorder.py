"""Listens at a table, and turns what it hears into the rows of the record."""

import hashlib
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from fifteen_client.net.reconnector import LinkLost
from fifteen_client.net.session import Session
from fifteen_client.record import file
from fifteen_client.record.file import Piece, Position, RecordError, Visit
from fifteen_client.record.games import RecordedGame, group_visits
from fifteen_client.record.tally import tally
from fifteen_client.record.writer import Writer
from fifteen_client.review.recorded import RecordedHand
from fifteen_client.text.words import Line, Page
from fifteen_client.ui.presenter import Presenter
from fifteen_protocol import events as kinds
from fifteen_protocol.events import Dealt, Event, HandBegan
from fifteen_protocol.messages import Message, Over, Standings, State, TableState, Welcome

# Limits on what a host can make us write, in one run of the program and in one hand.
BYTES_IN_A_RUN = 64 * 2**20
BYTES_IN_A_HAND = 2**20
_BYTES_FOR_A_VISIT, _BYTES_FOR_A_PIECE = 4096, 256  # their rows, without standings or events
_MOST_DEALS = 10
_HANDS_IN_MEMORY = 1000
_OF_A_HAND = (
    *(HandBegan, Dealt, kinds.RoundBegan, kinds.Moved, kinds.Drew),
    *(kinds.Missed, kinds.Result, kinds.Refund),
)


@contextmanager
def recording(
    presenter: Presenter, session: Session, path: Path | None, tell_after: Callable[[str], None]
) -> Iterator["Recorder"]:
    """With no `path` nothing is saved, and the review has only what is heard from now on.

    `tell_after` is for trouble that comes too late for the table's own screen.
    """
    recorder = Recorder(presenter, session, Writer(path) if path else None)
    presenter.listeners.append(recorder.hear)
    presenter.offer_review(recorder.review)
    try:
        yield recorder
    finally:
        if trouble := recorder.close():
            with suppress(OSError):  # the terminal may have gone
                tell_after(trouble)


class Recorder:
    def __init__(self, presenter: Presenter, session: Session, writer: Writer | None) -> None:
        self._presenter, self._session, self._writer = presenter, session, writer
        self._visits: deque[Visit] = deque(maxlen=_HANDS_IN_MEMORY)
        self._pieces: deque[Piece] = deque(maxlen=_HANDS_IN_MEMORY)
        self._is_visiting = False  # the last of `_visits` is still going on
        self._has_standings = False  # this visit's are complete, so `tally` can keep them current
        self._deal = 0  # the `attempt` of the latest deal in the last of `_pieces`
        self._bytes_left = BYTES_IN_A_RUN
        self._has_warned = False

    def hear(self, message: Message | LinkLost) -> None:
        if self._bytes_left > 0:
            match message:
                case Welcome():
                    self._is_visiting = False
                case State():
                    self._take_state(message)
                case Standings(standings) | Over(standings) if self._is_visiting:
                    self._bytes_left -= len(encode(standings))
                    self._has_standings = True
                    self._visits[-1] = replace(self._visits[-1], standings=standings)
                    self._save(self._visits[-1])
        if trouble := self._untold_trouble():
            self._presenter.tell(Line(f"{trouble} You can play on.", "warning"))

    def close(self) -> str | None:
        """Gives any trouble that the person has not been told of."""
        if self._writer:
            self._writer.close()
        return self._untold_trouble()

    def hands(self) -> list[RecordedHand]:
        """Of the latest game, earlier visits included. It reads the disk: call it in a thread."""
        visits, pieces = self._visits.copy(), self._pieces.copy()
        if not visits:
            return []
        saved: list[Visit] = []
        with suppress(RecordError):
            saved = file.read_visits(self._writer.path) if self._writer else []
        games = group_visits({visit.key: visit for visit in [*saved, *visits]}.values())
        game = RecordedGame(next(g for g in games if visits[-1] in g), partial(self._read, pieces))
        return game.for_review(visits[-1].name)

    def review(self, progress: Callable[[int, int], None]) -> Page:
        from fifteen_client.review.page import review_page  # not needed for the first screen

        return review_page(self.hands(), self._presenter.situation.voice, progress)

    def _read(self, recent: deque[Piece], visit: Visit, first: int, last: int) -> list[Piece]:
        pieces: list[Piece] = []
        with suppress(RecordError):
            if self._writer:
                pieces += file.read_pieces(self._writer.path, visit, first, last)
        pieces += [p for p in recent if p.visit == visit.key and first <= p.hand <= last]
        return sorted({piece.hand: piece for piece in pieces}.values(), key=lambda p: p.hand)

    def _take_state(self, state: State) -> None:
        table = state.table
        if self._is_visiting and _is_another_game(self._visits[-1], table):
            self._is_visiting = False
        if not table.hand:
            return
        if not self._is_visiting:
            self._begin_visit(state)
        visit = self._visits[-1]
        if visit.is_over:
            return
        standings, changed = visit.standings, {}
        for event in state.events:
            if self._has_standings:
                standings = tally(standings, event, table.seats)
            if isinstance(event, _OF_A_HAND) and (piece := self._add(event, visit)):
                changed[piece.hand] = piece
        if piece := self._note_position_and_card(state, visit):
            changed[piece.hand] = piece
        self._visits[-1] = replace(
            visit,
            heard=time.time(),
            last_hand=table.hand,
            hands_played=table.hand - 1 if _is_open(table) else table.hand,
            was_seated=visit.was_seated or state.you is not None,
            is_over=table.stage == "over",
            standings=standings,
        )
        self._save(self._visits[-1], *changed.values())

    def _begin_visit(self, state: State) -> None:
        situation, table, now = self._presenter.situation, state.table, time.time()
        welcome = situation.welcome
        assert welcome is not None
        news = [event for event in state.events if isinstance(event, _OF_A_HAND)]
        sees_this_hand = _is_open(table) or any(isinstance(e, kinds.Result) for e in news)
        visit = Visit(
            key=secrets.token_hex(8),
            role=situation.role,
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
        began = next((event for event in news if isinstance(event, HandBegan)), None)
        if sees_this_hand and not began:
            since = None if news else _position(table)
            self._begin_piece(visit, table.hand, since)
        self._has_standings = began is not None and began.number == 1
        if not self._has_standings and table.stage != "over":
            self._presenter.ask_for_standings_quietly()

    def _begin_piece(self, visit: Visit, hand: int, since: Position | None) -> None:
        self._pieces.append(Piece(visit.key, hand, Raw(b"[]"), since=since))
        self._deal = 0
        self._bytes_left -= _BYTES_FOR_A_PIECE

    def _add(self, event: Event, visit: Visit) -> Piece | None:
        if isinstance(event, HandBegan):
            self._begin_piece(visit, event.number, None)
        if not (piece := self._open_piece(visit)):
            return None
        # Join the event to the JSON array, without decoding those that are in it.
        before, more = bytes(piece.events)[1:-1], encode(event)
        self._bytes_left -= len(more)
        items = b"%b,%b" % (before, more) if before else more
        self._pieces[-1] = replace(piece, events=Raw(b"[%b]" % items), until=None)
        if isinstance(event, Dealt):
            self._deal = event.attempt
        return self._pieces[-1]

    def _note_position_and_card(self, state: State, visit: Visit) -> Piece | None:
        piece = self._open_piece(visit)
        if not piece or piece.hand != state.table.hand:
            return None
        cards = piece.cards
        if state.you and state.you.card and 1 <= self._deal <= _MOST_DEALS:
            cards = cards | {self._deal: state.you.card}
        until = _position(state.table) if _is_open(state.table) else None
        self._pieces[-1] = replace(piece, cards=cards, until=until)
        return self._pieces[-1]

    def _open_piece(self, visit: Visit) -> Piece | None:
        """A piece that has outgrown the limit takes no more, so its hand counts as missed."""
        piece = self._pieces[-1] if self._pieces else None
        is_open = piece and piece.visit == visit.key and len(piece.events) < BYTES_IN_A_HAND
        return piece if is_open else None

    def _save(self, *rows: Visit | Piece) -> None:
        if self._writer:
            self._writer.put(*rows)

    def _untold_trouble(self) -> str | None:
        writer = self._writer
        if self._has_warned or not writer or not (writer.problem or self._bytes_left <= 0):
            return None
        self._has_warned = True
        cause = writer.problem or f"this sitting has filled its {BYTES_IN_A_RUN >> 20} MiB"
        return f"Your record of the game, {writer.path}, cannot be written, because {cause}."


def _is_another_game(visit: Visit, table: TableState) -> bool:
    has_begun_again = table.hand < visit.last_hand or (visit.is_over and table.stage != "over")
    return has_begun_again or table.game != visit.game


def _is_open(table: TableState) -> bool:
    return table.phase not in ("waiting", "result")


def _position(table: TableState) -> Position:
    dealt_in = [seat for seat in table.seats if seat.status != "waiting"]
    seats = [(seat.name, seat.status, seat.stake, seat.open, seat.last) for seat in dealt_in]
    return Position(_hash(repr((table.phase, seats))), table.turn.id if table.turn else None)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
