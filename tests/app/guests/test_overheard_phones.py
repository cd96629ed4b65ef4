"""What someone who only listens to the Wi-Fi can learn of a phone."""

import json
import math
import time

import pytest
import trio

from fifteen.guests.web import guest
from tests.support.room import agreeable

PASSWORD = "correct horse"


async def play_a_hand(room, web, card):
    """Bob draws a king, so `card` decides whether he is over 15. It ends before the showdown."""
    await trio.sleep_until(math.ceil(trio.current_time()))  # on a beat
    await web.open(f"9d {card} Kh", players=2, turn_time=60, password=PASSWORD)
    ann = await room.join("Ann", password=PASSWORD)
    began, bob = trio.current_time(), await web.join("Bob", password=PASSWORD)
    # No card is dealt yet. Whether the standings are in the first view is up to the scheduler.
    while_joining = len(bob.traffic)
    await ann.act("bet", 5)
    while not ann.events("card") or not bob.button("enough"):
        if ann.is_asked:
            await ann.act(**agreeable(ann.turn))
        elif bob.button("call", "check", "play", "draw"):
            await bob.press("call", "check", "play", "draw")
        await room.wait(2.0013)  # so that rounding never decides between two beats
        assert trio.current_time() < began + 60
    await room.wait(10)
    bob.lock()
    web.running.cancel()
    [table] = room.host.tables.values()
    assert table.game.hand.mover.closed == card
    traffic = bob.traffic[while_joining:]
    return bob, [(round(at - began, 3), len(sent), len(got.body)) for at, sent, got in traffic]


async def test_a_recording_holds_no_card_token_or_password(room, web):
    bob, _ = await play_a_hand(room, web, "Qs")
    recording = b"".join(sent + got.head.encode() + got.body for _, sent, got in bob.traffic)
    views = json.dumps(bob.replies, ensure_ascii=False)
    assert '"Qs"' in views
    for secret in ('"Qs"', "Q♠", bob.secret, PASSWORD, '"stage"'):
        assert secret.encode() not in recording


async def test_the_sizes_and_times_of_replies_do_not_depend_on_a_card(room, web):
    under, seen_under = await play_a_hand(room, web, "5s")
    over, seen_over = await play_a_hand(room, web, "Qs")
    assert under.view != over.view
    assert len({size for _, _, size in seen_over}) == 1
    assert seen_under == seen_over


@pytest.mark.parametrize("drawing_seconds", [0.0, 0.009])
async def test_a_view_is_sent_at_the_same_time_however_long_it_took_to_make(
    room, web, monkeypatch, drawing_seconds
):
    await web.open(players=3)
    ann, bob = await room.join("Ann"), await web.join("Bob")

    def fit_slowly(view):
        trio.lowlevel.current_clock().jump(drawing_seconds)
        return view

    monkeypatch.setattr("fifteen_client.web.console.fit", fit_slowly)
    await trio.sleep_until(1.009)
    await ann.send("say", text="Hello")
    await bob.until(lambda: "Hello" in bob.text)
    assert bob.traffic[-1][0] == pytest.approx(1.02)


@pytest.mark.parametrize("thinking_seconds", [0.0, 0.7])
def test_a_hint_takes_the_same_time_however_easy_it_was(monkeypatch, thinking_seconds):
    spent = []
    monkeypatch.setattr(time, "monotonic", lambda: sum(spent))
    monkeypatch.setattr(time, "sleep", spent.append)
    monkeypatch.setattr(guest, "guest_work", lambda work, progress: time.sleep(thinking_seconds))
    guest._work_in_even_time(None, None)
    assert sum(spent) == pytest.approx(guest.HINT_SECONDS)
