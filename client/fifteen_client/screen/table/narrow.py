"""The table on a small screen: a row for each of the others, then the pot, then my own hand."""

from functools import lru_cache

from fifteen_client.screen.rows import Row, clipped, joined, width_of
from fifteen_client.screen.table import cards
from fifteen_client.screen.table.canvas import Canvas
from fifteen_client.screen.table.cards import SMALL
from fifteen_client.screen.table.chips import chips_in_a_row, pot_in_a_row
from fifteen_client.screen.table.flights import Point, paint_flying, paint_sliding
from fifteen_client.screen.table.plates import name_bar
from fifteen_client.view.motion import TableSpot
from fifteen_client.view.types import FACE_DOWN, SeatView, TableView

_LEAST_STATUS = 6  # columns. With fewer, a status or a bubble is left out
_LEAST_HAND = 25  # the columns for the longest draw and its total
_WIDEST_NAME_BAR = 28


@lru_cache(maxsize=4)
def draw_narrow(table: TableView, width: int, height: int) -> list[Row]:
    """Draw the table in at most `height` rows. It needs one for each seat and one for the pot."""
    return _Narrow(table, width, height).draw()


def draw_my_hand(table: TableView, width: int, height: int) -> list[Row]:
    """Draw only the foot of the small table, from under the pot."""
    alone = table._replace(seats=table.seats[:1], flights=())
    hand_height = min(height, SMALL.height + 1)  # the picture and its caption
    _pot_row, *hand = draw_narrow(alone, width, 1 + hand_height)
    return hand


class _Narrow:
    """Gives each seat its row, and then paints them. A row is a name bar, a hand and a status."""

    def __init__(self, table: TableView, width: int, height: int) -> None:
        self._table = table
        self._width = width
        self._bar_width = min(width - _LEAST_HAND, _WIDEST_NAME_BAR)
        self._hand_left = self._bar_width + 2  # past the dealer's button
        others = table.seats[1:]

        # Spare rows go first to my card's caption, then to its picture, then to blank rows.
        spare = height - len(others) - 2  # the pot and I need a row each
        self._has_caption = spare >= 1
        self._has_picture = spare >= SMALL.height
        my_height = SMALL.height if self._has_picture else 1
        if self._has_caption:
            my_height += 1
        spare -= my_height - 1

        step, around_pot = _spacing(spare, len(others))
        self._rows = {seat.seat: step * number for number, seat in enumerate(others)}
        self._pot_row = step * len(others) + around_pot
        self._my_top = self._pot_row + step + around_pot
        if table.seats:
            self._rows[table.seats[0].seat] = self._my_top
        self._canvas = Canvas([[("felt", " ")] * width] * (self._my_top + my_height))

    def draw(self) -> list[Row]:
        table = self._table
        paint_sliding(self._canvas, table, self._middle_of)
        for seat in table.seats[1:]:
            self._paint_row(seat)
        pot = joined([pot_in_a_row(table.pot), clipped([table.pot_label], self._width)], " ")
        middle = joined([pot, clipped([table.note], self._width)], "  ")
        self._canvas.write_centred(self._width // 2, self._pot_row, clipped(middle, self._width))
        if table.seats:
            self._paint_mine(table.seats[0])
        paint_flying(self._canvas, table, self._middle_of, [cards.hand_in_a_row([FACE_DOWN], 2)])
        return self._canvas.rows()

    def _paint_row(self, seat: SeatView) -> None:
        y = self._rows[seat.seat]
        room = self._width - self._hand_left
        self._paint_name(seat, y)
        status = joined([chips_in_a_row(seat.bet, most=3), clipped([seat.status], room)], " ")
        hand = _hand_and_total(seat, room, width_of(status))
        self._canvas.write(self._hand_left, y, hand)
        free = room - width_of(hand) - 2
        if seat.says and free >= _LEAST_STATUS:
            bubble = clipped([("bubble", f" {seat.says} ")], free + 1)
            self._canvas.put(self._width - width_of(bubble), y, bubble)
        elif free >= min(width_of(status), _LEAST_STATUS):
            if width_of(status) > free:
                status = clipped([seat.status], free)  # without the chips
            self._canvas.write(self._width - 1 - width_of(status), y, status)

    def _paint_mine(self, seat: SeatView) -> None:
        canvas = self._canvas
        y = self._my_top
        if self._has_picture:
            self._paint_name(seat, y)
            total = (seat.total.style, seat.total.long)
            room = self._bar_width - 1
            canvas.write(1, y + 1, clipped([seat.status], room))
            canvas.write(1, y + 2, clipped([total], room))
            if seat.cards:
                cards.paint_hand(canvas, seat.cards, SMALL, self._my_lefts(), y)
        else:
            self._paint_row(seat)
        if self._has_caption:
            below = y + SMALL.height if self._has_picture else y + 1
            canvas.write(self._hand_left, below, [("quiet", self._table.my_card)])

    def _paint_name(self, seat: SeatView, y: int) -> None:
        self._canvas.put(0, y, name_bar(seat, self._bar_width))
        if seat.dealer:
            self._canvas.put(self._bar_width, y, [("dealer", "D")])

    def _my_lefts(self) -> range:
        count = max(len(self._table.seats[0].cards), 1)
        step = cards.fan(count, SMALL, 0, self._width - self._hand_left).step
        return range(self._hand_left, self._hand_left + count * step, step)

    def _middle_of(self, spot: TableSpot) -> Point | None:
        if spot.kind in ("deck", "pot"):
            return self._width // 2, self._pot_row
        y = self._rows.get(spot.seat)
        if y is None:
            return None
        if spot.kind == "stack":
            return self._bar_width - 4, y
        if spot.kind == "bet":
            return self._width - 6, y
        if y == self._my_top and self._has_picture:
            left = self._hand_left + spot.card * self._my_lefts().step
            return left + SMALL.width // 2, y + SMALL.height // 2
        return self._hand_left + spot.card * len("9♣ ") + 1, y


def _spacing(spare_rows: int, other_seats: int) -> tuple[int, int]:
    """The rows from each seat to the next, and the extra blank rows on each side of the pot."""
    if spare_rows >= other_seats + 1:  # a blank row under every seat, and under the pot
        return 2, 0
    if spare_rows >= 2:
        return 1, 1
    return 1, 0


def _hand_and_total(seat: SeatView, room: int, status_width: int) -> Row:
    """A shown hand reads as a sum. Any other total is in words, if they fit beside the status."""
    short: Row = [(seat.total.style, seat.total.short)]
    hand = cards.hand_in_a_row(seat.cards, room - width_of(short) - 1)
    if seat.mine or FACE_DOWN in seat.cards:
        in_words = joined([hand, clipped([(seat.total.style, seat.total.long)], room)], " ")
        if width_of(in_words) + status_width + 2 <= room:
            return in_words
    return joined([hand, clipped(short, room)], " ")
