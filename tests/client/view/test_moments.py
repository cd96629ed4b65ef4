"""Banners, bubbles, and what the log leaves to the table."""

import pytest

from tests.support.person import Person, Reader

SIZES = [(40, 20), (80, 24), (160, 48)]


async def watched(room, *names, **options):
    await room.seat(*names, turn_time=None, **options)
    return await Person.join(room, "Ann", watch=True), await Reader.join(room, "Pia", watch=True)


def banner(person, size):
    person.size = size
    return " ".join(person.styled("banner").split())


@pytest.mark.parametrize("size", SIZES)
async def test_a_knock_out_and_an_exact_15_get_a_banner_once_the_cards_are_turned(room, size):
    ann, pia = await watched(room, "Bob", "Lee", "Cy", rebuy=False, cards="5h 9c Kd")
    await room.play("bet 100, call, pass, play, play, enough, draw, enough")
    assert not banner(ann, size) and "is out" not in ann.screen(*size).replace("and is out", "")
    await room.wait(3)
    assert "Lee is out, in 3rd." in banner(ann, size) and "Lee is out, in 3rd." in pia.heard()


@pytest.mark.parametrize("size", SIZES)
async def test_an_exact_15_gets_a_banner_until_the_next_hand(room, size):
    ann, pia = await watched(room, "Bob", "Lee", cards="5h 9c Kd")
    await room.play("check, check, play, play, bet 5, call, enough, draw, enough")
    await room.wait(7.5)
    assert banner(ann, size) == "Bob has exactly 15!" and "Bob has exactly 15!" in pia.heard()
    await room.wait(1)
    assert not banner(ann, size)


async def test_a_rising_ante_and_the_last_hand_each_get_a_banner_for_a_while(room):
    ann, pia = await watched(room, "Bob", "Lee", style="tournament", ante=2, hands=12)
    for hand, text in [(11, "The ante rises to 3!"), (12, "This is the last hand!")]:
        await room.play_until(lambda hand=hand: ann.model.table.hand == hand)
        assert banner(ann, (80, 24)) == text and pia.heard().count(text) == 1
        await room.wait(4.1)
        assert not banner(ann, (80, 24))


@pytest.mark.parametrize("size", SIZES)
async def test_chat_stays_for_some_seconds_at_the_speakers_seat(room, size):
    ann, _ = await watched(room, "Bob", "Lee")
    await room.peers[1].send("say", text="Good luck")
    ann.size = size
    assert "Good luck" in ann.styled("bubble")
    assert [seat.says for seat in ann.view.table.seats] == ["", "Good luck"]
    await room.wait(ann.frame().seconds_to_redraw)
    assert not ann.styled("bubble") and "Good luck" in ann.screen()  # in the log


async def test_the_log_leaves_out_what_the_table_shows_but_plain_mode_says_it_all(room):
    ann, pia = await watched(room, "Bob", "Lee", cards="5h 9c Kd")
    await room.play("check, check, play, play, bet 5, call, draw")
    log, told = ann.screen(160, 48), pia.heard()
    for line in ("Bob checks.", "Lee plays.", "Betting begins.", "Lee draws"):
        assert line in told and line not in log
    assert "Bob bets 5." in log and "Lee calls 5." in log


async def test_the_owner_is_offered_the_skip_while_the_table_waits_for_someone_offline(room):
    await room.open(players=3)
    ann, bob, _ = await Person.join(room, "Ann"), await room.join("Bob"), await room.join("Cy")
    await ann.give("k")
    assert "skip" not in ann.screen()
    await bob.drop()
    assert "[X] skip" in ann.screen()


async def test_open_standings_do_not_give_away_a_showdown(room):
    ann, _ = await watched(room, "Bob", "Lee", cards="5h 9c Kd")
    await ann.give("l")
    await room.play("check, check, play, play, bet 5, call, enough, draw, enough")
    assert "Standings" in ann.screen() and "105" not in ann.screen()
    await room.wait(3)
    assert "105" in ann.screen()
