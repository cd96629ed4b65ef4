"""Reads the record of hands seen here: its visits make up games, and their pieces make up hands."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import msgspec

from fifteen.history.record import file
from fifteen.history.record.file import HandProgress, Piece, Visit
from fifteen_bots.review.recorded import RecordedHand
from fifteen_protocol.events import Event, HandBegan, Result
from fifteen_protocol.messages import Standing

_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
# How far back to look for the game of a visit that has no id, so that a long record stays quick.
_GAMES_TO_LOOK_BACK = 3
_VISITS_TO_LOOK_BACK = 20

NO_LAST_HAND = 2**32  # beyond any hand's number, so that a range of hands runs to the end

ReadPieces = Callable[[Visit, int, int], Iterable[Piece]]


class SeenHand(NamedTuple):
    """What is public of a hand. Unless it is whole, some of its events were missed."""

    number: int
    events: tuple[Event, ...]
    is_whole: bool = True

    @property
    def result(self) -> Result | None:
        return next((event for event in reversed(self.events) if isinstance(event, Result)), None)


class _Sighting(NamedTuple):
    """What one person saw of a hand. `cards` has their closed card, by the deal's `attempt`."""

    hand: SeenHand
    visit: Visit
    cards: dict[int, str]


class RecordedGame:
    """All the visits to one game from this computer. Reading its hands raises RecordError."""

    def __init__(self, visits: Sequence[Visit], read_pieces: ReadPieces) -> None:
        self.visits = visits
        self._read_pieces = read_pieces
        first = visits[0]
        self.role = first.role
        self.host = first.host
        self.table = first.table
        self.began = first.began
        self.rules = first.rules
        self.id = next((visit.game for visit in visits if visit.game), None)
        self.last_heard_at = max(visit.heard for visit in visits)  # when the latest state came
        self.first_hand = min(visit.first_hand for visit in visits)
        self.hands_played = max(visit.hands_played for visit in visits)
        self.is_over = any(visit.is_over for visit in visits)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """The latest standings that any visit was sent."""
        visits = [visit for visit in self.visits if visit.standings]
        if not visits:
            return ()
        return max(visits, key=lambda visit: (visit.hands_played, visit.heard)).standings

    @property
    def players(self) -> list[str]:
        """Those at this computer who had a seat, by when they first came."""
        names = (visit.name for visit in self.visits if visit.was_seated)
        return list(dict.fromkeys(names))

    def hands(self, first: int = 1, last: int = NO_LAST_HAND) -> Iterator[SeenHand]:
        """The ended hands that anyone on this computer saw any of, in order."""
        for sightings in self._sightings(self.visits, first, last):
            versions = [sighting.hand for sighting in sightings]
            yield max(versions, key=lambda hand: (hand.is_whole, len(hand.events)))

    def for_review(self, name: str) -> list[RecordedHand]:
        """One person's hands, with their closed cards."""
        # By token, since a person who is handed a seat goes on under another name.
        seats = {visit.seat for visit in self.visits if visit.name == name}
        own_visits = [visit for visit in self.visits if visit.seat in seats]
        hands = []
        for sightings in self._sightings(own_visits, 1, NO_LAST_HAND):
            hand, visit, cards = sightings[-1]
            last_deal = max(cards, default=0)
            card_of_each_deal = [cards.get(deal) for deal in range(1, last_deal + 1)]
            hands.append(RecordedHand(hand.events, visit.name, card_of_each_deal, visit.rules))
        return hands

    def _sightings(
        self, visits: Sequence[Visit], first: int, last: int
    ) -> Iterator[list[_Sighting]]:
        """For each hand, what each name saw of it."""
        by_key = {visit.key: visit for visit in visits}
        last = min(last, self.hands_played)
        pieces_by_visit = [
            self._read_pieces(visit, max(first, visit.first_hand), min(last, visit.last_hand))
            for visit in visits
        ]
        in_order_of_hand = heapq.merge(*pieces_by_visit, key=_hand_of)
        for _, pieces in groupby(in_order_of_hand, _hand_of):
            by_name = defaultdict(list)
            for piece in pieces:
                by_name[by_key[piece.visit].name].append(piece)
            sightings = []
            for own_pieces in by_name.values():
                first_visit = by_key[own_pieces[0].visit]
                sightings.append(_stitch(own_pieces, first_visit))
            yield sightings


def read_games(path: Path) -> list[RecordedGame]:
    """Read the games in which any hand was seen, oldest first. Raises RecordError."""
    read_pieces = partial(file.read_pieces, path)
    return [
        RecordedGame(visits, read_pieces)
        for visits in group_visits(file.read_visits(path))
        if any(visit.first_hand <= visit.last_hand for visit in visits)
    ]


def group_visits(visits: Iterable[Visit]) -> list[list[Visit]]:
    """Group the visits by game. The games, and each one's visits, are oldest first."""
    games: list[list[Visit]] = []
    by_id: dict[tuple[str, str], list[Visit]] = {}
    without_id: dict[tuple[str, str], list[list[Visit]]] = defaultdict(list)
    for visit in sorted(visits, key=lambda visit: visit.began):
        at_this_table = without_id[visit.host, visit.table]
        game = by_id.get((visit.host, visit.game)) if visit.game else None
        if game is None:
            game = _game_continued_by(visit, at_this_table)
        if game is None:
            game = []
            games.append(game)
            if not visit.game:
                at_this_table.append(game)
        game.append(visit)
        if visit.game:
            by_id[visit.host, visit.game] = game
    return games


def _game_continued_by(visit: Visit, games_without_id: list[list[Visit]]) -> list[Visit] | None:
    """Find the game that a visit belongs to, among those that a host of 0.1.0 gave no id.

    Saved records hold such games. Without this, one would fall apart at each reconnection.
    """
    for game in reversed(games_without_id[-_GAMES_TO_LOOK_BACK:]):
        lately = game[-_VISITS_TO_LOOK_BACK:]
        has_an_id_now = any(other.game for other in lately)
        had_ended = any(other.is_over and other.heard <= visit.began for other in lately)
        if has_an_id_now or had_ended:
            continue
        if any(_follows_on(visit, other) for other in lately):
            return game
    return None


def _follows_on(visit: Visit, earlier: Visit) -> bool:
    """Whether a visit has the token of an earlier one, or began while that was going on."""
    came_back = visit.seat == earlier.seat and earlier.last_hand <= visit.first_hand
    overlaps = visit.began <= earlier.heard and visit.first_hand <= earlier.last_hand + 1
    return came_back or overlaps


def _stitch(pieces: Sequence[Piece], visit: Visit) -> _Sighting:
    """Join one person's pieces of a hand, given oldest first, and judge whether it is whole."""
    hand = SeenHand(pieces[0].hand, (), is_whole=False)
    cards: dict[int, str] = {}
    left_off_at: HandProgress | None = None
    for piece in pieces:
        with file.explaining_failure():
            events = _EVENTS.decode(piece.events)
        if events and isinstance(events[0], HandBegan):
            hand = SeenHand(hand.number, events)
            cards = {}
        elif not hand.result:
            is_whole = hand.is_whole and _is_same_position(left_off_at, piece.since)
            hand = SeenHand(hand.number, hand.events + events, is_whole)
        cards.update(piece.cards)
        left_off_at = piece.until
    if not hand.result:
        hand = hand._replace(is_whole=False)
    return _Sighting(hand, visit, cards)


def _is_same_position(left: HandProgress | None, right: HandProgress | None) -> bool:
    """Whether nothing happened in a hand between two sights of it."""
    if left is None or right is None or left.table != right.table:
        return False
    was_paused = left.turn is None or right.turn is None
    return was_paused or left.turn == right.turn


def _hand_of(piece: Piece) -> int:
    return piece.hand
