"""The lesson, from its first word to its last."""

import re

import pytest
from fifteen_client.ui.lesson import HANDS, Lesson

from fifteen.commands.learn import lesson_host
from fifteen_protocol.events import Result
from fifteen_protocol.messages import State
from tests.support.person import Person, Reader


async def learner(room, kind):
    room.host = lesson_host("Ann")
    await room.nursery.start(room.host.run)
    options = {"role": "solo", "token": room.host.own_token, "lesson": Lesson()}
    return await kind.join(room, "Ann", **options)


def note_results(person):
    results = []

    def hear(message):
        if isinstance(message, State):
            results.extend(event for event in message.events if isinstance(event, Result))

    person.presenter.listeners.append(hear)
    return results


@pytest.mark.parametrize(("size", "reading_time"), [((80, 24), 0.5), ((40, 20), 30)])
async def test_doing_as_the_screen_says_plays_the_hands_that_it_describes(room, size, reading_time):
    ann = await learner(room, Person)
    ann.size, results, seen = size, note_results(ann), ""
    for _ in range(200):
        await room.wait(reading_time)
        if ann.has_quit:
            break
        text = " ".join(ann.styled("chat").split())
        seen += re.sub(r"\s", "", text)
        if told := re.search(r"Press ?(\w+)\.", text):
            await ann.press(*{"Space": [" "], "B": [*"b10", "enter"]}.get(told[1], [told[1]]))
    assert ann.has_quit and ann.situation.lesson.is_finished
    for hand in HANDS:
        for step in (*hand.steps.values(), hand.after_drawing):
            assert step.text.replace(" ", "") in seen
    totals = [{outcome.name: outcome.total for outcome in result.outcomes} for result in results]
    assert totals == [{"Ann": 15, "Ada": 13}, {"Ann": 17, "Ada": 22}, {"Ann": 14, "Ada": 14}]
    endings = [(result.slices[-1].reason, result.slices[-1].winner) for result in results]
    assert endings == [("best", "Ann"), ("all_over", None), ("tie", "Ann")]


async def test_a_wrong_key_does_not_hide_the_lesson(room):
    ann = await learner(room, Person)
    await ann.press("k")
    assert "Not yet: press Space" in ann.screen() and "Get as close to 15" in ann.screen()


async def test_the_lesson_in_plain_mode_keeps_to_its_script(room):
    ann = await learner(room, Reader)
    await ann.type("check")
    assert "Not yet: type next" in ann.heard()
    await ann.type("", "all in")
    assert "The lesson needs you to check." in ann.heard()
    await ann.type("check", "play", "bet all", after=3)
    assert "bet 20 or less" in ann.heard()
    lines = "20,draw,enough,next,call,play,call,draw,enough,next,check,play,bet 20,draw,enough,next"
    await ann.type(*lines.split(","), after=5)
    assert "Now you know the game." in ann.heard() and ann.has_quit
