"""The table seen from my chair: plates on the rail, then cards, then bets, and the pot between."""

from functools import lru_cache
from typing import NamedTuple

from fifteen_client.screen.rows import Row, clipped, fit, flowed, width_of, wrap
from fifteen_client.screen.table import cards
from fifteen_client.screen.table.canvas import Canvas
from fifteen_client.screen.table.cards import LARGE, MEDIUM, SMALL, TINY, Size
from fifteen_client.screen.table.chips import chips_in_a_row, paint_stacks, pot_in_a_row
from fifteen_client.screen.table.flights import Point, paint_flying, paint_sliding
from fifteen_client.screen.table.oval import draw_oval
from fifteen_client.screen.table.plates import DEALER_BUTTON, draw_plate
from fifteen_client.view.controls import TABLE_PRINT
from fifteen_client.view.motion import Spot
from fifteen_client.view.types import FACE_DOWN, SeatView, TableView
from fifteen_client.view.words import Voice


class _Scale(NamedTuple):
    """One size of the table.

    `width` and `height` are the least that it needs. `drop` is how far the seats at the ends sit
    towards the middle, to follow the curve.
    """

    width: int
    height: int
    their_cards: Size
    my_cards: Size
    drop: int
    framed: bool = False
    deck: Size | None = None
    pot_rows: int = 0  # for stacks of chips. With none, the chips lie in a row
    bet_rows: int = 0


_SCALES = [
    _Scale(108, 37, LARGE, LARGE, drop=3, framed=True, deck=MEDIUM, pot_rows=3, bet_rows=2),
    _Scale(96, 32, MEDIUM, LARGE, drop=3, framed=True, deck=MEDIUM, pot_rows=2, bet_rows=2),
    _Scale(90, 27, MEDIUM, MEDIUM, drop=2, framed=True, deck=SMALL, pot_rows=2),
    _Scale(78, 20, SMALL, MEDIUM, drop=2, deck=SMALL, pot_rows=2),
    _Scale(78, 18, SMALL, MEDIUM, drop=1),
    _Scale(78, 15, SMALL, SMALL, drop=1),
    _Scale(72, 13, TINY, TINY, drop=1),
]
_PLATE_WIDTH, _FRAMED_PLATE_WIDTH = 23, 28
_FROM_DECK_TO_POT = 14

# For each number of players, their chairs clockwise from mine, as (column, is on the near side).
_LEFT, _MIDDLE, _RIGHT = -1, 0, 1
_MINE, _OPPOSITE = (_MIDDLE, True), (_MIDDLE, False)
_CHAIRS = {
    0: [],
    1: [_MINE],
    2: [_MINE, _OPPOSITE],
    3: [_MINE, (_LEFT, False), (_RIGHT, False)],
    4: [_MINE, (_LEFT, False), _OPPOSITE, (_RIGHT, False)],
    5: [_MINE, (_LEFT, True), (_LEFT, False), (_RIGHT, False), (_RIGHT, True)],
    6: [_MINE, (_LEFT, True), (_LEFT, False), _OPPOSITE, (_RIGHT, False), (_RIGHT, True)],
}


class _Place(NamedTuple):
    """Where one seat's things go."""

    plate: list[Row]
    plate_corner: Point
    stack: Point
    size: Size
    lefts: range  # the left column of each card
    cards_top: int
    bet: Point
    button: Point


def felt_fits(width: int, height: int) -> bool:
    return _scale_for(width, height) is not None


@lru_cache(maxsize=4)
def draw_felt(table: TableView, voice: Voice, width: int, height: int) -> list[Row]:
    """Draw the table. The game's name is printed on the cloth, where there is room."""
    return _Felt(table, voice, width, height).draw()


def my_rows(width: int, height: int) -> int:
    """How many rows at the foot of the table hold my own cards and plate."""
    scale = _scale_for(width, height) or _SCALES[-1]
    return scale.my_cards.height + (5 if scale.framed else 3)


def _scale_for(width: int, height: int) -> _Scale | None:
    """The largest that fits."""
    return next((s for s in _SCALES if s.width <= width and s.height <= height), None)


class _Felt:
    def __init__(self, table: TableView, voice: Voice, width: int, height: int) -> None:
        self._table = table
        self._width, self._height = width, height
        self._name_in_print: Row = [("print", voice.say(TABLE_PRINT))]
        self._voice = voice
        self._scale = scale = _scale_for(width, height) or _SCALES[-1]
        margin, rail = (3, 2) if scale.framed else (1, 1)
        self._canvas = Canvas(draw_oval(width, height, margin, rail, min(height, width // 5)))
        self._plate_rows = 4 if scale.framed else 2
        # The rows that the seats opposite each other leave free, bets aside.
        top = self._plate_rows + scale.their_cards.height + 1
        bottom = height - my_rows(width, height) - 1
        x = width // 2
        y = top + (bottom - top + scale.pot_rows - 1) // 2
        self._pot = x, y
        self._deck = (x - _FROM_DECK_TO_POT, y - 1) if scale.deck else self._pot
        self._has_room_for_print = bottom - y >= 5
        self._places = {
            seat.seat: self._place(seat, *chair)
            for seat, chair in zip(table.seats, _CHAIRS[len(table.seats)], strict=True)
        }

    def draw(self) -> list[Row]:
        table, scale = self._table, self._scale
        paint_sliding(self._canvas, table, self._middle_of)
        if table.directions or table.settings:
            self._paint_directions()
        else:
            self._paint_middle()
        for seat in table.seats:
            self._paint_seat(seat, self._places[seat.seat])
        card = cards.draw_card(FACE_DOWN, scale.deck or scale.their_cards)
        paint_flying(self._canvas, table, self._middle_of, card, scale.pot_rows)
        for seat in table.seats:
            if seat.says:
                self._paint_bubble(seat.says, self._places[seat.seat])
        if table.banners:
            self._paint_banners()
        return self._canvas.rows()

    def _place(self, seat: SeatView, column: int, is_near: bool) -> _Place:
        scale, third = self._scale, self._width // 3
        is_mine = (column, is_near) == _MINE
        size = scale.my_cards if is_mine else scale.their_cards
        plate_width = _FRAMED_PLATE_WIDTH if scale.framed else _PLATE_WIDTH
        caption = self._table.my_card if is_mine else None
        plate = draw_plate(seat, caption, plate_width, framed=scale.framed)
        x = self._width // 2 + column * (third - (third - plate_width) // 2)
        drop = scale.drop if column else 0
        if is_near:
            plate_top = self._height - drop - len(plate)
            cards_top = plate_top - size.height
            bet_row = cards_top - (2 if scale.bet_rows else 1)
        else:
            plate_top, cards_top = drop, drop + len(plate)
            bet_row = cards_top + size.height + scale.bet_rows
        beside_bet = 10 if scale.bet_rows else 7
        lefts = cards.fan(max(len(seat.cards), 1), size, x, min(third - 2, plate_width + 4))
        return _Place(
            plate=plate,
            plate_corner=(x - plate_width // 2, plate_top),
            stack=(x, plate_top + len(plate) // 2),
            size=size,
            lefts=lefts,
            cards_top=cards_top,
            bet=(x, bet_row),
            button=(x - beside_bet - 2 if column == _RIGHT else x + beside_bet, bet_row),
        )

    def _paint_seat(self, seat: SeatView, place: _Place) -> None:
        canvas = self._canvas
        canvas.put(*place.plate_corner, *place.plate)
        if seat.cards:
            cards.paint_hand(canvas, seat.cards, place.size, place.lefts, place.cards_top)
        if seat.dealer:
            canvas.put(*place.button, DEALER_BUTTON)
        if seat.bet and self._scale.bet_rows:
            x, y = place.bet
            after = paint_stacks(canvas, seat.bet, x - 1, y, self._scale.bet_rows)
            canvas.write(after, y, [("strong", str(seat.bet))])
        elif seat.bet:
            canvas.write_centred(
                *place.bet, [*chips_in_a_row(seat.bet), ("strong", f" {seat.bet}")]
            )

    def _paint_bubble(self, text: str, place: _Place) -> None:
        """Over the last row of the speaker's plate, so that no card is hidden, nor my own total."""
        x, y = place.plate_corner
        plate_width = width_of(place.plate[0])
        quoted = self._voice.say("“{chat}”", chat=text)
        words: Row = [("", f" {quoted} ")]
        width = min(max(plate_width, width_of(words)), self._width // 3)
        left = max(0, min(x + (plate_width - width) // 2, self._width - width))
        bubble = [("bubble", part) for _, part in fit(words, width, "centre")]
        self._canvas.put(left, y + len(place.plate) - 1, bubble)

    def _paint_banners(self) -> None:
        """Under the pot and the note that goes with it."""
        table = self._table
        x, y = self._pot
        row = clipped([("banner", f"  {'  '.join(table.banners)}  ")], self._width - 8)
        below = 2 if table.pot_label.text and table.note.text else 1
        self._canvas.put(x - width_of(row) // 2, y + below, row)

    def _paint_middle(self) -> None:
        table, canvas, deck = self._table, self._canvas, self._scale.deck
        x, y = self._pot
        label: Row = [table.pot_label]
        if deck and table.is_in_play:
            left, top = self._deck[0] - deck.width // 2, self._deck[1] - deck.height // 2
            canvas.put(left, top, *cards.draw_card(FACE_DOWN, deck))
        if self._has_room_for_print:
            canvas.write_centred(x, y + 3, self._name_in_print)
        if table.pot and self._scale.pot_rows:
            paint_stacks(canvas, table.pot, x, y - 1, self._scale.pot_rows)
        elif table.pot:
            label = [*pot_in_a_row(table.pot), ("", " "), *label]
        canvas.write_centred(x, y, label)
        note = clipped([table.note], self._width // 2)
        canvas.write_centred(x, y + 1 if table.pot_label.text else y, note)

    def _paint_directions(self) -> None:
        room = self._height - 2 * (self._plate_rows + self._scale.drop)
        texts = [
            ("strong" if way.is_way_in else "quiet", str(way)) for way in self._table.directions
        ]
        lines: list[Row] = [
            [(style, line)]
            for style, text in texts
            for line in wrap(text, self._width - 10, indent=0)
        ]
        facts = ([("good", text)] for text in self._table.settings)
        settings = flowed(facts, self._width - 16, " · ")
        lines = [*lines[: room - len(settings)], *settings]
        if len(lines) + 4 <= room:
            lines = [self._name_in_print, [], *lines]
        for y, line in enumerate(lines, (self._height - len(lines)) // 2):
            self._canvas.write_centred(self._width // 2, y, line)

    def _middle_of(self, spot: Spot) -> Point | None:
        if spot.kind in ("deck", "pot"):
            return self._deck if spot.kind == "deck" else self._pot
        place = self._places.get(spot.seat)
        if place is None:
            return None
        if spot.kind == "hand":
            left = place.lefts.start + spot.card * place.lefts.step
            return left + place.size.width // 2, place.cards_top + place.size.height // 2
        return place.bet if spot.kind == "bet" else place.stack
