"""One write path serves plain TCP and TLS."""

import socket
import ssl

import pytest
import trio

from fifteen_server.net.certificate import load_certificate
from fifteen_server.net.connection import Connection
from tests.support.room import frame


@pytest.mark.parametrize("uses_tls", [False, True])
async def test_frames_stay_whole_and_in_order_when_the_socket_fills(tmp_path, nursery, uses_tls):
    near, far = socket.socketpair()
    far.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    connection, all_queued = Connection(far, "127.0.0.1"), trio.Event()
    answers = [frame({"n": n, "padding": "x" * 7000}) for n in range(50)]

    async def answer_each():
        async with connection.serving():
            if uses_tls:
                connection.start_tls(load_certificate(tmp_path).context)
            for _ in answers:
                connection.send(answers[(await connection.receive())["n"]])
            all_queued.set()

    nursery.start_soon(answer_each)
    stream = trio.SocketStream(trio.socket.from_stdlib_socket(near))
    if uses_tls:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        stream = trio.SSLStream(stream, context, https_compatible=True)
    async with stream:
        for n in range(len(answers)):  # under TLS, each is a record of its own
            await stream.send_all(frame({"n": n}))
        await all_queued.wait()
        assert b"".join([data async for data in stream]) == b"".join(answers)


async def test_a_socket_pair_that_is_tcp_sends_at_once_from_both_ends(room, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener:  # as Windows makes a pair
        pair = socket.create_connection(listener.getsockname()), listener.accept()[0]
    await room.open()
    monkeypatch.setattr(socket, "socketpair", lambda: pair)
    async with await room.host.dial() as stream:
        ends = stream.socket, pair[1]
        assert all(end.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) for end in ends)
