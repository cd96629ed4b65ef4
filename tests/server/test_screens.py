"""A room's screen sees what is public, and is nobody at the table."""

import pytest
import trio

from fifteen_client.net.link import Link
from fifteen_client.net.session import Session
from fifteen_protocol import limits
from fifteen_protocol.messages import State
from fifteen_server.net.admission import Admission


async def screen_at(room, address="192.168.1.50", **hello):
    return await room.join("", address, screen=True, **hello)


async def test_a_screen_is_in_no_list_and_is_not_announced(room):
    await room.open()
    ann = await room.join("Ann")
    before, heard = ann.table, ann.events("player")
    screen = await screen_at(room)
    assert (screen.name, screen.token, screen.you) == ("", "", None)
    assert screen.table == ann.table == before
    await screen.send("leave")
    assert screen.closed
    assert ann.events("player") == heard
    assert list(room.host.tables["main"].game.ledger.players) == ["Ann"]


async def test_a_screen_is_sent_no_closed_card_before_it_is_shown(room):
    await room.open("7h 6d 5s", players=3)
    screen = await screen_at(room, deck=1)
    ann, *_ = [await room.join(name) for name in ("Ann", "Bob", "Cy")]
    await room.play("check, check, check, play, play, pass")
    assert ann.you["card"] == "7h"
    await room.play_until(lambda: screen.events("result"))
    *earlier, result = [str(state) for state in screen.all("state")]
    assert not any(card in state for state in earlier for card in ("7h", "6d", "5s"))
    assert "7h" in result and "6d" in result and "5s" not in result
    assert {message["type"] for message in screen.messages} == {"welcome", "state"}
    assert all(state["you"] is None for state in screen.all("state"))


async def test_a_token_gives_a_screen_nothing(room):
    ann, _ = await room.seat("Ann", "Bob")
    await room.play("check, check")
    screen = await room.join("Ann", screen=True, token=ann.token, adopt=True)
    assert (screen.name, screen.token, screen.you) == ("", "", None)
    assert ann.you["card"] and not ann.closed


async def test_a_screen_needs_the_password_even_with_a_token(room):
    await room.open(admission=Admission(password="plum"))
    ann = await room.join("Ann", password="plum")
    assert (await screen_at(room, token=ann.token)).errors == ["password_needed"]
    assert (await screen_at(room, password="plum")).names == ["Ann"]


async def test_a_screen_may_only_ask(room):
    ann, _ = await room.seat("Ann", "Bob")
    screen = await screen_at(room)
    for kind in ("sit", "pause", "hurry"):
        await screen.send(kind)
    await screen.send("say", text="Boo")
    await screen.send("act", turn=ann.turn["id"], action="check")
    assert screen.errors == ["not_now"] * 5
    assert ann.is_asked and not ann.all("chat")
    for kind in ("ping", "get_standings", "get_tables"):
        await screen.send(kind)
    assert [message["type"] for message in screen.messages[-3:]] == ["pong", "standings", "tables"]


async def test_a_screen_follows_chat_the_end_and_the_next_game(room):
    ann, _ = await room.seat("Ann", "Bob")
    screen = await screen_at(room)
    first_game = screen.table["game"]
    await ann.send("say", text="Hello")
    await ann.send("new_game", chips=500)
    await room.play_until(lambda: screen.table["game"] != first_game)
    assert screen.all("chat") == ann.all("chat") != []
    assert screen.all("over") == ann.all("over") != []
    assert screen.all("rules")[-1]["rules"]["chips"] == 500


async def test_a_screen_does_not_end_a_pause_or_stop_hurrying(room):
    await room.open(bots=1)
    screen, ann = await screen_at(room), await room.join("Ann")
    await ann.send("hurry")
    assert ann.errors == []
    await ann.drop()
    assert (screen.table["paused"], screen.table["awaited"]) == ("deserted", ["Ann"])


async def test_a_screen_opens_only_a_first_table(room):
    await room.open(tables=3)
    screens = [await screen_at(room, table="attic")]
    await room.join("Ann", table="blue")
    screens += [await screen_at(room, table=name) for name in ("Blue", "attic", None)]
    tables = [screen.all("welcome")[0]["table"] for screen in screens]
    assert tables == ["main", "blue", "main", "main"]
    assert list(room.host.tables) == ["main", "blue"]


async def test_a_session_that_is_a_screen_has_no_card_to_be_warned_about(room, monkeypatch):
    async def open_link(address):
        return Link(await room.host.dial())

    monkeypatch.setattr("fifteen_client.net.reconnector.open_link", open_link)
    await room.open()
    async with Session("127.0.0.1", "", screen=True) as session:
        while not isinstance(await session.receive(), State):
            pass
        assert session.take_notices() == []


async def test_a_session_that_is_a_screen_follows_when_its_table_makes_way(room):
    await room.open()
    async with Session(room.host.dial, "", screen=True) as session:
        while not isinstance(await session.receive(), State):
            pass
        await room.join("Ann", table="blue")
        with trio.fail_after(30):
            while not isinstance(state := await session.receive(), State):
                pass
    assert [seat.name for seat in state.table.seats] == ["Ann"]
    assert list(room.host.tables) == ["blue"]


async def test_screens_are_limited_and_one_that_goes_makes_room(room):
    await room.open()
    screens = [await screen_at(room) for _ in range(limits.SCREENS)]
    assert (await screen_at(room)).errors == ["full"]
    await screens[0].drop()
    assert (await screen_at(room)).errors == []


@pytest.mark.parametrize(("address", "errors"), [("192.168.1.7", ["removed"]), ("127.0.0.1", [])])
async def test_a_removal_keeps_out_a_screen_except_at_the_hosts_computer(room, address, errors):
    await room.open(players=3)
    ann, _ = await room.join("Ann"), await room.join("Bob", address)
    await ann.send("kick", name="Bob")
    assert (await screen_at(room, address)).errors == errors
