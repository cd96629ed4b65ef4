"""A player's name plate: who they are, their stack, and what they are doing."""

from fifteen_client.screen.rows import Row, fit, spread, width_of
from fifteen_client.view.types import SeatView

DEALER_BUTTON: Row = [("dealer", " D ")]
_ROOMY = 23  # a bar this wide has room for a chip, and for every digit of a stack
_SIGNS = {"moving": "▶ ", "winning": "★ "}


def draw_plate(seat: SeatView, caption: str | None, width: int, *, framed: bool) -> list[Row]:
    """Two rows, one more with a caption, and two more in a frame."""
    inner = width - 4 if framed else width - 2
    lines = [_doing(seat, inner)]
    if caption is not None:
        lines.append(fit([("quiet", caption)], inner, "centre"))
    if not framed:
        rest = [_on("plate", [("", " "), *line, ("", " ")]) for line in lines]
        return [name_bar(seat, width), *rest]
    rim = {"moving": "turn", "winning": "good"}.get(seat.role, "rim")
    top_left, top_right, low_left, low_right, across, down = "╭╮╰╯─│" if rim == "rim" else "┏┓┗┛━┃"
    side = (f"plate {rim}", down)
    return [
        [(f"plate {rim}", top_left + across * (width - 2) + top_right)],
        [side, *name_bar(seat, width - 2), side],
        *([side, *_on("plate", [("", " "), *line, ("", " ")]), side] for line in lines),
        [(f"plate {rim}", low_left + across * (width - 2) + low_right)],
    ]


def name_bar(seat: SeatView, width: int) -> Row:
    """The name and the stack. It lights up for the player to move, and for a winner."""
    stack: Row = [("strong", f" {_rounded(seat.chips)} ")]
    if width >= _ROOMY:
        stack = [("chip-100", " ●"), ("strong", f" {seat.chips} ")]
    room = width - 1 - width_of(stack)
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
    row = spread([("", " "), *fit(name, min(width_of(name), room))], stack, width)
    if seat.role in _SIGNS:
        return [(seat.role, text) for _, text in row]
    return _on("plate", row)


def _shortened(seat: SeatView, room: int) -> str:
    """A name without its middle, so that it can be told from one that begins the same."""
    start, end = seat.name[: seat.name_differs_at], seat.name[seat.name_differs_at :]
    kept = max(room - 1 - len(end), room // 3)
    return f"{start[:kept]}…{end}" if kept < len(start) else seat.name


def _rounded(chips: int) -> str:
    if chips >= 10_000_000:
        return f"{chips // 1_000_000}M"
    return f"{chips // 1000}k" if chips >= 10_000 else str(chips)


def _doing(seat: SeatView, width: int) -> Row:
    total = seat.total.style, seat.total.long
    if width_of([seat.status, total]) + 2 > width:
        total = seat.total.style, seat.total.medium
    room = width - width_of([total]) - 1 if seat.total.long else width
    return spread(fit([seat.status], max(room, 0)), [total], width)


def _on(ground: str, row: Row) -> Row:
    return [(f"{ground} {style}", text) for style, text in row]
