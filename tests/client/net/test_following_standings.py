"""A session that keeps up with the host's standings."""

import pytest
import trio

from fifteen_client import Session, SessionEnded
from fifteen_client.net.standings import StandingsFollower
from fifteen_protocol.events import Result
from fifteen_protocol.messages import Standings, State, TableState
from fifteen_protocol.requests import GetStandings


async def test_only_the_standings_that_the_program_asks_for_come_out_of_receive(room):
    await room.seat("Ann", "Bob")
    heard, received = [], []
    async with Session(room.host.dial, "Cy", watch=True) as session:
        session.follow_standings(lambda game, standings: heard.append(standings))
        await session.receive()
        await session.send(GetStandings())
        with trio.move_on_after(1):
            while True:
                received.append(type(await session.receive()))
    assert len(heard) == 2 and received.count(Standings) == 1


async def test_a_hosts_last_standings_are_not_lost_by_passing_for_an_answer(room):
    await room.seat("Ann", "Bob")
    async with Session(room.host.dial, "Cy", watch=True) as session:
        session.follow_standings(lambda game, standings: None)
        await session.receive()
        room.host.close()
        await room.wait(0.01)
        assert [type(await session.receive()) for _ in range(2)] == [State, Standings]
        with pytest.raises(SessionEnded, match="stopped the game"):
            await session.receive()


async def test_a_fast_table_does_not_use_up_the_ration_of_requests(room):
    follower, asked = StandingsFollower(print), 0
    state = State(1, (Result("others_passed", (), ()),), TableState(1, "result", 0, ()))
    for _ in range(1000):
        follower.hear(state)
        asked += follower.should_ask(state)
        await trio.sleep(0.01)
    assert 25 < asked <= 30
