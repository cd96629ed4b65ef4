"""A review in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fifteen_bots.moves import cost
from fifteen_bots.review.judge import Mistake, Progress, Review, review
from fifteen_bots.review.reasons import (
    AlreadyOver,
    DrawOdds,
    FreeToPlay,
    MissedBluff,
    Overbet,
    Price,
    Strength,
)
from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.strategy import Move, View
from fifteen_client.view.words import Page, Voice, counted
from fifteen_protocol.messages import Seat


class _Forms(NamedTuple):
    """The forms of a verb."""

    plain: str
    past: str
    gerund: str


_VERBS = {
    "check": _Forms("check", "checked", "Checking"),
    "call": _Forms("call", "called", "Calling"),
    "bet": _Forms("bet", "bet", "Betting"),
    "raise": _Forms("raise to", "raised to", "Raising to"),
    "pass": _Forms("pass", "passed", "Passing"),
    "play": _Forms("play", "played", "Playing"),
    "draw": _Forms("draw", "drew", "Drawing"),
    "enough": _Forms("enough", "stopped", "Stopping"),
}
_WHEN = {
    "ante": "before the deal",
    "declare": "play or pass",
    "bet": "the betting",
    "draw": "the draw",
}
_NO_MISTAKE = "The expert finds no decision of yours that cost as much as half a chip."


def review_page(
    hands: Sequence[RecordedHand], voice: Voice, progress: Progress | None = None
) -> Page:
    """The full review. It can take half a second a hand, so call it in a thread."""
    return Page("Review", list(describe(review(hands, progress), spoken=voice.spoken)))


def best_lesson(
    hands: Sequence[RecordedHand], voice: Voice, progress: Progress | None = None
) -> list[str]:
    """The player's costliest decision in three sentences, or praise if they made no mistake.

    It is empty if no hand could be judged. It is as slow as the full review.
    """
    found = review(hands, progress)
    if not found.lesson:
        return [f"Well played. {_NO_MISTAKE}"] if found.hands else []
    mistake, view = found.lesson, found.lesson.view
    held = f" with {_holding(view, voice)}" if view.you.card else " before the deal"
    return [
        f"In hand {view.table.hand} you {_move(view, _made(mistake)).past}{held}.",
        _why(mistake),
        f"{_move(view, mistake.better).gerund} was better, by about {_chips_lost(mistake)}.",
    ]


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
        yield _NO_MISTAKE
    elif found.hands:
        yield ""
        yield "What cost you most, judged only by what you could know at the time:"
    for number, mistake in enumerate(found.costliest, 1):
        yield ""
        yield from _mistake(number, mistake, spoken)


def _mistake(number: int, mistake: Mistake, spoken: bool) -> Iterator[str]:
    view, made = mistake.view, mistake.made
    table, voice = view.table, Voice(spoken=spoken)
    yield f"{number}. Hand {table.hand}, {_WHEN[table.phase]}. The pot was {table.pot or 'empty'}."
    for seat in table.seats:
        yield f"     {_seat(view, seat, voice)}"
    said = _move(view, _made(mistake)).plain
    who = "The host moved for you" if made.forced else "Your move"
    yield f"   {who}: {said}. Better: {_move(view, mistake.better).plain}."
    yield f"   {_why(mistake)}"
    basis = "solved, against perfect play" if mistake.solved else "an estimate"
    yield f"   On average that costs about {_chips_lost(mistake)} ({basis})."


def _why(mistake: Mistake) -> str:
    """The reason for the better move, in one sentence."""
    view = mistake.view
    yours = "your card" if view.you.card else "your seat"
    match mistake.reason:
        case DrawOdds(risk, drawing, stopping):
            return (
                f"The chance of going over was {risk:.0%}, and drawing was worth about "
                f"{drawing:.0%} of the pot, against {stopping:.0%} for stopping."
            )
        case AlreadyOver() if mistake.better.action == "draw":
            return "You were over, but another card might have hidden that from the others."
        case AlreadyOver():
            return "You were already over, and another card could only give that away."
        case FreeToPlay():
            return "Saying play costs nothing, and passing gives up your chance of the pot."
        case Price() as price:
            return (
                f"{_what_paying_buys(view, price)}, so you need to win {price.needed:.0%} of "
                f"it, and {yours} was worth about {price.share:.0%}."
            )
        case Strength(share, even):
            advice = "strong enough to bet more" if share > even else "too weak for that bet"
            return (
                f"{yours.capitalize()} was worth about {share:.0%} of the pot, where "
                f"{even:.0%} is average, so it was {advice}."
            )
        case Overbet() if view.you.card:
            return "A bet like that drives out the cards that you beat, and keeps in the rest."
        case Overbet():
            return "Before the deal, a bet like that is called only by the seats that gain by it."
        case MissedBluff():
            return f"{yours.capitalize()} was weak, but a bold bet often makes the others pass."


def _what_paying_buys(view: View, price: Price) -> str:
    """How the pot of a price follows from the one that was on the table."""
    stake = view.me.stake + price.chips
    if any(seat.stake > stake for seat in view.table.seats):
        result = f"let you play for {price.pot} of the pot"
    else:
        result = f"make the pot {price.pot}"
    if any(rival.chips and rival.stake < stake for rival in view.rivals):
        result += " if the others called too"
    return f"Paying {price.chips} would {result}"


def _made(mistake: Mistake) -> Move:
    made = mistake.made
    return Move(made.action, made.amount if made.action == "bet" else None)


def _chips_lost(mistake: Mistake) -> str:
    return counted(max(round(mistake.cost), 1), "chip")


def _holding(view: View, voice: Voice) -> str:
    """The player's total once the drawing has begun, and until then their closed card."""
    if view.table.phase == "draw":
        return f"a total of {view.you.total}"
    return voice.card(view.you.card or "")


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


def _move(view: View, move: Move) -> _Forms:
    """A move in words, with its chips."""
    raises = move.action == "bet" and "call" in view.legal
    chips = cost(view, move) if move.action == "call" else move.amount
    forms = _VERBS["raise" if raises else move.action]
    return _Forms(*(f"{form} {chips}" for form in forms)) if chips else forms


def _fared(chips: int) -> str:
    if not chips:
        return "broke even"
    return f"{'won' if chips > 0 else 'lost'} {counted(abs(chips), 'chip')}"


def _signed(chips: int, spoken: bool) -> str:
    if spoken and chips:
        return f"{'plus' if chips > 0 else 'minus'} {abs(chips)}"
    return f"{chips:+}" if chips else "0"
