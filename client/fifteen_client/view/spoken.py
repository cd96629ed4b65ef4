"""What a screen reader is told as the game goes, besides the log.

A screen shows everything all the time. In speech each thing is said once, when it becomes true.
"""

import math
from collections.abc import Iterator, Sequence

from fifteen_client.model.state import AtTable
from fifteen_client.view import status, table_in_words
from fifteen_client.view.claims import claim_reminder
from fifteen_client.view.form import describe_rules
from fifteen_client.view.guidance import guidance
from fifteen_client.view.invitation import directions
from fifteen_client.view.types import Announcement, Button
from fifteen_client.view.waits import countdown, is_brief_wait, turn_seconds
from fifteen_client.view.words import Voice

_WARNING_SECONDS = 10
_BRIEF_SECONDS = 1.0  # a wait for the sealed deal that is not worth a word
_MARGIN = 0.01  # seconds, so that a view made as a wait stops being brief finds it so
_SHORTEST_WARNED_TURN = 12  # seconds; in a shorter turn, the warning would come with the prompt
_HANDS_BETWEEN_REPORTS = 20  # of the review's progress


def announcements(
    model: AtTable, voice: Voice, buttons: Sequence[Button]
) -> Iterator[Announcement]:
    """What the plain console has to say now.

    `buttons` are the moves, or else the commands that the moment calls for.
    """
    yield from _introduction(model, voice)
    yield from _background_work(model, voice)
    yield _auto_play(model, voice)
    yield Announcement("claim", model.claim_to_answer, claim_reminder(model, voice))
    yield from _my_card(model, voice)
    if model.my_turn is not None:
        yield from _my_turn(model, voice, buttons)
    else:
        yield Announcement("turn", None, "")
    yield _news(model, voice, buttons)


def prompt(model: AtTable, voice: Voice, buttons: Sequence[Button]) -> str:
    """What the table is waiting for, said again for someone who asks."""
    if model.legal:
        return _turn_prompt(model, voice, buttons)
    return _situation(model, voice, buttons)


def next_announcement_in(model: AtTable) -> float | None:
    """The seconds until time alone brings something to say."""
    seconds = turn_seconds(model) or 0
    if model.legal and seconds > _WARNING_SECONDS:
        return seconds - _WARNING_SECONDS
    waited = _seconds_waited(model)
    if is_brief_wait(model) and waited < _BRIEF_SECONDS:
        return _BRIEF_SECONDS - waited
    return None


def _seconds_waited(model: AtTable) -> float:
    """The time since the latest state came."""
    return model.now - model.recent[-1].at


def _introduction(model: AtTable, voice: Voice) -> Iterator[Announcement]:
    lines = [voice.say("Type help for the rules, menu for commands, or state to hear the table.")]
    lines += [str(direction) for direction in directions(model.invitation, voice)]
    for number, line in enumerate(lines):
        yield Announcement(f"introduction {number}", gist=True, text=line)
    table = model.welcome.table
    seated = voice.names(seat.name for seat in model.table.seats)
    yield Announcement("seated", table, voice.say("Seated: {names}.", names=seated))
    yield Announcement("finishing time", table, " ".join(status.finishing_time(model, voice)))
    if model.table.stage == "lobby":
        settings = describe_rules(model, voice)
        yield Announcement("settings", settings, settings)
    for term in status.terms(model, voice):
        yield Announcement(term, gist=True, text=term)


def _background_work(model: AtTable, voice: Voice) -> Iterator[Announcement]:
    """The hint, the review's progress now and then, and the game's lesson once it is found."""
    stage = None
    if model.report_progress:
        done, _ = model.report_progress
        stage = done // _HANDS_BETWEEN_REPORTS
    yield Announcement("aside", (model.hint, stage), status.hint_or_progress(model, voice))
    lesson = () if model.best_lesson == "thinking" else model.best_lesson
    yield Announcement("lesson", lesson, " ".join(lesson))


def _auto_play(model: AtTable, voice: Voice) -> Announcement:
    if model.auto_plays:
        text = voice.say("Auto is on: free checks and plays are made for you.")
        return Announcement("auto", gist=True, text=text)
    return Announcement("auto", None, voice.say("Auto is off."))


def _my_card(model: AtTable, voice: Voice) -> Iterator[Announcement]:
    card = model.you.card if model.you and not model.hidden else None
    card_in_words = table_in_words.my_card(model, voice) if card else ""
    yield Announcement("card", (card, model.deals_seen), card_in_words)
    # With the closed card alone, the total has just been said.
    total_in_words = table_in_words.my_total(model, voice) if _has_drawn(model) else ""
    yield Announcement("total", model.visible_total, total_in_words)
    hiding = voice.say("Your card will not be read out. Type show to hear it again.")
    yield Announcement("hidden", model.hidden, hiding if model.hidden else "")


def _has_drawn(model: AtTable) -> bool:
    return bool(model.me and model.me.open)


def _my_turn(model: AtTable, voice: Voice, moves: Sequence[Button]) -> Iterator[Announcement]:
    topic = f"guidance on {model.table.phase}, over: {model.is_visibly_over}"
    yield Announcement(topic, gist=True, text=guidance(model, voice))
    yield Announcement("turn", model.my_turn, _turn_prompt(model, voice, moves), rings=True)
    seconds = turn_seconds(model)
    if seconds is None:
        return
    whole_turn = seconds + model.now - model.asked_at
    if round(seconds, 1) <= _WARNING_SECONDS and whole_turn > _SHORTEST_WARNED_TURN:
        warning = voice.say_count("{count} second left.", "{count} seconds left.", round(seconds))
        yield Announcement("clock", model.my_turn, warning, rings=True)


def _turn_prompt(model: AtTable, voice: Voice, moves: Sequence[Button]) -> str:
    sentences = [_your_turn(model, voice)]
    if model.table.phase != "draw":
        chips = model.me.chips if model.me else 0
        sentences.append(
            voice.say("The pot is {pot}, and you have {chips}.", pot=model.table.pot, chips=chips)
        )
    elif not _has_drawn(model):  # after a draw, the total has just been said
        sentences.append(table_in_words.my_total(model, voice))
    chance = status.chance_of_going_over(model)
    if chance is not None:
        sentences.append(
            voice.say("The chance that a card takes you over is {chance}.", chance=f"{chance:.0%}")
        )
    if model.question:
        sentences.append(voice.say("Type cancel first, to close the question."))
    sentences.append(voice.say("Type {words}.", words=voice.one_of(move.label for move in moves)))
    return " ".join(filter(None, sentences))


def _your_turn(model: AtTable, voice: Voice) -> str:
    seconds = turn_seconds(model)
    if seconds is None:
        return voice.say("Your turn.")
    return voice.say_count(
        "Your turn, {count} second.", "Your turn, {count} seconds.", math.ceil(seconds)
    )


def _news(model: AtTable, voice: Voice, buttons: Sequence[Button]) -> Announcement:
    """What the table is waiting for. While others move, their moves are the only news."""
    if model.legal:
        return Announcement("news", "", "")
    offer = _offer(buttons, voice)
    is_brief = is_brief_wait(model) and _seconds_waited(model) < _BRIEF_SECONDS - _MARGIN
    if model.link == "up" and (model.mover or model.is_at_result or is_brief):
        return Announcement("news", offer, offer)
    text = _situation(model, voice, buttons)
    if countdown(model) is None:
        return Announcement("news", text, text)
    # A countdown is said once, and not again each time that its figure has changed.
    return Announcement("news", (status.headline(model, voice), offer), text)


def _situation(model: AtTable, voice: Voice, buttons: Sequence[Button]) -> str:
    if model.link != "up":
        return status.link_trouble(model, voice)
    is_said_apart = model.report_progress or model.claim_to_answer
    advice = "" if is_said_apart else status.advice(model, voice).text
    sentences = [f"{status.headline(model, voice)}.", advice, _offer(buttons, voice)]
    return " ".join(filter(None, sentences))


def _offer(buttons: Sequence[Button], voice: Voice) -> str:
    if not buttons:
        return ""
    return voice.say("You can type {words}.", words=voice.one_of(each.label for each in buttons))
