"""A person has one seat at a table, whatever games, tables and crashes come between."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
import trio

from fifteen_client import Session
from fifteen_client.net.link import Link
from fifteen_protocol.messages import State, Tables
from fifteen_protocol.requests import Sit
from tests.support.saving import SavingHost


class Killed(Exception):
    pass


@pytest.fixture
def terminal(room, tmp_path, monkeypatch):
    """Opens Ann's session, as `fifteen join` would, and waits for the first state."""
    monkeypatch.setattr(
        "fifteen_client.net.reconnector.Link", lambda stream: Link(stream, "fingerprint")
    )

    @asynccontextmanager
    async def terminal(choice=None, **options):
        options = {"browse": True, "seats_dir": tmp_path / "seats", **options}
        async with Session(lambda: room.host.dial(), "Ann", **options) as session:
            while not isinstance(message := await session.receive(), State):
                if isinstance(message, Tables):
                    await session.move_to(choice)
            await room.wait(0.01)
            yield session
        await room.wait(0.01)

    return terminal


def seated(room, table="main"):
    return [player.name for player in room.host.tables[table].game.ledger.seated()]


async def move(session, table):
    await session.move_to(table)
    while not (isinstance(await session.receive(), State) and session.welcome.table == table):
        pass


@pytest.mark.parametrize("other_table", [None, "blue"])
@pytest.mark.parametrize("bot", [False, True])
async def test_another_game_at_the_host_costs_no_seat(room, terminal, tmp_path, other_table, bot):
    terminal = partial(terminal, bot=bot, browse=not bot)
    host = SavingHost(room, tmp_path / "host")
    await host.start(players=2)
    async with terminal():
        await room.join("Bob")
        await host.kill()
    await host.start(new=True, tables=2)
    async with terminal(table=other_table):
        assert seated(room, other_table or "main") == ["Ann"]
        await host.kill()
    await host.start(game=host.folder / "games" / "hosted-00001.db")
    async with terminal() as session:
        assert session.welcome.name == "Ann" and seated(room) == ["Ann", "Bob"]
        assert list(room.host.tables["main"].game.ledger.players) == ["Ann", "Bob"]
    await host.kill()


async def test_a_bot_that_has_changed_tables_sits_down_again_at_its_latest(room, terminal):
    await room.open(tables=2, players=2)
    for table in ("main", "red"):
        async with terminal(bot=True, table=table) as session:
            if table == "red":
                bob = await room.join("Bob", table="red")
            await session.leave()
    await room.play_until(lambda: "Ann" not in bob.names)
    async with terminal(bot=True, browse=False):
        assert sorted(seated(room, "red")) == ["Ann", "Bob"]


async def test_a_client_that_is_killed_before_its_welcome_has_one_seat(room, terminal):
    def die(direction, frame):
        if direction == "received":
            raise Killed

    await room.open(players=3, style="tournament")
    with pytest.raises(Killed):
        async with terminal(trace=die):
            pass
    assert seated(room) == ["Ann"]
    async with terminal():
        assert seated(room) == ["Ann"]


@pytest.mark.parametrize("how", [{"table": "red"}, {"choice": "red"}])
async def test_a_second_terminal_gets_the_seat_that_the_first_has_left(room, terminal, how):
    await room.open(tables=2, players=2)
    async with terminal(table="red") as first:
        await room.join("Bob", table="red")
        await move(first, "blue")
        async with terminal(**how) as second:
            assert (second.welcome.table, second.welcome.name) == ("red", "Ann")
            assert seated(room, "blue") == ["Ann"]


async def test_with_no_table_named_she_is_seated_at_her_latest(room, terminal):
    await room.open(tables=2, players=2)
    async with terminal(table="red") as session:
        bob = await room.join("Bob", table="red")
        await session.leave()
    await room.play_until(lambda: "Ann" not in bob.names)
    async with terminal() as session:
        assert session.welcome.table == "red" and sorted(seated(room, "red")) == ["Ann", "Bob"]


async def test_a_token_that_has_served_two_tables_does_not_tie_her_to_one(room, terminal):
    await room.open(tables=2, players=2)
    async with terminal():
        pass
    await room.open(tables=2, players=2)
    await room.join("Bob", table="red")
    async with terminal() as session:
        assert session.welcome.table == "red"
        with trio.fail_after(10):
            await move(session, "main")


async def test_a_spectator_takes_no_saved_seat_but_keeps_one_that_she_sits_in(room, terminal):
    await room.open(players=3)
    async with terminal(watch=True) as session:
        await session.send(Sit())
        while (await session.receive()).you is None:
            pass
        await room.join("Bob"), await room.join("Cy")
    async with terminal(watch=True) as session:
        assert session.welcome.name == "Ann 2"
    async with terminal() as session:
        assert session.welcome.name == "Ann"


async def test_she_plays_and_is_told_once_if_her_seat_cannot_be_saved(room, terminal, tmp_path):
    (tmp_path / "seats").write_text("not a folder")
    await room.open()
    async with terminal() as session:
        assert seated(room) == ["Ann"]
        [notice] = session.take_notices()
    assert notice.kind == "seat_unsaved" and "will not wait" in notice.text
    assert session.take_notices() == []


async def test_a_short_token_that_a_program_gives_is_ignored(room):
    await room.open()
    async with Session(room.host.dial, "Ann", token="stale") as session:
        assert (await session.receive()).token != "stale"
