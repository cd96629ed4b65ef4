"""Which of this computer's addresses is shown, and who counts as nearby."""

import errno
import socket
import sys
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
import trio

from fifteen_client.address import Address
from fifteen_client.net import discovery
from fifteen_client.net.link import LinkError, open_link
from fifteen_server.net.addresses import is_nearby, local_addresses
from fifteen_server.net.listener import Listener
from fifteen_server.settings import StartError


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    adapters = [
        ("lo", "127.0.0.1", 8),
        ("docker0", "172.17.0.1", 16),
        ("vEthernet (WSL)", "192.168.208.1", 20),
        ("tun0", "10.8.0.2", 24),
        ("eth2", "169.254.7.7", 16),
        ("unplugged", "192.168.1.5", 24),
        ("eth1", "198.51.100.7", 24),
        ("wlp2s0", ("fe80::1", 0, 3), 64),
        ("wlp2s0", "10.0.0.20", 24),
    ]
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, bits, name)]) for name, ip, bits in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
    states = {name: SimpleNamespace(isup=name != "unplugged") for name, _, _ in adapters}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    listed = {name: [SimpleNamespace(address=ip)] for name, ip, _ in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)


def raising(code):
    def fail(*arguments, **options):
        raise OSError(code, "no")

    return fail


def test_the_likely_lan_address_comes_first_and_the_rest_are_labelled():
    assert [(address.ip, address.label()) for address in local_addresses()] == [
        ("10.0.0.20", "wlp2s0"),
        ("198.51.100.7", "eth1"),
        ("10.8.0.2", "tun0, VPN"),
        ("192.168.208.1", "vEthernet (WSL), virtual"),
        ("172.17.0.1", "docker0, virtual"),
        ("169.254.7.7", "eth2, link-local"),
    ]


@pytest.mark.parametrize("unknown", ["cscotun0", "incusbr0", "enclave0", "Famatech Radmin Adapter"])
@pytest.mark.parametrize(
    "known",
    [
        *("wlan0", "wlp2s0", "wlx00c0ca123456", "eth0", "eno1", "enp3s0", "enP4p1s0", "end0"),
        *("enx00e04c68abcd", "usb0", "en0", "en12"),
        "Intel(R) Wi-Fi 6 AX201 160MHz",
        "Qualcomm Atheros QCA9377 Wireless Network Adapter",
        "Broadcom 802.11ac Network Adapter",
        "Intel(R) Ethernet Connection (7) I219-V",
        "Realtek PCIe GbE Family Controller",
    ],
)
def test_wi_fi_and_ethernet_come_before_an_unknown_adapter(monkeypatch, known, unknown):
    adapters = [("tun0", "10.8.0.2"), (unknown, "192.168.50.1"), (known, "172.20.10.2")]
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
    assert [address.label() for address in local_addresses()] == [known, unknown, "tun0, VPN"]


def test_an_attached_subnet_is_nearby_even_if_it_is_public():
    assert is_nearby("198.51.100.200") and not is_nearby("198.51.101.200")


def test_play_goes_on_when_the_adapters_cannot_be_listed(monkeypatch):
    monkeypatch.setattr(psutil, "net_if_stats", raising(errno.EACCES))
    assert "192.168.1.5" in [address.ip for address in local_addresses()]
    monkeypatch.setattr(ifaddr, "get_adapters", raising(errno.EACCES))
    assert local_addresses() == []
    assert is_nearby("192.168.1.9") and not is_nearby("198.51.100.200")
    record = SimpleNamespace(decoded_properties={}, parsed_addresses=lambda: ["10.0.0.9"], port=1)
    assert discovery.read_record(record).address == Address("10.0.0.9", 1)


@pytest.mark.parametrize(
    ("system", "port", "cause"),
    [("win32", 1515, "Windows has reserved"), ("linux", 80, "1023"), ("linux", 1515, "security")],
)
def test_a_forbidden_port_is_given_its_true_cause(monkeypatch, system, port, cause):
    monkeypatch.setattr(socket, "create_server", raising(errno.EACCES))
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(StartError, match=cause):
        Listener("127.0.0.1", port)


@pytest.mark.parametrize(("system", "cause"), [("darwin", "Local Network"), ("linux", "firewall")])
async def test_macos_keeping_a_terminal_off_the_network_is_named(monkeypatch, system, cause):
    async def unreachable(host, port):
        raise OSError("all attempts failed") from OSError(errno.EHOSTUNREACH, "No route to host")

    monkeypatch.setattr(trio, "open_tcp_stream", unreachable)
    monkeypatch.setattr("fifteen_client.net.link.sys", SimpleNamespace(platform=system))
    with pytest.raises(LinkError, match=cause):
        await open_link(Address("127.0.0.1"))
