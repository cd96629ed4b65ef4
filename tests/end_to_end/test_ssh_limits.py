"""The bounds on what one SSH guest can make the host keep."""

import asyncio
import socket

from fifteen.ssh.seats import Seat, Seats
from fifteen.ssh.wire import metered
from fifteen_protocol import limits


def test_a_guest_who_never_reads_is_cut_off():
    async def bytes_taken():
        peer, deaf = socket.socketpair()
        async with metered(peer) as wire:
            with deaf, wire:
                wire.setblocking(False)
                for sent in range(0, 20 * limits.OUTBOX_BYTES, 4096):
                    try:
                        await asyncio.get_running_loop().sock_sendall(wire, bytes(4096))
                    except ConnectionError:
                        return sent

    assert limits.OUTBOX_BYTES < asyncio.run(bytes_taken()) < 4 * limits.OUTBOX_BYTES


def test_a_crowd_from_one_address_pushes_out_only_its_own_seats(tmp_path, monkeypatch):
    monkeypatch.setattr("fifteen.ssh.seats.MOST_SEATS", 5)
    seats, ann = Seats(tmp_path / "seats.json"), Seat(None, "10.0.0.1", "Ann", "Ann 2", "token")
    seats.keep(ann)
    for number in range(9):
        seats.keep(Seat(f"key {number}", "10.0.0.2", "Eve", "Eve", "token"))
    assert (
        seats.open_to("ann", None, "10.0.0.1") == seats.open_to("Ann 2", "new", "10.0.0.1") == [ann]
    )
    kept = [number for number in range(9) if seats.open_to("Eve", f"key {number}", "10.0.0.3")]
    assert kept == [5, 6, 7, 8]
