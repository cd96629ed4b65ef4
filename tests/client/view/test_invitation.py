"""How friends are told to join."""

import pytest

from fifteen_client.address import Address, Invitation
from fifteen_client.view.invitation import directions, qr_code
from fifteen_client.view.words import Voice

CABLE, HOTSPOT = (Address("192.168.1.20"), "eth0"), (Address("10.42.0.1"), "wlan0")
INVITATION = Invitation((CABLE, HOTSPOT), "ab" * 32, web=True)


def test_another_address_has_its_port_which_a_phone_needs():
    assert (
        str(directions(INVITATION, Voice())[-1]) == "Or, on another network: 10.42.0.1:1515 (wlan0)"
    )


@pytest.mark.parametrize(("steps", "ip"), [(0, "192.168.1.20"), (1, "10.42.0.1"), (5, "10.42.0.1")])
def test_the_code_moves_round_the_addresses(steps, ip):
    moved = INVITATION.moved_on(steps)
    assert qr_code(moved).address == f"http://{ip}:1515"
    assert set(moved.addresses) == {CABLE, HOTSPOT}


def test_with_no_network_there_is_no_code_and_one_line_says_why():
    alone = Invitation(((Address("127.0.0.1"), ""),), "ab" * 32, web=True, has_network=False)
    assert qr_code(alone) is None
    assert [str(line) for line in directions(alone, Voice())] == [
        "This computer has no network: join a Wi-Fi network or a hotspot."
    ]
