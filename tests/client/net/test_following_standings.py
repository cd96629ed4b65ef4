"""A session that keeps up with the host's standings."""

import pytest
import trio

from fifteen_client import Session, SessionEnded
from fifteen_client.net.standings import StandingsFollower
from fifteen_protocol.events import Result
from fifteen_protocol.messages import Standings, State, TableState


async def test_the_standings_come_out_of_receive_on_arrival_and_after_each_result(room):
    await room.seat("Ann", "Bob", ante=1)
    nets = []

    async def listen():
        with trio.move_on_after(0.1):
            while True:
                if isinstance(message := await session.receive(), Standings):
                    nets.append([row.net for row in message.standings])

    async with Session(room.host.dial, "Cy", watch=True) as session:
        session.follow_standings()
        await listen()
        await room.play("bet 5, pass")
        await listen()
    assert nets == [[0, 0], [1, -1]]


async def test_a_hosts_last_standings_come_before_the_session_ends(room):
    await room.seat("Ann", "Bob")
    async with Session(room.host.dial, "Cy", watch=True) as session:
        session.follow_standings()
        await session.receive()
        room.host.close()
        await room.wait(0.01)
        assert [type(await session.receive()) for _ in range(2)] == [State, Standings]
        with pytest.raises(SessionEnded, match="stopped the game"):
            await session.receive()


async def test_a_fast_table_does_not_use_up_the_ration_of_requests(room):
    follower, asked = StandingsFollower(), 0
    state = State(1, (Result("others_passed", (), ()),), TableState(1, "result", 0, ()))
    for _ in range(1000):
        asked += follower.should_ask(state)
        await trio.sleep(0.01)
    assert 25 < asked <= 30
