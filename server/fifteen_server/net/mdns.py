"""Announcing the game by mDNS. Where that fails, hosting goes on without it."""

import logging
import socket
from collections.abc import Callable
from importlib import import_module

import trio

from fifteen_protocol import SERVICE_TYPE
from fifteen_server.net.listener import Listener

_CHECK_SECONDS = 1.0

TxtRecord = dict[str, str]

log = logging.getLogger(__name__)


async def announce(listener: Listener, describe: Callable[[], TxtRecord]) -> None:
    """Keep the record current, and start afresh when this computer's addresses change."""
    await trio.to_thread.run_sync(import_module, "zeroconf")  # slow, so off the tables' thread
    while True:
        addresses = _ipv4_addresses(listener)
        try:
            if addresses:
                await _announce_at(addresses, listener, describe)
        except Exception as problem:  # whatever it is, the game matters more
            log.warning("Cannot announce the game (%r): guests must type the address.", problem)
        while addresses == _ipv4_addresses(listener):
            await trio.sleep(_CHECK_SECONDS)


async def _announce_at(
    addresses: list[str], listener: Listener, describe: Callable[[], TxtRecord]
) -> None:
    from zeroconf import ServiceInfo, Zeroconf

    # Unique to this host and port, so there is no need to spend a second probing for a clash.
    label = f"fifteen-{describe()['fingerprint'][:12]}-{listener.port}"

    def service(record: TxtRecord) -> ServiceInfo:
        return ServiceInfo(
            SERVICE_TYPE,
            f"{label}.{SERVICE_TYPE}",
            port=listener.port,
            properties=record | {"address": addresses[0]},
            server=f"{label}.local.",
            addresses=[socket.inet_aton(address) for address in addresses],
        )

    zeroconf = await trio.to_thread.run_sync(Zeroconf, addresses)
    try:
        record = describe()
        await trio.to_thread.run_sync(
            lambda: zeroconf.register_service(service(record), cooperating_responders=True)
        )
        while addresses == _ipv4_addresses(listener):
            await trio.sleep(_CHECK_SECONDS)
            latest = describe()
            if latest != record:
                record = latest
                await trio.to_thread.run_sync(zeroconf.update_service, service(record))
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(zeroconf.close)


def _ipv4_addresses(listener: Listener) -> list[str]:
    ips = (address.ip for address in listener.addresses())
    return [ip for ip in ips if ":" not in ip and not ip.startswith("127.")]
