"""Puts the record's visits together as games, and their pieces as hands."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import msgspec

from fifteen.history.record import file
from fifteen.history.record.file import Piece, Position, Visit
from fifteen_bots.review.recorded import RecordedHand
from fifteen_protocol.events import Event, HandBegan, Result
from fifteen_protocol.messages import Standing

_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
# How far back to look for the game of a visit that has no id, so that a long record stays quick.
_GAMES_TO_LOOK_BACK, _VISITS_TO_LOOK_BACK = 3, 20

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
        self.visits, self._read_pieces = visits, read_pieces
        first = visits[0]
        self.role, self.host, self.table = first.role, first.host, first.table
        self.began, self.rules = first.began, first.rules
        self.id = next((visit.game for visit in visits if visit.game), None)
        self.heard = max(visit.heard for visit in visits)
        self.first_hand = min(visit.first_hand for visit in visits)
        self.hands_played = max(visit.hands_played for visit in visits)
        self.is_over = any(visit.is_over for visit in visits)

    @property
    def standings(self) -> tuple[Standing, ...]:
        latest = max(self.visits, key=lambda v: (bool(v.standings), v.hands_played, v.heard))
        return latest.standings

    @property
    def players(self) -> list[str]:
        """Those at this computer who had a seat, by when they first came."""
        names = (visit.name for visit in self.visits if visit.was_seated)
        return list(dict.fromkeys(names))

    def hands(self, first: int = 1, last: int = 2**32) -> Iterator[SeenHand]:
        """The ended hands that anyone on this computer saw any of, in order."""
        for sightings in self._sightings(self.visits, first, last):
            yield max((hand for hand, _, _ in sightings), key=lambda h: (h.is_whole, len(h.events)))

    def for_review(self, name: str) -> list[RecordedHand]:
        """One person's hands, with their closed cards."""
        # By token, since a person who is handed a seat goes on under another name.
        seats = {visit.seat for visit in self.visits if visit.name == name}
        hands = []
        for sightings in self._sightings([v for v in self.visits if v.seat in seats], 1, 2**32):
            hand, visit, cards = sightings[-1]
            in_turn = [cards.get(deal) for deal in range(1, max(cards, default=0) + 1)]
            hands.append(RecordedHand(hand.events, visit.name, in_turn, visit.rules))
        return hands

    def _sightings(
        self, visits: Sequence[Visit], first: int, last: int
    ) -> Iterator[list[_Sighting]]:
        """For each hand, what each name saw of it."""
        by_key, last = {visit.key: visit for visit in visits}, min(last, self.hands_played)
        each = [
            self._read_pieces(visit, max(first, visit.first_hand), min(last, visit.last_hand))
            for visit in visits
        ]
        for _, pieces in groupby(heapq.merge(*each, key=_hand_of), _hand_of):
            by_name = defaultdict(list)
            for piece in pieces:
                by_name[by_key[piece.visit].name].append(piece)
            yield [_stitch(own, by_key[own[0].visit]) for own in by_name.values()]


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
            lately = reversed(at_this_table[-_GAMES_TO_LOOK_BACK:])
            game = next((earlier for earlier in lately if _continues(earlier, visit)), None)
        if game is None:
            games.append(game := [])
            if not visit.game:
                at_this_table.append(game)
        game.append(visit)
        if visit.game:
            by_id[visit.host, visit.game] = game
    return games


def _continues(game: Sequence[Visit], visit: Visit) -> bool:
    """Whether a visit belongs to a game that has no id, as at a host of 0.1.0.

    It does if it has the token of an earlier visit, or began while another was going on.
    """
    lately = game[-_VISITS_TO_LOOK_BACK:]
    if any(other.game or (other.is_over and other.heard <= visit.began) for other in lately):
        return False
    return any(
        (other.seat == visit.seat and other.last_hand <= visit.first_hand)
        or (visit.began <= other.heard and visit.first_hand <= other.last_hand + 1)
        for other in lately
    )


def _stitch(pieces: Sequence[Piece], visit: Visit) -> _Sighting:
    """Join one person's pieces of a hand, given oldest first, and judge whether it is whole."""
    hand, until = SeenHand(pieces[0].hand, (), False), None
    cards: dict[int, str] = {}
    for piece in pieces:
        with file.explaining_failure():
            events = _EVENTS.decode(piece.events)
        if events and isinstance(events[0], HandBegan):
            hand, cards = SeenHand(hand.number, events), {}
        elif not hand.result:
            is_whole = hand.is_whole and _is_same_position(until, piece.since)
            hand = SeenHand(hand.number, hand.events + events, is_whole)
        cards, until = cards | piece.cards, piece.until
    return _Sighting(hand if hand.result else hand._replace(is_whole=False), visit, cards)


def _is_same_position(left: Position | None, right: Position | None) -> bool:
    if left is None or right is None or left.table != right.table:
        return False
    return left.turn == right.turn or None in (left.turn, right.turn)


def _hand_of(piece: Piece) -> int:
    return piece.hand
