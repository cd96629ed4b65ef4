"""Staying at the table: pings, reconnecting, saved tokens, TLS, and hosts that are broken."""

import socket
from contextlib import asynccontextmanager
from functools import partial

import pytest
import trio
from zeroconf import ServiceInfo

from fifteen_client import IllegalMove, LinkLost, Move, Session, SessionEnded, play
from fifteen_client.net import discovery
from fifteen_client.net.link import LinkError
from fifteen_client.view.start import describe_game
from fifteen_client.view.words import Voice
from fifteen_protocol import SERVICE_TYPE
from fifteen_protocol.messages import Over, State, Welcome
from fifteen_protocol.requests import Act
from fifteen_server.host import Host
from fifteen_server.net.admission import Admission
from fifteen_server.net.certificate import load_certificate
from fifteen_server.net.listener import Listener
from fifteen_server.server import Server
from fifteen_server.settings import HostOptions
from tests.support.person import Person
from tests.support.room import frame


async def receive(session, kind):
    while not isinstance(message := await session.receive(), kind):
        pass
    return message


async def test_a_dead_link_is_noticed_within_ten_seconds_and_mended(room):
    await room.open()
    streams = []

    async def dial():
        streams.append(await room.host.dial())
        return streams[-1]

    async with Session(dial, "Ann") as session:
        token = (await receive(session, Welcome)).token
        await receive(session, State)
        with trio.move_on_after(100):
            pytest.fail(f"a quiet link gave {await session.receive()}")
        streams[0].send_all = lambda data: trio.sleep(0)  # pings now vanish
        with trio.fail_after(10):
            await receive(session, LinkLost)
        assert (await receive(session, Welcome)).token == token


async def test_the_screen_says_that_the_link_is_lost_and_takes_up_the_same_turn(room):
    await room.open()
    ann, bob = await Person.join(room, "Ann"), await room.join("Bob")
    next(c for c in room.host._connections if c.address is None).close(None)
    await room.wait(0.01)
    assert "Reconnecting" in ann.screen() and "[K] check" not in ann.screen()
    await ann.give("k")
    assert bob.events("move")[0]["name"] == "Ann"


async def test_reconnecting_backs_off_and_a_bot_gives_up_in_the_end(room):
    await room.open()
    dialled = []

    async def dial():
        dialled.append(trio.current_time())
        if len(dialled) == 1:
            return await room.host.dial()
        near, far = socket.socketpair()
        far.close()
        return trio.SocketStream(trio.socket.from_stdlib_socket(near))

    async with Session(dial, "Ann", patience=60) as session:
        await receive(session, State)
        room.running.cancel()
        with pytest.raises(SessionEnded, match="closed the connection"):
            await receive(session, State)
    assert dialled[1] - dialled[0] < 0.2 and 30 < len(dialled) < 70


async def test_after_a_set_number_of_hands_a_dead_link_is_mended_but_a_closed_one_is_the_end(room):
    await room.open(bots=2, players=2, hands=1, exits_when_over=False)
    streams = []

    async def dial():
        streams.append(await room.host.dial())
        return streams[-1]

    async with Session(dial, "Ann", watch=True) as session:
        await receive(session, Over)
        streams[0].send_all = lambda data: trio.sleep(0)  # pings now vanish
        await receive(session, LinkLost)
        await receive(session, Over)
        await room.join("Bob")
        await receive(session, State)  # of a game that is still over
        for connection in list(room.host._connections):
            connection.close(None)
        with pytest.raises(SessionEnded) as ending:
            await receive(session, LinkLost)
    assert ending.value.code == "game_over"


async def test_a_replaced_session_does_not_fight_back(room):
    await room.open()
    async with Session(room.host.dial, "Ann") as session:
        await room.join("Ann", token=(await receive(session, Welcome)).token)
        with pytest.raises(SessionEnded) as ending:
            await receive(session, LinkLost)
    assert ending.value.code == "replaced"


async def test_a_given_token_is_used_with_a_table_too(room):
    await room.open()
    token = (await room.join("Ann")).token
    async with Session(room.host.dial, "Ann", token=token, table="main") as session:
        assert (await session.receive()).name == "Ann"


async def test_a_strategys_illegal_move_is_raised_with_the_range(room):
    await room.open(bots=1, pace=0)
    async with Session(room.host.dial, "Ann") as session:
        with pytest.raises(IllegalMove, match=r"from \d+ to 100"):
            await play(lambda view: Move("bet", 5000), session)


@pytest.mark.parametrize(
    ("answer", "code", "says"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n", "broken_host", "cannot read"),
        (frame({"type": "welcome", "protocol": "one"}), "broken_host", "`protocol`"),
        (
            frame({"type": "pong"}) * 3 + frame({"type": "over", "standings": []}),
            "broken_host",
            "welcome",
        ),
        (frame({"type": "error", "code": "x", "message": "no\x1b[2J\nway"}), "x", r"^no\[2J way$"),
        (frame({"type": "welcome", "protocol": 2}), "version", "update this client"),
        (b"\0\0\1\0 and then nothing", "unreachable", "stopped answering"),
    ],
)
async def test_a_broken_host_ends_the_session_with_a_sentence(room, answer, code, says):
    async def dial():
        near, far = socket.socketpair()
        far.sendall(answer)
        held.append(far)
        return trio.SocketStream(trio.socket.from_stdlib_socket(near))

    held = []
    async with Session(dial, "Ann") as session:
        with pytest.raises(SessionEnded, match=says) as ending:
            await session.receive()
    assert ending.value.code == code
    for far in held:
        far.close()


@asynccontextmanager
async def tcp_host(folder, port=0, password=None):
    listener = Listener("127.0.0.1", port)
    host = Host(HostOptions(), admission=Admission(load_certificate(folder), password))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(Server(host, listener).run)
        yield listener.port
        nursery.cancel_scope.cancel()


async def test_the_password_itself_is_never_sent(tmp_path):
    frames = []
    async with (
        tcp_host(tmp_path, password="sesame") as port,
        Session(
            f"127.0.0.1:{port}", "Ann", password="sesame", trace=lambda _, f: frames.append(f)
        ) as session,
    ):
        await receive(session, State)
    assert session.fingerprint == load_certificate(tmp_path).fingerprint
    assert "proof" in frames[0] and "sesame" not in str(frames)


async def test_a_token_goes_only_to_the_certificate_that_issued_it(tmp_path):
    sent = []
    options = {
        "seats_dir": tmp_path / "seats",
        "trace": lambda way, f: way == "sent" and sent.append(f),
    }
    async with tcp_host(tmp_path / "real") as port:
        session = Session(f"127.0.0.1:{port}", "Ann", **options)
        await receive(session, State)
    async with tcp_host(tmp_path / "impostor", port):
        async with session:
            while "different host" not in (await receive(session, LinkLost)).reason:
                pass
        async with Session(f"127.0.0.1:{port}", "Ann", **options) as afresh:
            await receive(afresh, State)
    to_real, to_impostor = (hello["token"] for hello in sent)
    assert to_real != to_impostor


async def test_there_is_no_falling_back_to_plain_tcp(nursery):
    heard = []

    async def plain_host(stream):
        heard.append(await stream.receive_some())

    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    nursery.start_soon(trio.serve_listeners, plain_host, listeners)
    async with Session(f"127.0.0.1:{listeners[0].socket.getsockname()[1]}", "Ann") as session:
        with pytest.raises(SessionEnded, match="not as a Fifteen host with encryption"):
            await session.receive()
    assert len(heard) == 1 and b"Ann" not in heard[0]


async def test_after_the_host_closes_a_session_can_wait_and_be_seated_again(room):
    async def dial():
        if room.stopped.is_set():
            raise LinkError("Nobody is listening.")
        return await room.host.dial()

    await room.open()
    async with Session(dial, "Ann", patience=5) as session:
        await receive(session, State)
        room.host.close()
        with pytest.raises(SessionEnded) as ending:
            await receive(session, LinkLost)
        assert ending.value.code == "host_closed"
        session.wait_for_host()
        with trio.move_on_after(600):
            pytest.fail(f"waiting gave {await session.receive()}")
        await room.open()
        with trio.fail_after(3):
            assert (await session.receive()).name == "Ann"


@pytest.mark.parametrize(("keeper", "asked"), [(None, 2), (False, 0)])
async def test_a_session_that_crosses_a_network_asks_to_be_a_keeper(tmp_path, keeper, asked):
    frames = []
    async with (
        tcp_host(tmp_path) as port,
        Session(
            f"127.0.0.1:{port}", "Ann", keeper=keeper, trace=lambda _, f: frames.append(f)
        ) as session,
    ):
        await receive(session, State)
    assert frames[0].get("deck") == asked


async def test_the_seat_that_was_played_is_taken_back(tmp_path):
    async with tcp_host(tmp_path) as port:
        join = partial(Session, f"127.0.0.1:{port}", "Ann", seats_dir=tmp_path / "seats")
        async with join() as first, join() as second:
            await receive(first, State)
            await receive(second, State)
            await second.send(Act(1, "check"))
        async with join() as again:
            assert (await again.receive()).name == "Ann 2"


def test_a_discovery_record_stays_text():
    properties = {b"name": b"\x1b[2J\xff\nAnn\xe2\x80\xae" + b"x" * 200, b"players": b"\xc2\xb2"}
    info = ServiceInfo(
        SERVICE_TYPE,
        f"x.{SERVICE_TYPE}",
        1515,
        properties=properties,
        addresses=[bytes([127, 0, 0, 9])],
    )
    assert describe_game(discovery.read_record(info), Voice()) == (
        f"127.0.0.9:1515  [2J� Ann{'x' * 30}…, 0 players"
    )
