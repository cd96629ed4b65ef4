"""The seats and the pot. The others sit round the pot, clockwise from my left."""

from typing import NamedTuple

from fifteen_client.text.words import counted
from fifteen_client.ui.screen.cards import draw_cards, draw_empty_place
from fifteen_client.ui.screen.rows import Row, beside, box, fit, padded, spread, width_of
from fifteen_client.ui.situation import Situation
from fifteen_client.ui.status import seat_status
from fifteen_protocol import SEATS
from fifteen_protocol.cards import LIMIT, total
from fifteen_protocol.events import Result
from fifteen_protocol.messages import Seat, TableState


class CardSizes(NamedTuple):
    others: int
    mine: int


_SIZES = [CardSizes(*pair) for pair in ((7, 7), (5, 7), (5, 5), (3, 5), (3, 3), (1, 3))]
_FACTS_WIDTH = 29


class Felt:
    def __init__(self, situation: Situation, table: TableState, width: int, height: int) -> None:
        """Takes the largest cards that fit in `height` rows."""
        self._situation, self._table, self._width = situation, table, width
        self._near = situation.me or next(iter(table.seats), None)
        start = self._near.seat if self._near else 0
        self._others = sorted(table.seats, key=lambda seat: (seat.seat - start) % SEATS)[1:]
        self._sizes = next((s for s in _SIZES if self._fits(s, height)), _SIZES[-1])

    def far_side(self) -> list[Row]:
        width = self._width // 3
        boxes = [self._seat_box(seat, width) for seat in self._others]
        if len(boxes) <= 3:
            rows = [*(beside(boxes) or [[]]), self._pot(" · ")]
        else:
            pot = padded([[]] * (self._sizes.others // 2 + 1) + self._pot_rows(), len(boxes[0]))
            middle = [fit(row, width, "centre") for row in pot]
            rows = beside(boxes[1:-1]) + beside([boxes[0], middle, boxes[-1]])
        return [fit(row, self._width, "centre") for row in rows]

    def near_side(self) -> list[Row]:
        """My seat, or for a spectator the first one."""
        seat, width, height = self._near, self._width // 3 * 3, self._sizes.mine
        if seat is None:
            return []
        cards = self._cards(seat, height, width - 5 - _FACTS_WIDTH)
        facts = padded([], height // 2 - 1) + self._facts(seat)
        rows = beside([cards, facts], gap=2) if any(cards) else facts
        framed = self._frame(seat, counted(seat.chips, "chip"), padded(rows, height), width)
        return [fit(row, self._width, "centre") for row in framed]

    def _fits(self, sizes: CardSizes, height: int) -> bool:
        seat = sizes.others + 3
        far = 2 * seat if len(self._others) > 3 else seat + 1
        # Three cards must fit side by side in the others' seats.
        return far + sizes.mine + 2 <= height and 3 * (sizes.others + 3) + 3 <= self._width // 3

    def _seat_box(self, seat: Seat, width: int) -> list[Row]:
        cards = self._cards(seat, self._sizes.others, width - 4)
        status = spread(self._status(seat), self._total(seat), width - 4)
        return self._frame(seat, str(seat.chips), [*cards, status], width)

    def _frame(self, seat: Seat, chips: str, rows: list[Row], width: int) -> list[Row]:
        moving, mine = seat is self._situation.mover, seat is self._situation.me
        out = seat.status != "playing" and self._table.phase != "waiting"
        tags = ["bot"] * seat.bot + ["dealer"] * (seat.seat == self._table.dealer)
        tail: Row = [("quiet", f" ({', '.join(tags)})")] if tags else []
        name = "▶ " * moving + (f"You, {seat.name}" if mine else seat.name)
        title: Row = [("turn" if moving else "quiet" if out else "strong", name)]
        room = width - 6 - len(chips)
        if width_of(title + tail) > room and "dealer" in tags:
            tail = [("quiet", " (dealer)")]
        title = fit(title, min(width_of(title), room - width_of(tail))) + tail
        return box(title, [("strong", chips)], rows, width, "turn" if moving else "quiet", moving)

    def _cards(self, seat: Seat, height: int, width: int) -> list[Row]:
        situation = self._situation
        if seat.status != "playing":
            return padded([], height)
        if self._table.phase == "ante":
            return draw_empty_place(height)
        mine = situation.you.card if situation.you and seat is situation.me else None
        if self._table.phase == "result" and self._table.opener is None and not mine:
            return padded([], height)
        closed = seat.card or (None if situation.hidden else mine)
        return draw_cards([closed, *seat.open], height, width)

    def _facts(self, seat: Seat) -> list[Row]:
        situation, you = self._situation, self._situation.you
        stake: Row = [("quiet", f"{seat.stake} in the pot")] if seat.stake else []
        status = self._status(seat)
        doing = (
            [*status, ("quiet", " · "), *stake] if width_of(status) and stake else status + stake
        )
        if you and seat.status == "playing" and self._table.phase == "ante":
            return [[("quiet", "no card yet")], doing]
        if not (you and you.card and seat.status == "playing") or seat.card:
            return [self._total(seat), doing]
        if situation.hidden:
            return [[("quiet", "card and total hidden")], doing]
        over = (you.total or 0) > LIMIT
        return [
            [("bad" if over else "strong", f"total {you.total}" + f", over {LIMIT}" * over)],
            [("quiet", f"only you see the {situation.voice.card(you.card)}")],
            doing,
        ]

    def _total(self, seat: Seat) -> Row:
        welcome = self._situation.welcome
        if welcome is None or not (seat.card or seat.open):
            return []
        points = total([*filter(None, [seat.card]), *seat.open], welcome.rules.values)
        if seat.card is None:
            return (
                [("", f" shows {points}")] if seat is not self._near else [("", f"shows {points}")]
            )
        return [("bad", f"{points}, over")] if points > LIMIT else [("strong", f"total {points}")]

    def _status(self, seat: Seat) -> Row:
        result = next(iter(self._situation.last_result), None)
        if self._table.phase == "result" and isinstance(result, Result):
            net = next((o.net for o in result.outcomes if o.name == seat.name), 0)
            if net > 0:
                return [("good", f"★ up {net}")]
            if net < 0:
                return [("", "passed, " * (seat.status == "passed") + f"down {-net}")]
        style = "bad" if not seat.connected else "" if seat.status == "playing" else "quiet"
        return [(style, seat_status(self._situation, self._table, seat))]

    def _pot_rows(self) -> list[Row]:
        table = self._table
        carried: list[Row] = [[("quiet", f"{table.carried} carried over")]] if table.carried else []
        return [[("strong", f"pot {table.pot}")], *carried]

    def _pot(self, gap: str) -> Row:
        pot, *rest = self._pot_rows()
        return [*pot, *(part for row in rest for part in (("quiet", gap), *row))]
