"""A player's name plate: who they are, their stack, and what they are doing."""

from fifteen_client.screen.rows import Row, fit, spread, width_of
from fifteen_client.view.types import SeatView

DEALER_BUTTON: Row = [("dealer", " D ")]
_ROOMY = 23  # a bar this wide has room for a chip, and for every digit of a stack
_SIGNS = {"moving": "▶ ", "winning": "★ "}
_LIT_FRAMES = {"moving": "plate turn", "winning": "plate good"}


def draw_plate(seat: SeatView, caption: str | None, width: int, *, framed: bool) -> list[Row]:
    """Draw a plate. It has two rows, one more with a caption, and two more in a frame."""
    inner = width - 2 if framed else width
    text_width = inner - 2
    lines = [_status_and_total(seat, text_width)]
    if caption is not None:
        lines.append(fit([("quiet", caption)], text_width, "centre"))
    rows = [name_bar(seat, inner)]
    for line in lines:
        rows.append(_on_plate([("", " "), *line, ("", " ")]))
    if framed:
        return _in_frame(rows, inner, seat.role)
    return rows


def _in_frame(rows: list[Row], inner: int, role: str) -> list[Row]:
    """Put a frame round rows that are `inner` wide. It is heavy for a seat that is lit up."""
    if role in _LIT_FRAMES:
        style = _LIT_FRAMES[role]
        top_left, top_right, bottom_left, bottom_right, across, down = "┏┓┗┛━┃"
    else:
        style = "plate rim"
        top_left, top_right, bottom_left, bottom_right, across, down = "╭╮╰╯─│"
    return [
        [(style, top_left + across * inner + top_right)],
        *([(style, down), *row, (style, down)] for row in rows),
        [(style, bottom_left + across * inner + bottom_right)],
    ]


def name_bar(seat: SeatView, width: int) -> Row:
    """The name and the stack. It lights up for the player to move, and for a winner."""
    if width >= _ROOMY:
        stack = [("chip-100", " ●"), ("strong", f" {seat.chips} ")]
    else:
        stack = [("strong", f" {_rounded(seat.chips)} ")]
    name = _name(seat, room=width - 1 - width_of(stack))
    row = spread([("", " "), *name], stack, width)
    if seat.role in _SIGNS:
        return [(seat.role, text) for _, text in row]
    return _on_plate(row)


def _name(seat: SeatView, room: int) -> Row:
    """The longest form of the name that fits, with its tag if that fits too."""
    sign = _SIGNS.get(seat.role, "")
    style = "quiet" if seat.role == "out" else "strong"
    name: Row = [(style, sign + seat.long_name)]
    if width_of(name) > room:
        name = [(style, sign + seat.name)]
    if width_of(name) > room and seat.name_differs_at:
        name = [(style, sign + _shortened(seat, room - len(sign)))]
    tagged = [*name, ("quiet", f" {seat.tag}")]
    if seat.tag and width_of(tagged) <= room:
        name = tagged
    return fit(name, min(width_of(name), room))


def _shortened(seat: SeatView, room: int) -> str:
    """A name without its middle, so that it can be told from one that begins the same."""
    common = seat.name[: seat.name_differs_at]
    distinct = seat.name[seat.name_differs_at :]
    kept = max(room - len("…") - len(distinct), room // 3)
    if kept >= len(common):
        return seat.name
    return f"{common[:kept]}…{distinct}"


def _rounded(chips: int) -> str:
    if chips >= 10_000_000:
        return f"{chips // 1_000_000}M"
    if chips >= 10_000:
        return f"{chips // 1000}k"
    return str(chips)


def _status_and_total(seat: SeatView, width: int) -> Row:
    total = seat.total.style, seat.total.long
    if width_of([seat.status, total]) + 2 > width:
        total = seat.total.style, seat.total.medium
    room = width
    if seat.total.long:
        room -= width_of([total]) + 1
    return spread(fit([seat.status], max(room, 0)), [total], width)


def _on_plate(row: Row) -> Row:
    return [(f"plate {style}", text) for style, text in row]
