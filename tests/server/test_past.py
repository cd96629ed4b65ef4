"""`get_hands` and `get_totals`."""

import time

import pytest
import trio

from fifteen.history.totals import hosted_totals
from fifteen_protocol import limits
from fifteen_protocol.messages import Totals
from fifteen_server.storage import savefile

ANN_WINS_1 = "bet 1, call, play, play, bet 1, pass"


async def hands(peer, **fields):
    await peer.send("get_hands", **fields)
    return peer.all("hands")[-1]["hands"]


async def numbers(peer, **fields):
    return [hand["number"] for hand in await hands(peer, **fields)]


async def totals(peer, which):
    await peer.send("get_totals")
    rows = peer.all("totals")[-1][which]
    return [(row["place"], row["name"], row["net"], row["games"], row["wins"]) for row in rows]


async def test_hands_come_a_few_at_a_time_after_a_restart_and_the_end(room, saving):
    await saving.start()
    ann = await room.join("Ann")
    assert await numbers(ann) == []
    bob = await room.join("Bob")
    assert await numbers(ann, last=1) == []
    await room.play_until(lambda: ann.table["hand"] == 6)
    results = ann.events("result")

    await saving.start()
    ann, _ = await room.join("Ann", token=ann.token), await room.join("Bob", token=bob.token)
    assert [hand["events"][-1] for hand in await hands(ann)] == results[:1:-1]
    for last, expected in [(6, [5, 4, 3]), (2**40, [5, 4, 3]), (2, [2, 1]), (0, [1]), (-9, [1])]:
        assert await numbers(ann, last=last) == expected

    await ann.send("last_hand")
    await room.play_until(lambda: ann.all("over"))
    screen = await room.join("", screen=True)
    assert await numbers(screen) == [6, 5, 4]
    await ann.send("new_game")
    assert await numbers(screen) == []


async def test_with_no_journal_a_long_hand_comes_from_memory_and_fits(room):
    ann, _ = await room.seat("Ann", "Bob", chips=1000)
    await room.play(", ".join(f"bet {amount}" for amount in range(1, 301)) + ", pass")
    [hand] = await hands(ann)
    kinds = [event["kind"] for event in hand["events"]]
    assert kinds == ["hand", *["move"] * (limits.ITEMS - 2), "result"]


async def test_a_file_that_cannot_be_read_gives_no_hands(room, saving, monkeypatch):
    await saving.start()
    ann, _ = await room.join("Ann"), await room.join("Bob")
    await room.play(ANN_WINS_1)
    monkeypatch.setattr(savefile, "FORMAT", 0)
    assert await numbers(ann) == []
    assert not ann.closed


async def test_play_goes_on_while_the_past_is_read(room, saving, monkeypatch):
    await saving.start(totals=hosted_totals(saving.folder))
    ann, bob = await room.join("Ann"), await room.join("Bob")
    screens = [await room.join("", screen=True) for _ in range(2)]
    monkeypatch.setattr(trio.to_thread, "run_sync", lambda *_, **__: trio.sleep_forever())
    await screens[0].send("get_hands")
    await screens[1].send("get_totals")
    await room.play(ANN_WINS_1)
    assert all(peer.events("result") for peer in (ann, bob, *screens))


async def test_the_files_are_read_once_until_a_game_begins_or_ends(room):
    readings = []

    class Results:
        def __init__(self):
            readings.append(self)

        def totals_for(self, ledger):
            return Totals((), ())

    async def ask(*peers):
        for peer in peers:
            await totals(peer, "league")
        return len(readings)

    await room.open(totals=Results)
    ann = await room.join("Ann")
    assert await ask(ann, ann) == 1
    bob = await room.join("Bob")
    assert await ask(ann, bob) == 2
    await ann.send("last_hand")
    await room.play(ANN_WINS_1)
    assert await ask(ann, bob) == 2
    await room.play_until(lambda: ann.all("over"))
    assert await ask(ann, bob) == 3


async def play_a_game(room, saving, winner, loser, chips, **hello):
    await saving.start(totals=hosted_totals(saving.folder))
    first, _ = await room.join(winner, **hello), await room.join(loser, **hello)
    await first.send("last_hand")
    await room.play(f"bet {chips}, call, play, play, bet 1, pass")
    await room.play_until(lambda: first.all("over"))
    return first


@pytest.fixture
def set_day(monkeypatch):
    def set_day(day):
        evening = time.mktime((2026, 3, day, 20, 0, 0, 0, 0, -1))
        monkeypatch.setattr(time, "time", lambda: evening + time.monotonic() - started)

    started = time.monotonic()
    return set_day


async def test_the_evening_is_this_companys_and_the_league_is_for_those_here(room, saving, set_day):
    set_day(1)
    await play_a_game(room, saving, "Ann", "Bob", 20)
    set_day(2)
    await play_a_game(room, saving, "Dee", "Eve", 50)
    await play_a_game(room, saving, "Ann", "Bob", 1, table="blue")
    await play_a_game(room, saving, "Cy", "ann", 3)
    (saving.folder / "games" / "hosted-00000.db").write_bytes(b"damaged" * 100)
    ann = await play_a_game(room, saving, "Ann", "Bob", 7)
    assert await totals(ann, "evening") == [
        (1, "Ann", 4, 2, 1),
        (2, "Cy", 3, 1, 1),
        (3, "Bob", -7, 1, 0),
    ]
    assert await totals(ann, "league") == [(2, "Ann", 25, 4, 3), (4, "Bob", -28, 3, 0)]


async def test_a_lobbys_totals_follow_who_is_there(room, saving, set_day):
    set_day(1)
    await play_a_game(room, saving, "Ann", "Bob", 20)
    await saving.start(totals=hosted_totals(saving.folder))
    screen = await room.join("", screen=True)
    assert await totals(screen, "league") == await totals(screen, "evening") == []
    await room.join("Bob")
    assert await totals(screen, "league") == [(2, "Bob", -20, 1, 0)]
    assert await totals(screen, "evening") == [(1, "Ann", 20, 1, 1), (2, "Bob", -20, 1, 0)]


async def test_the_evening_has_this_game_with_its_bots_though_no_file_is_read(room, tmp_path):
    (tmp_path / "games").write_text("not a folder")
    await room.open(totals=hosted_totals(tmp_path), bots=1, ante=1)
    ann = await room.join("Ann")
    assert await totals(ann, "league") == []
    await room.play_until(lambda: ann.events("result"))
    await ann.send("get_totals")
    rows = ann.all("totals")[-1]["evening"]
    assert {(row["name"], row["bot"]) for row in rows} == {("Ann", False), ("Ada", True)}
