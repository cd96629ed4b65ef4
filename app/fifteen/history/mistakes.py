"""One mistake in words: the table as the player saw it, their move, and the better one."""

from collections.abc import Iterator
from typing import NamedTuple

from fifteen.history.mistake_reasons import explain
from fifteen_bots.moves import cost
from fifteen_bots.review.judge import Mistake
from fifteen_client.strategy import Move, View
from fifteen_client.view.words import Voice
from fifteen_protocol.messages import Seat
from fifteen_protocol.phrases import Phrase

# The tables of moves are keyed by action, with "raise" for a bet that follows another.
_LABELS = {
    "check": Phrase.in_context("a move, in the review", "check"),
    "call": Phrase.in_context("a move, in the review", "call {chips}"),
    "bet": Phrase.in_context("a move, in the review", "bet {chips}"),
    "raise": Phrase.in_context("a move, in the review", "raise to {chips}"),
    "pass": Phrase.in_context("a move, in the review", "pass"),
    "play": Phrase.in_context("a move, in the review", "play"),
    "draw": Phrase.in_context("a move, in the review", "draw"),
    "enough": Phrase.in_context("a move, in the review", "enough"),
}
_MADE_BEFORE_THE_DEAL = {
    "check": Phrase("In hand {hand} you checked before the deal."),
    "call": Phrase("In hand {hand} you called {chips} before the deal."),
    "bet": Phrase("In hand {hand} you bet {chips} before the deal."),
    "raise": Phrase("In hand {hand} you raised to {chips} before the deal."),
    "pass": Phrase("In hand {hand} you passed before the deal."),
}
_MADE_WITH_A_CARD = {
    "call": Phrase("In hand {hand} you called {chips} with {card}."),
    "bet": Phrase("In hand {hand} you bet {chips} with {card}."),
    "raise": Phrase("In hand {hand} you raised to {chips} with {card}."),
    "pass": Phrase("In hand {hand} you passed with {card}."),
    "play": Phrase("In hand {hand} you played with {card}."),
    "draw": Phrase("In hand {hand} you drew with a total of {total}."),
    "enough": Phrase("In hand {hand} you stopped with a total of {total}."),
}
_WAS_BETTER = {
    "check": Phrase("Checking was better, by about {loss}."),
    "call": Phrase("Calling {chips} was better, by about {loss}."),
    "bet": Phrase("Betting {chips} was better, by about {loss}."),
    "raise": Phrase("Raising to {chips} was better, by about {loss}."),
    "pass": Phrase("Passing was better, by about {loss}."),
    "play": Phrase("Playing was better, by about {loss}."),
    "draw": Phrase("Drawing was better, by about {loss}."),
    "enough": Phrase("Stopping was better, by about {loss}."),
}
_HEADINGS = {
    "ante": Phrase("Hand {hand}, before the deal."),
    "declare": Phrase("Hand {hand}, play or pass."),
    "bet": Phrase("Hand {hand}, the betting."),
    "draw": Phrase("Hand {hand}, the draw."),
}


class _NamedMove(NamedTuple):
    """A move as a player would name it, with the chips that they would mention."""

    kind: str  # a key of the tables of moves
    chips: int | None


def describe_mistake(number: int, mistake: Mistake, voice: Voice) -> Iterator[str]:
    """The lines of one numbered item of the review."""
    view = mistake.view
    heading = voice.say(_HEADINGS[view.table.phase], hand=view.table.hand)
    yield f"{number}. {heading} {_pot(view, voice)}"
    for seat in view.table.seats:
        facts = ", ".join(_seat_facts(view, seat, voice))
        yield f"     {_seat_name(view, seat, voice)}: {facts}."
    yield f"   {_both_moves(mistake, voice)}"
    yield f"   {explain(mistake, voice)}"
    yield f"   {_average_cost(mistake, voice)}"


def lesson_from(mistake: Mistake, voice: Voice) -> list[str]:
    """Three lines: what the player did, why that was a mistake, and what was better."""
    return [
        _what_was_done(mistake, voice),
        explain(mistake, voice),
        _what_was_better(mistake, voice),
    ]


def _what_was_done(mistake: Mistake, voice: Voice) -> str:
    view = mistake.view
    made = _move_made(mistake)
    if view.table.phase == "ante":
        return voice.say(_MADE_BEFORE_THE_DEAL[made.kind], hand=view.table.hand, chips=made.chips)
    return voice.say(
        _MADE_WITH_A_CARD[made.kind],
        hand=view.table.hand,
        chips=made.chips,
        card=voice.card(view.you.card or ""),
        total=view.you.total,
    )


def _what_was_better(mistake: Mistake, voice: Voice) -> str:
    better = _better_move(mistake)
    loss = voice.say_count("{count} chip", "{count} chips", _chips_lost(mistake))
    return voice.say(_WAS_BETTER[better.kind], chips=better.chips, loss=loss)


def _pot(view: View, voice: Voice) -> str:
    if not view.table.pot:
        return voice.say("The pot was empty.")
    return voice.say("The pot was {pot}.", pot=view.table.pot)


def _seat_name(view: View, seat: Seat, voice: Voice) -> str:
    name = seat.name
    if seat == view.me:
        name = voice.say_in("a seat, in the review", "You")
    if seat.seat == view.table.dealer:
        return voice.say("{name} (dealer)", name=name)
    return name


def _seat_facts(view: View, seat: Seat, voice: Voice) -> Iterator[str]:
    """What the player could see of a seat, as the items of a list."""
    if seat.status != "playing":
        yield voice.say_in("a seat, in the review", "passed")
        return
    yield from _card_facts(view, seat, voice)
    yield from _draw_facts(view, seat, voice)
    yield from _chip_facts(seat, voice)


def _card_facts(view: View, seat: Seat, voice: Voice) -> Iterator[str]:
    """The player's own cards and their total, or a rival's open cards."""
    if seat == view.me and view.you.card:
        yield voice.cards((view.you.card, *seat.open))
        if seat.open:
            yield voice.say_in("a seat, in the review", "making {total}", total=view.you.total)
    elif seat.open:
        yield voice.say_in("a seat, in the review", "showing {cards}", cards=voice.cards(seat.open))


def _draw_facts(view: View, seat: Seat, voice: Voice) -> Iterator[str]:
    """How a seat stands in the draw, where its cards do not show that."""
    if seat.forfeit:
        yield voice.say_in("a seat, in the review", "counted as over")
    elif view.table.phase == "draw" and seat != view.me and not seat.open:
        has_moved = seat.last is not None
        if has_moved:
            yield voice.say_in("a seat, in the review", "stopped with no open card")
        else:
            yield voice.say_in("a seat, in the review", "yet to draw")


def _chip_facts(seat: Seat, voice: Voice) -> Iterator[str]:
    if seat.bet:
        yield voice.say_in("a seat, in the review", "bet {chips}", chips=seat.bet)
    if seat.chips:
        yield voice.say_count("{count} chip left", "{count} chips left", seat.chips)
    else:
        yield voice.say_in("a seat, in the review", "all-in")


def _both_moves(mistake: Mistake, voice: Voice) -> str:
    made = _label(_move_made(mistake), voice)
    better = _label(_better_move(mistake), voice)
    if mistake.made.forced:
        return voice.say(
            "The host moved for you: {made}. Better: {better}.", made=made, better=better
        )
    return voice.say("Your move: {made}. Better: {better}.", made=made, better=better)


def _average_cost(mistake: Mistake, voice: Voice) -> str:
    if mistake.solved:
        return voice.say_count(
            "On average that costs about {count} chip (solved, against perfect play).",
            "On average that costs about {count} chips (solved, against perfect play).",
            _chips_lost(mistake),
        )
    return voice.say_count(
        "On average that costs about {count} chip (an estimate).",
        "On average that costs about {count} chips (an estimate).",
        _chips_lost(mistake),
    )


def _chips_lost(mistake: Mistake) -> int:
    """The cost in whole chips. It is at least 1, since "about 0" would read as no mistake."""
    return max(round(mistake.cost), 1)


def _label(move: _NamedMove, voice: Voice) -> str:
    return voice.say(_LABELS[move.kind], chips=move.chips)


def _move_made(mistake: Mistake) -> _NamedMove:
    return _named(Move(mistake.made.action, mistake.made.amount), mistake.view)


def _better_move(mistake: Mistake) -> _NamedMove:
    return _named(mistake.better, mistake.view)


def _named(move: Move, view: View) -> _NamedMove:
    if move.action == "call":
        return _NamedMove("call", cost(view, Move("call")))
    if move.action == "bet" and "call" in view.legal:
        return _NamedMove("raise", move.amount)
    return _NamedMove(move.action, move.amount)
