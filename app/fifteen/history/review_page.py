"""A review in words."""

from collections.abc import Iterator, Sequence

from fifteen_bots.moves import cost
from fifteen_bots.review.judge import Mistake, Progress, Review, review
from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.strategy import Move, View
from fifteen_client.view.words import Page, Voice, counted
from fifteen_protocol.messages import Seat

_WHEN = {
    "ante": "before the deal",
    "declare": "play or pass",
    "bet": "the betting",
    "draw": "the draw",
}


def review_page(
    hands: Sequence[RecordedHand], voice: Voice, progress: Progress | None = None
) -> Page:
    """It can take half a second a hand, so call it in a thread."""
    return Page("Review", list(describe(review(hands, progress), spoken=voice.spoken)))


def describe(found: Review, *, spoken: bool) -> Iterator[str]:
    if found.hands:
        luck = round(found.luck)
        yield f"Over {counted(found.hands, 'hand')} you {_fared(found.result)}."
        yield f"  Luck of the cards: about {_signed(luck, spoken)}"
        yield f"  Play, yours against theirs: about {_signed(found.result - luck, spoken)}"
        yield "The split is an estimate, and rough over a few hands."
    elif not found.unjudged:
        yield "You have no finished hand to review."
    if found.unjudged:
        yield f"Left out: {counted(found.unjudged, 'hand')} with gaps in your record."
        yield f"As far as it shows, you {_fared(found.unjudged_result)} there."
    if found.hands and not found.costliest:
        yield ""
        yield "The expert finds no decision of yours that cost as much as half a chip."
    elif found.hands:
        yield ""
        yield "What cost you most, judged only by what you could know at the time:"
    for number, mistake in enumerate(found.costliest, 1):
        yield ""
        yield from _mistake(number, mistake, spoken)


def _mistake(number: int, mistake: Mistake, spoken: bool) -> Iterator[str]:
    view, made = mistake.view, mistake.made
    table, voice = view.table, Voice(spoken=spoken)
    yield f"{number}. Hand {table.hand}, {_WHEN[table.phase]}. The pot was {table.pot}."
    for seat in table.seats:
        yield f"     {_seat(view, seat, voice)}"
    said = _move(view, Move(made.action, made.amount if made.action == "bet" else None))
    who = "The host moved for you" if made.forced else "Your move"
    yield f"   {who}: {said}. Better: {_move(view, mistake.better)}."
    chips = counted(max(round(mistake.cost), 1), "chip")
    basis = "solved, against perfect play" if mistake.solved else "an estimate"
    yield f"   On average that costs about {chips} ({basis})."


def _seat(view: View, seat: Seat, voice: Voice) -> str:
    name = "You" if seat == view.me else seat.name
    if seat.seat == view.table.dealer:
        name += " (dealer)"
    if seat.status != "playing":
        return f"{name}: passed."
    facts = []
    if seat == view.me and view.you.card:
        cards = voice.cards((view.you.card, *seat.open))
        facts.append(f"{cards}, making {view.you.total}" if seat.open else cards)
    elif seat.open:
        facts.append(f"showing {voice.cards(seat.open)}")
    if seat.forfeit:
        facts.append("counted as over")
    elif view.table.phase == "draw" and seat != view.me and not seat.open:
        facts.append("stopped with no open card" if seat.last else "yet to draw")
    if seat.bet:
        facts.append(f"bet {seat.bet}")
    facts.append(f"{counted(seat.chips, 'chip')} left" if seat.chips else "all-in")
    return f"{name}: {', '.join(facts)}."


def _move(view: View, move: Move) -> str:
    if move.action == "call":
        return f"call {cost(view, move)}"
    if move.action == "bet":
        return f"{'raise to' if 'call' in view.legal else 'bet'} {move.amount}"
    return move.action


def _fared(chips: int) -> str:
    if not chips:
        return "broke even"
    return f"{'won' if chips > 0 else 'lost'} {counted(abs(chips), 'chip')}"


def _signed(chips: int, spoken: bool) -> str:
    if spoken and chips:
        return f"{'plus' if chips > 0 else 'minus'} {abs(chips)}"
    return f"{chips:+}" if chips else "0"
