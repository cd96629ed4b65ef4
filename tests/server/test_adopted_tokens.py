"""A client may bring a token of its own making, and the host adopts it."""

import pytest
import trio

from fifteen_server.net.admission import Admission
from tests.support.room import frame

OWN = {"token": "a-token-of-her-own-making", "adopt": True}


async def test_a_lost_welcome_costs_no_seat(room):
    await room.open(players=3)
    await (await room.join("Ann", **OWN)).drop()
    ann = await room.join("Ann", **OWN)
    assert (ann.token, ann.names) == (OWN["token"], ["Ann"])


async def test_without_the_field_an_unknown_token_is_replaced(room):
    await room.open()
    assert (await room.join("Ann", token=OWN["token"])).token != OWN["token"]


@pytest.mark.parametrize("length", [0, 21, 129])
async def test_a_token_of_an_unsafe_length_is_refused(room, length):
    await room.open()
    assert (await room.join("Ann", token="x" * length, adopt=True)).errors == ["bad_hello"]


async def test_its_bearer_needs_the_password_and_stays_kicked(room):
    await room.open(players=3, admission=Admission(password="pw"))
    owner = await room.join("Olga", "192.168.1.2", password="pw")
    assert (await room.join("Ann", **OWN)).errors == ["password_needed"]
    await room.join("Ann", password="pw", **OWN)
    await owner.send("kick", name="Ann")
    assert (await room.join("Ann", **OWN)).errors == ["password_needed"]
    assert (await room.join("Ann", password="pw", **OWN)).errors == ["removed"]


async def test_two_hellos_at_once_take_one_seat(room):
    await room.open(tables=2)
    peers = {table: await room.connect() for table in ("red", "blue")}
    async with trio.open_nursery() as nursery:
        for table, peer in peers.items():
            hello = {"type": "hello", "protocol": 1, "name": "Ann", "table": table, **OWN}
            nursery.start_soon(peer.write, frame(hello))
    assert sum(len(table.game.ledger.players) for table in room.host.tables.values()) == 1
