"""Only a person links two games into one evening, since bots have the same names in every game."""

import time

import pytest

from fifteen.history.totals import hosted_totals


@pytest.fixture(autouse=True)
def _eight_in_the_evening(monkeypatch):
    evening = time.mktime((2026, 3, 1, 20, 0, 0, 0, 0, -1))
    started = time.monotonic()
    monkeypatch.setattr(time, "time", lambda: evening + time.monotonic() - started)


async def evening_after_a_game(room, saving, name):
    """Play one hand against a bot, and return how many games each row of the evening counts."""
    await saving.start(totals=hosted_totals(saving.folder), bots=1)
    peer = await room.join(name)
    await peer.send("last_hand")
    await room.play_until(lambda: peer.all("over"))
    await peer.send("get_totals")
    return {row["name"]: row["games"] for row in peer.all("totals")[-1]["evening"]}


async def test_games_that_share_only_a_bot_are_not_added_up(room, saving):
    assert await evening_after_a_game(room, saving, "Ann") == {"Ann": 1, "Ada": 1}
    assert await evening_after_a_game(room, saving, "Bob") == {"Bob": 1, "Ada": 1}
    assert await evening_after_a_game(room, saving, "Ann") == {"Ann": 2, "Ada": 2}
