"""Limits on a guest's raw bytes, which asyncssh would take in and pile up without end."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fifteen_protocol import limits
from fifteen_server.net.connection import socket_pair

BYTES_PER_SECOND = 32_768  # from the guest. A busy mouse sends about a fifth of that
_LINGER_SECONDS = 1.0


@asynccontextmanager
async def metered(peer: socket.socket) -> AsyncIterator[socket.socket]:
    """A socket to use in place of `peer`. It ends if the guest falls too far behind in reading."""
    near, far = socket_pair()
    from_guest, to_guest = await asyncio.open_connection(sock=peer)
    from_us, to_us = await asyncio.open_connection(sock=near)

    async def carry_in() -> None:
        with suppress(OSError):
            while data := await from_guest.read(2048):
                to_us.write(data)
                await asyncio.sleep(len(data) / BYTES_PER_SECOND)
        to_us.close()

    async def carry_out() -> None:
        with suppress(OSError):
            while data := await from_us.read(65_536):
                if to_guest.transport.get_write_buffer_size() > limits.OUTBOX_BYTES:
                    break
                to_guest.write(data)
        to_us.close()

    inward, outward = asyncio.create_task(carry_in()), asyncio.create_task(carry_out())
    try:
        yield far
        await asyncio.wait([outward], timeout=_LINGER_SECONDS)
    finally:
        inward.cancel()
        outward.cancel()
        to_us.transport.abort()
        to_guest.transport.abort()
