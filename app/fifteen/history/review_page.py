"""A review in words: the whole page, or only its best lesson."""

from collections.abc import Iterator, Sequence

from fifteen.history.mistakes import describe_mistake, lesson_from
from fifteen_bots.review.judge import Progress, Review, review
from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.view.words import Page, Voice
from fifteen_protocol.phrases import Phrase

_NO_MISTAKE = Phrase("The expert finds no decision of yours that cost as much as half a chip.")


def review_page(
    hands: Sequence[RecordedHand], voice: Voice, progress: Progress | None = None
) -> Page:
    """The full review. It can take half a second a hand, so call it in a thread."""
    found = review(hands, progress)
    title = voice.say("Review")
    if not found.hands and not found.unjudged:
        return Page(title, [voice.say("You have no finished hand to review.")])

    lines: list[str] = []
    if found.hands:
        lines += _luck_and_play(found, voice)
    if found.unjudged:
        lines += _left_out(found, voice)
    if found.hands:
        lines += ["", *_costliest(found, voice)]
    return Page(title, lines)


def best_lesson(
    hands: Sequence[RecordedHand], voice: Voice, progress: Progress | None = None
) -> list[str]:
    """The player's costliest decision in three lines, or praise if they made no mistake.

    It is empty if no hand could be judged. It is as slow as the full review.
    """
    found = review(hands, progress)
    if found.lesson:
        return lesson_from(found.lesson, voice)
    if not found.hands:
        return []
    praise = voice.say("Well played.")
    return [f"{praise} {voice.say(_NO_MISTAKE)}"]


def _luck_and_play(found: Review, voice: Voice) -> list[str]:
    luck = round(found.luck)
    play = found.result - luck
    return [
        _result(found, voice),
        "  " + voice.say("Luck of the cards: about {net}", net=_net(luck, voice)),
        "  " + voice.say("Play, yours against theirs: about {net}", net=_net(play, voice)),
        voice.say("The split is an estimate, and rough over a few hands."),
    ]


def _result(found: Review, voice: Voice) -> str:
    hands = voice.say_count("{count} hand", "{count} hands", found.hands)
    if found.result > 0:
        return voice.say_count(
            "Over {hands} you won {count} chip.",
            "Over {hands} you won {count} chips.",
            found.result,
            hands=hands,
        )
    if found.result < 0:
        return voice.say_count(
            "Over {hands} you lost {count} chip.",
            "Over {hands} you lost {count} chips.",
            -found.result,
            hands=hands,
        )
    return voice.say("Over {hands} you broke even.", hands=hands)


def _left_out(found: Review, voice: Voice) -> Iterator[str]:
    yield voice.say_count(
        "Left out: {count} hand with gaps in your record.",
        "Left out: {count} hands with gaps in your record.",
        found.unjudged,
    )
    if found.unjudged_result > 0:
        yield voice.say_count(
            "As far as it shows, you won {count} chip there.",
            "As far as it shows, you won {count} chips there.",
            found.unjudged_result,
        )
    elif found.unjudged_result < 0:
        yield voice.say_count(
            "As far as it shows, you lost {count} chip there.",
            "As far as it shows, you lost {count} chips there.",
            -found.unjudged_result,
        )
    else:
        yield voice.say("As far as it shows, you broke even there.")


def _costliest(found: Review, voice: Voice) -> Iterator[str]:
    if not found.costliest:
        yield voice.say(_NO_MISTAKE)
        return
    yield voice.say("What cost you most, judged only by what you could know at the time:")
    for number, mistake in enumerate(found.costliest, 1):
        yield ""
        yield from describe_mistake(number, mistake, voice)


def _net(chips: int, voice: Voice) -> str:
    """A gain or a loss to follow "about", where "up 5" would not do."""
    if chips == 0:
        return "0"
    if not voice.spoken:
        return f"{chips:+}"
    if chips > 0:
        return voice.say("plus {chips}", chips=chips)
    return voice.say("minus {chips}", chips=-chips)
