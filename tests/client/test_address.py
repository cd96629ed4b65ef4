"""Addresses, as people really type and paste them."""

import pytest

from fifteen_client import Address, parse_address


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", 1515),
        (" 192.168.1.20:4000 \r\n", "192.168.1.20", 4000),
        ("192.168.1.20 : 4000", "192.168.1.20", 4000),
        ("192.168.1.20 4000", "192.168.1.20", 4000),
        ("１９２.１６８.１.２０：４０００", "192.168.1.20", 4000),
        ("tcp://Anns-PC.local:4000/", "Anns-PC.local", 4000),
        ('"http://192.168.1.20/".', "192.168.1.20", 1515),
        ("fifteen join 192.168.1.20.", "192.168.1.20", 1515),
        ("listening on 10.0.0.2:99", "10.0.0.2", 99),
        ("ssh -p 1516 yourname@10.0.0.2", "10.0.0.2", 1516),
        ("joinery", "joinery", 1515),
        ("::1", "::1", 1515),
        ("[fd00::7]", "fd00::7", 1515),
        ("fifteen://[fd00::7]:4000", "fd00::7", 4000),
        ("fe80::1%eth0", "fe80::1%eth0", 1515),
    ],
)
def test_an_address_is_read(typed, host, port):
    assert parse_address(typed) == Address(host, port)
    assert parse_address(str(Address(host, port))) == Address(host, port)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        *(
            (bad, "not an address")
            for bad in ("", "192.168.1", "192.168.1.300", "192,168,1,2", "1515")
        ),
        *((bad, "not an address") for bad in ("a..b", "[nonsense", "x" * 70, "my big laptop")),
        *((bad, "not a port") for bad in ("host:0", "host:70000", "host:abc", "host:-1")),
    ],
)
def test_a_bad_address_is_explained(typed, says):
    with pytest.raises(ValueError, match=says):
        parse_address(typed)
