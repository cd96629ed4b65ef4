"""The finishing time, and a computer whose clock is corrected or which freezes."""

import time

import pytest
import trio

from fifteen_server import host_clock


@pytest.fixture
def clocks(room, monkeypatch):
    """The computer's two clocks follow virtual time, each with an offset that a test can move."""
    offsets = {"wall": 2e9, "uptime": 0.0}
    monkeypatch.setattr(host_clock, "GAP_SECONDS", 1.0)
    monkeypatch.setattr(host_clock, "uptime", lambda: trio.current_time() + offsets["uptime"])
    wall = type("time", (), {"time": lambda: trio.current_time() + offsets["wall"]})
    monkeypatch.setattr(host_clock, "time", wall)
    return offsets


@pytest.mark.parametrize("last_hand_is_dealt", [False, True])
async def test_the_evening_can_be_extended_after_time_is_up(room, last_hand_is_dealt):
    ann, _ = await room.seat("Ann", "Bob", turn_time=None, minutes=1)
    await room.wait(61)
    if last_hand_is_dealt:
        await room.play_until(lambda: ann.table["stage"] == "last_hand")
    await ann.send("adjust", minutes=30)
    await room.play_until(lambda: ann.table["hand"] == 4)
    assert ann.table["stage"] == "running"


async def test_more_time_is_refused_once_the_owner_has_called_the_last_hand(room):
    ann, _ = await room.seat("Ann", "Bob", minutes=1)
    await ann.send("last_hand")
    await ann.send("adjust", minutes=30)
    assert (ann.errors, ann.table["stage"]) == (["not_now"], "last_hand")


async def test_a_time_that_passes_in_the_lobby_leaves_one_hand_and_spares_the_next_game(room):
    await room.open(until=time.time() + 60)
    ann = await room.join("Ann")
    await room.wait(120)
    await room.join("Bob")
    assert (ann.table["hand"], ann.table["stage"]) == (1, "last_hand")
    await ann.send("new_game")
    await room.play_until(lambda: ann.all("over") and ann.table["hand"] == 2)
    assert ann.table["last_hand_in"] is None


@pytest.mark.parametrize(
    ("length", "moved", "left"),
    [
        ({"minutes": 60}, {"wall": 3600}, 3599),
        ({"minutes": 60}, {"wall": -3600}, 3599),
        ({"minutes": 60}, {"wall": 600, "uptime": 600}, 2999),  # a sleep
        ({"until": 2e9 + 3600}, {"wall": 600}, 2999),
    ],
)
async def test_a_length_counts_sleep_but_not_a_corrected_clock(room, clocks, length, moved, left):
    ann, _ = await room.seat("Ann", "Bob", turn_time=None, **length)
    for clock, seconds in moved.items():
        clocks[clock] += seconds
    await room.wait(1)
    await room.play("check")
    assert ann.table["last_hand_in"] == pytest.approx(left, abs=1)


@pytest.mark.parametrize("freeze", [1.2, 6])
async def test_a_turn_ends_though_the_host_keeps_freezing(room, clocks, freeze):
    ann, _ = await room.seat("Ann", "Bob", turn_time=10)
    for _ in range(2):
        assert not ann.events("move")
        trio.lowlevel.current_clock().jump(freeze)
        await room.wait(5.8)
    assert ann.events("move")[0]["forced"]
