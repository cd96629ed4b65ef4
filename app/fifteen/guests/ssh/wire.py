"""Limits on a guest's raw bytes, which asyncssh would take in and pile up without end."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fifteen_protocol import limits
from fifteen_server.net.connection import socket_pair

BYTES_PER_SECOND = 32_768  # from the guest. A busy mouse sends about a fifth of that
_LINGER_SECONDS = 1.0  # for the last output to reach the guest


@asynccontextmanager
async def metered(peer: socket.socket) -> AsyncIterator[socket.socket]:
    """Yield a socket to use in place of `peer`, and relay between the two.

    What the guest sends is throttled. The relay ends if the guest falls too far behind in reading.
    """
    relay_end, server_end = socket_pair()
    from_guest, to_guest = await asyncio.open_connection(sock=peer)
    from_server, to_server = await asyncio.open_connection(sock=relay_end)

    async def relay_in() -> None:
        with suppress(OSError):
            while data := await from_guest.read(2048):
                to_server.write(data)
                await asyncio.sleep(len(data) / BYTES_PER_SECOND)
        to_server.close()

    async def relay_out() -> None:
        with suppress(OSError):
            while data := await from_server.read(65_536):
                if to_guest.transport.get_write_buffer_size() > limits.OUTBOX_BYTES:
                    break
                to_guest.write(data)
        to_server.close()

    inward = asyncio.create_task(relay_in())
    outward = asyncio.create_task(relay_out())
    try:
        yield server_end
        await asyncio.wait([outward], timeout=_LINGER_SECONDS)
    finally:
        inward.cancel()
        outward.cancel()
        to_server.transport.abort()
        to_guest.transport.abort()
