"""Cards and chips in motion, on virtual time."""

import re

import pytest
from msgspec.structs import replace

from fifteen_client.model.inputs import FromHost
from fifteen_protocol.messages import State
from tests.support.person import Person

SIZES = [(40, 20), (80, 24), (160, 45)]


async def ann_watches(room, cards, **options):
    """Bob, Chen and Dee play, in that order. The ante is over, and the cards are just dealt."""
    await room.open(players=3, cards=cards, turn_time=None, **options)
    for name in ("Bob", "Chen", "Dee"):
        await room.join(name)
    ann = await Person.join(room, "Ann", watch=True)
    await room.play("bet 10, call, call")
    return ann


async def film(room, person, size, seconds):
    """Each frame that the screen asks for, as a terminal would show them."""
    frames = [person.screen(*size)]
    while (wait := person.frame(*size).seconds_to_redraw) and (seconds := seconds - wait) > 0:
        await room.wait(wait)
        frames.append(person.screen(*size))
    return frames


def first_with(frames, pattern):
    return next(number for number, frame in enumerate(frames) if re.search(pattern, frame))


@pytest.mark.parametrize("size", SIZES)
async def test_the_showdown_turns_each_card_and_only_then_gives_the_result(room, size):
    ann = await ann_watches(room, "7c 9d 8h")
    await room.play("play, play, play, bet 5, call, call, enough, enough")
    await room.wait(1)
    await room.play("enough")
    await room.peers[0].send("say", text="Ooh")
    frames = await film(room, ann, size, 6)
    order = [
        first_with(frames, sign)
        for sign in ("Ooh", "7♣", "9♦", "8♥", r"★|wins|(up|down) \d", "130")
    ]
    assert order == sorted(set(order))
    assert all("pot 45" in frame for frame in frames[: order[4]])
    assert len(set(frames[order[4] : order[5]])) > 3  # the pot is seen on its way
    await room.wait(1.5)  # for the bubble to go
    assert ann.frame(*size).seconds_to_redraw is None


@pytest.mark.parametrize("size", SIZES)
async def test_a_drawn_card_is_seen_to_arrive(room, size):
    ann = await ann_watches(room, "7c 9d 8h 4s")
    await room.play("play, play, play, bet 5, call, call")
    await room.wait(1)
    await room.play("draw")
    frames = await film(room, ann, size, 0.5)
    assert first_with(frames, "shows 4") == len(frames) - 1 and len(set(frames)) > 3


async def test_motion_is_the_same_whatever_the_closed_cards(room):
    films = []
    for cards in ("2c 3d 4h 9s", "Kc Qd Ah 9s"):
        ann = await ann_watches(room, cards)
        films.append(await film(room, ann, (80, 24), 1))
        await room.play("play, play, play, bet 5, call, call, draw")
        films[-1] += await film(room, ann, (80, 24), 1)
    assert films[0] == films[1] and len(set(films[0])) > 10


async def test_nothing_moves_at_a_pace_of_0(room):
    ann = await ann_watches(room, "7c 9d 8h", pace=0)
    assert ann.frame(80, 24).seconds_to_redraw is None and ann.screen().count("▒▒▒") == 3


@pytest.mark.parametrize("quicker", [0, 0.1])
async def test_the_tables_own_pace_ends_what_is_moving_for_good(room, quicker):
    ann = await ann_watches(room, "7c 9d 8h")
    assert ann.frame(80, 24).seconds_to_redraw
    await room.wait(0.2)
    for pace in (quicker, None):
        ann.client.dispatch(FromHost(State(99, (), replace(ann.model.table, pace=pace))))
        assert ann.frame(80, 24).seconds_to_redraw is None


async def test_a_slow_pace_does_not_slow_the_cards_much(room):
    ann = await ann_watches(room, "7c 9d 8h", pace=30)
    await room.wait(1)
    assert ann.frame(80, 24).seconds_to_redraw is None


async def test_my_card_and_total_are_there_before_the_card_lands(room):
    await room.open(cards="7h 9d")
    ann = await Person.join(room, "Ann", role="solo")
    await room.join("Bob")
    await ann.press("k")
    await room.wait(0.5)
    await room.play("check")
    assert ann.view.table.flights
    assert all(text in ann.screen() for text in ("only you see the 7♥", "total 7", "Your turn"))


async def test_the_pot_has_arrived_well_before_the_host_deals_again(room):
    await room.seat(*"ABCDEF", turn_time=None)
    ann = await Person.join(room, "Ann", watch=True)
    await room.play_until(lambda: ann.model.table.phase == "result")
    await film(room, ann, (80, 24), 10)
    await room.wait(1)
    assert ann.model.table.phase == "result" and "★" in ann.screen()


async def test_a_quick_pace_still_shows_the_deal(room):
    ann = await ann_watches(room, "7c 9d 8h", pace=0.15)
    assert len(set(await film(room, ann, (80, 24), 1))) > 4


async def test_no_offer_to_rebuy_gives_the_showdown_away(room):
    await room.open(cards="2h Th", turn_time=None)
    ann, _ = await Person.join(room, "Ann"), await room.join("Bob")
    await ann.give("a", "y")
    await room.play("call")
    await ann.give("p")
    await room.play("play")
    await room.play("enough")
    await ann.give("e")
    frames = await film(room, ann, (80, 24), 4)
    assert first_with(frames, "rebuy") == first_with(frames, "Bob wins") > 0
