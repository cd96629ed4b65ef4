"""This computer's addresses, read from its adapters, and which peers count as nearby."""

import re
from contextlib import suppress
from ipaddress import (
    IPv4Address,
    IPv4Interface,
    IPv6Address,
    IPv6Interface,
    ip_address,
    ip_interface,
    ip_network,
)
from typing import NamedTuple

import ifaddr

_PRIVATE = [
    ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "127.0.0.0/8"),
        *("fc00::/7", "fe80::/10", "::1/128"),
    )
]
_VPN = ("tun", "tap", "utun", "wg", "ppp", "zt", "ipsec", "tailscale", "wireguard", "zerotier")
_VIRTUAL = ("docker", "br-", "bridge", "virbr", "lxc", "lxd", "cni", "podman", "vmnet", "vbox")
# A computer gives itself a link-local address when nothing gave it a better one. That works over
# a cable between two computers, and is otherwise the sign of a network that has failed.
_LIKELIEST_FIRST = ("LAN", "unknown", "VPN", "virtual", "link-local")
_VIRTUAL_WORDS = ("virtual", "vmware", "hyper-v", "vethernet")
# Linux and macOS name a Wi-Fi or Ethernet adapter by rule: wlp2s0, eth0, enp3s0, en0.
_LAN_NAME = re.compile(r"wl|enx|(en[dops]?|eth|em|usb|bond)\d")
# Windows gives the maker's description of it: "Realtek PCIe GbE Family Controller".
_LAN_WORDS = re.compile(r"wi-?fi|wireless|wlan|802\.11|ethernet|gigabit|gbe|fe family|remote ndis")


class LocalAddress(NamedTuple):
    ip: str
    adapter: str
    kind: str  # one of _LIKELIEST_FIRST

    def label(self) -> str:
        """The network's name, with its kind if that is not an ordinary one."""
        if self.kind in ("LAN", "unknown"):
            return self.adapter
        return f"{self.adapter}, {self.kind}"


def local_addresses() -> list[LocalAddress]:
    """The addresses that another computer might reach, the likeliest first."""
    ranked = []
    down = _addresses_that_are_down()
    for adapter, interface in _interfaces():
        if interface.is_loopback or (interface.version == 6 and interface.is_link_local):
            continue
        if str(interface.ip) in down:
            continue
        kind = "link-local" if interface.is_link_local else _kind_of(adapter.lower(), interface)
        order = _LIKELIEST_FIRST.index(kind)
        at_home = str(interface.ip).startswith("192.168.")
        rank = (order, interface.version, not at_home, not interface.is_private)
        ranked.append((rank, LocalAddress(str(interface.ip), adapter, kind)))
    return [address for _, address in sorted(ranked)]


def is_nearby(address: str) -> bool:
    """Whether it is in a private range, or on a subnet that this computer is attached to."""
    peer = _parse_peer(address)
    if any(peer in network for network in _PRIVATE):
        return True
    return any(peer in interface.network for _, interface in _interfaces())


def is_own_address(address: str) -> bool:
    """Whether a peer at this address is on this computer."""
    peer = _parse_peer(address)
    return any(peer == interface.ip for _, interface in _interfaces())


def _parse_peer(address: str) -> IPv4Address | IPv6Address:
    peer = ip_address(address.partition("%")[0])
    return getattr(peer, "ipv4_mapped", None) or peer


def _interfaces() -> list[tuple[str, IPv4Interface | IPv6Interface]]:
    """Each address, with its adapter's name. Some sandboxes will list none."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    interfaces = []
    for adapter in adapters:
        for ip in adapter.ips:
            text = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            with suppress(ValueError):  # Windows gives 255 for a prefix that it does not know
                interfaces.append((adapter.nice_name, ip_interface((text, ip.network_prefix))))
    return interfaces


def _addresses_that_are_down() -> set[str]:
    """The addresses of adapters that are off or unplugged, which ifaddr lists like any other."""
    import psutil  # only now, since solo play never needs it

    try:
        states = psutil.net_if_stats()
        addresses = psutil.net_if_addrs()
    except OSError:
        return set()
    down = (name for name, state in states.items() if not state.isup)
    return {address.address for name in down for address in addresses.get(name, ())}


def _kind_of(adapter: str, interface: IPv4Interface | IPv6Interface) -> str:
    if adapter.startswith(_VPN) or "vpn" in adapter or interface.network.num_addresses == 1:
        return "VPN"
    if adapter.startswith(_VIRTUAL) or any(word in adapter for word in _VIRTUAL_WORDS):
        return "virtual"
    if _LAN_NAME.match(adapter) or _LAN_WORDS.search(adapter):
        return "LAN"
    return "unknown"
