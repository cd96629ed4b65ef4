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
from fifteen_client.view.motion import TableSpot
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

    @property
    def plate_width(self) -> int:
        return 28 if self.framed else 23

    @property
    def plate_rows(self) -> int:
        """The height of another player's plate. Mine has one row more, for a caption."""
        return 4 if self.framed else 2


# From the largest to the smallest.
_SCALES = [
    _Scale(108, 37, LARGE, LARGE, drop=3, framed=True, deck=MEDIUM, pot_rows=3, bet_rows=2),
    _Scale(96, 32, MEDIUM, LARGE, drop=3, framed=True, deck=MEDIUM, pot_rows=2, bet_rows=2),
    _Scale(90, 27, MEDIUM, MEDIUM, drop=2, framed=True, deck=SMALL, pot_rows=2),
    _Scale(78, 20, SMALL, MEDIUM, drop=2, deck=SMALL, pot_rows=2),
    _Scale(78, 18, SMALL, MEDIUM, drop=1),
    _Scale(78, 15, SMALL, SMALL, drop=1),
    _Scale(72, 13, TINY, TINY, drop=1),
]
_FROM_DECK_TO_POT = 14  # columns
_FROM_POT_TO_PRINT = 3  # rows, down to the game's name on the cloth

_LEFT, _MIDDLE, _RIGHT = -1, 0, 1


class _Chair(NamedTuple):
    """Where a seat is: in which third of the table, and whether on my side of it."""

    column: int
    is_near: bool


_MINE = _Chair(_MIDDLE, is_near=True)
_NEAR_LEFT = _Chair(_LEFT, is_near=True)
_FAR_LEFT = _Chair(_LEFT, is_near=False)
_OPPOSITE = _Chair(_MIDDLE, is_near=False)
_FAR_RIGHT = _Chair(_RIGHT, is_near=False)
_NEAR_RIGHT = _Chair(_RIGHT, is_near=True)

# For each number of players, their chairs clockwise from mine.
_CHAIRS = {
    0: [],
    1: [_MINE],
    2: [_MINE, _OPPOSITE],
    3: [_MINE, _FAR_LEFT, _FAR_RIGHT],
    4: [_MINE, _FAR_LEFT, _OPPOSITE, _FAR_RIGHT],
    5: [_MINE, _NEAR_LEFT, _FAR_LEFT, _FAR_RIGHT, _NEAR_RIGHT],
    6: [_MINE, _NEAR_LEFT, _FAR_LEFT, _OPPOSITE, _FAR_RIGHT, _NEAR_RIGHT],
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
    """Whether there is room for the oval table. If not, `narrow.py` draws one."""
    smallest = _SCALES[-1]
    return smallest.width <= width and smallest.height <= height


@lru_cache(maxsize=4)
def draw_felt(table: TableView, voice: Voice, width: int, height: int) -> list[Row]:
    """Draw the table. The game's name is printed on the cloth, where there is room."""
    return _Felt(table, voice, width, height).draw()


def my_rows(width: int, height: int) -> int:
    """How many rows at the foot of the table hold my own cards and plate."""
    scale = _scale_for(width, height)
    return scale.my_cards.height + scale.plate_rows + 1


def _scale_for(width: int, height: int) -> _Scale:
    """The largest scale that fits, or else the smallest."""
    for scale in _SCALES:
        if scale.width <= width and scale.height <= height:
            return scale
    return _SCALES[-1]


def _bare_table(scale: _Scale, width: int, height: int) -> Canvas:
    bend = min(height, width // 5)
    if scale.framed:
        return Canvas(draw_oval(width, height, margin=3, rail=2, bend=bend))
    return Canvas(draw_oval(width, height, margin=1, rail=1, bend=bend))


class _Felt:
    """Works out where everything goes, and then paints it from the bottom layer to the top."""

    def __init__(self, table: TableView, voice: Voice, width: int, height: int) -> None:
        scale = _scale_for(width, height)
        self._table = table
        self._voice = voice
        self._width = width
        self._height = height
        self._scale = scale
        self._canvas = _bare_table(scale, width, height)
        self._name_in_print: Row = [("print", voice.say(TABLE_PRINT))]

        # The pot, with its stacks above its label, is centred between the two rows of cards.
        first_free_row = scale.plate_rows + scale.their_cards.height + 1
        last_free_row = height - my_rows(width, height) - 1
        pot_x = width // 2
        pot_y = (first_free_row + last_free_row + scale.pot_rows - 1) // 2
        self._pot = (pot_x, pot_y)
        self._deck = (pot_x - _FROM_DECK_TO_POT, pot_y - 1) if scale.deck else self._pot
        # The print stays clear of my bet, which may take two rows.
        self._has_room_for_print = pot_y + _FROM_POT_TO_PRINT + 2 <= last_free_row

        self._places: dict[int, _Place] = {}
        for seat, chair in zip(table.seats, _CHAIRS[len(table.seats)], strict=True):
            self._places[seat.seat] = self._place(seat, chair)

    def draw(self) -> list[Row]:
        table = self._table
        scale = self._scale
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

    def _place(self, seat: SeatView, chair: _Chair) -> _Place:
        """Lay out one seat from the rail inwards: its plate, its cards, and its bet."""
        scale = self._scale
        if chair == _MINE:
            size = scale.my_cards
            caption = self._table.my_card
        else:
            size = scale.their_cards
            caption = None
        plate = draw_plate(seat, caption, scale.plate_width, framed=scale.framed)

        # Each column has a third of the width. A plate at an end keeps to the inner side.
        third = self._width // 3
        slack = (third - scale.plate_width) // 2
        x = self._width // 2 + chair.column * (third - slack)

        drop = 0 if chair.column == _MIDDLE else scale.drop
        if chair.is_near:
            plate_top = self._height - drop - len(plate)
            cards_top = plate_top - size.height
            bet_row = cards_top - (2 if scale.bet_rows else 1)
        else:
            plate_top = drop
            cards_top = plate_top + len(plate)
            bet_row = cards_top + size.height + scale.bet_rows

        # The dealer's button lies beside the bet, and away from the rail.
        from_bet_to_button = 10 if scale.bet_rows else 7
        if chair.column == _RIGHT:
            button_left = x - from_bet_to_button - (width_of(DEALER_BUTTON) - 1)
        else:
            button_left = x + from_bet_to_button

        room_for_cards = min(third - 2, scale.plate_width + 4)
        return _Place(
            plate=plate,
            plate_corner=(x - scale.plate_width // 2, plate_top),
            stack=(x, plate_top + len(plate) // 2),
            size=size,
            lefts=cards.fan(max(len(seat.cards), 1), size, x, room_for_cards),
            cards_top=cards_top,
            bet=(x, bet_row),
            button=(button_left, bet_row),
        )

    def _paint_seat(self, seat: SeatView, place: _Place) -> None:
        canvas = self._canvas
        canvas.put(*place.plate_corner, *place.plate)
        if seat.cards:
            cards.paint_hand(canvas, seat.cards, place.size, place.lefts, place.cards_top)
        if seat.dealer:
            canvas.put(*place.button, DEALER_BUTTON)
        if seat.bet:
            self._paint_bet(seat.bet, *place.bet)

    def _paint_bet(self, amount: int, x: int, y: int) -> None:
        if self._scale.bet_rows:
            after_stacks = paint_stacks(self._canvas, amount, x - 1, y, self._scale.bet_rows)
            self._canvas.write(after_stacks, y, [("strong", str(amount))])
        else:
            self._canvas.write_centred(x, y, [*chips_in_a_row(amount), ("strong", f" {amount}")])

    def _paint_bubble(self, text: str, place: _Place) -> None:
        """Paint chat over the last row of the speaker's plate, where it hides no card or total."""
        x, y = place.plate_corner
        plate_width = width_of(place.plate[0])
        quoted = self._voice.say("“{chat}”", chat=text)
        words: Row = [("", f" {quoted} ")]
        width = min(max(plate_width, width_of(words)), self._width // 3)
        centred_on_plate = x + (plate_width - width) // 2
        left = max(0, min(centred_on_plate, self._width - width))
        bubble = [("bubble", part) for _, part in fit(words, width, "centre")]
        self._canvas.put(left, y + len(place.plate) - 1, bubble)

    def _paint_banners(self) -> None:
        """Paint the banners in one row, under the pot and the note that goes with it."""
        table = self._table
        x, y = self._pot
        row = clipped([("banner", f"  {'  '.join(table.banners)}  ")], self._width - 8)
        below = 2 if table.pot_label.text and table.note.text else 1
        self._canvas.put(x - width_of(row) // 2, y + below, row)

    def _paint_middle(self) -> None:
        """Paint the deck, the game's name, the pot and its note."""
        table = self._table
        canvas = self._canvas
        deck = self._scale.deck
        x, y = self._pot
        label: Row = [table.pot_label]
        if deck and table.is_in_play:
            deck_x, deck_y = self._deck
            left = deck_x - deck.width // 2
            top = deck_y - deck.height // 2
            canvas.put(left, top, *cards.draw_card(FACE_DOWN, deck))
        if self._has_room_for_print:
            canvas.write_centred(x, y + _FROM_POT_TO_PRINT, self._name_in_print)
        if table.pot and self._scale.pot_rows:
            paint_stacks(canvas, table.pot, x, y - 1, self._scale.pot_rows)
        elif table.pot:
            label = [*pot_in_a_row(table.pot), ("", " "), *label]
        canvas.write_centred(x, y, label)
        note = clipped([table.note], self._width // 2)
        note_row = y + 1 if table.pot_label.text else y
        canvas.write_centred(x, note_row, note)

    def _paint_directions(self) -> None:
        """Paint how to join, and the table's settings, between the two rows of plates."""
        room = self._height - 2 * (self._scale.plate_rows + self._scale.drop)
        lines: list[Row] = []
        for direction in self._table.directions:
            style = "strong" if direction.is_way_in else "quiet"
            for text in wrap(str(direction), self._width - 10, indent=0):
                lines.append([(style, text)])
        facts = ([("good", text)] for text in self._table.settings)
        settings = flowed(facts, self._width - 16, " · ")
        lines = [*lines[: room - len(settings)], *settings]
        if len(lines) + 4 <= room:
            lines = [self._name_in_print, [], *lines]
        top = (self._height - len(lines)) // 2
        for y, line in enumerate(lines, top):
            self._canvas.write_centred(self._width // 2, y, line)

    def _middle_of(self, spot: TableSpot) -> Point | None:
        if spot.kind == "deck":
            return self._deck
        if spot.kind == "pot":
            return self._pot
        place = self._places.get(spot.seat)
        if place is None:
            return None
        if spot.kind == "hand":
            left = place.lefts.start + spot.card * place.lefts.step
            return left + place.size.width // 2, place.cards_top + place.size.height // 2
        return place.bet if spot.kind == "bet" else place.stack
