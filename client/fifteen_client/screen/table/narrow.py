"""The table on a small screen: a row for each of the others, then the pot, then my own hand."""

from functools import lru_cache

from fifteen_client.screen.rows import Row, clipped, joined, width_of
from fifteen_client.screen.table import cards
from fifteen_client.screen.table.canvas import Canvas
from fifteen_client.screen.table.cards import SMALL
from fifteen_client.screen.table.chips import chips_in_a_row, pot_in_a_row
from fifteen_client.screen.table.flights import Point, paint_flying, paint_sliding
from fifteen_client.screen.table.plates import name_bar
from fifteen_client.view.motion import Spot
from fifteen_client.view.types import FACE_DOWN, SeatView, TableView

_LEAST_STATUS = 6
_LEAST_HAND = 25  # the columns for the longest draw and its total
_WIDEST_NAME_BAR = 28


@lru_cache(maxsize=4)
def draw_narrow(table: TableView, width: int, height: int) -> list[Row]:
    """At most `height` rows, if that is at least one for each seat and one for the pot."""
    return _Narrow(table, width, height).draw()


def draw_my_hand(table: TableView, width: int, height: int) -> list[Row]:
    """The foot of the small table, from under the pot."""
    alone = table._replace(seats=table.seats[:1], flights=())
    return draw_narrow(alone, width, min(height, SMALL.height + 1) + 1)[1:]


class _Narrow:
    def __init__(self, table: TableView, width: int, height: int) -> None:
        self._table, self._width = table, width
        self._bar = min(width - _LEAST_HAND, _WIDEST_NAME_BAR)
        others = table.seats[1:]
        # Spare rows go first to my card's caption, then to its picture, then to blank rows.
        spare = height - len(others) - 2
        self._has_caption = spare >= 1
        self._has_picture = spare >= SMALL.height
        spare -= SMALL.height if self._has_picture else min(spare, 1)
        step = 2 if spare >= len(others) + 1 else 1
        self._rows = {seat.seat: step * number for number, seat in enumerate(others)}
        gap = 1 if step == 1 and spare >= 2 else 0
        self._pot_row = step * len(others) + gap
        self._my_top = self._pot_row + step + gap
        my_rows = SMALL.height if self._has_picture else 1
        if self._has_caption:
            my_rows += 1
        if table.seats:
            self._rows[table.seats[0].seat] = self._my_top
        self._canvas = Canvas([[("felt", " ")] * width] * (self._my_top + my_rows))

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
        room = self._width - self._bar - 2
        self._paint_name(seat, y)
        long = seat.total.style, seat.total.long
        short = seat.total.style, seat.total.short
        hand = cards.hand_in_a_row(seat.cards, room - width_of([short]) - 1)
        # A shown hand reads as a sum. Any other total is in words, if they fit beside the status.
        status: Row = joined([chips_in_a_row(seat.bet, most=3), clipped([seat.status], room)], " ")
        is_shown = FACE_DOWN not in seat.cards and not seat.mine
        for total in [short] if is_shown else [long, short]:
            left = joined([hand, clipped([total], room)], " ")
            if width_of(left + status) + 2 <= room:
                break
        self._canvas.write(self._bar + 2, y, left)
        free = room - width_of(left) - 2
        if seat.says and free >= _LEAST_STATUS:
            bubble = clipped([("bubble", f" {seat.says} ")], free + 1)
            self._canvas.put(self._width - width_of(bubble), y, bubble)
        elif free >= min(width_of(status), _LEAST_STATUS):
            status = status if width_of(status) <= free else clipped([seat.status], free)
            self._canvas.write(self._width - 1 - width_of(status), y, status)

    def _paint_mine(self, seat: SeatView) -> None:
        canvas, y = self._canvas, self._my_top
        if self._has_picture:
            self._paint_name(seat, y)
            canvas.write(1, y + 1, clipped([seat.status], self._bar - 1))
            canvas.write(1, y + 2, clipped([(seat.total.style, seat.total.long)], self._bar - 1))
            if seat.cards:
                cards.paint_hand(canvas, seat.cards, SMALL, self._my_lefts(), y)
        else:
            self._paint_row(seat)
        if self._has_caption:
            below = y + SMALL.height if self._has_picture else y + 1
            canvas.write(self._bar + 2, below, [("quiet", self._table.my_card)])

    def _paint_name(self, seat: SeatView, y: int) -> None:
        self._canvas.put(0, y, name_bar(seat, self._bar))
        if seat.dealer:
            self._canvas.put(self._bar, y, [("dealer", "D")])

    def _my_lefts(self) -> range:
        count = max(len(self._table.seats[0].cards), 1)
        step = cards.fan(count, SMALL, 0, self._width - self._bar - 2).step
        return range(self._bar + 2, self._bar + 2 + count * step, step)

    def _middle_of(self, spot: Spot) -> Point | None:
        if spot.kind in ("deck", "pot"):
            return self._width // 2, self._pot_row
        y = self._rows.get(spot.seat)
        if y is None:
            return None
        if spot.kind == "stack":
            return self._bar - 4, y
        if spot.kind == "bet":
            return self._width - 6, y
        if y == self._my_top and self._has_picture:
            return self._bar + 4 + spot.card * self._my_lefts().step, y + 1
        return self._bar + 3 + 3 * spot.card, y
