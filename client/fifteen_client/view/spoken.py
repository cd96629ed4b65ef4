"""What a screen reader is told as the game goes, besides the log.

A screen shows everything all the time. In speech each thing is said once, when it becomes true.
"""

import math
from collections.abc import Iterator, Sequence

from fifteen_client.model.state import AtTable
from fifteen_client.view import pages, status
from fifteen_client.view.claims import claim_reminder
from fifteen_client.view.form import describe_rules
from fifteen_client.view.invitation import directions
from fifteen_client.view.types import Announcement, Button
from fifteen_client.view.waits import countdown, is_brief_wait, turn_seconds
from fifteen_client.view.words import Voice, listing

_WARNING_SECONDS = 10
_BRIEF_SECONDS = 1.0  # a wait for the sealed deal that is not worth a word
_SHORTEST_WARNED_TURN = 12  # seconds; in a shorter turn, the warning would come with the prompt
_HANDS_BETWEEN_REPORTS = 20  # of the review's progress


def announcements(
    model: AtTable, voice: Voice, buttons: Sequence[Button]
) -> Iterator[Announcement]:
    """What the plain console has to say now.

    `buttons` are the moves, or else the commands that the moment calls for.
    """
    yield from _introduction(model, voice)
    done, _ = model.report_progress or (None, None)
    stage = None if done is None else done // _HANDS_BETWEEN_REPORTS
    yield Announcement("aside", (model.hint, stage), status.work_in_hand(model, voice))
    lesson = () if model.best_lesson == "thinking" else model.best_lesson
    yield Announcement("lesson", lesson, " ".join(lesson))
    auto = "on: free checks and plays are made for you" if model.auto_plays else "off"
    yield Announcement("auto", model.auto_plays or None, f"Auto is {auto}.")
    yield Announcement("claim", model.claim_to_answer, claim_reminder(model, voice))
    yield from _my_card(model, voice)
    if model.my_turn is not None:
        yield from _my_turn(model, buttons)
    else:
        yield Announcement("turn", None, "")
    yield _news(model, voice, buttons)


def prompt(model: AtTable, voice: Voice, buttons: Sequence[Button]) -> str:
    """What the table is waiting for, said again for someone who asks."""
    return _turn_prompt(model, buttons) if model.legal else _situation(model, voice, buttons)


def next_announcement_in(model: AtTable) -> float | None:
    """The seconds until time alone brings something to say."""
    if model.legal and (seconds := turn_seconds(model) or 0) > _WARNING_SECONDS:
        return seconds - _WARNING_SECONDS
    waited = model.now - model.recent[-1].at
    return _BRIEF_SECONDS - waited if is_brief_wait(model) and waited < _BRIEF_SECONDS else None


def _introduction(model: AtTable, voice: Voice) -> Iterator[Announcement]:
    how_to_play = "Type help for the rules, menu for commands, or state to hear the table."
    for number, line in enumerate([how_to_play, *map(str, directions(model.invitation, voice))]):
        yield Announcement(f"introduction {number}", True, line)
    table, seated = model.welcome.table, voice.names(seat.name for seat in model.table.seats)
    yield Announcement("seated", table, f"Seated: {seated}.")
    yield Announcement("finishing time", table, " ".join(status.finishing_time(model)))
    if model.table.stage == "lobby":
        yield Announcement("settings", settings := describe_rules(model, voice), settings)
    for term in status.terms(model):
        yield Announcement(term, True, term)


def _my_card(model: AtTable, voice: Voice) -> Iterator[Announcement]:
    card = model.you.card if model.you and not model.hidden else None
    yield Announcement(
        "card", (card, model.deals_seen), pages.my_card(model, voice) if card else ""
    )
    # With the closed card alone, the total has just been said.
    has_drawn = bool(model.me and model.me.open)
    yield Announcement("total", model.visible_total, pages.my_total(model) if has_drawn else "")
    hiding = "Your card will not be read out. Type show to hear it again."
    yield Announcement("hidden", model.hidden, hiding if model.hidden else "")


def _my_turn(model: AtTable, moves: Sequence[Button]) -> Iterator[Announcement]:
    topic = f"guidance on {model.table.phase}, over: {model.is_visibly_over}"
    yield Announcement(topic, True, status.guidance(model, Voice(model.name, spoken=True)))
    yield Announcement("turn", model.my_turn, _turn_prompt(model, moves), rings=True)
    if (seconds := turn_seconds(model)) is None:
        return
    whole_turn = seconds + model.now - model.asked_at
    if round(seconds, 1) <= _WARNING_SECONDS and whole_turn > _SHORTEST_WARNED_TURN:
        yield Announcement("clock", model.my_turn, f"{round(seconds)} seconds left.", rings=True)


def _turn_prompt(model: AtTable, moves: Sequence[Button]) -> str:
    me, seconds = model.me, turn_seconds(model)
    parts = ["Your turn." if seconds is None else f"Your turn, {math.ceil(seconds)} seconds."]
    if model.table.phase != "draw":
        parts.append(f"The pot is {model.table.pot}, and you have {me.chips if me else 0}.")
    elif not (me and me.open):  # after a draw, the total has just been said
        parts.append(pages.my_total(model))
    if (chance := status.chance_of_going_over(model)) is not None:
        parts.append(f"The chance that a card takes you over is {chance:.0%}.")
    if model.question:
        parts.append("Type cancel first, to close the question.")
    parts.append(f"Type {listing((move.label for move in moves), 'or')}.")
    return " ".join(filter(None, parts))


def _news(model: AtTable, voice: Voice, buttons: Sequence[Button]) -> Announcement:
    """What the table is waiting for. While others move, their moves are the only news."""
    is_brief = is_brief_wait(model) and model.now - model.recent[-1].at < _BRIEF_SECONDS - 0.01
    if model.legal:
        return Announcement("news", "", "")
    if model.link == "up" and (model.mover or model.is_at_result or is_brief):
        return Announcement("news", text := _offer(buttons), text)
    text = _situation(model, voice, buttons)
    # A countdown is said once, and not again each time that its figure has changed.
    is_counting = countdown(model) is not None
    gist = (status.headline(model, voice), _offer(buttons)) if is_counting else text
    return Announcement("news", gist, text)


def _situation(model: AtTable, voice: Voice, buttons: Sequence[Button]) -> str:
    if model.link != "up":
        return status.link_trouble(model, voice)
    is_said_apart = model.report_progress or model.claim_to_answer
    advice = "" if is_said_apart else status.advice(model, voice).text
    return " ".join(filter(None, [f"{status.headline(model, voice)}.", advice, _offer(buttons)]))


def _offer(buttons: Sequence[Button]) -> str:
    return f"You can type {listing((each.label for each in buttons), 'or')}." if buttons else ""
