"""Which of this computer's addresses is shown, and who counts as nearby."""

import ifaddr
import pytest

from fifteen_server.net.addresses import is_nearby, local_addresses


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    adapters = [
        ("lo", "127.0.0.1", 8),
        ("docker0", "172.17.0.1", 16),
        ("vEthernet (WSL)", "192.168.208.1", 20),
        ("tun0", "10.8.0.2", 24),
        ("eth1", "198.51.100.7", 24),
        ("wlp2s0", ("fe80::1", 0, 3), 64),
        ("wlp2s0", "10.0.0.20", 24),
    ]
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, bits, name)]) for name, ip, bits in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)


def test_the_likely_lan_address_comes_first_and_the_rest_are_labelled():
    assert [(address.ip, address.label()) for address in local_addresses()] == [
        ("10.0.0.20", "wlp2s0"),
        ("198.51.100.7", "eth1"),
        ("10.8.0.2", "tun0, VPN"),
        ("192.168.208.1", "vEthernet (WSL), virtual"),
        ("172.17.0.1", "docker0, virtual"),
    ]


def test_an_attached_subnet_is_nearby_even_if_it_is_public():
    assert is_nearby("198.51.100.200") and not is_nearby("198.51.101.200")
