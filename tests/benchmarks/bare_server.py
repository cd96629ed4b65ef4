"""The floor: Trio and msgpack with no rules and no disk. Each move sends six snapshots."""

import socket
from collections import defaultdict
from contextlib import suppress
from itertools import count

import msgpack
import trio

from fifteen_server.net.listener import allow_many_sockets

SEAT = {"name": "Player 0", "chips": 1_000_000, "bet": 0, "status": "playing", "open": ["5c"]}
TABLES, TURNS = defaultdict(list), count(1)


def broadcast(peers):
    turn = {"id": next(TURNS), "seat": 0, "legal": [{"action": "check"}]}
    table = {"pot": 0, "seats": [SEAT] * 6, "turn": turn if len(peers) == 6 else None}
    shared = msgpack.packb({"type": "state", "table": table, "you": None})[:-1]
    for seat, peer in enumerate(peers):
        body = shared + msgpack.packb({"seat": seat, "card": "7h"})
        peer.send(len(body).to_bytes(4, "big") + body)  # the driver keeps up, so there is room


async def serve(peer):
    with suppress(trio.BrokenResourceError):
        # The driver has one small frame in flight, so each read is one frame.
        async for data in trio.SocketStream(trio.socket.from_stdlib_socket(peer)):
            message = msgpack.unpackb(data[4:])
            if message["type"] == "hello":
                peers = TABLES[message["table"]]
                peers.append(peer)
                peer.send(b"\0\0\0\1\x80")  # in place of a welcome
            broadcast(peers)


async def main():
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"listening on 127.0.0.1:{listener.getsockname()[1]}", flush=True)
    async with trio.open_nursery() as nursery:
        while True:
            await trio.lowlevel.wait_readable(listener)
            nursery.start_soon(serve, listener.accept()[0])


if __name__ == "__main__":
    allow_many_sockets()
    trio.run(main)
