"""The QR code on the host's screen."""

import pytest
import segno

from fifteen_client.address import Address, Invitation
from fifteen_client.model.inputs import InvitationChanged
from tests.support.person import Person


def invitation(ip):
    return InvitationChanged(Invitation(((Address(ip), ""),), "ab" * 32, ssh=True, web=True))


def squares_on(person, size):
    """The dark squares, without the quiet zone, which must be at least two squares wide."""
    lines = []
    for row in person.rows(*size):
        cells = [(style == "qr-dark", c) for style, text in row if "qr-" in style for c in text]
        if cells:
            lines += [[dark != (c == half) for dark, c in cells] for half in "▀▄"]
    if not lines:
        return None
    zone = next(number for number, line in enumerate(lines) if any(line))
    assert zone >= 2 and not any(map(any, lines[-zone:]))
    return [line[zone:-zone] for line in lines[zone : len(lines[0]) - zone]]


def code_for(url):
    return [list(map(bool, row)) for row in segno.make_qr(url, error="L").matrix]


@pytest.fixture
async def host(room):
    await room.open(own_name="Hana", players=None)
    person = await Person.join(room, "Hana", "host", token=room.host.own_token)
    for name in ("Ann", "Bob", "Chen", "Dee", "Eve"):
        await room.join(name)
    person.client.dispatch(invitation("192.168.100.200"))
    return person


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (160, 48)])
async def test_the_lobby_shows_it_beside_everyone_and_follows_the_address(room, host, size):
    assert squares_on(host, size) == code_for("http://192.168.100.200:1515")
    shown = ("http://192.168.100.200:1515", "fifteen join 192.168.100.200", "Eve", "[S] start")
    assert all(text in host.screen(*size) for text in shown)
    host.client.dispatch(invitation("10.0.0.7"))
    assert squares_on(host, size) == code_for("http://10.0.0.7:1515")


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (160, 48)])
async def test_in_a_game_it_is_one_key_away(room, host, size):
    await host.give("s")
    assert squares_on(host, size) is None
    await host.give("/")
    assert squares_on(host, size) == code_for("http://192.168.100.200:1515")
    assert "http://192.168.100.200:1515" in host.screen(*size)
    await host.press("escape")
    assert squares_on(host, size) is None
