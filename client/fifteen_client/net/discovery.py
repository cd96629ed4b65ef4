"""Finding games on the local network by mDNS."""

import os
import sys
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from ipaddress import IPv4Interface, ip_address
from typing import TYPE_CHECKING

import trio

from fifteen_client.address import Address, NearbyGame
from fifteen_protocol import SERVICE_TYPE
from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import excerpt

if TYPE_CHECKING:
    from zeroconf import ServiceInfo

LOOK_SECONDS = 1.6  # a host answers a question at most once a second
NONE_FOUND = Phrase("Some networks hide games: type the address on the host's screen instead.")
if sys.platform == "darwin":
    NONE_FOUND = Phrase(
        "Some networks hide games: type the address on the host's screen instead. If that fails "
        "too, allow this terminal under System Settings, Privacy & Security, Local Network."
    )
_ROUND_SECONDS = 6.0
_ROUNDS_MISSED = 2  # before a game is taken off the list, since Wi-Fi can lose one answer
_MOST_GAMES = 50


def is_enabled() -> bool:
    return os.environ.get("FIFTEEN_NO_DISCOVERY", "") in ("", "0")


@asynccontextmanager
async def watch() -> AsyncIterator[dict[str, NearbyGame]]:
    """Yield the games nearby, in a dict that a thread keeps current. Copy it before iterating."""
    games: dict[str, NearbyGame] = {}
    stop = threading.Event()
    if is_enabled():
        threading.Thread(target=_browse, args=(games, stop), daemon=True).start()
    try:
        yield games
    finally:
        stop.set()


async def look() -> list[NearbyGame]:
    """Search for a moment, and return the games that answered."""
    async with watch() as games:
        await trio.sleep(LOOK_SECONDS if is_enabled() else 0)
        return sorted(games.copy().values())


async def find(fingerprint: str, last_seen: Address) -> Address | None:
    """Where the host with this certificate is now, if it has moved. The same port is likeliest."""
    addresses = [game.address for game in await look() if game.fingerprint == fingerprint]
    moved = (address for address in addresses if address != last_seen)
    return min(moved, key=lambda address: address.port != last_seen.port, default=None)


def read_record(info: "ServiceInfo") -> NearbyGame | None:
    """Read a game from its mDNS record. Anyone can publish one, so nothing in it is trusted."""
    fields = {key: value or "" for key, value in info.decoded_properties.items()}
    addresses = [address for address in info.parsed_addresses() if ":" not in address]
    if not addresses or not info.port:
        return None
    own_networks = [interface.network for interface in _own_interfaces()]

    def unlikeliness(address: str) -> tuple[bool, bool]:
        """Sort by whether it is on one of our networks, and then by the host's own choice."""
        is_on_our_network = any(ip_address(address) in network for network in own_networks)
        is_hosts_choice = address == fields.get("address")
        return not is_on_our_network, not is_hosts_choice

    players = fields.get("players", "")
    return NearbyGame(
        name=excerpt(fields.get("name", "")) or "A game",
        address=Address(min(addresses, key=unlikeliness), info.port),
        players=int(players[:5]) if players.isdecimal() else 0,
        password=fields.get("password") == "1",
        fingerprint=fields.get("fingerprint", ""),
    )


def _own_interfaces() -> set[IPv4Interface]:
    import ifaddr  # only now, so that the first screen does not wait for it

    try:
        ips = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    except OSError:
        return set()
    # Windows gives 255 for a prefix that it does not know.
    return {IPv4Interface((ip.ip, min(ip.network_prefix, 32))) for ip in ips if ip.is_IPv4}


def _browse(games: dict[str, NearbyGame], stop: threading.Event) -> None:
    """Keep `games` current until `stop` is set, with a new Zeroconf for each round.

    One Zeroconf knows only the adapters that were there when it began, and trusts a record for over
    a quarter of an hour, though a host that is killed cannot take its record back.
    """
    missed: Counter[str] = Counter()
    while not stop.is_set():
        answered = _browse_once(games, stop)
        missed = Counter({name: missed[name] + 1 for name in games.keys() - answered})
        for name, rounds in missed.items():
            if rounds >= _ROUNDS_MISSED:
                games.pop(name, None)


def _browse_once(games: dict[str, NearbyGame], stop: threading.Event) -> set[str]:
    """Browse for one round, or until this computer's networks change. Returns who answered."""
    # Imported here, in the thread, to keep it off the way to the first screen.
    from zeroconf import Error, ServiceBrowser, ServiceStateChange, Zeroconf

    answered: set[str] = set()

    def on_change(
        zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            games.pop(name, None)
        elif name in games or len(games) < _MOST_GAMES:
            with suppress(Error):
                info = zeroconf.get_service_info(service_type, name, timeout=1000)
                game = read_record(info) if info else None
                if game:
                    games[name] = game
                    answered.add(name)

    interfaces = _own_interfaces()
    ends_at = time.monotonic() + _ROUND_SECONDS
    with ExitStack() as stack:
        with suppress(OSError, RuntimeError):  # raised with no network
            zeroconf = stack.enter_context(Zeroconf())
            stack.callback(ServiceBrowser(zeroconf, SERVICE_TYPE, handlers=[on_change]).cancel)
        while not stop.wait(1):
            if time.monotonic() > ends_at or interfaces != _own_interfaces():
                break
    return answered
