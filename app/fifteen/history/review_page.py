"""A review in words: the whole page, or only its best lesson."""

from collections.abc import Iterator, Sequence

from fifteen.history.mistakes import describe_mistake, lesson_from
from fifteen_bots.review import judge
from fifteen_bots.review.judge import Progress, Review
from fifteen_bots.review.recorded import RecordedHand
from fifteen_client.view.words import Page, Voice
from fifteen_protocol.phrases import Phrase

_NO_MISTAKE = Phrase("The expert finds no decision of yours that cost as much as half a chip.")


def review_page(
    hands: Sequence[RecordedHand], voice: Voice, progress: Progress | None = None
) -> Page:
    """The full review. It can take a second a hand, so call it in a thread."""
    review = judge.review(hands, progress)
    title = voice.say("Review")
    if not review.hands and not review.unjudged:
        return Page(title, [voice.say("You have no finished hand to review.")])

    lines: list[str] = []
    if review.hands:
        lines += _luck_and_play(review, voice)
    if review.unjudged:
        lines += _left_out(review, voice)
    if review.hands:
        lines += ["", *_costliest_mistakes(review, voice)]
    return Page(title, lines)


def best_lesson(
    hands: Sequence[RecordedHand], voice: Voice, progress: Progress | None = None
) -> list[str]:
    """The player's costliest decision in three lines, or praise if they made no mistake.

    It is empty if no hand could be judged. It is as slow as the full review.
    """
    review = judge.review(hands, progress)
    if review.lesson:
        return lesson_from(review.lesson, voice)
    if not review.hands:
        return []
    praise = voice.say("Well played.")
    return [f"{praise} {voice.say(_NO_MISTAKE)}"]


def _luck_and_play(review: Review, voice: Voice) -> list[str]:
    """The result, and its split into two whole numbers that add up to it."""
    luck = round(review.luck)
    play = review.result - luck
    return [
        _result(review, voice),
        "  " + voice.say("Luck of the cards: about {net}", net=_signed(luck, voice)),
        "  " + voice.say("Play, yours against theirs: about {net}", net=_signed(play, voice)),
        voice.say("The split is an estimate, and rough over a few hands."),
    ]


def _result(review: Review, voice: Voice) -> str:
    hands = voice.say_count("{count} hand", "{count} hands", review.hands)
    if review.result > 0:
        return voice.say_count(
            "Over {hands} you won {count} chip.",
            "Over {hands} you won {count} chips.",
            review.result,
            hands=hands,
        )
    if review.result < 0:
        return voice.say_count(
            "Over {hands} you lost {count} chip.",
            "Over {hands} you lost {count} chips.",
            -review.result,
            hands=hands,
        )
    return voice.say("Over {hands} you broke even.", hands=hands)


def _left_out(review: Review, voice: Voice) -> Iterator[str]:
    """How many hands could not be judged, and what the player won in them."""
    yield voice.say_count(
        "Left out: {count} hand with gaps in your record.",
        "Left out: {count} hands with gaps in your record.",
        review.unjudged,
    )
    if review.unjudged_result > 0:
        yield voice.say_count(
            "As far as it shows, you won {count} chip there.",
            "As far as it shows, you won {count} chips there.",
            review.unjudged_result,
        )
    elif review.unjudged_result < 0:
        yield voice.say_count(
            "As far as it shows, you lost {count} chip there.",
            "As far as it shows, you lost {count} chips there.",
            -review.unjudged_result,
        )
    else:
        yield voice.say("As far as it shows, you broke even there.")


def _costliest_mistakes(review: Review, voice: Voice) -> Iterator[str]:
    if not review.costliest:
        yield voice.say(_NO_MISTAKE)
        return
    yield voice.say("What cost you most, judged only by what you could know at the time:")
    for number, mistake in enumerate(review.costliest, 1):
        yield ""
        yield from describe_mistake(number, mistake, voice)


def _signed(chips: int, voice: Voice) -> str:
    """A gain or a loss to follow "about", where "up 5" would not do."""
    if chips == 0:
        return "0"
    if not voice.spoken:
        return f"{chips:+}"
    if chips > 0:
        return voice.say("plus {chips}", chips=chips)
    return voice.say("minus {chips}", chips=-chips)
