"""The lesson, from its first word to its last."""

import re

import pytest

from fifteen.lesson import lesson_client, lesson_host
from fifteen_client import Session
from fifteen_client.model.lesson import LARGEST_BET
from fifteen_client.view.lesson import _TEXTS
from fifteen_protocol.events import Result
from tests.support.person import Person, Reader


async def learner(room, kind):
    room.host = lesson_host("Ann")
    await room.nursery.start(room.host.run)
    session = Session(room.host.dial, "Ann", token=room.host.own_token)
    return await kind(lesson_client(session, kind.voice)).begin(room.nursery)


@pytest.mark.parametrize(("size", "reading_time"), [((80, 24), 0.5), ((40, 20), 30)])
async def test_doing_as_the_screen_says_plays_the_hands_that_it_describes(room, size, reading_time):
    ann = await learner(room, Person)
    ann.size, seen = size, ""
    for _ in range(200):
        await room.wait(reading_time)
        if ann.has_quit:
            break
        text = " ".join(ann.styled("lesson").split())
        seen += re.sub(r"\s", "", text)
        if told := re.search(r"Press ?(\w+)\.", text):
            await ann.press(*{"Space": [" "], "B": [*"b10", "enter"]}.get(told[1], [told[1]]))
    assert ann.has_quit and ann.model.is_finished, ann.screen()
    for text in _TEXTS.values():
        assert text.format(most=LARGEST_BET).replace(" ", "") in seen
    results = [event for event in ann.model.game.events if isinstance(event, Result)]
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
    assert "Now for a real game." in ann.heard() and ann.has_quit
