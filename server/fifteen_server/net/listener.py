"""The listening socket."""

import errno
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import trio

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.text import excerpt
from fifteen_server.net.addresses import LocalAddress, local_addresses
from fifteen_server.settings import PortInUse, StartError

_GIVE_UP_SECONDS = 14
# A silent dead link is found in 14 seconds, and unacknowledged data gives up in 14. One can
# follow the other, which still makes under 30. Each system has only some of these options.
_KEEPALIVE = {
    "TCP_KEEPIDLE": 5,
    "TCP_KEEPALIVE": 5,  # the same, on macOS
    "TCP_KEEPINTVL": 3,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 1000 * _GIVE_UP_SECONDS,
}
# TCP_RXT_CONNDROPTIME and TCP_MAXRT do that last job, in seconds. Python has no name for either.
_GIVE_UP_OPTION = {"darwin": 0x80, "win32": 5}.get(sys.platform)
_PORTS_TRIED = 20
_BACKLOG = 1024
_LOOK_SECONDS = 2.0

NO_NETWORK = LocalAddress("127.0.0.1", "this computer only", "LAN")
"""The only address of a listener that is open to every network, while there is none."""

log = logging.getLogger(__name__)


class Listener:
    """A host's port, and the addresses at which guests can reach it."""

    def __init__(self, bind: str | None, port: int) -> None:
        """Listen at `bind`, or with None on every interface. Raises StartError."""
        self._socket = _listen(bind, port)
        self._socket.setblocking(False)
        self.ip: str = self._socket.getsockname()[0]
        self.port: int = self._socket.getsockname()[1]
        self._addresses = self._find_addresses()

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.ip).is_loopback

    @property
    def own_ip(self) -> str:
        """Where this computer can reach it, on whichever network it is."""
        bound = ip_address(self.ip)
        if not bound.is_unspecified:
            return self.ip
        return "127.0.0.1" if bound.version == 4 or socket.has_dualstack_ipv6() else "::1"

    def addresses(self) -> list[LocalAddress]:
        """Where guests can reach it, the likeliest first. Never empty, and never 0.0.0.0."""
        return self._addresses

    async def follow_addresses(self) -> None:
        """Keep `addresses` current, for any thread to read."""
        if not ip_address(self.ip).is_unspecified:  # bound to one address, which cannot change
            return
        while True:
            await trio.sleep(_LOOK_SECONDS)
            addresses = await trio.to_thread.run_sync(self._find_addresses)
            before = self._addresses
            self._addresses = addresses
            if addresses[0].ip != before[0].ip:
                log.info("This computer's address is now %s.", addresses[0].ip)

    def _find_addresses(self) -> list[LocalAddress]:
        bound = ip_address(self.ip)
        if not bound.is_unspecified:
            return [LocalAddress(self.ip, "as bound", "LAN")]
        reachable = [a for a in local_addresses() if bound.version == 6 or ":" not in a.ip]
        return reachable or [NO_NETWORK]

    async def accept_forever(
        self, accept: Callable[[socket.socket, str], None], make_room: Callable[[], None]
    ) -> None:
        with self._socket:
            while True:
                await trio.lowlevel.wait_readable(self._socket)
                try:
                    peer, address = self._socket.accept()
                except (BlockingIOError, ConnectionError):
                    continue
                except OSError:  # out of file descriptors
                    make_room()
                    await trio.sleep(0.01)
                    continue
                _set_options(peer)
                accept(peer, address[0])

    def close(self) -> None:
        self._socket.close()


def allow_many_sockets() -> None:
    """Raise the limit on open files, which at 256 on macOS is less than we need."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _listen(bind: str | None, port: int) -> socket.socket:
    is_dual = bind in (None, "::") and socket.has_dualstack_ipv6()
    is_ipv6 = is_dual or ":" in (bind or "")
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    try:
        # Resolved here, because `create_server` hides a lookup's failure in a plain OSError.
        address = socket.getaddrinfo(bind, port, family, flags=socket.AI_PASSIVE)[0][4]
        return socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=is_dual
        )
    except (socket.gaierror, UnicodeError):
        problem = Phrase(
            "{address} is not an address: give --bind one of this computer's.",
            address=excerpt(bind or ""),
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(port, _free_port_after(address, family)) from None
        if error.errno == errno.EACCES:
            problem = _why_forbidden(port)
        else:
            problem = Phrase(
                "This computer cannot listen at {address}: give --bind one of its addresses.",
                address=bind,
            )
    raise StartError(problem)


def _free_port_after(address: tuple[Any, ...], family: socket.AddressFamily) -> int:
    """A port that is as easy to read out as the one that was wanted, or else 0 for any."""
    host, wanted, *rest = address
    for port in range(wanted + 1, min(wanted + _PORTS_TRIED, 65536)):
        with suppress(OSError), socket.create_server((host, port, *rest), family=family):
            return port
    return 0


def _why_forbidden(port: int) -> Phrase:
    if sys.platform == "win32":  # where any user may listen below 1024
        return Phrase(
            "Windows has reserved port {port}, for Hyper-V, WSL or another program: "
            "choose another with --port, such as 15150.",
            port=port,
        )
    if 0 < port < 1024:
        return Phrase("You may not use port {port}: choose one above 1023 with --port.", port=port)
    return Phrase(
        "This system does not let Fifteen listen on port {port}: check its security settings.",
        port=port,
    )


def _set_options(peer: socket.socket) -> None:
    with suppress(OSError):  # the peer may be gone already
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in _KEEPALIVE.items():
            if hasattr(socket, name):
                peer.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        if _GIVE_UP_OPTION:
            peer.setsockopt(socket.IPPROTO_TCP, _GIVE_UP_OPTION, _GIVE_UP_SECONDS)
